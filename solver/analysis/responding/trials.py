"""Plays the same deals under different plans, with the same luck. Seats count from 0.

A seat with no habit starts from the instant policy's bid. Its *usual* model, learned with no habit
at the table, may correct that. Its *answer* model may then offer a change, and so may
its weights for cards.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from gametree.payers import by_distinct_rows
from solver.analysis.responding import kernel
from solver.analysis.responding.bid_models import BidModel, BidView
from solver.analysis.responding.rows import ALL_BIDS, ALL_CARDS, CARD_ROWS, ROWS, bid_row, rows_in
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled
from solver.search.instant import InstantPolicy
from solver.search.kernel.data import BID_WIDTH, NONE
from solver.search.tables import NUMBER

# Work that the kernel does not count, in its units: for a deal, a bid, a model's opinion, a card.
_DEAL_COST, _BID_COST, _MODEL_COST, _CARD_COST = 10, 4, 8, 0.5


@dataclass(frozen=True)
class TablePlan:
    """How every seat acts."""

    has_habits: bool = False
    least_gain: float = 0.0  # that a model must expect before it changes a bid or a card
    usual: Mapping[int, BidModel] = field(default_factory=dict)
    answers: Mapping[int, BidModel] = field(default_factory=dict)
    card_weights: Mapping[int, Array] = field(default_factory=dict)  # [situation, feature]
    # By seat, masks of the rows of changes that it looks out for, and of those that it makes.
    offered: Mapping[int, int] = field(default_factory=dict)
    taken: Mapping[int, int] = field(default_factory=dict)

    def offering(self, seat: int, rows: int) -> "TablePlan":
        """Besides those that it takes."""
        return replace(self, offered={**self.offered, seat: self.taken.get(seat, 0) | rows})

    def toggling(self, seat: int, rows: int) -> "TablePlan":
        return replace(self, taken={**self.taken, seat: self.taken.get(seat, 0) ^ rows})

    def without_habits(self, adjusting: int | None = None) -> "TablePlan":
        """Nobody has a habit, and only that seat acts as if they did."""
        offered, taken = (
            {seat: rows for seat, rows in masks.items() if seat == adjusting}
            for masks in (self.offered, self.taken)
        )
        return replace(self, has_habits=False, offered=offered, taken=taken)


class DealtHands(NamedTuple):
    """Deals in progress. Each array runs over them, and all but the last over the seats too."""

    cards: Array
    luck: Array  # for the bid
    bids: Array
    usual_bids: Array
    hopes: Array  # what the answer model expects of the change that it offers
    arose: Array  # masks of the offered rows that came up
    streams: Array  # luck for the play

    def at(self, deals: Array) -> "DealtHands":
        return DealtHands(*(part[deals] for part in self))

    def again(self) -> "DealtHands":
        """The same deals, before anyone has acted."""
        bids, usual, arose = np.zeros((3, *self.cards.shape), np.int64)
        return self._replace(bids=bids, usual_bids=usual, hopes=0 * self.luck, arose=arose)


class Finished(NamedTuple):
    hands: DealtHands
    payoffs: Array  # [deal, seat]
    log: Array  # see `kernel.CardPlay`


def _improved(view: BidView, values: Array, bids: Array, least: float) -> tuple[Array, Array]:
    """The best bids where they gain more than `least`, and the gains."""
    best, deals = np.where(view.candidates, values, -np.inf).argmax(axis=1), np.arange(len(bids))
    gains = values[deals, best] - values[deals, bids]
    return np.where(gains > least, best, bids), gains


class Trials:
    """For one thread. `aware` holds the habits, and `unaware` is the same table without them."""

    def __init__(self, unaware: InstantPolicy, aware: InstantPolicy, *seeds: int) -> None:
        self.rules, self.random = aware.rules, np.random.default_rng(seeds)
        self._aware, self._contexts = aware, (unaware.context(), aware.context())
        self.habit_seats, self._work, self._no_probes = list(aware.habits), 0.0, self._probes()

    @property
    def work(self) -> float:
        """Done so far, in the search's units."""
        return self._work + sum(int(context.desk["spent"]) for context in self._contexts)

    def count_work(self, work: float) -> None:
        self._work += work

    def deal(self, count: int) -> DealtHands:
        rules, shape = self.rules, (count, self.rules.players)
        deck = np.array([1 << NUMBER[card] for card in rules.deck], np.int64)
        dealt = self.random.permuted(np.tile(deck, (count, 1)), axis=1)
        cards = dealt[:, : rules.players * rules.cards].reshape(*shape, rules.cards).sum(axis=2)
        luck, streams = self.random.random(shape), self.random.bit_generator.random_raw(count)
        self._work += _DEAL_COST * count
        return DealtHands(cards, luck, cards, cards, luck, cards, np.asarray(streams)).again()

    def heard_seats(self, seat: int) -> list[int]:
        """Those with habits whose bids it hears before its own."""
        earlier = (other for other in self.habit_seats if other < seat)
        return [] if self.rules.bids_together else list(earlier)

    def _probes(self, seat: int = NONE, count: int = 0) -> kernel.Probes:
        left = self.random.integers(2, max(self.rules.cards, 2) + 1, count)
        stream = np.asarray(self.random.bit_generator.random_raw(min(count, 1)))
        differences = np.zeros((count, kernel.CARD_FEATURES), np.float32)
        return kernel.Probes(seat, left, stream, np.full(count, NONE, np.int64), differences)

    def _advance(
        self, hands: DealtHands, plan: TablePlan, seat: int, probes: kernel.Probes | None = None
    ) -> tuple[kernel.Weighed, kernel.CardPlay]:
        check_cancelled()
        players, cards, count = self.rules.players, self.rules.cards, len(hands.cards)
        bidding, playing = count * (seat < players), count * (seat == players)
        widths = cards + 1, cards + 1, BID_WIDTH
        weighed = kernel.Weighed(*(np.empty((bidding, width), np.float32) for width in widths))
        offered, taken = np.zeros((2, players), np.int64)
        weights = np.zeros((players, CARD_ROWS // 2, kernel.CARD_FEATURES), np.float32)
        for each, own in plan.card_weights.items():
            offered[each] = plan.offered.get(each, 0) & ALL_CARDS
            taken[each], weights[each] = plan.taken.get(each, 0), own
        play = kernel.CardPlay(
            hands.streams, offered, taken, weights, plan.least_gain,
            features=np.empty(kernel.CARD_FEATURES, np.float32),
            tricks=np.zeros((playing, players), np.int64),
            arose=hands.arose,
            log=np.empty((playing, players * cards, len(kernel.LOGGED)), np.int8),
        )  # fmt: skip
        watched = sum(1 << each for each in self.habit_seats)
        batch = kernel.DealBatch(hands.cards, hands.bids, plan.has_habits, watched)
        with self._aware.programs.answering(self._contexts[1]):
            kernel.advance(*self._contexts, batch, seat, weighed, play, probes or self._no_probes)
        self._work += _BID_COST * bidding + _CARD_COST * playing * players * cards
        return weighed, play

    def bid(self, hands: DealtHands, plan: TablePlan, seat: int) -> tuple[BidView, Array]:
        """Fills in the seat's bid. Returns what it saw, and its usual values of the bids."""
        weighed, _ = self._advance(hands, plan, seat)
        sums = weighed.chances.cumsum(axis=1, dtype=float)
        bids = (sums <= hands.luck[:, [seat]] * sums[:, -1:]).sum(axis=1)
        total = hands.bids[:, : seat * (not self.rules.bids_together)].sum(axis=1)
        heard = hands.bids[:, self.heard_seats(seat)].sum(axis=1)
        view = BidView(weighed.worth, weighed.hidden, total, heard)
        values = np.nan_to_num(view.worth, neginf=0)
        habit = self._aware.habits.get(seat)
        is_free = not (plan.has_habits and habit and habit.bidding)
        if is_free and seat in plan.usual:
            values = plan.usual[seat].values(view, values)
            bids, _ = _improved(view, values, bids, plan.least_gain)
            self._work += _MODEL_COST * len(bids)
        hands.usual_bids[:, seat] = bids
        if is_free and (offered := plan.offered.get(seat, 0) & ALL_BIDS):
            model = plan.answers[seat]
            new, hopes = _improved(view, model.values(view, values), bids, plan.least_gain)
            rows = (new != bids) << bid_row(model.bands(heard), new > bids) & offered
            hands.arose[:, seat], hands.hopes[:, seat] = rows, hopes
            bids = np.where(rows & plan.taken.get(seat, 0), new, bids)
            self._work += _MODEL_COST * len(bids)
        hands.bids[:, seat] = bids
        return view, values

    def bid_up_to(self, hands: DealtHands, plan: TablePlan, seat: int) -> tuple[BidView, Array]:
        """As `bid`, after all the earlier seats' bids."""
        for earlier in range(seat):
            self.bid(hands, plan, earlier)
        return self.bid(hands, plan, seat)

    def finish(self, hands: DealtHands, plan: TablePlan, first: int = 0) -> Finished:
        """From the bid of seat `first` on."""
        for seat in range(first, self.rules.players):
            self.bid(hands, plan, seat)
        _, play = self._advance(hands, plan, self.rules.players)
        return Finished(hands, self._payoffs(hands.bids, play.tricks), play.log)

    def probe(self, done: Finished, plan: TablePlan, seat: int) -> tuple[Array, Array]:
        """Plays each deal again with one of the seat's cards changed, where it had a choice.

        Returns the situations, and rows of the differences in the features and then in the payoff.
        """
        probes = self._probes(seat, len(done.payoffs))
        _, play = self._advance(done.hands, plan, self.rules.players, probes)
        found = probes.situations != NONE
        payoffs = self._payoffs(done.hands.bids[found], play.tricks[found]) - done.payoffs[found]
        rows = np.column_stack([probes.differences[found], payoffs[:, seat]])
        return probes.situations[found], rows

    def _payoffs(self, bids: Array, tricks: Array) -> Array:
        objective, scores = self._aware.objective, np.array(self.rules.scores, float)[bids, tricks]
        if (rivalry := objective.rivalry(self.rules.players)) is not None:
            return scores - float(rivalry) * (scores.sum(axis=1, keepdims=True) - scores)
        self._work += _DEAL_COST * len(scores)
        return by_distinct_rows(objective.pay, scores) if len(scores) else scores

    def toggled(self, done: Finished, plan: TablePlan, seat: int, rows: int) -> Array:
        """[deal]: what the seat gains if it starts or stops making the changes in `rows`.

        A deal in which none of them came up would go just as it did, so it is not played again.
        """
        gains, deals = np.zeros(len(done.payoffs)), np.flatnonzero(done.hands.arose[:, seat] & rows)
        if len(deals):
            hands = done.hands.at(deals).again()
            first = seat if rows & ALL_BIDS else self.rules.players
            hands.bids[:, :first] = done.hands.bids[deals, :first]
            payoffs = self.finish(hands, plan.toggling(seat, rows), first).payoffs
            gains[deals] = payoffs[:, seat] - done.payoffs[deals, seat]
        return gains

    def toggled_by_row(self, done: Finished, plan: TablePlan, seat: int, rows: int) -> Array:
        """[deal, row]: `toggled` for each of the `rows` alone. A deal has one bid row at most."""
        arose, gains = done.hands.arose[:, seat], np.zeros((len(done.payoffs), ROWS))
        of_bids = self.toggled(done, plan, seat, rows & ALL_BIDS)
        for row in rows_in(rows & int(np.bitwise_or.reduce(arose))):
            if row < CARD_ROWS:
                gains[:, row] = self.toggled(done, plan, seat, 1 << row)
            else:
                gains[:, row] = of_bids * (arose >> row & 1)
        return gains
