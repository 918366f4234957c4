"""The play of a small game in sequence form, as flat arrays.

A *choice* is a situation in which a seat has several legal cards, and a *move* is one of its cards.
Twins count once. A *sequence* is all that one seat has decided so far: the first ones are its
classes of hand, seat by seat, and then comes one for each move, after those that it follows.

Runs of bids share a tree if the play starts from the same position after them.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.explicit.lines import lines_of
from gametree.explicit.twins import Ints, Twins, twins_of
from gametree.hand import History, InfoSet
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand

_INDEX = np.uint32  # compiled code need not test it for a negative place


class TreeArrays(NamedTuple):
    """The arrays that compiled code reads."""

    starts: Ints  # [choice], then the end: the sequence of its first move
    parents: Ints  # [choice]: the seat's sequence before it
    seats: Ints  # [choice]
    twins: Ints  # [choice]: how many situations it stands for
    shares: Ints  # [sequence]: 1 over the number of legal cards that the move stands for
    ends: Ints  # [line, seat]: the seat's last sequence
    deals: Ints  # [line]: how many deals it stands for
    outcomes: Ints  # [line]: a row of the tree's `tricks`


class PlayTree:
    def __init__(self, opening: History, twins: Twins | None = None) -> None:
        rules = opening.rules
        self._rules, self._twins = rules, twins or twins_of(rules)
        self.bids = opening.bids  # the first of the runs that lead to it
        deals, counts = self._twins.unlike_deals()
        lines, classes = lines_of(opening, deals), int(self._twins.classes.max()) + 1
        self.tricks, self.roots = lines.tricks, rules.players * classes
        ends = (self._twins.classes[deals] + classes * np.arange(rules.players))[lines.deal]
        found, count = [np.zeros((5, 0), np.int64)], self.roots
        for step in np.flatnonzero(lines.is_choice.any(axis=0)):
            rows = np.flatnonzero(lines.is_choice[:, step])
            seats = lines.seats[rows, step]
            dealt, played = deals[lines.deal[rows], seats], lines.cards[rows, : step + 1]
            moves, examples, move = self._moves(dealt, played)
            parents = ends[rows[examples], seats[examples]]
            found.append(np.vstack([moves, parents, seats[examples]]))
            ends[rows, seats] = count + move
            count += len(examples)
        self._keys, alike, cards, parents, seats = np.hstack(found)
        _, firsts = np.unique(self._keys // len(rules.deck), return_index=True)
        self.size = count  # of sequences
        self.layout = TreeArrays(
            np.append(firsts + self.roots, count).astype(_INDEX),
            parents[firsts].astype(_INDEX),
            seats[firsts].astype(np.uint8),
            alike[firsts].astype(np.uint8),
            np.append(np.ones(self.roots), 1 / cards),
            ends.astype(_INDEX),
            counts[lines.deal].astype(np.uint8),
            lines.outcome.astype(np.uint16),
        )

    def _moves(self, dealt: Ints, played: Ints) -> tuple[Ints, Ints, Ints]:
        """[(key, twins, cards), move] for the unlike moves; a row of each; and each row's move."""
        plain = self._twins.plain_keys(dealt, played)
        _, distinct, place = np.unique(plain, return_index=True, return_inverse=True)
        every = self._twins.every_key(dealt[distinct], played[distinct])
        keys, firsts, move = np.unique(every.min(axis=0), return_index=True, return_inverse=True)
        every, size = every[:, firsts], len(self._rules.deck)
        # The renamings that leave a situation as it is turn a card into each of its twins.
        steady = (every // size == keys // size).sum(axis=0)
        moves = np.array([keys, len(every) // steady, steady // (every == keys).sum(axis=0)])
        return moves, distinct[firsts], move[place]

    def sequences(self, dealt: Ints, played: Ints) -> Ints:
        """Of moves given as for `Twins.plain_keys`. Each must be legal, and not forced."""
        keys = self._twins.every_key(dealt, played).min(axis=0)
        return self.roots + self._keys.searchsorted(keys)

    def by_sequence(self, by_choice: Ints) -> Ints:
        """Repeats a choice's entry for each of its moves. The classes of hand get 0."""
        repeated = np.repeat(by_choice, np.diff(self.layout.starts))
        return np.append(np.zeros(self.roots, by_choice.dtype), repeated)

    def sum_by_choice(self, by_sequence: Ints) -> Ints:
        return np.add.reduceat(by_sequence, self.layout.starts[:-1])

    def turns(self, bids: Bids, choices: Ints) -> Iterator[tuple[InfoSet, dict[Card, int]]]:
        """One situation of each choice, with one card for each of its moves' sequences."""
        history, starts = cache(partial(History, self._rules, bids)), self.layout.starts
        for start, end in zip(starts[choices].tolist(), starts[choices + 1].tolist(), strict=True):
            keys = self._keys[start - self.roots : end - self.roots].tolist()
            moves = list(self._twins.situations(keys))
            dealt, before, _ = moves[0]
            turn = InfoSet(history(before), tuple(card for card in dealt if card not in before))
            yield turn, {card: start + place for place, (*_, card) in enumerate(moves)}

    def histories(self) -> Iterator[tuple[Hand, slice, Ints, Ints]]:
        """The cards played before some choices, and the choices. Shorter histories come first.

        With them come the hand dealt at each of the choices, and the card of each of their moves.
        """
        starts = self.layout.starts.astype(np.int64) - self.roots
        situations, cards = np.divmod(self._keys, len(self._rules.deck))
        before, dealt = np.divmod(situations[starts[:-1]], len(self._twins.hands))
        firsts = np.unique(before, return_index=True)[1].tolist()
        for first, end in pairwise([*firsts, len(before)]):
            ((_, played, _),) = self._twins.situations([int(self._keys[starts[first]])])
            yield played, slice(first, end), dealt[first:end], cards[starts[first] : starts[end]]

    def moves_at(self, turn: InfoSet, cards: Iterable[Card]) -> list[int]:
        """The sequences of legal cards, at a turn that has several."""
        history, numbers = turn.history, self._twins.numbers
        dealt = self._twins.hand_number((*turn.hand, *history.played_by(history.seat)))
        played = np.array([numbers((*history.played, card)) for card in cards])
        return self.sequences(np.full(len(played), dealt), played).tolist()


class PlayTrees:
    """Those of one game. A table over all of them holds one tree's sequences after another's."""

    def __init__(self, rules: Rules, twins: Twins | None = None) -> None:
        places = dict[Hashable, int]()
        self._place: dict[Bids, int] = {}
        self.trees: list[PlayTree] = []
        for bids in rules.bid_histories(rules.players):
            opening = History(rules, bids)
            self._place[bids] = places.setdefault(opening.position, len(places))
            if len(places) > len(self.trees):
                self.trees.append(PlayTree(opening, twins))
        self._starts = [0, *accumulate(tree.size for tree in self.trees)]
        self.size = self._starts[-1]

    def after(self, bids: Bids) -> PlayTree:
        return self.trees[self._place[bids]]

    def span(self, bids: Bids) -> slice:
        """Of the tree after these bids, in a table over all."""
        return slice(*self._starts[self._place[bids] :][:2])


@lru_cache(maxsize=2)
def play_trees(rules: Rules) -> PlayTrees:
    return PlayTrees(rules)
