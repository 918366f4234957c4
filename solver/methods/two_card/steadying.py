"""Keeps the seats from circling round an equilibrium, in games that can afford few iterations."""

import numpy as np

from solver.cfr.updates import BidLearner, Brakes, Discounts
from solver.runtime.arrays import Array

_BID_BRAKES, _CARD_BRAKES = Brakes(brake=2.0, ease=0.7), Brakes(brake=2.0, ease=0.9)
_FLOOR = 2.5  # times the least chance that is published
_REMEMBERED = 3  # a bid keeps its floor until the run is so many times as long


class Steadying:
    """It brakes the choices that turn back, and keeps a floor under bids that come back from 0.

    Once no hand makes a bid, the later seats read it as a slip, and that can make it worth making
    again. A small chance of it keeps its meaning, and costs next to nothing.
    """

    def __init__(self, bids: BidLearner, iterations: range, negligible: float) -> None:
        self._bids, self._iterations, self._floor = bids, iterations, _FLOOR * negligible
        self._last_step, self._retaken_at = np.zeros((2, *bids.strategy.shape))
        self._was_dropped = np.zeros(bids.strategy.shape, bool)

    def state(self) -> dict[str, Array]:
        return {
            "last_step": self._last_step,
            "retaken_at": self._retaken_at,
            "was_dropped": self._was_dropped,
        }

    def of_cards(self, iteration: int) -> Brakes:
        return _CARD_BRAKES if iteration in self._iterations else Brakes()

    def update(self, values: Array, discounts: Discounts, iteration: int) -> None:
        """`BidLearner.update`. Before its own iterations it only watches."""
        if iteration >= self._iterations.stop:
            self._bids.update(values, discounts)
            return
        strategy, before = self._bids.strategy, self._bids.strategy.copy()
        if acts := iteration in self._iterations:
            self._bids.brake(values, self._last_step, _BID_BRAKES)
        self._bids.update(values, discounts)
        is_back = self._was_dropped & (before <= self._floor) & (strategy > self._floor)
        self._retaken_at[is_back & acts] = iteration
        self._was_dropped |= (before > 0) & (strategy == 0)
        is_raised = (_REMEMBERED * self._retaken_at >= iteration) & (strategy < self._floor)
        strategy[is_raised] = self._floor
        np.divide(strategy, strategy.sum(axis=1, keepdims=True), strategy, where=_any(is_raised))
        np.copyto(self._last_step, strategy - before, where=_any(strategy != before))


def _any(by_bid: Array) -> Array:
    return np.asarray(by_bid.any(axis=1, keepdims=True))
