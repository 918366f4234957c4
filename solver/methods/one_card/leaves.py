"""Values every bid in float64, for objectives under which later bids matter.

As in `counting`, deals are the top coefficient of a product with one factor per card, but here
every complete run of bids is counted at once, along the last array axis. A polynomial is an array
[set of seats as a bit mask, leaf]. Cards are taken from weakest to strongest, so the trick goes to
the last card dealt. What a seat faces with a given card is then the product of the factors before
that card and after it. Nothing is subtracted, so rare histories keep their precision.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gametree.cards import Card
from gametree.objective import Objective
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from gametree.ways import Way, ways_to_win
from solver.cfr.bidding import bid_tree
from solver.core.payoffs import payoffs_by_winners
from solver.methods.one_card.odds import card_classes
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

VANISHING = 1e-20  # a tremble below rounding, whose powers still fit a float at a full table
TIE = 1e-10  # payoffs closer than this, relative to their size, are equal but for rounding
_BLOCK = 1 << 15  # numbers in one polynomial: keeps a sweep near the processor's cache
# Seconds for each card and seat, measured under margin: numpy's overhead, and a term at one leaf.
_CALL, _TERM = 3e-5, 5e-9


class Counts(NamedTuple):
    """[node, bid, hand class], summed over deals weighted by the other seats' bids."""

    deals: Array
    wins: Array  # the deals in which the seat takes the trick
    payoffs: Array

    def per_deal(self) -> "Counts":
        """Chances and expected payoffs. Needs a trembling strategy, so that some deal fits."""
        deals = self.deals.max(axis=1, keepdims=True)  # the same for each legal bid
        return Counts(*(count / deals for count in self))


class _Rung(NamedTuple):
    """Twin cards that come next in strength."""

    kind: int
    copies: int
    can_win: bool
    can_lead: bool


class _Ladder(NamedTuple):
    """The cards of the tricks that are won in one way, weakest first."""

    rungs: list[_Rung]
    repeats: int  # the twin suits for which its winning suit stands


def _rungs(rules: Rules, way: Way, classes: Mapping[Card, int]) -> list[_Rung]:
    """Within a suit, the `classes` rise with the rank."""
    cards = (card for card in rules.deck if card.suit not in way.barred)
    copies = Counter((c.suit == way.ladder, classes[c], c.suit in way.leads) for c in cards)
    return [_Rung(kind, n, wins, leads) for (wins, kind, leads), n in sorted(copies.items())]


def _ladders(rules: Rules, merges_twins: bool) -> list[_Ladder]:
    """The first holds every deal. It is the trumps' if there are any, and otherwise nobody's."""
    classes = hand_classes(rules)
    twins = {card.suit: size for (card,), size in zip(classes.hands, classes.sizes, strict=True)}
    kinds: Mapping[Card, int] = card_classes(rules)
    if not merges_twins:
        twins = dict.fromkeys(rules.deck_suits, 1)
        kinds = {card: place for place, card in enumerate(rules.deck)}
    every_deal = Way(rules.trump, rules.deck_suits, barred="")
    ways = [way for suit in twins if suit != rules.trump for way in ways_to_win(rules, suit)]
    return [
        _Ladder(_rungs(rules, way, kinds), twins.get(way.ladder, 0)) for way in (every_deal, *ways)
    ]


class Evaluator:
    def __init__(self, rules: Rules, objective: Objective, merges_twins: bool = True) -> None:
        """Without `merges_twins`, each card of the deck is a class of its own."""
        self.tree = bid_tree(rules)
        self._ladders, self._scores = _ladders(rules, merges_twins), np.array(rules.scores, float)
        leaves, is_own = self.tree.leaves, np.eye(rules.players, dtype=bool)
        payoffs = payoffs_by_winners(rules, objective, leaves)  # [leaf, winner, seat]
        self._follows = ~is_own[:, list(map(rules.first_leader, leaves))]  # [seat, leaf]
        self._rivalry = objective.rivalry(rules.players)
        # Every deal pays a base. The winner's swing and the rivals' stakes are added to it.
        if self._rivalry is None:
            base = np.where(is_own, np.inf, payoffs).min(axis=1)
            self._swings = payoffs[:, is_own] - base  # [leaf, seat]
            self._stakes = ((payoffs - base[:, None]) * ~is_own).T  # [seat, winner, leaf]
        else:
            losing = [objective.payoffs([rules.scores[bid][0] for bid in bids]) for bids in leaves]
            base = np.array(losing, float)
            self._swings = np.array([won - lost for lost, won in rules.scores], float)[leaves,]
        self._base = base[:, :, None]

    def counts(self, strategy: Array) -> Counts:
        rows = self.tree.along_leaves(strategy).T  # [class, seat, leaf]
        deals, wins, rivals = (np.zeros(rows.shape) for _ in range(3))
        width = max(1, _BLOCK >> rows.shape[1])
        for start in range(0, rows.shape[2], width):
            check_cancelled()
            block = np.s_[..., start : start + width]
            weights, swings = np.ascontiguousarray(rows[block]), self._swings.T[block]
            for ladder in self._ladders:
                sweep = _Sweep(ladder.rungs, weights, self._follows[block])
                wins[block] += ladder.repeats * sweep.wins()
                if self._rivalry is None and ladder.repeats:
                    rivals[block] += ladder.repeats * sweep.rival_stakes(self._stakes[block])
                elif self._rivalry and ladder.repeats:
                    rivals[block] += ladder.repeats * sweep.rival_swings(swings)
                if ladder is self._ladders[0]:
                    deals[block] = sweep.deals()
        own = self._swings[:, :, None] * wins.T
        share = 1 if self._rivalry is None else -float(self._rivalry)
        earned = self._base * deals.T + own + share * rivals.T
        return Counts(*map(self.tree.sum_by_move, (deals.T, wins.T, earned)))

    def points(self, counts: Counts) -> Array:
        """As `counts.payoffs`, of the seat's own score."""
        if_lost, if_won = self._scores.T[:, :, None]
        return if_lost * counts.deals + (if_won - if_lost) * counts.wins


