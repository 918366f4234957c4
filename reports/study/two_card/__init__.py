"""The study's chapter on the two-card hand, and its cheat sheets."""

from collections.abc import Sequence

from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Chapter, Part
from reports.study.phrases import COMMON_RUNS, TRUMP_LABELS
from reports.study.sources import Sources
from reports.study.two_card import bidding, playing, spread
from reports.study.two_card.games import LARGEST_TABLE
from reports.study.two_card.habits import habits_section
from reports.study.two_card.mixing import mixing_section
from reports.study.two_card.sheet_page import page
from reports.words import points
from solver.analysis.sheets.fitting import Sheet, find_sheet
from solver.core.solution import Solution


def _answer(
    solutions: Sequence[Solution], families: Sequence[spread.Family], sheets: Sequence[Sheet]
) -> str:
    cost = max(max(sheet.costs) for sheet in sheets)
    worst = max(max(sheet.worst_runs) for sheet in sheets)
    sentences = [
        f"With two cards and up to {solutions[-1].rules.players} players, "
        f"{bidding.worst_seat_words(solutions)}, though a seat's value can differ by "
        f"{points(spread.widest_spread(families))} points per hand or more between equilibria.",
        playing.total_matters(solutions),
        f"A point count and one table of plays, with a few exceptions, come within {points(cost)} "
        f"points per hand of the equilibrium in every seat, and lose at most {points(worst)} on "
        f"average after {COMMON_RUNS}.",
    ]
    return " ".join(filter(None, sentences))


def chapters(sources: Sources) -> list[Chapter]:
    sizes = range(2, LARGEST_TABLE + (not sources.quick))
    games = [Rules(size, 2, trump) for size in sizes for trump in TRUMP_LABELS]
    solutions = [sources.solve(rules) for rules in games]
    families = [spread.family_of(sources, solution) for solution in solutions]
    with_trump = [rules for rules in games if rules.has_trump_suit]
    sheets = [find_sheet(solution) for solution in solutions]
    answer = _answer(solutions, families, sheets)
    parts: list[Part] = [answer]
    if sources.quick:
        parts.append(
            f"This quick run leaves out {LARGEST_TABLE} players, with their cheat sheet, and "
            f"answers habits for {with_trump[0].players} players only."
        )
    parts += [
        *bidding.values_section(solutions),
        *bidding.bidding_section(solutions),
        *playing.lead_section(solutions),
        *playing.duck_section(solutions),
        *mixing_section(solutions),
        *habits_section(sources, with_trump[:1] if sources.quick else with_trump),
        *spread.spread_section(families),
        Heading("Larger hands"),
        "Hands of three or more cards are only estimated, in the next chapter. With two cards a "
        "seat picks one card and the other is forced, which is what lets the solver sum over "
        "every deal. A third card adds a second choice, made after seeing a whole trick, and "
        "multiplies both the hands and the public lines of play.",
    ]
    pages = [page([sheet for sheet in sheets if sheet.rules.players == size]) for size in sizes]
    return [Chapter("two-cards", "Two cards", parts, {6: answer}), *pages]
