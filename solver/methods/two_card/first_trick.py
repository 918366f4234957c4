"""Reads a profile at one point of the first trick, for real cards rather than canonical ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gametree.cards import Card
from gametree.hand import History
from gametree.objective import Objective
from gametree.public_tree import EVEN, FORCED, ILLEGAL, public_tree
from gametree.rules import Rules
from gametree.symmetry import Hand, renamed, suit_renaming
from solver.cfr.bidding import bid_tree
from solver.methods.two_card.kernel.data import ACTUAL, LOCKED, ON_DEMAND
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.steps import subtree_steps
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES

if TYPE_CHECKING:
    from solver.methods.two_card.walker import Walker

ADVICE_TREMBLE = 1e-5  # whatever the solve used: much less would drown in rounding


def exact_walker(rules: Rules, objective: Objective) -> "Walker":
    from solver.methods.two_card.walker import (
        Walker,  # loads numba, which stored choices do not need
    )

    return Walker(rules, objective, np.float64)


def shaky(profile: Profile) -> Profile:
    """The profile to tremble for advice. An on-demand dealer keeps the beliefs that it had."""
    return replace(
        profile, tremble=ADVICE_TREMBLE, bid_tremble=None, believed=profile.believed or profile
    )


class Decision:
    """One seat's choice of a first card, after all the bids and some cards."""

    def __init__(self, profile: Profile, walker: Callable[[], "Walker"], history: History) -> None:
        self._profile, self._walker, self._history = profile, walker, history
        self._tree = public_tree(history.rules)
        self._renaming = suit_renaming(history.rules, history.played)
        self._path = self._tree.path(renamed(history.played, self._renaming))
        self._node = self._tree.layout.nodes[self._path[-1]]
        self._block, self._lane = divmod(bid_tree(history.rules).leaf_of[history.bids], LANES)
        real = history.rules.deck
        self._number = {
            card: self._tree.number[twin]
            for card, twin in zip(real, renamed(real, self._renaming), strict=True)
        }

    @property
    def _to_dealer(self) -> Array:
        """The steps that value the dealer's hands, if it is to play."""
        return np.array([*self._path, ~self._path[-1]])

    def chance(self, played: Card, kept: Card) -> float:
        return float(self._chances[self._number[played], self._number[kept]])

    @cached_property
    def _chances(self) -> Array:
        """[played, kept]"""
        profile, node, seat = self._profile, self._node, self._history.seat
        if profile.sources[seat] == ON_DEMAND:
            walker = self._walker()
            walker.take_steps(walker.plan_showing(profile, False), self._block, self._to_dealer)
            cards = slice(len(self._tree.cards))
            high = np.tril(walker.scratch.hands.chances[ACTUAL, seat, cards, cards, self._lane])
            chances = high + np.triu(1 - high.T, 1)
        elif profile.sources[seat] == LOCKED:
            play = profile.locks[seat].play
            assert play is not None
            chances = play[self._history.bids[seat], node["led"] + 1, node["winning"] + 1]
        else:
            return self._by_slot(self._stored_chances())
        return self._by_slot(chances)

    def _stored_chances(self) -> Array:
        layout, context = self._tree.layout, self._node["context"]
        table, count = self._profile.tables[self._block][:, self._lane], layout.slot_counts[context]
        if coder := self._profile.coder:
            codes = coder(np.array(self._path))
            verdicts = table[codes.first_verdict :][codes.verdicts[codes.starts[-1] :][:count]]
            chances = np.where(verdicts == 0.5, table[codes.rows[-1] :][:count], verdicts)
        else:
            chances = table[self._node["row"] :][:count]
        slots = np.maximum(layout.slots[context], 0)
        first = np.append(chances.astype(float), 0.0)[slots // 2]
        return np.where(slots % 2, 1 - first, first)

    def _by_slot(self, chances: Array) -> Array:
        slots = self._tree.layout.slots[self._node["context"]]
        return np.select([slots == ILLEGAL, slots == FORCED, slots == EVEN], [0, 1, 0.5], chances)

    def outcomes(self, hand: Hand, trembling: bool) -> dict[Card, Array]:
        """The planes of each legal card's result, weighted by the other seats' ranges."""
        rules, tree, seat = self._profile.rules, self._tree, self._history.seat
        legal = rules.legal_cards(hand, self._history.led)
        steps = [self._to_dealer]
        if seat < rules.players - 1:
            after = ([*self._history.played, card] for card in legal)
            children = {
                tree.path(renamed(cards, suit_renaming(rules, cards)))[-1] for cards in after
            }
            steps = [np.array(self._path), *(subtree_steps(tree, child) for child in children)]
        walker = self._walker()
        plan = walker.plan_showing(shaky(self._profile) if trembling else self._profile, trembling)
        walker.take_steps(plan, self._block, np.concatenate(steps))
        outcomes = walker.leads[self._block] if seat == 0 else walker.scratch.hands.outcomes[seat]
        return {
            played: outcomes[:, self._number[played], self._number[kept], self._lane].copy()
            for played, kept in (hand, hand[::-1])
            if played in legal
        }
