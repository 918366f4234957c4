"""Counts of deals in which a rival wins the last trick, times what that pays each earlier seat.

Each seat has its own stakes, and so its own counts. A *staked* pack has a row for each seat and
each group of the other seats, which holds at least the winner.
"""

from functools import reduce
from operator import add
from typing import Any

from solver.methods.two_card.kernel.counts import Rows, seats_in
from solver.methods.two_card.kernel.simd import unrolled


def staked_groups(seats: int) -> list[tuple[int, int]]:
    """(seat, group) for each row. A lone seat has no rival, but a pack cannot be empty."""
    groups = range(1, 2**seats)
    return [(s, group) for s in range(seats) for group in groups if not group >> s & 1] or [(0, 0)]


def _by_group(staked: Rows, seats: int) -> dict[tuple[int, int], Any]:
    return dict(zip(staked_groups(seats), staked, strict=True))


def _sum(terms: Rows) -> Any:
    return reduce(add, terms) if terms else 0.0


@unrolled
def seat_pairs(weights: Rows) -> Rows:
    """Zeros, with a row for each ordered pair of seats."""
    return [0.0] * len(weights) ** 2


@unrolled
def no_stakes(weights: Rows) -> Rows:
    return [0.0] * len(staked_groups(len(weights)))


@unrolled
def staked_wins(beaten: Rows, weights: Rows, stakes: Rows) -> Rows:
    """Of the card that has these weights. `stakes[seat * seats + winner]` is the payoff."""
    seats = len(weights)
    return [
        _sum(
            [
                stakes[seat * seats + w] * weights[w] * beaten[group ^ 1 << w]
                for w in seats_in(group)
            ]
        )
        for seat, group in staked_groups(seats)
    ]


@unrolled
def staked_product(staked: Rows, counts: Rows) -> Rows:
    """The counts are short."""
    rows = _by_group(staked, len(counts).bit_length())
    return [
        _sum([rows[seat, p] * counts[group ^ p] for p in range(1, group + 1) if p & group == p])
        for seat, group in rows
    ]


@unrolled
def staked_without_card(staked: Rows, weights: Rows) -> Rows:
    rows = _by_group(staked, len(weights))
    for seat, group in rows:
        for other in seats_in(group):
            if rest := group ^ 1 << other:
                rows[seat, group] = rows[seat, group] - weights[other] * rows[seat, rest]
    return list(rows.values())


@unrolled
def payoffs(staked: Rows, weights: Rows) -> Rows:
    """For each seat, the row for all the others. `weights` only tells the number of seats."""
    rows, full = _by_group(staked, len(weights)), 2 ** len(weights) - 1
    return [rows[seat, full ^ 1 << seat] for seat in range(len(weights))]
