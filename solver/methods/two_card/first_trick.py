"""Reads a profile at one point of the first trick, for real cards rather than canonical ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from gametree.cards import Card
from gametree.hand import History
from gametree.objective import Objective
from gametree.public_tree import EVEN, FORCED, ILLEGAL, public_tree
from gametree.rules import Rules
from gametree.symmetry import Hand, renamed, suit_renaming
from solver.cfr.bidding import bid_tree
from solver.core.batches import TurnBatch
from solver.methods.two_card.kernel.data import ACTUAL, LOCKED, ON_DEMAND
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.steps import subtree_steps
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, block_count

if TYPE_CHECKING:
    from solver.methods.two_card.walker import Plan, Walker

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
        played, kept = np.indices((len(self._tree.cards),) * 2)
        return self.in_block(self._block, played, kept)[..., self._lane]

    @property
    def numbers(self) -> Array:
        """[place in the deck]: the number that the card goes by here."""
        return np.array(list(self._number.values()))

    def in_block(self, block: int, played: Array, kept: Array, plan: "Plan | None" = None) -> Array:
        """The chance of playing one card and keeping the other, with a last axis of lanes.

        A `plan` from `plan_showing` saves making one for a dealer that answers on demand.
        """
        profile, node, seat = self._profile, self._node, self._history.seat
        slots = self._tree.layout.slots[node["context"]][played, kept, None]
        if profile.sources[seat] == ON_DEMAND:
            walker = self._walker()
            walker.take_steps(plan or walker.plan_showing(profile, False), block, self._to_dealer)
            of_high = walker.scratch.hands.chances[ACTUAL, seat]
            high = of_high[np.maximum(played, kept), np.minimum(played, kept)]
            chances = np.where((played > kept)[..., None], high, 1 - high)
        elif profile.sources[seat] == LOCKED:
            play, runs = profile.locks[seat].play, bid_tree(profile.rules).leaves[block * LANES :]
            assert play is not None
            bids = np.resize([run[seat] for run in runs[:LANES]], LANES)
            by_bid = play[:, node["led"] + 1, node["winning"] + 1]
            chances = by_bid[bids, played[..., None], kept[..., None]]
        else:
            first = self._stored_chances(block)[np.maximum(slots[..., 0], 0) // 2]
            chances = np.where(slots % 2, 1 - first, first)
        if slots.min() >= 0:
            return chances
        return np.select([slots == ILLEGAL, slots == FORCED, slots == EVEN], [0, 1, 0.5], chances)

    def _stored_chances(self, block: int) -> Array:
        """[slot, lane], with one more slot so that there is always one."""
        table, count = (
            self._profile.tables[block],
            self._tree.layout.slot_counts[self._node["context"]],
        )
        if coder := self._profile.coder:
            codes = coder(np.array(self._path))
            verdicts = table[codes.first_verdict :][codes.verdicts[codes.starts[-1] :][:count]]
            chances = np.where(verdicts == 0.5, table[codes.rows[-1] :][:count], verdicts)
        else:
            chances = table[self._node["row"] :][:count]
        return np.append(chances, np.zeros((1, LANES)), axis=0)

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


class FirstCards:
    """Answers batches of turns. It keeps every block's table unpacked, as each batch reads all."""

    def __init__(self, profile: Profile, walker: Callable[[], "Walker"]) -> None:
        blocks = range(block_count(len(bid_tree(profile.rules).leaves)))
        believed = profile.believed and _unpacked(profile.believed, blocks)
        self._profile, self._walker = replace(_unpacked(profile, blocks), believed=believed), walker

    @cached_property
    def _plan(self) -> "Plan":
        return cache(self._walker().plan_showing(self._profile, False))

    def chances(self, batch: TurnBatch) -> Array:
        if batch.cards.shape[1] == 1:
            return np.ones(1)
        decision = Decision(self._profile, self._walker, batch.history)
        plan = self._plan if self._profile.sources[batch.seat - 1] == ON_DEMAND else None
        leaves = list(map(bid_tree(batch.rules).leaf_of.__getitem__, batch.runs))
        (blocks, lanes), chances = np.divmod(leaves, LANES), np.zeros(batch.shape)
        played, kept = decision.numbers[batch.cards].T
        for block in np.unique(blocks[batch.needed.any(axis=1)]).tolist():
            runs = blocks == block
            chances[runs, :, 0] = decision.in_block(block, played, kept, plan).T[lanes[runs]]
        chances[:, :, 1] = 1 - chances[:, :, 0]
        return chances


def _unpacked(profile: Profile, blocks: range) -> Profile:
    return replace(profile, tables=[profile.tables[block] for block in blocks])
