"""Between batches of turns and tables over the sequences of an explicit tree."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gametree.explicit.play_tree import PlayTree
from gametree.explicit.twins import twins_of
from gametree.rules import Bids, Rules
from solver.core.batches import TurnBatch, every_hand
from solver.runtime.arrays import Array


class TreeBatch(NamedTuple):
    """The choices that follow the same cards. The batch has a hand for each."""

    batch: TurnBatch
    choices: slice
    moves: slice  # their sequences
    hands: Array  # [move]: where it is in an answer
    places: Array

    def table_part(self, tree: PlayTree, answer: Array) -> Array:
        """[run, move]"""
        chances = np.broadcast_to(answer, self.batch.shape)[:, self.hands, self.places]
        return chances / tree.layout.shares[self.moves]


def tree_batches(rules: Rules, tree: PlayTree, runs: Sequence[Bids]) -> Iterator[TreeBatch]:
    """Earlier choices come first."""
    hands, starts = every_hand(rules), tree.layout.starts.astype(np.int64)
    for played, choices, dealt, cards in tree.histories():
        is_held = np.ones(len(rules.deck), bool)
        is_held[twins_of(rules).numbers(played)] = False
        held = hands[dealt][is_held[hands[dealt]]].reshape(len(dealt), -1)
        batch = TurnBatch(rules, runs, played, held, np.ones((len(runs), len(held)), bool))
        edges = starts[choices.start : choices.stop + 1]
        hand = np.arange(len(held)).repeat(np.diff(edges))
        places = (held[hand] == cards[:, None]).argmax(axis=1)
        yield TreeBatch(batch, choices, slice(edges[0], edges[-1]), hand, places)


def chances_of_moves(batch: TurnBatch, tree: PlayTree, tables: Iterable[Array]) -> Array:
    """An answer from each run's table over the sequences of an explicit tree."""
    twins, history = twins_of(batch.rules), batch.history
    is_choice = batch.legal & (batch.legal.sum(axis=1, keepdims=True) > 1)
    hands, places = np.nonzero(is_choice)
    own = sum(1 << number for number in twins.numbers(history.played_by(history.seat)))
    dealt = twins.with_masks(own + (1 << batch.cards).sum(axis=1))
    before = np.tile(np.array(twins.numbers(batch.played), np.int64), (len(hands), 1))
    moves = tree.sequences(dealt[hands], np.column_stack([before, batch.cards[hands, places]]))
    weights = np.broadcast_to(batch.legal, batch.shape).astype(float)
    weights[:, is_choice] = [table[moves] * tree.layout.shares[moves] for table in tables]
    return weights / weights.sum(axis=2, keepdims=True)
