"""Weighted counts of the ways in which seats can hold *distinct* last cards.

Give each seat j before the dealer a symbol e_j with e_j * e_j = 0, and each card the factor
1 + sum_j weight_j(card) * e_j. In the product over a set of cards, the coefficient of a group's
symbols counts the deals that give those seats distinct cards from the set. Dividing by a card's
factor takes it out of the set again, which is all that card removal needs.

`weights` has a row per seat. `counts` has a row per group of seats, indexed by bit mask. Seats are
rotated so that seat 0 is the one that leads the last trick, unless the dealer does.
Counts that only ever serve one of those seats, given the others, are *short* of the last row.
"""

from functools import reduce
from operator import add
from typing import Any

from gametree.public_tree import ANYONE, FOLLOWERS
from solver.methods.two_card.kernel.simd import Pack, unrolled
from solver.runtime.compiling import inlined

Rows = list[Any]


def seats_in(group: int) -> list[int]:
    return [seat for seat in range(group.bit_length()) if group >> seat & 1]


def _coefficient(a: Rows, b: Rows, group: int) -> Any:
    return reduce(
        add, (a[part] * b[group ^ part] for part in range(group + 1) if part & group == part)
    )


@unrolled
def no_cards(weights: Rows) -> Rows:
    """The counts of the empty set."""
    return [1.0] + [0.0] * (2 ** len(weights) - 1)


@unrolled
def short_blank(weights: Rows) -> Rows:
    return [0.0] * (2 ** len(weights) - 1)


@unrolled
def blank(pack: Rows) -> Rows:
    return [0.0] * len(pack)


@unrolled
def with_card(counts: Rows, weights: Rows) -> Rows:
    return [
        reduce(add, (weights[seat] * counts[group ^ 1 << seat] for seat in seats_in(group)), count)
        for group, count in enumerate(counts)
    ]


@unrolled
def without_card(counts: Rows, weights: Rows) -> Rows:
    result = list(counts)
    for group in range(len(counts)):
        for seat in seats_in(group):
            result[group] = result[group] - weights[seat] * result[group ^ 1 << seat]
    return result


@unrolled
def product(a: Rows, b: Rows) -> Rows:
    return [_coefficient(a, b, group) for group in range(len(b))]


@unrolled
def everyone(counts: Rows) -> Rows:
    """The count for all the seats together."""
    return counts[-1:]


@unrolled
def all_but_each(counts: Rows) -> Rows:
    """For each seat, the count for all the others. The counts are short."""
    full = len(counts)
    return [counts[full ^ 1 << seat] for seat in seats_in(full)]


@unrolled
def everyone_without(counts: Rows, removal: Rows) -> Rows:
    """`everyone(product(counts, removal))`"""
    return [_coefficient(counts, removal, len(counts) - 1)]


@unrolled
def only_empty_group(counts: Rows) -> Rows:
    return counts[:1] + [0.0] * (len(counts) - 1)


@unrolled
def _only_groups_of_followers(counts: Rows) -> Rows:
    return [0.0 if group & 1 else count for group, count in enumerate(counts)]


@unrolled
def _only_groups_with_leader(counts: Rows) -> Rows:
    return [count if group & 1 else 0.0 for group, count in enumerate(counts)]


@unrolled
def _only_everyone(counts: Rows) -> Rows:
    return [0.0] * (len(counts) - 1) + counts[-1:]


@unrolled
def _only_followers(weights: Rows) -> Rows:
    return [0.0, *weights[1:]]


@inlined
def counts_open_to(counts: Pack, role: int) -> Pack:
    """The counts as they would be if only the seats in `role` could hold the cards."""
    if role == ANYONE:
        return counts
    return _only_groups_of_followers(counts) if role == FOLLOWERS else only_empty_group(counts)


@inlined
def facing(counts: Pack, role: int) -> Pack:
    """Counts that give `everyone_without` a card as if only the seats in `role` could hold it."""
    if role == ANYONE:
        return counts
    return _only_groups_with_leader(counts) if role == FOLLOWERS else _only_everyone(counts)


@inlined
def weights_open_to(weights: Pack, role: int) -> Pack:
    """Zeroes the leader's row unless ANYONE may hold the card."""
    return weights if role == ANYONE else _only_followers(weights)
