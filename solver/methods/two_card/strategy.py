"""A finished two-card strategy, answering at any information set."""

import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.hand import Action, History, InfoSet
from gametree.rules import Bids
from gametree.symmetry import Hand, hand_classes
from solver.cfr.bidding import bid_tree
from solver.cfr.ties import TieBreak
from solver.core.batches import TurnBatch
from solver.core.job import Job
from solver.core.losses import FEWEST_DEALS
from solver.core.payoffs import payoff_range
from solver.core.situations import Arrivals, bid_arrivals
from solver.core.solution import Solution
from solver.core.strategy import Assessment, BidLoss
from solver.methods.two_card.arrivals import card_arrivals
from solver.methods.two_card.beliefs import Range, hidden_hands, last_trick_winners, posteriors
from solver.methods.two_card.first_trick import (
    ADVICE_TREMBLE,
    Decision,
    FirstCards,
    exact_walker,
    shaky,
)
from solver.methods.two_card.planes import (
    AS_PLAYED,
    AT_BEST,
    MADE,
    OF_A_CARD,
    WEIGHT,
    Planes,
)
from solver.methods.two_card.profile import Profile
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES


class _Result(NamedTuple):
    value: float
    made: float
    score: float  # 0 unless points break ties


Results = dict[Action, _Result]


def bid_outcomes(profile: Profile, by_leaf: Array) -> Array:
    """[node, bid, plane, hand class], given the earlier bids even if no hand makes them."""
    unmade = profile.unmade_bids
    unmade_later = np.cumsum(unmade[:, ::-1], axis=1)[:, ::-1] > unmade
    return bid_tree(profile.rules).sum_by_move(by_leaf * ~unmade_later[:, :, None, None])


def steered_values(job: Job, ties: TieBreak, totals: Array, planes: Planes) -> Array:
    """[node, bid, hand class]: what bids are chosen by, from `totals` [node, bid, plane, class]."""
    values = totals[:, :, planes.value]
    if not ties.full_price:
        return values
    return ties.steered(
        bid_tree(job.rules), values, totals[:, :, planes.score], totals[:, :, WEIGHT]
    )


