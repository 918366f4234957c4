"""The study's chapter on larger hands and the whole game, and its cheat sheets."""

from dataclasses import replace

from reports.document import Heading
from reports.study.content import Chapter, Part, Section, table
from reports.study.game import bidding, guide_page, seats
from reports.study.game.evidence import (
    CHECK_EFFORT,
    CHECKED,
    MAIN_TABLE,
    GameEvidence,
    plus_minus,
)
from reports.study.sources import Sources
from reports.words import listed
from solver.analysis.intervals import SURE, differ

_FIGURES = (
    "the dealer's handicap",
    "the cost of the point count",
    "the cost of the trump and greedy habits together",
)
_CAVEAT = (
    "With three or more cards, each seat has several choices of card, and the full deck has too "
    "many lines of play to solve. So nothing in this chapter is an equilibrium. Its figures come "
    "from sampled deals played by a bot, a trained network that plays each hand for its own "
    "points, and other players would give other figures. Each ± is one standard error of the "
    f"sampling, and “clearly” means by at least {SURE} standard errors."
)
_PREVIEW_SHEET = (
    "This sheet is a preview. It is fitted to so few deals that its exceptions and worst runs are "
    "mostly chance."
)


def _check_section(evidence: GameEvidence) -> Section:
    found = list(zip(_FIGURES, evidence.check["instant"], evidence.check["search"], strict=True))
    moved = [name for name, instant, search in found if differ(instant, search)]
    verdict = f"Search clearly changes {listed(moved)}" if moved else "None clearly changes"
    unseen = SURE * max(search[1] for _, _, search in found)
    words = (
        "The bot of cutthroat match starts from the same network and then searches, which is far "
        f"slower. We measured {len(found)} of the figures again with that bot in every seat, on "
        f"{evidence.sizes.searched_deals:,} deals. {verdict}, though so small a sample could hide "
        f"a change of up to {unseen:.1f} points a hand."
    )
    check = table(
        "game-check",
        f"Points a hand with {MAIN_TABLE} players, {CHECKED.cards} cards and trump",
        ["Figure", "Without search", "With search"],
        ([name[0].upper() + name[1:], *map(plus_minus, pair)] for name, *pair in found),
        "lrr",
        "Both columns use fresh deals, so the first differs by chance from the same figures in the "
        f"tables above. The search runs at an effort of {CHECK_EFFORT:g}, and is told of no habit.",
    )
    return Section([Heading("Would a stronger bot agree?"), words], [check])


def chapters(sources: Sources) -> list[Chapter]:
    evidence = GameEvidence(sources)
    answer = f"{seats.dealer_answer(evidence)} {seats.start_answer(evidence)}"
    preview = (
        f"This preview has only {MAIN_TABLE} players, and samples that are too small to quote."
    )
    sections = [
        seats.dealer_section(evidence, sources),
        seats.start_section(evidence),
        bidding.guides_section(evidence),
        bidding.habits_section(evidence),
    ]
    sections += [_check_section(evidence)] if evidence.check else []
    parts: list[Part] = [answer, *[preview] * sources.quick, _CAVEAT]
    parts += (part for section in sections for part in section.parts)
    appendix = [part for section in sections for part in section.appendix]
    title = "Larger hands and the whole game"
    chapter = Chapter("whole-game", title, parts, {6: answer}, appendix=appendix)
    sheets = guide_page.pages(evidence.guides, evidence.prices)
    if sources.quick:
        sheets = [replace(sheet, parts=[_PREVIEW_SHEET, *sheet.parts]) for sheet in sheets]
    return [chapter, *sheets]
