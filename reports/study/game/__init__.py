"""The study's chapter on larger hands and the whole game, and its cheat sheets."""

from reports.document import Heading
from reports.study.content import Chapter, Part, table
from reports.study.game import bidding, guide_page, seats
from reports.study.game.evidence import (
    CHECK_EFFORT,
    CHECKED,
    CHECKED_HABIT,
    MAIN_TABLE,
    GameEvidence,
    plus_minus,
)
from reports.study.sources import Sources
from reports.words import listed
from solver.analysis.intervals import SURE, differ

_FIGURES = ("the dealer's handicap", "the cost of the guide", f"the cost of {CHECKED_HABIT}")
_CAVEAT = (
    "Nothing in this chapter is an equilibrium. Its figures come from sampled deals, played by the "
    "instant policy: the trained network that the adviser's search starts from, here called the "
    "bot. It plays each hand for its own points. Each ± is a standard error of the sampling, and "
    '"clearly" means by three of them. Other players would give other figures.'
)


def _check_section(evidence: GameEvidence) -> list[Part]:
    found = list(zip(_FIGURES, evidence.check["instant"], evidence.check["search"], strict=True))
    moved = [name for name, instant, search in found if differ(instant, search)]
    verdict = f"Search clearly changes {listed(moved)}." if moved else "None clearly differs."
    unseen = SURE * max(search[1] for _, _, search in found)
    return [
        Heading("A check with search"),
        "The bot of cutthroat match also searches, which is far slower. Three figures were "
        f"measured again with it in every seat, told of no habit, at an effort of {CHECK_EFFORT:g} "
        f"and on {evidence.sizes.searched_deals:,} deals. {verdict} So small a sample could hide a "
        f"change of up to {unseen:.1f} points.",
        table(
            "game-check",
            f"Points a hand with {MAIN_TABLE} players, {CHECKED.cards} cards and trump",
            ["Figure", "Instant policy", "With search"],
            ([name[0].upper() + name[1:], *map(plus_minus, pair)] for name, *pair in found),
            "lrr",
        ),
    ]


def chapters(sources: Sources) -> list[Chapter]:
    evidence = GameEvidence(sources)
    answer = (
        f"Larger hands are estimated from a bot's play. {bidding.guides_answer(evidence)} "
        f"{seats.dealer_answer(evidence)} {seats.start_answer(evidence)} "
        f"{bidding.habits_answer(evidence)}"
    )
    parts: list[Part] = [answer, _CAVEAT]
    if sources.quick:
        parts.append(f"This quick run has small samples, and only {MAIN_TABLE} players.")
    parts += [
        *bidding.guides_section(evidence),
        *seats.dealer_section(evidence, sources),
        *seats.start_section(evidence),
        *bidding.habits_section(evidence),
        *_check_section(evidence),
    ]
    chapter = Chapter("whole-game", "Larger hands and the whole game", parts, {6: answer})
    return [chapter, *guide_page.pages(evidence.guides, evidence.prices)]
