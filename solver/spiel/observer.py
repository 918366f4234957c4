"""What OpenSpiel is shown of a seat's knowledge: a line of text, and a tensor for networks."""

from math import prod
from typing import Any

import numpy as np

from gametree.explicit.walk import Choice
from gametree.hand import State
from gametree.rules import Rules


class SeatObserver:
    """It follows `open_spiel.python.observation`. A seat forgets nothing, whatever is asked for."""

    def __init__(self, rules: Rules) -> None:
        self._rules, players, deck = rules, rules.players, len(rules.deck)
        self._number = {card: number for number, card in enumerate(rules.deck)}
        shapes = {
            "seat": (players,),
            **({"seen": (players, deck)} if rules.is_forehead else {"hand": (deck,)}),
            "bids": (players, rules.cards + 1),
            "played": (rules.cards, players, deck),  # by trick and seat, which fixes the order
        }
        ends = np.cumsum(list(map(prod, shapes.values())))
        self.tensor = np.zeros(ends[-1], np.float32)
        parts = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: part.reshape(shape) for (name, shape), part in parts}

    def _visible(self, seat: int) -> list[int]:
        """The seats whose hands it can see."""
        seats = range(self._rules.players)
        return [other for other in seats if (other == seat) != self._rules.is_forehead]

    def _bids(self, state: State, seat: int) -> dict[int, int]:
        """By seat: those heard, and its own."""
        history = state.history
        return {s: bid for s, bid in enumerate(history.bids) if history.shown_bids or s == seat}

    def set_from(self, spiel_state: Any, player: int) -> None:
        state, parts = spiel_state.course.state, self.dict
        self.tensor.fill(0)
        parts["seat"][player] = 1
        for seat in self._visible(player):
            row = parts["seen"][seat] if self._rules.is_forehead else parts["hand"]
            row[[self._number[card] for card in state.hands[seat]]] = 1
        for seat, bid in self._bids(state, player).items():
            parts["bids"][seat, bid] = 1
        for place, play in enumerate(state.history.plays):
            parts["played"][place // self._rules.players, play.seat, self._number[play.card]] = 1

    def string_from(self, spiel_state: Any, player: int) -> str:
        """At the seat's own turn, the name of the information set in an exported tree."""
        state = spiel_state.course.state
        history, bids = state.history, self._bids(state, player)
        cards = tuple(card for s in self._visible(player) for card in sorted(state.hands[s]))
        known = Choice(
            history.shown_bids, history.played, player, cards, (), self._rules.is_forehead
        )
        return known.label + ("" if history.shown_bids or not bids else f" and bid {bids[player]}")
