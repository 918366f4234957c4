"""The situations in which a response departs from the equilibrium."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from gametree.cards import spell
from gametree.rules import Bids
from gametree.symmetry import hand_classes
from reports.one_card_words import describe_histories, describe_row
from reports.two_card.hands import place_of
from reports.two_card.styles import kinds_of_choice
from reports.words import spell_bids
from solver.cfr.bidding import bid_tree
from solver.engine.response import Response, least_change
from solver.methods.two_card.planes import TO_STRONGER, TO_WEAKER
from solver.runtime.arrays import Array

_RAREST = 1e-6  # per hand; below this, trembles and rounding take over
_EXAMPLES = 2


class Change(NamedTuple):
    seat: int  # from 1
    stage: str  # "bid" or "play"
    bids: str
    holding: str  # empty with one card, where `before` and `after` name the cards that bid 1
    before: str
    after: str
    how_often: float  # the chance per hand of acting differently
    hands: str = ""  # every class of hand concerned, for programs


def changes(response: Response) -> list[Change]:
    if response.solution.rules.cards == 1:
        return [change for seat in response.seats for change in _one_card_bids(response, seat)]
    found = [
        change
        for seat in response.seats
        for source in (_two_card_bids, _two_card_play)
        for change in source(response, seat)
    ]
    return sorted(found, key=lambda change: -change.how_often)


def _bid_shifts(response: Response, seat: int) -> Iterator[tuple[Bids, Array]]:
    """[from bid, to bid, hand class]: the chance per hand of each switch that is worth making."""
    solution, usual = response.solution, response.equilibrium.strategy
    lock, least = solution.job.locks.get(seat - 1), least_change(solution.job)
    for bids in solution.rules.bid_histories(seat - 1) if not lock or lock.bids is None else ():
        reach = np.array(solution.strategy.hand_reach(bids), float)
        if not reach.any():
            continue
        after, before = (np.array(s.bid_chances(bids), float) for s in (solution.strategy, usual))
        left, joined = np.maximum(before - after, 0), np.maximum(after - before, 0)
        moved = np.maximum(left.sum(axis=0), 1e-300)
        shifts = left[:, None] * joined / moved * reach
        if least:
            values = np.nan_to_num(np.array(solution.strategy.bid_values(bids), float))
            shifts *= values - values[:, None] > least
        if shifts.any():
            yield bids, shifts


def _one_card_bids(response: Response, seat: int) -> Iterator[Change]:
    rules, solutions = response.solution.rules, (response.equilibrium, response.solution)
    alike: dict[tuple[str, ...], dict[Bids, float]] = {}
    for bids, shifts in _bid_shifts(response, seat):
        words = tuple(describe_row(rules, list(s.strategy.bid_chances(bids)[1])) for s in solutions)
        if words[0] != words[1]:
            alike.setdefault(words, {})[bids] = float(shifts.sum())
    for (before, after), rates in alike.items():
        label = describe_histories(list(rates))
        yield Change(seat, "bid", label, "", before, after, sum(rates.values()))


def _two_card_bids(response: Response, seat: int) -> Iterator[Change]:
    rules = response.solution.rules
    hands = hand_classes(rules).hands
    holdings = [place_of(rules, hand)[0] for hand in hands]
    kinds = np.array([holding.name for holding in holdings])
    kind_names = [holding.name for holding in sorted(set(holdings))]
    for bids, shifts in _bid_shifts(response, seat):
        for name, (old, new) in product(kind_names, np.argwhere(shifts.any(axis=2))):
            rates = shifts[old, new] * (kinds == name)
            if rates.sum() >= _RAREST:
                names = [spell(hands[index]) for index in np.flatnonzero(rates)[::-1]]
                shown = ", ".join(names)
                if len(names) > _EXAMPLES:
                    shown = f"{len(names)} hands like {names[len(names) // 2]}"
                words = spell_bids(bids), f"{name}: {shown}", f"bid {old}", f"bid {new}"
                yield Change(seat, "bid", *words, float(rates.sum()), ", ".join(names))


def _two_card_play(response: Response, seat: int) -> Iterator[Change]:
    rules, lock = response.solution.rules, response.solution.job.locks.get(seat - 1)
    if response.play_styles is None or (lock and lock.play is not None):
        return
    for name, (weak, strong), counts in kinds_of_choice(
        rules, response.play_styles[:, seat - 1], seat == 1
    ):
        for count, words in {TO_STRONGER: (weak, strong), TO_WEAKER: (strong, weak)}.items():
            for bids, rate in zip(bid_tree(rules).leaves, counts[:, count].tolist(), strict=True):
                if rate >= _RAREST:
                    yield Change(seat, "play", spell_bids(bids), name, *words, rate)
