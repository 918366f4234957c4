"""A habit as a policy that answers batches from its lock, and leaves the rest to another."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gametree.explicit.play_tree import play_trees
from gametree.hand import Action, InfoSet
from gametree.numbering import numbering
from gametree.rules import Rules
from solver.core.batches import TurnBatch
from solver.core.locks import Lock
from solver.core.policy import Policy
from solver.core.tree_batches import chances_of_moves
from solver.runtime.arrays import Array


@dataclass(frozen=True)
class LockedPolicy(Policy):
    """For one seat. `bidder` and `player` make the choices that the lock has no table for."""

    rules: Rules
    lock: Lock
    bidder: Policy | None
    player: Policy | None

    @property
    def _others(self) -> list[Policy]:
        return [other for other in (self.bidder, self.player) if other]

    @property
    def answers_in_batches(self) -> bool:
        return all(other.answers_in_batches for other in self._others)

    @property
    def treats_twins_alike(self) -> bool:
        return all(other.treats_twins_alike for other in self._others)

    def chances(self, turn: InfoSet, seed: int = 0) -> Mapping[Action, float]:
        batch = TurnBatch.of(turn)
        return batch.by_action(0, np.broadcast_to(self.batch_chances(batch), batch.shape)[0, 0])

    def batch_chances(self, batch: TurnBatch, seed: int = 0) -> Array:
        if other := self.bidder if batch.is_bidding else self.player:
            return other.batch_chances(batch, seed)
        if batch.is_bidding:
            return self._bids(batch)
        if batch.cards.shape[1] == 1:
            return np.ones(1)
        play, own_bids = self.lock.play, [run[batch.seat - 1] for run in batch.runs]
        assert play is not None
        if self.rules.cards > 2:
            trees, run = play_trees(self.rules), batch.runs[0]
            tables = [play[bid, trees.span(run)] for bid in own_bids]
            return chances_of_moves(batch, trees.after(run), tables)
        (suits, _, number), trick, cards = (
            numbering(self.rules),
            batch.trick,
            self._numbers[batch.cards],
        )
        led = suits.index(trick[0].suit) + 1 if trick else 0
        winning = number[trick[self.rules.trick_winner(trick)]] + 1 if trick else 0
        return play[:, led, winning][:, cards, cards[:, ::-1]][own_bids]

    @cached_property
    def _numbers(self) -> Array:
        return np.array(list(map(numbering(self.rules).number.__getitem__, self.rules.deck)))

    @cached_property
    def _mixes(self) -> Array:
        return np.array(self.lock.mixes, float)

    def _bids(self, batch: TurnBatch) -> Array:
        assert self.lock.bids is not None
        run = 0
        for bid in batch.runs[0]:
            run = run * (self.rules.cards + 1) + bid
        # In a forehead hand a habit goes by no card.
        return self._mixes[self.lock.bids[run, 0 if self.rules.is_forehead else batch.classes]]
