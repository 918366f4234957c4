"""Lists a strategy's information sets, each with the chance that it arises.

A strategy gives its turns in batches, and needs only one of any twins. They are spelled out here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from gametree.cards import Card, spell
from gametree.errors import InputError
from gametree.forehead import card_numbers
from gametree.hand import History
from gametree.rules import Bids, Rules
from gametree.situation import check_cards_go_round
from gametree.symmetry import Hand, hand_classes, renamed, suit_symmetries
from solver.core.batches import TurnBatch, deck_arrays, every_hand, in_hand_order
from solver.runtime.arrays import Array, Number


class _Reached(NamedTuple):
    seat: int  # from 1
    hand: str  # the cards still held. In a forehead hand, the others' cards in seat order.
    bids: Bids  # those heard
    played: str
    reach: Number  # the chance, per hand dealt, that it or a twin that it stands for arises
    policy: dict[Any, Number]  # the chance of each legal bid or card


class ReachedSituation(_Reached):
    """One information set. It unpacks as its first six fields."""

    twins: int = 1  # how many information sets it stands for, itself included
    reach_error: float | None = None  # a standard error, where `reach` was sampled


class Arrivals(NamedTuple):
    """Turns that some deal can produce. Each hand's twins have its figures, listed or not."""

    batch: TurnBatch
    chances: Array  # [run, hand, action]
    reach: Array  # [run, hand]: of that one situation, without its twins
    errors: Array | None = None  # of `reach`


def batch_of(rules: Rules, runs: Sequence[Bids], played: Hand, cards: Array) -> TurnBatch:
    return TurnBatch(rules, runs, played, cards, np.ones((len(runs), len(cards)), bool))


@lru_cache(maxsize=8)
def class_cards(rules: Rules) -> Array:
    """[hand class, place]: one hand of each, as a batch has them."""
    hands = [card_numbers(rules, hand) for hand in hand_classes(rules).hands]
    return in_hand_order(rules, np.array(hands))


def bid_turns(rules: Rules) -> Iterator[Bids]:
    """Every run of bids after which some seat bids, seat by seat and in ascending order."""
    return (bids for seat in range(rules.players) for bids in rules.distinct_histories(seat))


def bid_arrivals(
    rules: Rules, chances: Callable[[Bids], Any], reach: Callable[[Bids], Any]
) -> Iterator[Arrivals]:
    """From a strategy's `bid_chances` and `hand_reach`. Fractions stay fractions."""
    for bids in bid_turns(rules):
        batch = batch_of(rules, [bids], (), class_cards(rules))
        each = np.array(reach(bids)) / np.array(hand_classes(rules).sizes)
        yield Arrivals(batch, np.array(chances(bids)).T[None], each[None])


class FirstTrickHands:
    """With two cards each: the hands that can have a choice after some cards of the first trick."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._hands = rules, every_hand(rules)
        self._suits = deck_arrays(rules).suit_bits[self._hands].sum(axis=1)
        self._fits: dict[tuple[object, ...], bool] = {}  # by suits, as ranks never matter

    def _can_arise(self, history: History, hand: Hand) -> bool:
        key = tuple(card.suit for card in (*history.played, *hand))
        if key not in self._fits:
            try:
                check_cards_go_round(history, {history.seat: hand})
                self._fits[key] = len(history.legal_actions(hand)) > 1
            except InputError:
                self._fits[key] = False
        return self._fits[key]

    def batch(self, runs: Sequence[Bids], played: Hand) -> TurnBatch:
        rules, history = self._rules, History(self._rules, runs[0], played)
        is_live = ~np.isin(self._hands, card_numbers(rules, played)).any(axis=1)
        hands = self._hands[is_live]
        _, firsts, kinds = np.unique(self._suits[is_live], return_index=True, return_inverse=True)
        examples = deck_arrays(rules).cards[hands[firsts]].tolist()
        fits = np.array([self._can_arise(history, tuple(hand)) for hand in examples], bool)
        return batch_of(rules, runs, played, hands[fits[kinds]])


class _Twins(NamedTuple):
    """The rows that a batch gives."""

    hands: Array  # [row]: the batch's hand of which it is a twin
    played: list[str]
    cards: Array  # [row, place]: that hand's, renamed
    counts: list[int]


@lru_cache(maxsize=8)
def _renamings(rules: Rules) -> tuple[Array, Array]:
    """[renaming, card]: what it becomes, and that card's place in the sorted deck."""
    images = np.array(
        [card_numbers(rules, renamed(rules.deck, it)) for it in suit_symmetries(rules)]
    )
    return images, np.argsort(card_numbers(rules, sorted(rules.deck)))[images]


