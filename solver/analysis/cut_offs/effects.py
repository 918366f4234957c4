"""What the hook, earlier bids, a habit and playing for margin do to the one-card bids."""

from collections.abc import Iterable
from typing import NamedTuple

from solver.analysis.cut_offs.formulas import threshold
from solver.analysis.cut_offs.turns import free_turns, turns
from solver.core.solution import Solution
from solver.methods.one_card.certificate import certify_mix
from solver.runtime.arrays import Number


class DealerRecord(NamedTuple):
    """Chances and points per hand."""

    forced: tuple[Number, ...]  # [bid]
    free: Number
    chooses_one: Number
    hook_costs: tuple[Number, ...]  # [the bid that is forced]

    @classmethod
    def of(cls, solution: Solution) -> "DealerRecord":
        every = turns(solution, solution.rules.players)
        free = [turn for turn in every if turn.is_free]
        hooked = {
            bid: [turn for turn in every if solution.rules.legal_bids(turn.bids) == (bid,)]
            for bid in (0, 1)
        }
        # Under `points` no earlier seat cares about the hook, so only the dealer's bid changes.
        costs = tuple(
            sum(
                reach * (max(worth) - worth[bid])
                for turn in forced
                for reach, *worth in zip(turn.reach, *turn.values, strict=True)
            )
            for bid, forced in hooked.items()
        )
        return cls(
            tuple(sum(turn.arises for turn in forced) for forced in hooked.values()),
            sum(turn.arises for turn in free),
            sum(turn.bids_one for turn in free),
            costs,
        )

    @property
    def hook_cost(self) -> Number:
        return sum(self.hook_costs)


def steps_up(solutions: Iterable[Solution]) -> list[int]:
    """How far a cut-off rises when one earlier 0 becomes a 1, wherever both turns arise."""
    steps = []
    for solution in solutions:
        cut_offs = {turn.bids: turn.cut_off for turn in free_turns(solution)}
        for bids, cut_off in cut_offs.items():
            raised = ((*bids[:at], 1, *bids[at + 1 :]) for at, bid in enumerate(bids) if not bid)
            steps += [cut_offs[other] - cut_off for other in raised if other in cut_offs]
    return steps


def sacrifices(solution: Solution) -> tuple[float, float]:
    """Bids per hand that lose points of their own: bold first 1s, and second 1s held back."""
    needed, bold, held_back = threshold(solution.rules), 0.0, 0.0
    for turn in free_turns(solution, range(1, solution.rules.players)):
        for reach, one, win in zip(turn.reach, turn.ones, turn.win, strict=True):
            if turn.ones_before == 0 and win < needed:
                bold += reach * one
            elif turn.ones_before == 1 and win > needed:
                held_back += reach * (1 - one)
    return bold, held_back


def adjusting_gain(usual: Solution, adapted: Solution) -> Number:
    """The most that one seat gains by adjusting to `adapted`'s habits while the rest do not."""
    seats = range(usual.rules.players)
    unaware = [(adapted if seat in adapted.job.locks else usual).strategy for seat in seats]
    return max(certify_mix(adapted.job, unaware).free_gains)
