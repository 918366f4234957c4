"""Bidding guides: a point count in tenths of a trick, for one table and size of hand.

A guide is fitted and priced by the instant policy's own forecast of each bid's score. Playing the
cards out instead would take millions of deals to price one rare run of bids.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from gametree.cards import ACE, SUITS
from gametree.rules import Bids, Rules
from solver.analysis.forecasts import Rounds
from solver.analysis.intervals import SURE, Mean, mean_and_error
from solver.analysis.sheets.aims import COMMON_RUN, RUN_LOSS_AIM
from solver.core.turns import BidTurn
from solver.runtime.arrays import Array
from solver.search.tables import mask_of

PER_TRICK = 10
_HALF = PER_TRICK // 2
_KING, _QUEEN, _JACK = 13, 12, 11
# The kinds of card that count, each as (is a trump, lowest rank, highest rank).
_SIDE_HONOURS = (False, ACE, ACE), (False, _KING, _KING)
_TRUMPS = (True, _QUEEN, ACE), (True, 9, _JACK), (True, 2, 8)
_WITH_TRUMP = *_TRUMPS, *_SIDE_HONOURS, (False, _JACK, _QUEEN), (False, 2, 5)
_WITHOUT = *_SIDE_HONOURS, (False, _QUEEN, _QUEEN), (False, 10, _JACK), (False, 2, 5)
_FITTED_TURNS = 12_000  # enough for weights; only adjustments need every deal
_FEWEST_TURNS = 500  # for a count of its own
_STRETCHES = (1, 2, 4)  # a steeper count suits a seat that bids all or nothing
_SHIFTS = sorted(range(-2 * PER_TRICK, 2 * PER_TRICK + 1), key=abs)
_WORTH_A_LINE = 0.03  # points, given the run of bids


@cache
def _masks(rules: Rules) -> tuple[Array, Array]:
    """Of each kind of card, and of each suit."""
    kinds = [
        mask_of(c for c in rules.deck if (c.suit == rules.trump) == trump and low <= c.rank <= high)
        for trump, low, high in (_WITH_TRUMP if rules.has_trump_suit else _WITHOUT)
    ]
    suits = [mask_of(card for card in rules.deck if card.suit == suit) for suit in SUITS]
    return np.array(kinds), np.array(suits)


def _counts(rules: Rules, hands: Array, seats: Array, totals: Array) -> Array:
    """[turn, thing counted]. Seats count from 0, and `totals` are of the earlier bids.

    First a 1 for the seat's start, then the cards of each kind. Without trump the longest suit
    follows, for seat 1 and for the rest. Last are the tricks bid, for a middle seat and the dealer.
    """
    kinds, suits = _masks(rules)
    is_first, is_last = seats == 0, seats == rules.players - 1
    rest = [totals * ~is_last, totals * is_last]
    if not rules.has_trump_suit:
        longest = np.bitwise_count(hands & suits[:, None]).max(axis=0)
        rest = [longest * is_first, longest * ~is_first, *rest]
    starts = seats == np.arange(rules.players)[:, None]
    return np.concatenate([starts, np.bitwise_count(hands & kinds[:, None]), rest]).T


def _preference(halves: int | Array, bids: Array) -> Array:
    """Lowest for the whole tricks in so many halves, and next for the nearer bid beside that."""
    return abs(2 * (halves - 2 * bids) - 1)


class Adjustment(NamedTuple):
    """An exception: points to add after a total of earlier bids, or only after one run of them."""

    seat: int  # from 0
    total: int
    run: Bids | None
    points: int


class OwnCount(NamedTuple):
    """An exception: other weights for one seat after one total of earlier bids."""

    seat: int
    total: int
    weights: tuple[int, ...]


class Guide(NamedTuple):
    """A habit of bidding."""

    weights: tuple[int, ...]  # for each thing counted
    own_counts: tuple[OwnCount, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()

    @classmethod
    def from_json(cls, record: Any) -> "Guide":
        weights, own_counts, adjustments = record
        return cls(
            tuple(weights),
            tuple(OwnCount(seat, total, tuple(own)) for seat, total, own in own_counts),
            tuple(Adjustment(s, t, run and tuple(run), more) for s, t, run, more in adjustments),
        )

    def points(self, turn: BidTurn) -> int:
        spot = len(turn.bids), sum(turn.bids)
        (counts,) = _counts(turn.rules, *np.array([mask_of(turn.hand), *spot])[:, None])
        weights = next((it.weights for it in self.own_counts if it[:2] == spot), self.weights)
        fitting = (it for it in self.adjustments if it[:2] == spot and it.run in (None, turn.bids))
        return int(counts @ weights) + sum(it.points for it in fitting)

    def bid(self, turn: BidTurn) -> int:
        return turn.legal[_preference(self.points(turn) // _HALF, np.array(turn.legal)).argmin()]


class GuidePrice(NamedTuple):
    """In points, by the forecasts."""

    cost: Mean  # per hand, over the seats
    worst_run: Mean  # the highest of many estimates, and so likely to be too high
    runs: int  # the common ones
    over: int  # those of them whose estimate is above the aim
    clear_misses: int  # and those that surely are


class _Turns:
    """Every turn to bid in some rounds. Arrays run over those."""

    def __init__(self, rules: Rules, rounds: Rounds) -> None:
        self._rounds, self._players = rounds, rules.players
        deals, made = len(rounds.bids), rounds.bids
        self.seats, self.totals = np.tile(range(rules.players), deals), _before(made)
        self.counts = _counts(rules, rounds.hands.ravel(), self.seats, self.totals)
        worths = rounds.worths.reshape(len(self.seats), -1)
        self.best, losses = worths.argmax(axis=1), worths.max(axis=1, keepdims=True) - worths
        halves, bids = np.arange(2 * rules.cards + 2), np.arange(rules.cards + 1)
        usual, other = _preference(halves[:, None], bids).argsort(axis=1)[:, :2].T
        # [turn, half tricks counted]
        self._losses = np.where(np.isinf(losses[:, usual]), losses[:, other], losses[:, usual])
        codes = _before((made + 1) * (rules.cards + 2) ** np.arange(rules.players))
        order = codes.argsort(kind="stable")
        runs = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)
        fewest = max(COMMON_RUN * deals, 2)
        self._common = {self._run(own[0]): own for own in runs if len(own) >= fewest}

    def _run(self, turn: int) -> Bids:
        deal, seat = divmod(turn, self._players)
        return tuple(self._rounds.bids[deal, :seat].tolist())

    def covered(self, seat: int, total: int, run: Bids | None = None) -> Array:
        turns = np.flatnonzero((self.seats == seat) & (self.totals == total))
        if run is None:
            return turns
        return turns[(self._rounds.bids[turns // self._players, :seat] == run).all(axis=1)]

    def near(self, seat: int, total: int) -> Array:
        """Those that `covered` gives, and enough at the nearest other totals to fit a count to."""
        turns = np.flatnonzero(self.seats == seat)
        apart = abs(self.totals[turns] - total)
        return turns[apart <= np.sort(apart)[:_FEWEST_TURNS].max()]

    def points(self, guide: Guide) -> Array:
        points = self.counts @ guide.weights
        for seat, total, weights in guide.own_counts:
            turns = self.covered(seat, total)
            points[turns] = self.counts[turns] @ weights
        for seat, total, run, more in guide.adjustments:
            points[self.covered(seat, total, run)] += more
        return points

    def losses(self, turns: Array, points: Array) -> Array:
        return self._losses[turns, (points // _HALF).clip(0, self._losses.shape[1] - 1)]

    def run_losses(self, points: Array) -> dict[Bids, Mean]:
        common = self._common.items()
        return {run: mean_and_error(self.losses(own, points[own])) for run, own in common}

    def at_risk(self, points: Array) -> list[Bids]:
        losses = self.run_losses(points).items()
        return [run for run, (loss, error) in losses if loss + error > RUN_LOSS_AIM]


def _before(by_seat: Array) -> Array:
    """[deal, seat] to [turn]: the sum over earlier seats."""
    return (by_seat.cumsum(axis=1) - by_seat).ravel()


def _descend(turns: _Turns, used: Array, weights: Array) -> tuple[float, tuple[int, ...]]:
    """Takes small steps for as long as they lose less. Returns the mean loss and the weights."""
    counts, seats = turns.counts[used], np.unique(turns.seats[used])
    means = np.array([counts[turns.seats[used] == seat].mean(axis=0) for seat in seats])
    steps = []
    for thing, size, lift in product(_varying(counts, seats), (1, -1, 3, -3), (0, 1, -1)):
        step = size * np.eye(len(weights), dtype=int)[thing]
        if thing not in seats:  # the starts move too, to keep each seat's mean about as it was
            step[seats] = (lift - size * means[:, thing]).round() * (means[:, thing] > 0)
        if thing not in seats or not lift:
            steps.append((step, counts @ step))
    points, before = counts @ weights, np.inf
    least = turns.losses(used, points).mean()
    while least < before:
        before = least
        for step, change in steps:
            if (loss := turns.losses(used, points + change).mean()) < least:
                weights, points, least = weights + step, points + change, loss
    return float(least), tuple(weights.tolist())


def _varying(counts: Array, seats: Array) -> Array:
    """The things worth a weight: these seats' starts, and all that differs between their turns."""
    return np.union1d(seats, np.flatnonzero(np.ptp(counts, axis=0)))


