"""How well the estimating bot plays: against an earlier one, ISMCTS and certified solutions."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.contests import Contestant, Showing, bot_of, contest, lead, stranger
from benchmarks.games import Game
from benchmarks.machine import installed_version
from benchmarks.measurement import Failure, Measurement
from benchmarks.ours import Ours
from benchmarks.targets import Results, Verdict
from benchmarks.units import points_text, time_text
from gametree.files.rules import load_rules
from gametree.rules import Rules
from solver.analysis.intervals import Interval, mean_interval
from solver.play.match import THINKING
from solver.runtime.arrays import Array

RIVAL = os.environ.get("CUTTHROAT_RIVAL", "c0c5ac3")  # the git revision whose bot ours must beat
SIMULATIONS = 500  # for each choice of OpenSpiel's ISMCTS

_PLAYERS = 4
_ADVISER_HANDS = 300  # for each seat
_ADVISER_EFFORT = 0.01  # a hundredth of the default, to afford so many


def _interval(samples: Array) -> Interval:
    return mean_interval(samples, np.ones(len(samples)))


def _compared(showings: Sequence[Showing]) -> Measurement:
    """The time is our bot's mean for a choice."""
    own, other, *_ = showings
    note = (
        f"{len(own.scores):,} deals; the other scores {np.mean(other.scores):.2f} in "
        f"{time_text(other.pace)} a choice"
    )
    fault = "our bot thought for longer" if own.pace > other.pace else ""
    return Measurement(own.pace, 0, note, fault=fault, points=lead(own, other))


def duel(
    source: Path,
    other: Path,
    deals: Sequence[Rules],
    effort: float = 1.0,
    among_strangers: bool = False,
    seed: int = 0,
) -> Measurement:
    """The bots of the revisions in two folders, at `effort` times their thinking in a match.

    They have half the seats each, or `among_strangers` one each.
    """
    players, thinking = deals[0].players, THINKING.times(effort)
    lineup = [min(seat, 2) if among_strangers else seat % 2 for seat in range(players)]
    with bot_of(source, thinking) as own, bot_of(other, thinking) as rival:
        contestants = [own, rival, stranger][: max(lineup) + 1]
        return _compared(contest(contestants, lineup, deals, seed))


def measure_duel(ours: Ours, cards: int, deals: int, among_strangers: bool) -> Measurement:
    rival = ours.revision(RIVAL)
    return duel(
        ours.source, rival, [Rules(_PLAYERS, cards)] * deals, among_strangers=among_strangers
    )


def measure_against_tree_search(
    ours: Ours, cards: int, deals: int, simulations: int
) -> Measurement:
    from benchmarks.tree_search import tree_searcher  # loads numba

    with bot_of(ours.source, THINKING) as own:
        contestants: list[Contestant] = [own, partial(tree_searcher, simulations)]
        return _compared(contest(contestants, (0, 1, 0, 1), [Rules(_PLAYERS, cards)] * deals))


def measure_against_openspiel(ours: Ours, cards: int, deals: int) -> Measurement:
    if not installed_version("open_spiel"):
        raise Failure("open_spiel is not installed")
    from benchmarks.ismcts import searcher

    turned = Random(cards).choices(Rules(_PLAYERS).deck, k=deals)
    rules = [load_rules("oh-hell", players=_PLAYERS, cards=cards, turned=str(c)) for c in turned]
    with bot_of(ours.source, THINKING) as own:
        return _compared(contest([own, partial(searcher, SIMULATIONS)], (0, 1, 0, 1), rules))


def measure_adviser(
    ours: Ours, game: Game, trump: str, house: Mapping[str, str] | None = None
) -> Measurement:
    rules = json.dumps(json.loads(game.json) | {"trump": trump, **(house or {})})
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
