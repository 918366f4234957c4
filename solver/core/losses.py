"""What single choices lose, and how much a finished solve may leave.

A situation's *loss* is its best action's value less the strategy's, given that it has arisen.
NashConv weighs each loss by how often it arises, so by itself it allows a blunder in a rare spot.
"""

from typing import NamedTuple

from gametree.objective import Objective
from gametree.rules import Bids, Rules
from solver.core.job import Job

# In Cutthroat points, and in proportion under other payoffs.
CARD_LOSSES = (0.01, 0.1, 1.0)  # choices of a card are counted by whether they lose over each
_COSTLY = CARD_LOSSES.index(0.1)
_BID_LOSS, _BID_LOSS_FROM_FOUR = 0.05, 0.1  # by the number of players
_COSTLY_CARDS = 0.001  # as a share of the choices
_CHANCE_TARGET = 0.0005

FEWEST_DEALS = 1e-5  # a smaller weight may be only rounding, so its situation is off the path


class Situation(NamedTuple):
    """A turn to bid. `advise(rules, hand, bids)` opens it."""

    seat: int  # from 1
    hand: str
    bids: Bids  # the earlier ones


class CardLosses(NamedTuple):
    """The choices of a card on the path, each counted once however rare it is."""

    choices: int
    over: dict[float, int]  # by a loss in points: how many of the choices lose more

    @property
    def costly(self) -> tuple[float, float]:
        """The loss that a solve keeps down, and the share of the choices that exceed it."""
        loss, count = list(self.over.items())[_COSTLY]
        return loss, count / max(self.choices, 1)


def default_target(rules: Rules, objective: Objective) -> float:
    if objective.is_chance:
        return _CHANCE_TARGET
    return 0.003 if rules.cards == 2 and rules.players >= 4 else 0.001


def negligible_chance(target: float = _CHANCE_TARGET) -> float:
    """Chances of winning that differ by less count as tied, so that points decide."""
    return min(target, _CHANCE_TARGET) / 10


def _leniency(job: Job) -> float:
    """A looser target loosens the other aims with it. A tighter one leaves them as they are."""
    return max(1.0, job.target / default_target(job.rules, job.objective))


def allowed_bid_loss(job: Job) -> float:
    """In the objective's units, for any one situation on the path."""
    usual = _BID_LOSS if job.rules.players < 4 else _BID_LOSS_FROM_FOUR
    return usual * job.scale * _leniency(job)


def allowed_costly_cards(job: Job) -> float:
    return _COSTLY_CARDS * _leniency(job)