def _twins_in(batch: TurnBatch, merges: bool) -> _Twins:
    """Where they are merged, the twin that sorts last stands for all, as in an exported tree."""
    rules, (images, places) = batch.rules, _renamings(batch.rules)
    forms = [renamed(batch.played, name) for name in suit_symmetries(rules)]
    codes = np.array(list(map(sorted(forms).index, forms)))[:, None]  # [renaming, hand]
    held = places[:, batch.cards]
    for place in np.moveaxis(held if rules.is_forehead else np.sort(held), -1, 0):
        codes = codes * len(rules.deck) + place
    hands = np.unique(codes.max(axis=0), return_index=True)[1]
    codes = codes[:, hands]
    if merges:
        names = codes.argmax(axis=0)
        counts = 1 + np.count_nonzero(np.diff(np.sort(codes, axis=0), axis=0), axis=0)
    else:
        names, unlike = np.divmod(np.unique(codes, return_index=True)[1], len(hands))
        hands, counts = hands[unlike], np.ones_like(names)
    played = np.array(list(map(spell, forms)))[names].tolist()
    return _Twins(hands, played, images[names[:, None], batch.cards[hands]], counts.tolist())


def _spelled_out(found: Arrivals, merges: bool) -> Iterator[ReachedSituation]:
    batch, rules, seat = found.batch, found.batch.rules, found.batch.seat
    twins, names = _twins_in(batch, merges), np.array(list(map(Card.__str__, rules.deck)))
    cards, chances, is_legal = twins.cards, found.chances[:, twins.hands], batch.legal[twins.hands]
    if not rules.is_forehead:
        order = deck_arrays(rules).order[cards].argsort(axis=1)
        cards = np.take_along_axis(cards, order, axis=1)
    if batch.is_bidding:
        actions = np.broadcast_to(np.arange(rules.cards + 1), is_legal.shape)
    else:
        actions, is_legal = names[cards], np.take_along_axis(is_legal, order, axis=1)
        chances = np.take_along_axis(chances, order[None], axis=2)
    hands = list(map(" ".join, names[cards].tolist()))
    ends = np.cumsum(is_legal.sum(axis=1)).tolist()
    spans = list(map(slice, [0, *ends], ends))
    legal = list(map(actions[is_legal].tolist().__getitem__, spans))
    for run, bids in enumerate(map(rules.heard, batch.runs)):
        reach = (found.reach[run, twins.hands] * twins.counts).tolist()
        errors = (
            found.errors is not None and (found.errors[run, twins.hands] * twins.counts).tolist()
        )
        taken = chances[run][is_legal].tolist()
        for row, (hand, played, count) in enumerate(
            zip(hands, twins.played, twins.counts, strict=True)
        ):
            policy = dict(zip(legal[row], taken[spans[row]], strict=True))
            situation = ReachedSituation(seat, hand, bids, played, reach[row], policy)
            if count > 1:
                situation.twins = count
            if errors:
                situation.reach_error = errors[row]
            yield situation


def situations_of(arrivals: Iterable[Arrivals], merges: bool) -> Iterator[ReachedSituation]:
    for found in arrivals:
        if len(found.batch.cards):
            yield from _spelled_out(found, merges)
