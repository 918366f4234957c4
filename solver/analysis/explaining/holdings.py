"""The facts about other hands that a player might ask after."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.hand import InfoSet
from gametree.tricks import ruffing_suit
from solver.runtime.arrays import Array


class HandFact(NamedTuple):
    """That a seat holds at least so many cards of a suit, above some card if one is given."""

    seat: int | None  # from 0. None stands for at least one of the other seats.
    suit: str
    least: int = 1
    above: Card | None = None
    lacking: str | None = None  # a suit of which the same seat must hold none


def hand_facts(info: InfoSet, held: Array) -> Iterator[tuple[HandFact, Array]]:
    """Each with the deals in which it holds, the plainest first. `held` is as in `Playouts`."""
    rules, own = info.history.rules, info.history.seat
    others = [seat for seat in range(rules.players) if seat != own]
    held = held[:, others]

    def number(suit: str, rank: int = 0) -> Array:
        return held[:, :, [c.suit == suit and c.rank > rank for c in rules.deck]].sum(axis=2)

    suits = sorted(rules.deck_suits, key=lambda suit: suit != rules.trump)
    lengths = {suit: number(suit) for suit in suits}
    by_seat = {HandFact(None, suit): lengths[suit] > 0 for suit in suits}
    for card in (*info.hand, *info.history.trick):
        by_seat[HandFact(None, card.suit, above=card)] = number(card.suit, card.rank) > 0
    for suit in suits:
        for least in range(2, int(lengths[suit].max()) + 1):
            by_seat[HandFact(None, suit, least)] = lengths[suit] >= least
        if (ruffs := ruffing_suit(rules.trump, suit)) in lengths and ruffs != suit:
            by_seat[HandFact(None, ruffs, lacking=suit)] = (lengths[ruffs] > 0) & (
                lengths[suit] == 0
            )
    for fact, holds in by_seat.items():
        yield from ((fact._replace(seat=s), holds[:, place]) for place, s in enumerate(others))
        if len(others) > 1:
            yield fact, np.any(holds, axis=1)
