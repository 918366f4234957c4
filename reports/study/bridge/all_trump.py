"""The chapter on Charles Tam's All-Trump."""

from reports.study.bridge import bidding, lead, playing
from reports.study.bridge.evidence import BridgeEvidence
from reports.study.bridge.verdicts import paper_parts
from reports.study.content import Bullets, Chapter

_OPENING = (
    "Charles Tam's \"The 'All-Trump' Bridge Variant\" (2008) designs a sixth strain in three "
    "iterations, and reports what its playtesters believed. Here each belief gets a test, on "
    "seeded random deals unless the figure is exact. Best play sees all four hands and draws lots "
    "between equally good cards, so the verdicts are about the game and not about people's play."
)
_RULES = Bullets(
    [
        "AT1: play the earliest suit of the trick that you hold. Each new suit trumps those "
        "before it.",
        "AT2: the same, but a suit's top card trumps only if it is at most a cap of ranks below "
        "the best card so far.",
        "AT3, the final rule: follow suit, and the trump is the next suit in the cycle clubs, "
        "diamonds, hearts, spades, clubs.",
    ]
)
_READINGS = Bullets(
    [
        "Under AT1 and AT2, a fourth hand that is void in the suit led and holds both later suits "
        "must play the earlier.",
        "AT2's cap limits winning, not playing: a trump that fails must still be followed.",
        "AT2 is judged once all four cards are down, suit by suit, and not card by card.",
        "Under AT3 a hand that cannot follow may play anything, even after a ruff.",
        "Doubles, penalties and bonuses are as in duplicate. Game is 100 points or more, where "
        'the paper\'s "over 100" would deny game to 3NT.',
        "The suit symbols of the paper's shapes are garbled, and are read as S-H-D-C.",
        "The paper gives no numbers for its claims. The tests are this study's.",
    ]
)
_SECTIONS = (
    lead.last_trick,
    lead.whole_game,
    lead.every_trick,
    playing.course_of_play,
    playing.skill,
)
_ON_WHOLE_DEALS = (bidding.shapes, bidding.trick_value)


def chapter(evidence: BridgeEvidence) -> Chapter:
    sections = _SECTIONS + (_ON_WHOLE_DEALS if evidence.sizes.tables else ())
    parts = [_OPENING, _RULES, *paper_parts("all-trump", evidence, sections, _READINGS)]
    return Chapter("all-trump", "Bridge: the All-Trump variant", parts)
