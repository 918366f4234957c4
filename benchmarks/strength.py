"""How well the estimating bot plays: against ISMCTS, and against certified solutions."""

import json
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.games import Game
from benchmarks.machine import installed_version
from benchmarks.measurement import Failure, Measurement
from benchmarks.ours import Ours
from benchmarks.processes import Finished
from benchmarks.targets import Results, Verdict
from benchmarks.units import points_text
from solver.analysis.intervals import Interval, mean_interval
from solver.runtime.arrays import Array

_ADVISER_HANDS = 600  # for each seat
_ADVISER_EFFORT = 0.01  # a hundredth of the default, to afford so many


class Pace(NamedTuple):
    """Settings that give ISMCTS and our bot about the same time for a move."""

    name: str
    simulations: int
    effort: float
    trials: dict[int, int]  # by hand size


PACES = (
    Pace("short", 2000, 0.03, {3: 400, 5: 240, 10: 120}),
    Pace("long", 32_000, 0.7, {3: 60, 5: 40, 10: 20}),
)


def _interval(samples: Array) -> Interval:
    return mean_interval(samples, np.ones(len(samples)))


@cache
def _contest(ours: Ours, cards: int, trials: int, simulations: int, effort: float) -> Finished:
    if not installed_version("open_spiel"):
        raise Failure("open_spiel is not installed")
    return ours.worker("ismcts.py", cards, trials, simulations, effort)


def measure_against_ismcts(ours: Ours, cards: int, pace: Pace, bot: str) -> Measurement:
    """`bot` is "fair", or "told" of the undealt cards. The time is its mean for a choice."""
    finished = _contest(ours, cards, pace.trials[cards], pace.simulations, pace.effort)
    theirs, own = (np.array([trial[name] for trial in finished.report]) for name in ("ismcts", bot))
    their_time, own_time = (results[:, 1].sum() / results[:, 2].sum() for results in (theirs, own))
    note = (
        f"{len(own)} deals; ISMCTS scores {theirs[:, 0].mean():.2f} in "
        f"{1000 * their_time:,.0f} ms a move"
    )
    fault = "our bot thought for longer" if own_time > 1.1 * their_time else ""
    lead = _interval(own[:, 0] - theirs[:, 0])
    return Measurement(own_time, finished.memory, note, fault=fault, points=lead)


def measure_adviser(ours: Ours, game: Game, trump: str) -> Measurement:
    rules = json.dumps(json.loads(game.json) | {"trump": trump})
    finished = ours.worker("adviser.py", rules, _ADVISER_HANDS, _ADVISER_EFFORT)
    losses = np.array(finished.report)  # [seat, hand]
    note = f"by seat {', '.join(f'{loss:.3f}' for loss in losses.mean(axis=1))}"
    return Measurement(finished.seconds, finished.memory, note, points=_interval(losses.ravel()))


@dataclass(frozen=True)
class Points:
    """A bound on points per hand. It is not judged while the interval straddles it."""

    bound: float
    is_least: bool

    @property
    def text(self) -> str:
        return f"at {'least' if self.is_least else 'most'} {self.bound:g} points"

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        assert measured.points
        value, low, high = measured.points
        assert low is not None and high is not None
        is_met = None if low < self.bound < high else (value >= self.bound) == self.is_least
        return Verdict(is_met, points_text(measured.points, 2 if self.is_least else 3))
