"""The instant policy, asked about many turns at once."""

from functools import cached_property

import numpy as np

from gametree.hand import Action, InfoSet
from solver.core.batches import TurnBatch
from solver.runtime.arrays import Array
from solver.search.kernel.data import Context
from solver.search.kernel.weighing import weigh_hands
from solver.search.model import Model
from solver.search.tables import NUMBER, shown_actions


class InstantBot(Model):
    """It follows any habits of its table, and never searches. It is for one thread."""

    @cached_property
    def _context(self) -> Context:
        return self.context()

    @cached_property
    def _numbers(self) -> Array:
        return np.array([NUMBER[card] for card in self.rules.deck])

    @property
    def answers_in_batches(self) -> bool:
        return True

    def chances(self, turn: InfoSet, seed: int = 0) -> dict[Action, float]:
        batch = TurnBatch.of(turn)
        return batch.by_action(0, self.batch_chances(batch)[0, 0].tolist())

    def batch_chances(self, batch: TurnBatch, seed: int = 0) -> Array:
        context, cards = self._context, self._numbers[batch.cards]
        shown, context.desk["first_bidder"] = shown_actions(batch.history)
        histories = np.tile(shown, (len(batch.runs), 1))
        histories[:, : batch.bids.shape[1]] = batch.bids
        actions = np.tile(range(batch.shape[2]), (len(cards), 1)) if batch.is_bidding else cards
        hands, chances = (1 << cards).sum(axis=1), np.zeros(batch.shape)
        needed, actions = map(np.ascontiguousarray, (batch.needed, actions))
        with self.programs.answering(context):
            weigh_hands(context, histories, hands, actions, needed, chances)
        totals = chances @ np.ones(batch.shape[2])  # the network works in float32
        return chances / np.where(needed, totals, 1)[..., None]
