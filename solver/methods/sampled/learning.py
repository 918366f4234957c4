"""Regret matching on sampled payoffs, and the deviations that test its result."""

from collections.abc import Callable
from functools import partial

import numpy as np

from gametree.rules import Rules
from solver.methods.sampled.neighbours import near_bids, near_plays
from solver.methods.sampled.tables import KEEP, Chances, Tally, Visits
from solver.runtime.arrays import Array

Neighbours = Callable[[Array], Array]

_TRUSTED_DEALS = 300  # a cell that has seen this many borrows half as much as an empty one
_RECENCY = 3.0  # an iteration's deals weigh its number to this power
_AVERAGE_RECENCY = 4.0
_SMALLEST_CHANCE = 0.15  # less is taken for sampling noise
_HOPELESS = 0.1  # times the spread of scores: a bid that loses more is tried only _RARELY
_RARELY = 0.1
_SETTLED, _DOUBT = 0.025, 0.25  # a mean verdict this near 0 or 1, with so many even ones added
_LENT_DEALS = 100  # what a deviation's coarser view counts for, beside its finer one
_CAUTION = 0.6  # times the spread of scores, over the root of the deals: the least gain to act on


class Regrets:
    """Discounted CFR for one seat's bids or cards. Arrays are [action, cell]."""

    def __init__(self, legal: Array, neighbours: Neighbours) -> None:
        self._legal, self._neighbours = np.ascontiguousarray(legal.T), neighbours
        self._current = self._legal / self._legal.sum(axis=0)
        self._regrets, self._average = np.zeros((2, *self._current.shape))
        self.seen, self._evidence, self._weight = np.zeros((3, len(legal)))

    def update(self, sums: Array, iteration: int) -> Array:
        """From one batch's sums [cell, action or weight], the next chances [cell, action]."""
        self.seen += sums[:, -1]
        borrowing = _TRUSTED_DEALS / (_TRUSTED_DEALS + self.seen)
        blend = np.ascontiguousarray(sums.T)
        blend += borrowing * self._neighbours(sums).T
        payoffs, deals = blend[:-1], blend[-1]
        self._evidence += deals
        self._weight += iteration**_RECENCY * deals
        payoffs -= payoffs[0].copy()  # so that equal payoffs leave no regret, not even by rounding
        self._regrets += iteration**_RECENCY * (payoffs - (self._current * payoffs).sum(axis=0))
        regrets = np.where(self._legal, self._regrets, -np.inf)
        best = regrets.max(axis=0)
        shares = np.where(best > 0, np.maximum(regrets, 0), regrets == best)
        self._current = shares / shares.sum(axis=0)
        self._average += iteration**_AVERAGE_RECENCY * self._current
        return self._current.T

    def hopeless(self, spread: float) -> Array:
        """[cell, action]: clearly worse than what has been played."""
        margin = spread * (_HOPELESS + 1 / np.sqrt(self._evidence + 1))
        return (self._regrets < -margin * self._weight).T

    def finished(self) -> Array:
        """The average strategy [cell, action], without its small chances."""
        average = self._average * (self._average >= _SMALLEST_CHANCE * self._average.sum(axis=0))
        return (average / average.sum(axis=0)).T


class SeatLearner:
    """One seat. It writes only that seat's part of the tables."""

    def __init__(self, rules: Rules, seat: int, chances: Chances, sound_bids: Array) -> None:
        self._seat = seat
        self._bid_chances, self._play_chances = chances.bids[seat], chances.plays[seat]
        self._bids = Regrets(sound_bids, partial(near_bids, rules))
        self._plays = Regrets(np.ones((len(self._play_chances), 2), bool), near_plays)
        self._verdicts = np.tile([_DOUBT / 2, _DOUBT], (len(self._play_chances), 1))

    def _set_plays(self, chances: Array) -> None:
        """Training runs without the guard, which is slow. So a cell that the guard nearly always
        settles one way plays so, and the other seats learn to answer that."""
        verdicts = self._verdicts[:, 0] / self._verdicts[:, 1]
        is_settled = np.minimum(verdicts, 1 - verdicts) < _SETTLED
        self._play_chances[:] = np.where(is_settled, verdicts.round(), chances[:, 0])

    def update(self, tally: Tally, iteration: int) -> None:
        self._bid_chances[:] = self._bids.update(tally.bids[:, 0], iteration)
        self._verdicts += tally.verdicts
        self._set_plays(self._plays.update(tally.plays[:, 0], iteration))

    def trying(self, spread: float) -> Array:
        """See `Task.trying`."""
        return np.ascontiguousarray(np.where(self._bids.hopeless(spread), _RARELY, 1.0))

    def finish(self, visits: Visits) -> None:
        visits.bids[self._seat], visits.plays[self._seat] = self._bids.seen, self._plays.seen
        self._bid_chances[:] = self._bids.finished()
        self._set_plays(self._plays.finished())


def _means(sums: Array, prior: Array | float, lent: float) -> Array:
    return (sums[..., :-1] + lent * prior) / (sums[..., -1:] + lent)


def better_actions(
    sums: Array, chances: Array, legal: Array, neighbours: Neighbours, spread: float
) -> Array:
    """[cell, detail]: the action that seems clearly better than `chances` [cell, action], or KEEP.

    A mistake here only weakens the bound, since the deviation is measured on other deals.
    """
    sums = sums.copy()
    sums[..., :-1] -= sums[..., :1].copy()  # only the differences between actions are alike nearby
    whole = sums.sum(axis=1)
    near = neighbours(whole)
    by_cell = _means(whole, _means(near, 0.0, 1), _LENT_DEALS)[:, None]
    # What a detail adds is judged over the neighbours too, as it is much the same for them.
    surprise = sums.copy()
    surprise[..., :-1] -= sums[..., -1:] * by_cell
    nearby = np.stack([neighbours(part.copy()) for part in surprise.swapaxes(0, 1)], axis=1)
    means = by_cell + _means(surprise, _means(nearby, 0.0, _LENT_DEALS), 3 * _LENT_DEALS)
    gains = means - (means * chances[:, None]).sum(axis=2, keepdims=True)
    gains = np.where(legal[:, None], gains, -np.inf)
    is_clear = gains.max(axis=2) > _CAUTION * spread / np.sqrt(whole[:, -1:] + _LENT_DEALS)
    return np.where(is_clear, gains.argmax(axis=2), KEEP)