def _fit_weights(turns: _Turns, used: Array, stretch: int = 1) -> tuple[float, tuple[int, ...]]:
    """From a start by least squares."""
    used = used[:_FITTED_TURNS]
    counts, best = turns.counts[used], turns.best[used]
    things, start = _varying(counts, np.unique(turns.seats[used])), np.zeros(counts.shape[1], int)
    middles = PER_TRICK * (best.mean() + stretch * (best - best.mean())) + (PER_TRICK - 1) / 2
    start[things] = np.linalg.lstsq(counts[:, things], middles)[0].round()
    return _descend(turns, used, start)


def _best_shift(turns: _Turns, used: Array, points: Array) -> int:
    return min(_SHIFTS, key=lambda shift: turns.losses(used, points[used] + shift).sum())


def _own_counts(turns: _Turns, points: Array) -> Iterator[OwnCount]:
    """Where no adjustment would do."""
    for spot in sorted({(len(run), sum(run)) for run in turns.at_risk(points)}):
        used = turns.covered(*spot)
        shifted = turns.losses(used, points[used] + _best_shift(turns, used, points)).mean()
        if shifted > RUN_LOSS_AIM - _WORTH_A_LINE:
            pool = turns.near(*spot)
            _, fitted = min(_fit_weights(turns, pool, stretch) for stretch in _STRETCHES)
            weights = [*fitted[:-2], 0, 0]
            # The total is known here, so the points for the tricks bid go into the seat's start.
            weights[spot[0]] += int(turns.counts[used[0], -2:] @ fitted[-2:])
            loss = turns.losses(used, turns.counts[used] @ weights).mean()
            if shifted - loss > _WORTH_A_LINE:
                yield OwnCount(*spot, tuple(weights))


