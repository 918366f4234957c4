"""A seat's bidding, tabulated for every run of earlier bids and every class of hand."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gametree.rules import Bids, Rules
from gametree.symmetry import by_strength, hand_classes
from solver.core.solution import Solution
from solver.core.turns import BidTurn
from solver.habits.clauses import UsualBids
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

Mix = tuple[Fraction, ...]  # a chance per bid

_STEPS = 1000  # chances are rounded to thousandths, to keep exact arithmetic quick


class BidTable(NamedTuple):
    """`Lock.bids` and `Lock.mixes`."""

    bids: NDArray[np.int64]
    mixes: tuple[Mix, ...]


def tidy(index: NDArray[np.int64], mixes: Sequence[Mix]) -> BidTable:
    """Sorts the mixes and merges equal ones, so that equal behaviour gives equal tables."""
    distinct = sorted(set(mixes))
    place = {mix: number for number, mix in enumerate(distinct)}
    return BidTable(np.array([place[mix] for mix in mixes], np.int64)[index], tuple(distinct))


def rounded(chances: Array) -> BidTable:
    """Rounding the running sums keeps each total at 1, and each barred bid at 0."""
    running = np.rint(chances.cumsum(axis=-1) * _STEPS).astype(np.int64)
    steps = np.diff(running, prepend=0).reshape(-1, chances.shape[-1])
    distinct, index = np.unique(steps, axis=0, return_inverse=True)
    mixes = [tuple(Fraction(step, _STEPS) for step in mix) for mix in distinct.tolist()]
    return tidy(index.reshape(chances.shape[:-1]), mixes)


def bids_of(equilibrium: Callable[[], Solution]) -> UsualBids:
    """The equilibrium is not asked for until a bid is."""

    @lru_cache(maxsize=1)
    def after(earlier: Bids) -> BidTable:
        return rounded(np.array(equilibrium().strategy.bid_chances(earlier), np.float64).T)

    def usual(turn: BidTurn) -> dict[int, Fraction]:
        index, mixes = after(turn.info_set.history.bids)
        mix = mixes[index[hand_classes(turn.rules).index(turn.hand)]]
        return {bid: chance for bid, chance in enumerate(mix) if chance}

    return usual


def tabulate_bids(
    rules: Rules,
    seat: int,
    ask: Callable[[BidTurn], Mapping[int, Fraction]],
    noticed: Callable[[Bids], Hashable],
) -> BidTable:
    """Asks about one hand of each class. `noticed` is all that the habit sees of earlier bids."""
    hands = [by_strength(rules, hand) for hand in hand_classes(rules).hands]
    every_bid, never = range(rules.cards + 1), Fraction(0)
    mixes: dict[Mix, int] = {}
    rows: list[list[int]] = []
    row_of_kind: dict[Hashable, int] = {}
    row_of_history = []
    for bids in rules.bid_histories(seat):
        kind = rules.legal_bids(bids), noticed(bids)
        if kind not in row_of_kind:
            check_cancelled()
            row_of_kind[kind] = len(rows)
            answers = (ask(BidTurn(rules, seat + 1, hand, bids)) for hand in hands)
            chosen = (tuple(answer.get(bid, never) for bid in every_bid) for answer in answers)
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
