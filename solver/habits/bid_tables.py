"""A seat's bidding, tabulated for every run of earlier bids and every class of hand."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gametree.errors import InputError
from gametree.rules import Bids, Rules
from gametree.symmetry import by_strength, hand_classes
from solver.habits.turns import BidTurn

Mix = tuple[Fraction, ...]  # a chance per bid


class BidTable(NamedTuple):
    """`Lock.bids` and `Lock.mixes`."""

    bids: NDArray[np.int64]
    mixes: tuple[Mix, ...]


def obeying_hook(turn: BidTurn, wishes: Mapping[int, Fraction]) -> Mix:
    """Moves the chance of a barred bid to the nearest legal one, the lower on a tie."""
    cards, legal = turn.rules.cards, turn.legal
    mix = [Fraction(0)] * (cards + 1)
    for wish, chance in wishes.items():
        if not 0 <= wish <= cards:
            raise InputError(f"It bids {wish} for {turn}, but bids run from 0 to {cards} here.")
        mix[min(legal, key=lambda bid: (abs(bid - wish), bid))] += chance
    return tuple(mix)


def tidy(index: NDArray[np.int64], mixes: Sequence[Mix]) -> BidTable:
    """Sorts the mixes and merges equal ones, so that equal behaviour gives equal tables."""
    distinct = sorted(set(mixes))
    place = {mix: number for number, mix in enumerate(distinct)}
    return BidTable(np.array([place[mix] for mix in mixes], np.int64)[index], tuple(distinct))


def tabulate_bids(
    rules: Rules,
    seat: int,
    choose: Callable[[BidTurn], Mix],
    noticed: Callable[[Bids], Hashable] = lambda bids: None,
) -> BidTable:
    """Asks about one hand of each class. `noticed` is all that the habit sees of earlier bids."""
    hands = [by_strength(rules, hand) for hand in hand_classes(rules).hands]
    mixes: dict[Mix, int] = {}
    rows: list[list[int]] = []
    row_of_kind: dict[Hashable, int] = {}
    row_of_history = []
    for bids in rules.bid_histories(seat):
        kind = rules.legal_bids(bids), noticed(bids)
        if kind not in row_of_kind:
            row_of_kind[kind] = len(rows)
            chosen = (choose(BidTurn(rules, seat + 1, hand, bids)) for hand in hands)
            rows.append([mixes.setdefault(mix, len(mixes)) for mix in chosen])
        row_of_history.append(row_of_kind[kind])
    return tidy(np.array(rows)[row_of_history], list(mixes))


def blend_bids(first: BidTable, second: BidTable, share: Fraction) -> BidTable:
    """`first` with chance `share`, otherwise `second`."""
    pairs, index = np.unique(first.bids * len(second.mixes) + second.bids, return_inverse=True)
    mixes = [
        tuple(
            share * one + (1 - share) * other
            for one, other in zip(first.mixes[left], second.mixes[right], strict=True)
        )
        for left, right in zip(*np.divmod(pairs, len(second.mixes)), strict=True)
    ]
    return tidy(index.reshape(first.bids.shape), mixes)