class TwoCardStrategy:
    def __init__(
        self, job: Job, profile: Profile, outcomes: Array, styles: Array, losses: Array | None
    ) -> None:
        self.profile, self.outcomes = profile, outcomes  # see `bid_outcomes`
        self.styles = styles  # [leaf, seat, *STYLES_SHAPE]: chances per hand dealt
        self._job, self._card_losses = job, losses
        self._rules, self._objective = job.rules, job.objective
        self._tree, self._classes = bid_tree(job.rules), hand_classes(job.rules)
        self._class_of = cache(self._classes.index)  # beliefs ask it of every hand
        self._walker = walker = cache(partial(exact_walker, job.rules, job.objective))
        self._walking = threading.Lock()  # threads share the walker's outcomes of leads
        self.decision = lru_cache(maxsize=256)(partial(Decision, profile, walker))

    def bid_chances(self, bids: Bids) -> Array:
        return self.profile.bids[self._tree.node_of[bids]]

    def hand_reach(self, bids: Bids) -> Array:
        if not all(self.bid_chances(bids[:seat])[bid].any() for seat, bid in enumerate(bids)):
            return np.zeros(len(self._classes))
        weights = self.outcomes[self._tree.node_of[bids], self._rules.legal_bids(bids)[0], WEIGHT]
        return np.maximum(weights, 0) / self._tree.deals

    def _planes(self, seat: int) -> Planes:
        """Of a bid, playing on by any habit or else at its best."""
        return AS_PLAYED if self._job.locks_part(seat, is_bidding=False) else AT_BEST

    @cached_property
    def all_bid_values(self) -> Array:
        """[node, bid, hand class]. NaN for a barred bid, and a hand that earlier bids rule out."""
        planes = [self._planes(len(bids)).value for bids in self._tree.nodes]
        payoffs, weights = self.outcomes[range(len(planes)), :, planes], self.outcomes[:, :, WEIGHT]
        values = np.full(payoffs.shape, np.nan)
        return np.divide(payoffs, weights, out=values, where=weights > FEWEST_DEALS)

    def bid_values(self, bids: Bids) -> Array:
        return self.all_bid_values[self._tree.node_of[bids]]

    def worst_bid(self, seats: Collection[int]) -> BidLoss | None:
        tree, values = self._tree, self.all_bid_values
        arises = np.array([self.hand_reach(bids) > 0 for bids in tree.nodes])
        losses = tree.losses(self.profile.bids, np.nan_to_num(values)).round(12)
        return tree.worst(losses, arises & ~np.isnan(values).all(axis=1), seats)

    def card_losses(self) -> Array | None:
        return self._card_losses

    def made_chance(self, seat: int) -> float:
        made = (self.profile.bids * self.outcomes[:, :, MADE]).sum(axis=(1, 2))
        nodes = (
            self._tree.node_of[bids]
            for bids in self._rules.bid_histories(seat)
            if self.hand_reach(bids).any()
        )
        return float(sum(made[node] for node in nodes) / self._tree.deals)

    def policy(self, info: InfoSet) -> dict[Action, float]:
        history, hand = info
        if history.is_bidding:
            chances = self.bid_chances(history.bids)[:, self._classes.index(hand)]
            return {bid: float(chances[bid]) for bid in self._rules.legal_bids(history.bids)}
        if len(hand) == 1:
            return {hand[0]: 1.0}
        legal, decision = info.legal_actions, self.decision(history)
        return {
            card: decision.chance(card, kept) for card, kept in (hand, hand[::-1]) if card in legal
        }

    @cached_property
    def _first_cards(self) -> FirstCards:
        return FirstCards(self.profile, self._walker)

    def batch_chances(self, batch: TurnBatch) -> Array:
        return self._first_cards.chances(batch)

    def arrivals(self) -> Iterator[Arrivals]:
        yield from bid_arrivals(self._rules, self.bid_chances, self.hand_reach)
        yield from card_arrivals(self.profile, self._walker(), self._walking, self.batch_chances)

    def own_reach(self, history: History, seat: int, held: Hand) -> float:
        """The chance that a seat still holding these cards has acted as it did."""
        return float(self._reaches(history, seat, [held], 0.0)[0])

    def _reaches(self, history: History, seat: int, helds: Sequence[Hand], tremble: float) -> Array:
        played, chances = history.played_by(seat), np.ones(len(helds))
        hands = [(*played, *held) for held in helds]
        if seat < len(history.bids):
            bids = self.bid_chances(history.bids[:seat])[history.bids[seat]]
            chances = bids[list(map(self._class_of, hands))] + tremble
        if seat < len(history.played):
            before = replace(history, played=history.played[:seat])
            chance, legal = self.decision(before).chance, before.legal_actions
            chances *= [(chance(*hand) + tremble) * (hand[0] in legal(hand)) for hand in hands]
        return chances

    def others_could_reach(self, history: History) -> bool:
        """Whether every seat but the one to act has some hand that would have acted as it did."""
        ranges = self._ranges(InfoSet(history, ()), 0.0)
        return all(seat.weights.any() for seat in ranges.values())

    def _ranges(self, info: InfoSet, tremble: float) -> dict[int, Range]:
        ranges = {}
        for seat in range(self._rules.players):
            if seat != info.history.seat:
                hands = hidden_hands(info, seat)
                ranges[seat] = Range(hands, self._reaches(info.history, seat, hands, tremble))
        return ranges

    def assess(self, info: InfoSet) -> Assessment:
        history, hand = info
        ranges, shaky_ranges = self._ranges(info, 0.0), self._ranges(info, ADVICE_TREMBLE)
        beliefs = posteriors(self._rules.deck, ranges)
        is_reached = beliefs is not None
        with self._walking:
            if history.is_bidding:
                results = trembling = self._bid_results(info, is_reached)
            elif len(hand) == 1:
                results = trembling = self._last_results(info, ranges if beliefs else shaky_ranges)
            else:
                results = trembling = self._play_results(info, trembling=True)
                if is_reached:
                    results = self._play_results(info, trembling=False)
        if not is_reached:
            results = {a: self._steadied(history.seat, result) for a, result in results.items()}
        points = {action: result.score for action, result in results.items()}
        return Assessment(
            values={action: result.value for action, result in results.items()},
            made={action: min(max(result.made, 0.0), 1.0) for action, result in results.items()},
            trembling_values={action: result.value for action, result in trembling.items()},
            off_path=not (is_reached and self.own_reach(history, history.seat, hand)),
            beliefs=beliefs or posteriors(self._rules.deck, shaky_ranges) or {},
            points=points if self._objective.is_chance else None,
        )

    def _steadied(self, seat: int, result: _Result) -> _Result:
        """Drops the digits that trembles have moved, so that no value is an impossible one."""
        low, high = (float(ends[seat]) for ends in payoff_range(self._rules, self._objective))
        value, made, score = (round(number, 4) + 0.0 for number in result)
        return _Result(min(max(value, low), high), made, score)

    def _bid_results(self, info: InfoSet, is_reached: bool) -> Results:
        bids, hand = info.history.bids, self._classes.index(info.hand)
        node = self._tree.node_of[bids]
        outcomes = self.outcomes[node, :, :, hand]
        # The stored outcomes cover bids that no hand makes, but not ones that this hand rules out.
        if not is_reached and outcomes[:, WEIGHT].max() < FEWEST_DEALS:
            leaves = (leaf for run, leaf in self._tree.leaf_of.items() if run[: len(bids)] == bids)
            walker = self._walker()
            plan = walker.plan(shaky(self.profile), trembling=True)
            by_leaf = walker.run(plan, sorted({leaf // LANES for leaf in leaves}))
            outcomes = self._tree.sum_by_move(by_leaf)[node, :, :, hand]
        planes = self._planes(len(bids))
        return {bid: self._per_deal(outcomes[bid], planes) for bid in self._rules.legal_bids(bids)}

    def _play_results(self, info: InfoSet, trembling: bool) -> Results:
        outcomes: dict[Card, Array] = self.decision(info.history).outcomes(info.hand, trembling)
        return {card: self._per_deal(planes, OF_A_CARD) for card, planes in outcomes.items()}

    def _per_deal(self, sums: Array, planes: Planes) -> _Result:
        score = sums[planes.score] if self._objective.is_chance else 0.0
        parts = sums[planes.value], sums[planes.made], score
        return _Result(*(_tidy(part / sums[WEIGHT]) for part in parts))

    def _last_results(self, info: InfoSet, ranges: Mapping[int, Range]) -> Results:
        (history, (card,)), expected = info, np.zeros(3)
        own, bid = history.seat, history.bids[history.seat]
        for winner, chance in enumerate(last_trick_winners(info, ranges).tolist()):
            tricks = [won + (seat == winner) for seat, won in enumerate(history.tricks_won)]
            payoff = self._rules.payoffs(history.bids, tricks, self._objective)[own]
            result = payoff, tricks[own] == bid, self._rules.scores[bid][tricks[own]]
            expected += chance * np.array(result, float)
        return {card: _Result(*map(_tidy, expected))}

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        meta, arrays = self.profile.to_record()
        if self._card_losses is not None:
            arrays["losses"] = self._card_losses
        return meta, arrays | {"outcomes": self.outcomes, "styles": self.styles}


def two_card_strategy(solution: Solution) -> TwoCardStrategy:
    assert isinstance(solution.strategy, TwoCardStrategy)
    return solution.strategy


def _tidy(number: float) -> float:
    """Drops the rounding noise of inclusion and exclusion, so that a sure 6 is 6."""
    return round(float(number), 12) + 0.0
