"""Estimates how often each situation arises. Counting the deals is out of reach at a large table.

The other seats' hidden cards are sampled evenly, and weighed by the chance of their actions. The
seat's own hand is not sampled: each deal counts for every hand that it leaves in the pack.
"""

from collections.abc import Iterator, Sequence
from math import comb, perm, prod
from typing import Protocol

import numpy as np

from gametree.forehead import card_numbers
from gametree.hand import History
from gametree.rules import Bids, Rules, deal_count
from gametree.situation import could_hold
from gametree.symmetry import Hand, hand_classes, renamed, suit_renaming
from solver.core.situations import Arrivals, FirstTrickHands, batch_of, class_cards
from solver.runtime.arrays import Array

DEALS = 10_000


class _Chooser(Protocol):
    def bid_chances(self, bids: Bids) -> Array: ...

    def play_chances(self, history: History, hands: Sequence[Hand]) -> Array: ...


def _estimate(sums: Array, squares: Array) -> tuple[Array, Array]:
    """A mean over the deals and its standard error, each with an axis for the one run."""
    mean = sums / DEALS
    return mean[None], np.sqrt(np.maximum(squares / DEALS - mean**2, 0) / (DEALS - 1))[None]


class ReachSampler:
    def __init__(self, rules: Rules, strategy: _Chooser, seed: int) -> None:
        self._rules, self._strategy, self._hands = rules, strategy, FirstTrickHands(rules)
        size, classes = len(rules.deck), hand_classes(rules)
        self._decks = np.random.default_rng(seed).permuted(np.tile(range(size), (DEALS, 1)), axis=1)
        # [hand, 2], class by class
        self._pairs = np.array([card_numbers(rules, it) for alike in classes.twins for it in alike])
        self._sizes, self._class = np.array(classes.sizes), np.zeros((size, size), int)
        self._class[*self._pairs.T] = np.arange(len(classes)).repeat(self._sizes)
        self._class += self._class.T.copy()

    def _in_the_pack(self, dealt: Array) -> Array:
        """[deal, card]: False for those in `dealt` [deal, any]."""
        is_left = np.ones((DEALS, len(self._rules.deck)), bool)
        np.put_along_axis(is_left, dealt, False, axis=1)
        return is_left

    def _bid_chances(self, bids: Bids, seat: int) -> Array:
        """[card, card]: the chance of the seat's bid with that hand."""
        return self._strategy.bid_chances(bids[:seat])[bids[seat]][self._class]

    def bids(self) -> Iterator[Arrivals]:
        """One sample serves all of a seat's turns, so that their chances add up to 1."""
        rules, (first, second) = self._rules, self._pairs.T
        for seat in range(rules.players):
            is_left = self._in_the_pack(self._decks[:, : 2 * seat])
            starts, is_free = (
                np.cumsum(self._sizes) - self._sizes,
                is_left[:, first] & is_left[:, second],
            )
            shares = np.add.reduceat(is_free, starts, axis=1, dtype=np.uint8) / self._sizes
            shares /= comb(len(rules.deck) - 2 * seat, 2)  # [deal, class]: the chance of one hand
            squares = shares**2
            for bids in rules.bid_histories(seat):
                weights = np.ones(DEALS)
                for other in range(seat):
                    weights *= self._bid_chances(bids, other)[*self._decks[:, 2 * other :][:, :2].T]
                yield Arrivals(
                    batch_of(rules, [bids], (), class_cards(rules)),
                    self._strategy.bid_chances(bids).T[None],
                    *_estimate(weights @ shares, weights**2 @ squares),
                )

    def cards(self) -> Iterator[Arrivals]:
        for bids in self._rules.bid_histories(self._rules.players):
            bidding = [self._bid_chances(bids, seat) for seat in range(self._rules.players)]
            yield from self._after(History(self._rules, bids), bidding, [])

    def _after(
        self, history: History, bidding: list[Array], kept: list[Array]
    ) -> Iterator[Arrivals]:
        """`kept` [seat that has played, card]: the chance of its actions if it kept that card."""
        rules, played, seat = self._rules, history.played, len(kept)
        batch = self._hands.batch([history.bids], played)
        if len(batch.cards):
            first = self._strategy.play_chances(history, batch.hands)
            found = self._reach(played, bidding, kept, batch.cards)
            yield Arrivals(batch, np.column_stack([first, 1 - first])[None], *found)
        for number, card in enumerate(rules.deck if seat < rules.players - 1 else ()):
            cards = (*played, card)
            if card not in played and renamed(cards, suit_renaming(rules, cards)) == cards:
                later = history.after(card)
                others = [
                    it for it in rules.deck if it not in cards and could_hold(later, seat, it)
                ]
                if others:
                    chances = np.zeros(len(rules.deck))
                    hands = [(card, other) for other in others]
                    chances[card_numbers(rules, others)] = self._strategy.play_chances(
                        history, hands
                    )
                    yield from self._after(later, bidding, [*kept, chances * bidding[seat][number]])

    def _reach(
        self, played: Hand, bidding: list[Array], kept: list[Array], hands: Array
    ) -> tuple[Array, Array]:
        rules, seat, later = self._rules, len(kept), bidding[len(kept) + 1 :]
        decks = self._decks[~np.isin(self._decks, card_numbers(rules, played))].reshape(DEALS, -1)
        dealt = decks[:, : seat + 2 * len(later)]
        pairs = dealt[:, seat:].T.reshape(len(later), 2, DEALS)
        weights = prod(chances[dealt[:, other]] for other, chances in enumerate(kept)) * prod(
            (chances[*pair] for chances, pair in zip(later, pairs, strict=True)),
            start=np.ones(DEALS),
        )
        weights *= perm(decks.shape[1], dealt.shape[1]) / 2 ** len(later) / deal_count(rules)
        is_left, own = self._in_the_pack(dealt)[weights > 0], bidding[seat][*hands.T]
        left = is_left * weights[weights > 0, None]
        return _estimate((left.T @ is_left)[*hands.T] * own, (left.T @ left)[*hands.T] * own**2)
