"""A forehead strategy: the chance of bidding 1 for each class of view, after each run of bids.

It is saved as one array, "ones" [turn, class of view], with the turns in the order of `turns`. It
is uint8 for method exact, and otherwise float64. The rows of habits and the hook are unused.
"""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

import numpy as np

from gametree.errors import InputError
from gametree.forehead import Guesses, views
from gametree.hand import Action, InfoSet
from gametree.rules import Bids, Rules, deal_count
from solver.core.batches import TurnBatch
from solver.core.job import Job
from solver.core.losses import FEWEST_DEALS
from solver.core.payoffs import payoffs_by_winners
from solver.core.situations import Arrivals, batch_of
from solver.core.strategy import Assessment, BidLoss, Certificate
from solver.forehead.bidders import Bidders
from solver.forehead.habits import blind_bids
from solver.runtime.arrays import Array, Number
from solver.runtime.scope import check_cancelled


def turns(rules: Rules) -> list[Bids]:
    """The runs of earlier bids that seats can tell apart, seat by seat and in ascending order."""
    return [bids for seat in range(rules.players) for bids in rules.distinct_histories(seat)]


def every_guess(rules: Rules) -> list[Guesses]:
    """By seat, each [class of view, own card]."""
    return [Guesses(rules, seat, views(rules).cards) for seat in range(rules.players)]


class ViewSums(NamedTuple):
    """Over the seat's own card, for one view of each class, weighed by the other seats' bids."""

    deals: Array  # [turn, view]
    payoffs: Array  # [turn, bid, view]


class Outcome(NamedTuple):
    """Of one turn to bid, per hand dealt."""

    value: Number
    gain: Number
    worst: BidLoss | None  # None if the turn never arises


class ForeheadStrategy(Bidders):
    def __init__(self, job: Job, table: Array, guesses: list[Guesses] | None = None) -> None:
        """Strategies for one game may share their `guesses`, which keep what they work out."""
        super().__init__(job.rules, blind_bids(job.rules, job.locks))
        self.job, self.table, self._guesses = job, table, guesses
        self.places = {bids: place for place, bids in enumerate(turns(job.rules))}

    def _free_ones(self, bids: Bids, guesses: Guesses) -> Array:
        return self.table[self.places[bids]][guesses.view_classes(len(bids))]

    def row(self, bids: Bids) -> Array:
        """[view]: the chance of bidding 1."""
        fixed, row = self.fixed_one(bids), self.table[self.places[bids]]
        return row.astype(float) if fixed is None else np.full(len(row), float(fixed))

    def guesses(self) -> list[Guesses]:
        return self._guesses or every_guess(self.rules)

    def sums_of(self, payoffs: Array) -> ViewSums:
        """`payoffs` is [run of bids, winner, seat]."""
        rules, (count, classes) = self.rules, self.table.shape
        paid = dict(zip(rules.bid_histories(rules.players), payoffs, strict=True))
        deals, sums = np.zeros((2, count, 2, classes))
        for seat, guesses in enumerate(self.guesses()):
            for run, weights in self.endings((), guesses, guesses.possible * 1.0):
                check_cancelled()
                at = self.places[rules.as_heard(run[:seat])], run[seat]
                pay = paid[run][:, seat].take(guesses.winners(rules.first_leader(run)))
                deals[at] += weights.sum(axis=1)
                sums[at] += np.einsum("vc,vc->v", weights, pay)
        return ViewSums(deals.max(axis=1), sums)

    @cached_property
    def sums(self) -> ViewSums:
        runs = list(self.rules.bid_histories(self.rules.players))
        return self.sums_of(payoffs_by_winners(self.rules, self.job.objective, runs))

    def outcomes_from(self, sums: ViewSums) -> Iterator[Outcome]:
        shares = views(self.rules).sizes / deal_count(self.rules)
        for bids, deals, payoffs in zip(self.places, *sums, strict=True):
            value = payoffs[0] + self.row(bids) * (payoffs[1] - payoffs[0])
            gain = np.maximum(payoffs[list(self.rules.legal_bids(bids))].max(axis=0) - value, 0)
            arises = deals > FEWEST_DEALS
            losses = np.divide(gain, deals, out=np.full_like(gain, -1), where=arises)
            worst = BidLoss(float(losses.max()), bids, int(losses.argmax()))
            yield Outcome(
                float(shares @ value), float(shares @ gain), worst if arises.any() else None
            )

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """By turn."""
        return list(self.outcomes_from(self.sums))

    def certificate(self) -> Certificate:
        """A seat bids once, so its best response takes its best bid at each turn."""
        values, gains = (
            [self._number(0)] * self.rules.players,
            [self._number(0)] * self.rules.players,
        )
        for bids, outcome in zip(self.places, self.outcomes, strict=True):
            values[len(bids)] += outcome.value
            gains[len(bids)] += outcome.gain
        free = [gain * (not self.job.is_locked(seat)) for seat, gain in enumerate(gains)]
        self._guesses = None  # they are too large to keep with a solution
        return Certificate(tuple(values), tuple(gains), tuple(free))

    def worst_bid(self, seats: Collection[int]) -> BidLoss | None:
        losses = (it.worst for it in self.outcomes if it.worst and len(it.worst.bids) in seats)
        return max(losses, key=lambda each: each.loss, default=None)

    def _number(self, chance: Number) -> Number:
        return float(chance)

    def policy(self, info: InfoSet) -> Mapping[Action, Number]:
        if not info.sees_others:
            return dict.fromkeys(info.legal_actions, self._number(1))
        bids = self.rules.as_heard(info.history.bids)
        if (one := self.fixed_one(bids)) is None:
            one = self.table[self.places[bids], views(self.rules).index(info.hand)].item()
        return {bid: self._number(one if bid else 1 - one) for bid in info.legal_actions}

    def batch_chances(self, batch: TurnBatch) -> Array:
        if not batch.is_bidding:
            return np.ones(1)
        ones = self.row(batch.runs[0])[views(self.rules).classes[*batch.cards.T]]
        return np.column_stack([1 - ones, ones])

    def arrivals(self) -> Iterator[Arrivals]:
        for bids, deals in zip(self.places, self.sums.deals, strict=True):
            batch = batch_of(self.rules, [bids], (), views(self.rules).cards.T)
            yield Arrivals(
                batch, self.batch_chances(batch)[None], deals[None] / deal_count(self.rules)
            )

    def assess(self, info: InfoSet) -> Assessment:
        return self.assessed(info, self.job.objective)

    def _by_own_card(self, bids: Bids) -> NoReturn:
        raise InputError("In a forehead hand, bids go by the cards seen and not by a seat's own.")

    bid_chances = bid_values = hand_reach = _by_own_card

    def card_losses(self) -> None:
        """There is no choice of card."""
        return

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        return {"kind": "forehead"}, {"ones": self.table}


