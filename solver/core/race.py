"""A model of the rest of a game that ends when a total reaches a target.

As in `outlook`, a player's chance is its share of the wins in sampled runs of the hands to come.
Here the standings also decide where each run stops, so every hand of it is kept.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from gametree.winning import has_reached, win_shares
from solver.runtime.arrays import Array

_SLACK = 5e-7  # so that sums of fractions reach the target that they equal


class _Runs(NamedTuple):
    need: float  # every run goes on until someone has gained this much, or the hands run out
    gains: Array  # [hand, sample, player], since the start
    stops: dict[tuple[int, float], Array]  # by player and points needed: [sample], the hand


class Race:
    def __init__(self, hands: Callable[[], Iterable[Array]], play_to: int) -> None:
        """`hands` gives the scores of each hand to come, as [sample, player]."""
        self._hands, self._play_to = hands, play_to
        self._runs = self._run(play_to)

    def _run(self, need: float) -> _Runs:
        gains: list[Array] = []
        has_ended = np.zeros((), bool)
        for scores in self._hands():
            gains.append(scores + (gains[-1] if gains else 0))
            if (has_ended := has_ended | (gains[-1].max(axis=1) >= need)).all():
                break
        return _Runs(need, np.array(gains), {})

    @staticmethod
    def _stop(runs: _Runs, player: int, need: float) -> Array:
        if (player, need) not in runs.stops:
            is_there = runs.gains[:, :, player] >= need - _SLACK
            is_there[-1] = True
            runs.stops[player, need] = is_there.argmax(axis=0).astype(np.int16)
        return runs.stops[player, need]

    def chances(self, totals: Array) -> Array:
        """[row, player], like `totals`."""
        runs, found = self._runs, win_shares(totals)
        if (need := self._play_to - totals.min()) > runs.need:  # totals can be negative
            runs = self._runs = self._run(2 * need)
        samples = np.arange(runs.gains.shape[1])
        for row in np.flatnonzero(~has_reached(totals, self._play_to)):
            needs = enumerate((self._play_to - totals[row]).tolist())
            stops = np.minimum.reduce([self._stop(runs, *each) for each in needs])
            found[row] = win_shares(totals[row] + runs.gains[stops, samples]).mean(axis=0)
        return found
