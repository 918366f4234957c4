"""The compiled loops over the play after one run of bids. See `gametree.explicit.play_tree`.

A `table` holds a weight for each move, in proportion to its chance at its choice. Every sum is
over a sequence's twins too, and is weighted by the chance of the other seats' actions.
"""

from typing import NamedTuple

import numpy as np

from gametree.explicit.play_tree import PlayTree, TreeArrays
from solver.methods.explicit.stakes import BEST, DEALS, VALUE
from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point


class PassSums(NamedTuple):
    # [sequence]
    chances: Array  # of the move, without trembles
    reach: Array  # the chance that the seat makes its bid and all of these moves
    totals: Array  # [sequence, plane]
    # [choice]
    tops: Array  # the best move's BEST
    losses: Array  # that less the table's mixture of them
    deals: Array

    @classmethod
    def empty(cls, sequences: int) -> "PassSums":
        by_choice = np.empty((3, sequences))
        return cls(np.empty(sequences), np.empty(sequences), np.empty((sequences, 3)), *by_choice)

    def cut_to(self, tree: PlayTree) -> "PassSums":
        lengths = [tree.size] * 3 + [len(tree.layout.parents)] * 3
        return PassSums(*(part[:length] for part, length in zip(self, lengths, strict=True)))


@entry_point()
def evaluate(
    tree: TreeArrays, table: Array, bid_chances: Array, payoffs: Array, tremble: float,
    seats: tuple[int, int], sums: PassSums,
) -> None:  # fmt: skip
    """Fills `sums` for a range of seats.

    `bid_chances` are by first sequence, and `payoffs` are [outcome, seat].
    """
    starts, shares = tree.starts, tree.shares
    chances, reach, totals = sums.chances, sums.reach, sums.totals
    for root in range(len(bid_chances)):
        reach[root] = bid_chances[root]
    for choice in range(len(tree.parents)):
        start, end, total = starts[choice], starts[choice + 1], 0.0
        for move in range(start, end):
            total += table[move]
        before, even, scale = reach[tree.parents[choice]], tremble / (end - start), 1 / total
        for move in range(start, end):
            chances[move] = table[move] * scale
            reach[move] = before * shares[move] * (chances[move] * (1 - tremble) + even)

    for sequence in range(len(shares)):
        totals[sequence, VALUE] = totals[sequence, DEALS] = totals[sequence, BEST] = 0.0
    for seat in range(seats[0], seats[1]):
        for line in range(len(tree.deals)):
            weight = float(tree.deals[line])
            for other in range(tree.ends.shape[1]):
                if other != seat:
                    weight *= reach[tree.ends[line, other]]
            end, paid = tree.ends[line, seat], weight * payoffs[tree.outcomes[line], seat]
            totals[end, VALUE] += paid
            totals[end, DEALS] += weight
            totals[end, BEST] += paid

    for choice in range(len(tree.parents) - 1, -1, -1):
        if not seats[0] <= tree.seats[choice] < seats[1]:
            continue
        value, deals, mixed, top = 0.0, 0.0, 0.0, -np.inf
        for move in range(starts[choice], starts[choice + 1]):
            chance = chances[move] * shares[move]
            value += chance * totals[move, VALUE]
            deals += chance * totals[move, DEALS]
            mixed += chance * totals[move, BEST]
            top = max(top, shares[move] * totals[move, BEST])
        parent = tree.parents[choice]
        totals[parent, VALUE] += value
        totals[parent, DEALS] += deals
        totals[parent, BEST] += top
        sums.tops[choice], sums.losses[choice], sums.deals[choice] = top, top - mixed, deals


class UpdateRule(NamedTuple):
    """How one iteration learns. Amounts of regret are for each deal that leads to a choice."""

    keep: float  # the share of the regrets that is carried on
    weight: float  # of this iteration in the average
    floor: float  # added to a seat's own reach there, so that play it has given up still improves
    noise: float  # smaller regrets are rounding
    cap: float  # on a choice's regrets in all
    backing: float  # regret that is first added in favour of the table as it stands


@entry_point()
def learn(
    tree: TreeArrays, seat: int, sums: PassSums, rule: UpdateRule,
    table: Array, regrets: Array, average: Array,
) -> None:  # fmt: skip
    """Updates the last three as `solver.cfr.updates` does bids. It spoils `sums.chances`."""
    starts, shares, chances, totals = tree.starts, tree.shares, sums.chances, sums.totals
    for choice in range(len(tree.parents)):
        if tree.seats[choice] != seat:
            continue
        start, end, deals = starts[choice], starts[choice + 1], sums.deals[choice]
        weight = rule.weight * (sums.reach[tree.parents[choice]] + rule.floor)
        value, stored, gains = 0.0, 0.0, 0.0
        for move in range(start, end):
            average[move] += weight * chances[move]
            value += chances[move] * shares[move] * totals[move, VALUE]
            stored += regrets[move]
        shrink = rule.cap * deals / stored if stored > rule.cap * deals else 1.0
        for move in range(start, end):
            regret = shares[move] * totals[move, VALUE] - value
            regret = regret if abs(regret) > rule.noise * deals else 0.0
            total = regrets[move] * shrink + rule.backing * deals * chances[move] + regret
            regrets[move] = max(total, 0.0) * rule.keep
            chances[move] = max(total + regret, 0.0)
            gains += chances[move]
        if gains > 0:
            for move in range(start, end):
                table[move] = chances[move] / gains
