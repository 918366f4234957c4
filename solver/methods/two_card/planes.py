"""The axes of what a walk finds, as a strategy keeps it. Saved solutions depend on their order."""

from typing import NamedTuple

from gametree.objective import Objective
from solver.core.losses import CARD_LOSSES

# Planes of results, each weighted by the others' ranges: a payoff, 1, and whether the bid is made.
VALUE, WEIGHT, MADE = 0, 1, 2
BEST, BEST_MADE = 3, 4  # for whole hands only: VALUE and MADE with the better first card
HAND_PLANES = 5
# Only where points break ties in the payoff: a fourth result, the seat's own score, and for whole
# hands that score as the seat plays and with the better first card.
SCORE, PLAYED_SCORE, BEST_SCORE = 3, 5, 6
CARD_PLANES = SCORE + 1
# Styles of play are counted by [kind of hand, how many of its cards would take over the trick,
# whether they follow suit, count].
FACED, PLAYED_STRONGER = 0, 1
TO_STRONGER, TO_WEAKER = 2, 3  # how the actual play departs from the judged play, where it matters
STYLES_SHAPE = (4, 3, 2, 4)
LOSS_COUNTS = 1 + len(CARD_LOSSES)  # all the choices of a card, then those that lose over each


class Planes(NamedTuple):
    """Those of one way to play on."""

    value: int
    made: int
    score: int


OF_A_CARD, AS_PLAYED = Planes(VALUE, MADE, SCORE), Planes(VALUE, MADE, PLAYED_SCORE)
AT_BEST = Planes(BEST, BEST_MADE, BEST_SCORE)


def hand_planes(objective: Objective) -> int:
    return BEST_SCORE + 1 if objective.is_chance else HAND_PLANES
