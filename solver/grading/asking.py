"""Puts batches of turns to the seats' policies, and notices one that answers with a draw."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gametree.errors import InputError
from gametree.forehead import card_numbers
from gametree.rules import Rules
from gametree.symmetry import renamed, suit_symmetries
from solver.cfr.bidding import bid_nodes
from solver.core.batches import TurnBatch, in_hand_order
from solver.core.policy import Policy, RandomDraw
from solver.core.turns import bot_turn
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

# A user's policy is asked twice about its first turns, and after those about one batch in so many.
_REPEATED_TURNS, _REPEAT_EVERY = 20_000, 50
_SAME = 1e-5  # chances that are closer differ only by a network's rounding


class Entrant(NamedTuple):
    name: str
    policy: Policy
    is_users: bool = False  # so that nothing is known of how it answers


def _shared_generators() -> object:
    state = np.random.get_state()  # noqa: NPY002
    return random.getstate(), state[1].tobytes(), state[2:]  # type: ignore[index]


def _first_difference(batch: TurnBatch, one: Array, other: Array) -> tuple[int, int] | None:
    """As (run, hand)."""
    differs = (abs(one - other) > _SAME).any(axis=2) & batch.needed
    return divmod(int(differs.argmax()), differs.shape[1]) if differs.any() else None


class Asker:
    """It asks in one thread, as a user's policy may not be safe in several."""

    def __init__(self, rules: Rules, entrants: Sequence[Entrant]) -> None:
        self.rules, self._entrants = rules, entrants
        self._turns, self._batches = [0] * rules.players, [0] * rules.players

    @property
    def treats_twins_alike(self) -> bool:
        return all(each.policy.treats_twins_alike for each in self._entrants)

    @property
    def answers_in_batches(self) -> bool:
        return all(each.policy.answers_in_batches for each in self._entrants)

    def ask(self, batch: TurnBatch) -> Array:
        """[run or 1, hand, action]. Raises RandomDraw, with a sentence that names the policy."""
        check_cancelled()
        entrant = self._entrants[batch.seat - 1]
        try:
            chances = self._answer(entrant.policy, batch, 0)
            if entrant.is_users:
                self._check_repeats(entrant.policy, batch, chances)
        except RandomDraw as sign:
            raise RandomDraw(f"The bot {entrant.name} acts at random: {sign}.") from None
        return chances

    @staticmethod
    def _answer(policy: Policy, batch: TurnBatch, seed: int) -> Array:
        chances = policy.batch_chances(batch, seed)
        return np.broadcast_to(chances, np.broadcast_shapes(chances.shape, (1, *batch.shape[1:])))

    def _check_repeats(self, policy: Policy, batch: TurnBatch, chances: Array) -> None:
        seat = batch.seat - 1
        self._batches[seat] += 1
        if self._turns[seat] > _REPEATED_TURNS and self._batches[seat] % _REPEAT_EVERY:
            return
        self._turns[seat] += int(batch.needed.sum())
        before = _shared_generators()
        again = self._answer(policy, batch, self._batches[seat])
        if found := _first_difference(batch, chances, again):
            turn = bot_turn(batch.turn(*found), 0)
            raise RandomDraw(f"it gave two answers for the same turn ({turn})")
        if _shared_generators() != before:
            raise RandomDraw("it draws numbers from random or numpy.random")

    def ask_for_twins(self, batch: TurnBatch) -> Array:
        """`ask`, where one turn must stand for its twins. Refuses a policy that they tell apart."""
        chances, rules = self.ask(batch), self.rules
        name, policy, _ = self._entrants[batch.seat - 1]
        for names in suit_symmetries(rules)[1:] if not policy.treats_twins_alike else ():
            cards = card_numbers(rules, renamed(rules.deck, names))[batch.cards]
            ordered = in_hand_order(rules, cards)
            twin = replace(batch, played=renamed(batch.played, names), cards=ordered)
            answers = self.ask(twin)
            if not batch.is_bidding:
                places = (cards[:, :, None] == ordered[:, None]).argmax(axis=2)
                answers = np.take_along_axis(answers, places[None], axis=2)
            if found := _first_difference(batch, chances, answers):
                one, other = (bot_turn(each.turn(*found), 0) for each in (batch, twin))
                raise InputError(
                    f"The bot {name} tells side suits apart: it acts one way for {one}, and "
                    f"another for {other}. This game is graded exactly only with side suits "
                    "treated alike. Return equal chances for such cards, use a smaller deck, or "
                    "ask for method estimate."
                )
        return chances

    def bid_batch(self, bids: tuple[int, ...], cards: Array) -> TurnBatch:
        return TurnBatch(self.rules, [bids], (), cards, np.ones((1, len(cards)), bool))

    def bids(self, cards: Array, checks_twins: bool = False) -> Array:
        """[node of the bid tree, bid, hand], for the hands in `cards`."""
        ask = self.ask_for_twins if checks_twins else self.ask
        return np.array([ask(self.bid_batch(bids, cards))[0].T for bids in bid_nodes(self.rules)])