def count_seconds(rules: Rules, objective: Objective) -> float:
    """About what one call of `counts` takes: a sweep handles each term at each leaf."""
    rivalry = objective.rivalry(rules.players)
    sweeps = 2.2 if rivalry is None else 1 if rivalry else 0.6
    return sweeps * len(rules.deck) * rules.players * (_CALL + _TERM * 4**rules.players)


@lru_cache(maxsize=8)
def evaluator(rules: Rules, objective: Objective) -> Evaluator:
    return Evaluator(rules, objective)


class _Sweep:
    """One ladder of cards. `weights` and every result are [class, seat, leaf].

    `follows` [seat, leaf] is False for the seat that leads.
    """

    def __init__(self, ladder: list[_Rung], weights: Array, follows: Array) -> None:
        self._ladder, self._shape = ladder, weights.shape
        _, seats, leaves = weights.shape
        self._singles = 1 << np.arange(seats)
        self._one = np.zeros((1 << seats, leaves))
        self._one[0] = 1
        self._may_hold = [follows | rung.can_lead for rung in ladder]
        self._weights = [
            weights[r.kind] * may for r, may in zip(ladder, self._may_hold, strict=True)
        ]
        self._weaker: list[Array] = []  # the product below each rung's last copy
        product = self._one
        for rung, column in zip(ladder, self._weights, strict=True):
            self._weaker.append(_times(product, column, rung.copies - 1))
            product = _times(self._weaker[-1], column)

    def wins(self) -> Array:
        counts = np.zeros(self._shape)
        for rung, may_hold, weaker in zip(self._ladder, self._may_hold, self._weaker, strict=True):
            if rung.can_win:
                counts[rung.kind] = may_hold * weaker[-1 - self._singles]
        return counts

    def deals(self) -> Array:
        return self._descend(self._one, None)

    def rival_swings(self, swings: Array) -> Array:
        """The deals that another seat wins, each weighted by that seat's swing [seat, leaf]."""
        return self._descend(np.zeros_like(self._one), swings)

    def rival_stakes(self, stakes: Array) -> Array:
        """As `rival_swings`, where each seat has its own `stakes[seat, winner, leaf]`.

        A seat is counted only after the runs of bids in which it cares which rival wins.
        """
        counts, seats = np.zeros(self._shape), np.arange(len(stakes))
        for seat, own in enumerate(stakes):
            if not (cares := np.flatnonzero(own.any(axis=0))).size:
                continue
            rivals = np.ix_(seats != seat, cares)
            without = np.ix_(np.arange(len(self._one)) >> seat & 1 == 0, cares)
            stronger = np.zeros((len(self._one) // 2, len(cares)))
            rungs = zip(self._ladder, self._weights, self._may_hold, self._weaker, strict=True)
            for rung, column, may_hold, weaker in reversed(list(rungs)):
                if (holds := may_hold[seat, cares]).any():
                    placed = np.einsum("tl,tl->l", weaker[without], stronger[::-1])
                    counts[rung.kind, seat, cares] += rung.copies * holds * placed
                if stronger.any():
                    stronger = _times(stronger, column[rivals], rung.copies)
                if rung.can_win:
                    stronger[self._singles[:-1]] += own[rivals] * column[rivals]
        return counts

    def _descend(self, stronger: Array, swings: Array | None) -> Array:
        counts = np.zeros(self._shape)
        rungs = zip(self._ladder, self._weights, self._may_hold, self._weaker, strict=True)
        for rung, column, may_hold, weaker in reversed(list(rungs)):
            counts[rung.kind] += rung.copies * may_hold * _all_but_one(weaker, stronger)
            stronger = _times(stronger, column, rung.copies)
            if rung.can_win and swings is not None:
                stronger[self._singles] += swings * column
        return counts


def _halves(polynomial: Array) -> Iterator[tuple[Array, Array]]:
    """For each seat, views of the terms without it and with it."""
    terms, leaves = polynomial.shape
    for seat in range(terms.bit_length() - 1):
        split = polynomial.reshape(-1, 2, 1 << seat, leaves)
        yield split[:, 0], split[:, 1]


def _times(polynomial: Array, column: Array, copies: int = 1) -> Array:
    """Multiplies by the factor of a card that has these weights [seat, leaf]."""
    for _ in range(copies):
        product = polynomial.copy()
        halves = zip(column, _halves(polynomial), _halves(product), strict=True)
        for weight, (without, _), (_, including) in halves:
            including += without * weight
        polynomial = product
    return polynomial


def _all_but_one(first: Array, second: Array) -> Array:
    """[seat, leaf]: the product's coefficient for every seat but that one."""
    halves = zip(_halves(first), _halves(second), strict=True)
    return np.array([np.einsum("abl,abl->l", a, b[::-1, ::-1]) for (a, _), (b, _) in halves])
