"""The situations in which a response departs from the equilibrium."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from gametree.cards import spell
from gametree.rules import Bids
from gametree.symmetry import by_strength, hand_classes
from reports.any_hand import hand_kind
from reports.habits import ruling_habit
from reports.one_card_words import describe_histories, describe_row
from reports.two_card.hands import place_of
from reports.two_card.styles import kinds_of_choice
from reports.words import action_name, spell_bids
from solver.analysis.shifts import bid_shifts, card_shifts
from solver.cfr.bidding import bid_tree
from solver.engine.response import Response
from solver.methods.explicit.strategy import is_explicit
from solver.methods.two_card.planes import TO_STRONGER, TO_WEAKER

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
    is_one_card = response.solution.rules.cards == 1
    found: list[Change] = []
    for seat in response.seats:
        if not ruling_habit(response.solution, seat - 1, is_bidding=True):
            found += (_one_card_bids if is_one_card else _larger_hand_bids)(response, seat)
        if not ruling_habit(response.solution, seat - 1, is_bidding=False):
            play = _any_play if is_explicit(response.solution) else _two_card_play
            found += play(response, seat)
    return found if is_one_card else sorted(found, key=lambda change: -change.how_often)


def _one_card_bids(response: Response, seat: int) -> Iterator[Change]:
    rules, solutions = response.solution.rules, (response.equilibrium, response.solution)
    alike: dict[tuple[str, ...], dict[Bids, float]] = {}
    for bids, shifts in bid_shifts(response, seat - 1):
        words = tuple(describe_row(rules, list(s.strategy.bid_chances(bids)[1])) for s in solutions)
        if words[0] != words[1]:
            alike.setdefault(words, {})[bids] = float(shifts.sum())
    for (before, after), rates in alike.items():
        label = describe_histories(list(map(rules.heard, rates)))
        yield Change(seat, "bid", label, "", before, after, sum(rates.values()))


def _larger_hand_bids(response: Response, seat: int) -> Iterator[Change]:
    rules = response.solution.rules
    hands = hand_classes(rules).hands
    holdings = [
        place_of(rules, hand)[0][:2] if rules.cards == 2 else hand_kind(rules, hand)
        for hand in hands
    ]
    kinds = np.array([name for _, name in holdings])
    kind_names = [name for _, name in sorted(set(holdings))]
    for bids, shifts in bid_shifts(response, seat - 1):
        for name, (old, new) in product(kind_names, np.argwhere(shifts.any(axis=2))):
            rates = shifts[old, new] * (kinds == name)
            if rates.sum() >= _RAREST:
                names = [spell(hands[index]) for index in np.flatnonzero(rates)[::-1]]
                shown = ", ".join(names)
                if len(names) > _EXAMPLES:
                    shown = f"{len(names)} hands like {names[len(names) // 2]}"
                words = (
                    spell_bids(rules.heard(bids)),
                    f"{name}: {shown}",
                    f"bid {old}",
                    f"bid {new}",
                )
                yield Change(seat, "bid", *words, float(rates.sum()), ", ".join(names))


def _two_card_play(response: Response, seat: int) -> Iterator[Change]:
    rules, styles = response.solution.rules, response.play_styles
    if styles is None:
        return
    for name, (weak, strong), counts in kinds_of_choice(rules, styles[:, seat - 1], seat == 1):
        for count, words in {TO_STRONGER: (weak, strong), TO_WEAKER: (strong, weak)}.items():
            for bids, rate in zip(bid_tree(rules).leaves, counts[:, count].tolist(), strict=True):
                if rate >= _RAREST:
                    yield Change(seat, "play", spell_bids(bids), name, *words, rate)


def _any_play(response: Response, seat: int) -> Iterator[Change]:
    for (history, hand), before, after, rate in card_shifts(response, seat - 1, _RAREST):
        held = spell(by_strength(history.rules, hand))
        holding = f"{held}, after {spell(history.played)}" if history.played else held
        words = spell_bids(history.bids), holding, action_name(str(before)), action_name(str(after))
        yield Change(seat, "play", *words, rate, held)
