"""The study's chapter on the two-card hand, and its cheat sheets."""

from collections.abc import Sequence

from gametree.rules import Rules
from reports.study.content import Chapter, Part, Section
from reports.study.phrases import COMMON, TRUMP_LABELS, rough
from reports.study.sources import Sources
from reports.study.two_card import bidding, playing, spread
from reports.study.two_card.five_players import five_players_section
from reports.study.two_card.games import LARGEST_TABLE
from reports.study.two_card.habits import habits_section
from reports.study.two_card.mixing import mixing_section
from reports.study.two_card.sheet_page import page
from reports.words import points
from solver.analysis.five_players import summaries
from solver.analysis.sheets.fitting import Sheet, find_sheet
from solver.core.solution import Solution


def _answer(solutions: Sequence[Solution], sheets: Sequence[Sheet]) -> str:
    cost = max(max(sheet.costs) for sheet in sheets)
    return (
        f"With two cards and up to {solutions[-1].rules.players} players, "
        f"{bidding.worst_seat_words(solutions)}, and a one-page cheat sheet comes within "
        f"about {rough(cost)} points a hand of equilibrium play."
    )


def _sheets_words(sheets: Sequence[Sheet]) -> str:
    cost = max(max(sheet.costs) for sheet in sheets)
    worst = max(max(sheet.worst_runs) for sheet in sheets)
    return (
        "The cheat sheets turn all this into a point count for the bid and one table for the play, "
        f"with a few exceptions. A seat that follows its sheet loses at most {points(cost)} points "
        f"a hand on average. Even after its worst run of bids, among those that {COMMON}, it loses "
        f"at most {points(worst)} on average."
    )


def chapters(sources: Sources) -> list[Chapter]:
    sizes = range(2, LARGEST_TABLE + (not sources.quick))
    games = [Rules(size, 2, trump) for size in sizes for trump in TRUMP_LABELS]
    solutions = [sources.solve(rules) for rules in games]
    families = [spread.family_of(sources, solution) for solution in solutions]
    with_trump = [rules for rules in games if rules.has_trump_suit]
    sheets = [find_sheet(solution) for solution in solutions]
    answer = _answer(solutions, sheets)
    preview = (
        f"This preview leaves out {LARGEST_TABLE} players, and tries the habits with "
        f"{with_trump[0].players} players only."
    )
    sections = [
        bidding.values_section(solutions),
        spread.spread_section(families),
        bidding.bidding_section(solutions),
        playing.play_section(solutions),
        Section([_sheets_words(sheets)]),
        mixing_section(solutions),
        habits_section(sources, with_trump[:1] if sources.quick else with_trump),
        five_players_section(summaries()),
    ]
    parts: list[Part] = [
        f"{answer} {playing.total_matters(solutions)}".strip(),
        *[preview] * sources.quick,
        "With two cards, a bid can change how the others play, so the hand no longer solves seat "
        "by seat. It is still small enough to solve by computer over every deal, because each seat "
        "chooses only its first card. Nothing in this chapter is a theorem. Its figures describe "
        "strategies that were measured to be very close to an equilibrium, as the chapter on "
        "method explains.",
        *(part for section in sections for part in section.parts),
    ]
    appendix = [part for section in sections for part in section.appendix]
    pages = [page([sheet for sheet in sheets if sheet.rules.players == size]) for size in sizes]
    return [Chapter("two-cards", "Two cards", parts, {6: answer}, appendix=appendix), *pages]