def _adjustments(turns: _Turns, points: Array, by_run: bool) -> Iterator[Adjustment]:
    """Each must gain two standard errors, since a rare run has few deals to go by."""
    keys = ((len(run), sum(run), run if by_run else None) for run in turns.at_risk(points))
    for key in dict.fromkeys(keys):
        used = turns.covered(*key)
        shift = _best_shift(turns, used, points)
        gains = turns.losses(used, points[used]) - turns.losses(used, points[used] + shift)
        gain, error = mean_and_error(gains)
        if gain > max(_WORTH_A_LINE, 2 * error):
            yield Adjustment(*key, shift)


def fit_guide(rules: Rules, rounds: Rounds) -> Guide:
    """One count, and then exceptions for the runs of bids that may miss the aim."""
    turns = _Turns(rules, rounds)
    guide = Guide(_fit_weights(turns, np.arange(len(turns.seats)))[1])
    guide = guide._replace(own_counts=tuple(_own_counts(turns, turns.points(guide))))
    for by_run in (False, True):
        found = [*guide.adjustments, *_adjustments(turns, turns.points(guide), by_run)]
        found.sort(key=lambda it: (it.seat, it.total, it.run or ()))
        guide = guide._replace(adjustments=tuple(found))
    return guide


def price_guide(rules: Rules, guide: Guide, rounds: Rounds) -> GuidePrice:
    turns = _Turns(rules, rounds)
    points = turns.points(guide)
    runs = turns.run_losses(points).values()
    over = sum(loss > RUN_LOSS_AIM for loss, _ in runs)
    misses = sum(loss - SURE * error > RUN_LOSS_AIM for loss, error in runs)
    losses = turns.losses(np.arange(len(points)), points).reshape(-1, rules.players)
    return GuidePrice(mean_and_error(losses.mean(axis=1)), max(runs), len(runs), over, misses)