class CountedStrategy(ForeheadStrategy):
    """One that never mixes, where a seat's payoff ignores the later bids. All is in fractions."""

    def _number(self, chance: Number) -> Fraction:
        return Fraction(chance)

    def assess(self, info: InfoSet) -> Assessment:
        return self.assessed(info, self.job.objective, is_exact=True)

    def _outcome(self, bids: Bids, guesses: Guesses) -> Outcome:
        rules, fits = self.rules, guesses.possible
        for clue in self.clues(bids, guesses).values():
            fits = fits & (clue > 0)
        wins = fits & guesses.wins(rules.first_leader(()))
        counts = np.array([fits.sum(axis=1), wins.sum(axis=1), self.table[self.places[bids]]])
        codes = np.ravel_multi_index(counts, (len(rules.deck) + 1,) * len(counts))
        _, examples, kinds = np.unique(codes, return_index=True, return_inverse=True)
        sizes = np.bincount(kinds, views(rules).sizes).astype(int)
        share, fixed = self.blind_chance(bids) / deal_count(rules), self.fixed_one(bids)
        value, gain, losses = Fraction(0), Fraction(0), []
        for view, size in zip(examples.tolist(), sizes.tolist(), strict=True):
            deals, won, one = counts[:, view].tolist()
            if deals and share:
                totals = [(deals - won) * missed + won * taken for missed, taken in rules.scores]
                own = totals[0] + (one if fixed is None else fixed) * (totals[1] - totals[0])
                lost = max(totals[bid] for bid in rules.legal_bids(bids)) - own
                value, gain = value + size * own, gain + size * lost
                losses.append(BidLoss(lost / deals, bids, view))
        return Outcome(share * value, share * gain, max(losses, default=None))

    @cached_property
    def outcomes(self) -> list[Outcome]:
        guesses = self.guesses()
        return [self._outcome(bids, guesses[len(bids)]) for bids in self.places]
