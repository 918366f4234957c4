"""The study's chapter on the two-card hand, and its cheat sheets."""

from collections.abc import Sequence
from functools import lru_cache

from reports.document import Heading
from reports.study.content import Chapter, Part
from reports.study.sources import Sources
from reports.study.two_card import bidding, playing, spread
from reports.study.two_card.games import LARGEST_TABLE, games, has_trump, table_sizes
from reports.study.two_card.habits import habits_section
from reports.study.two_card.mixing import mixing_section
from reports.study.two_card.sheet import Sheet, find_sheet
from reports.study.two_card.sheet_page import page
from reports.words import points
from solver.core.solution import Solution


@lru_cache(maxsize=2 * (LARGEST_TABLE - 1))
def _sheet(equilibrium: Solution) -> Sheet:
    """The chapter quotes the sheets, and pricing one is slow."""
    return find_sheet(equilibrium)


def _answer(solutions: Sequence[Solution], families: Sequence[spread.Family]) -> str:
    cost = max(cost for solution in solutions for cost in _sheet(solution).costs)
    sentences = [
        f"With two cards and up to {solutions[-1].rules.players} players, "
        f"{bidding.worst_seat_words(solutions)}, though a seat's value can differ by "
        f"{points(spread.widest_spread(families))} points per hand or more between equilibria.",
        playing.total_matters(solutions),
        f"A point count and one table of plays come within {points(cost)} points per hand of the "
        "equilibrium in every seat.",
    ]
    return " ".join(filter(None, sentences))


def chapter(sources: Sources) -> Chapter:
    solutions = [sources.solve(rules) for size in table_sizes(sources) for rules in games(size)]
    families = [spread.equilibria(sources, solution) for solution in solutions]
    with_trump = [solution.rules for solution in solutions if has_trump(solution.rules)]
    answer = _answer(solutions, families)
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
    return Chapter("two-cards", "Two cards", parts, {6: answer})


def sheets(sources: Sources) -> list[Chapter]:
    return [
        page([_sheet(sources.solve(rules)) for rules in games(size)])
        for size in table_sizes(sources)
    ]
