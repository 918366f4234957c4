"""The later seats' bidding on one page: for each kind of hand, cut-offs on one number."""

from functools import cache
from itertools import combinations_with_replacement, groupby

import numpy as np

from gametree.cards import RANK_LETTERS
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED, hand_classes, kind_of
from reports.certificate import seat_name
from reports.document import Block, Table
from reports.two_card.common import has_bid_habit
from reports.two_card.hands import KIND_NAMES
from reports.words import share
from solver.core.solution import Solution
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.sampled.tables import context_examples
from solver.runtime.arrays import Array

_MANY = 3  # tricks bid so far, from which the hook bars nothing
_SELDOM = 0.02  # of hands: a rarer row is left out


@cache
def _rising_bids(counts: int) -> Array:
    """[rule, count]: every way to bid that never falls as the count rises."""
    return np.array(list(combinations_with_replacement(range(3), counts)))


def _best_rule(names: list[str], weights: Array) -> tuple[str, float]:
    """The rule that agrees with the most of `weights` [count, bid], and the weight that agrees."""
    rules = _rising_bids(len(names))
    agreeing = weights[np.arange(len(names)), rules].sum(axis=1)
    runs = groupby(zip(rules[agreeing.argmax()], names, strict=True), key=lambda pair: pair[0])
    (least, _), *steps = (next(run) for _, run in runs)
    words = [f"{bid} from {name}" for bid, name in steps]
    if least or not words:
        words.append(f"else {least}" if words else str(least))
    return ", ".join(words), float(agreeing.max())


def _columns(solution: Solution) -> dict[str, Array]:
    """[hand class]: whether it is in the column."""
    kinds = np.array([kind_of(solution.rules, hand) for hand in hand_classes(solution.rules).hands])
    groups = {KIND_NAMES[kind]: [kind] for kind in (SUITED, UNSUITED)}
    if np.isin(kinds, (ONE_TRUMP, TWO_TRUMPS)).any():
        groups = {"no trump": [SUITED, UNSUITED]} | {
            KIND_NAMES[k]: [k] for k in (ONE_TRUMP, TWO_TRUMPS)
        }
    columns = {name.capitalize(): np.isin(kinds, group) for name, group in groups.items()}
    return {name: is_in for name, is_in in columns.items() if is_in.any()}


def _by_total(solution: Solution, seat: int) -> Array:
    """[tricks bid so far, hand class, bid]: chances per hand, but for card removal."""
    strategy, sizes = sampled_strategy(solution), np.array(hand_classes(solution.rules).sizes)
    weights = np.zeros((_MANY + 1, len(sizes), 3))
    for context, bids in context_examples(seat).items():
        arises = strategy.frequencies.bids[seat, context].sum()
        weights[min(sum(bids), _MANY)] += arises * (strategy.bid_chances(bids) * sizes).T
    return weights / sizes.sum()


def later_seats(solution: Solution) -> list[Block]:
    columns, rows = _columns(solution), []
    hands = hand_classes(solution.rules).hands
    by_trump = np.array([kind_of(solution.rules, hand) == ONE_TRUMP for hand in hands])
    counts = np.array([first.rank for first, _ in hands])
    counts += ~by_trump * np.array([second.rank for _, second in hands])

    def rule(weights: Array, is_in: Array) -> tuple[str, float]:
        steps = np.unique(counts[is_in]).tolist()
        names = [RANK_LETTERS[step] if by_trump[is_in].any() else str(step) for step in steps]
        return _best_rule(names, np.array([weights[is_in & (counts == s)].sum(0) for s in steps]))

    for seat in range(1, solution.rules.players):
        if has_bid_habit(solution, seat):
            continue
        for total, weights in enumerate(_by_total(solution, seat)):
            if (arises := weights.sum()) >= _SELDOM:
                words, agree = zip(*(rule(weights, each) for each in columns.values()), strict=True)
                so_far = f"{total}{'+' * (total == _MANY)}"
                fits = f"{sum(agree) / arises:.0%}"
                rows.append([seat_name(solution, seat), so_far, *words, fits])
    trump = " With one trump, count its rank alone." if by_trump.any() else ""
    note = (
        f"After: the tricks bid so far. Add up your two ranks, with jack 11 to ace 14.{trump} "
        '"1 from 9" means bid 1 with a count of 9 or more, and otherwise 0. Fits: how often the '
        f"estimate bids so. Rows that arise in under {share(_SELDOM)} of hands are left out."
    )
    title, names = "What the later seats bid, in short", ["Seat", "After", *columns, "Fits"]
    return [Table(title, names, rows, "l" * (len(names) - 1) + "r", note)] if rows else []
