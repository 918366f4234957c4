"""Runs that are asked for as such: by a textbook algorithm, or for a fixed number of iterations.

Nothing here restarts, or keeps the best strategy so far. The result is that of the last iteration.
"""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Protocol

from gametree.rules import deal_count
from solver.cfr.updates import Trainer
from solver.core.algorithms import ALGORITHMS, MAX_ITERATIONS
from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution, rank
from solver.core.trace import Tracer
from solver.runtime.events import Progress
from solver.runtime.scope import report

# Stalled: the gap has not halved since this share of the iterations. Plain CFR's bound takes 1/4.
_STALL_SHARE, _PATIENCE = 1 / 16, 1000
_ROUNDING = 1e-13  # of what one hand has at stake over all deals


class MatchingRule(NamedTuple):
    """One iteration of an `Algorithm`."""

    keep_positive: float
    keep_negative: float
    weight: float
    prediction: float  # how many more times the next strategy counts the latest regret
    noise: float  # a smaller regret is a tie but for rounding


class TextbookGame(Protocol):
    """It starts from even choices, with its code compiled."""

    def teach(self, seat: int, rule: MatchingRule) -> None:
        """Updates all of the seat's unlocked choices, against the newest strategies."""

    def average(self) -> Solution:
        """A copy of the average strategy, just as it is, with its certificate."""


class _Ending:
    """Says why a run should stop, from each exact gap in turn."""

    def __init__(self, job: Job) -> None:
        self._job, self._best_gap, self._improved_at = job, math.inf, 0

    def reason(self, iteration: int, gap: float) -> str | None:
        if self._job.iterations:
            return "iterations" if iteration == self._job.iterations else None
        if gap <= self._job.target:
            return "target"
        if gap < self._best_gap / 2:
            self._best_gap, self._improved_at = gap, iteration
        is_stalled = iteration >= _PATIENCE and self._improved_at < _STALL_SHARE * iteration
        return "stalled" if is_stalled or iteration == MAX_ITERATIONS else None


def _run(
    job: Job,
    control: Control,
    step: Callable[[int], float | None],
    certify: Callable[[], Solution],
) -> Solution:
    """Steps that give no gap of their own are certified for the trace."""
    tracer, ending, started = Tracer(), _Ending(job), time.monotonic()
    iteration, gap = 0, math.inf
    while True:
        iteration, before = iteration + 1, time.monotonic()
        own_gap = step(iteration)
        tracer.seconds += time.monotonic() - before
        pace = (time.monotonic() - started) / iteration
        is_late = 2 * pace > control.seconds_left
        is_last = is_late or iteration == (job.iterations or MAX_ITERATIONS)
        if is_last or (own_gap is None and tracer.wants(iteration)):
            found = certify()
            tracer.note(iteration, gap := float(found.nash_conv), certified=True)
            if stopped := ending.reason(iteration, gap) or "time" * is_late:
                return replace(found, iterations=iteration, stopped=stopped, trace=tracer.trace)
        elif own_gap is not None:
            tracer.note(iteration, gap := own_gap, certified=False)
        # With no fixed end, it supposes that the gap falls as the inverse of the iteration.
        end = job.iterations or iteration * gap / job.target
        left = min((end - iteration) * pace, control.seconds_left)
        report(Progress("solving", iteration / end, gap, left))


def run_textbook(job: Job, game: TextbookGame, control: Control) -> Solution:
    assert job.algorithm
    algorithm, rules = ALGORITHMS[job.algorithm], job.rules
    # A seat's sums are over the cards that it cannot see.
    deck = len(rules.deck)
    deals = deck if rules.is_forehead else deal_count(rules) / math.comb(deck, rules.cards)
    noise = _ROUNDING * job.size * deals

    def step(iteration: int) -> None:
        weight, prediction = float(iteration**algorithm.power), float(algorithm.predicts)
        rule = MatchingRule(*algorithm.keeps(iteration), weight, prediction, noise)
        for seat in range(rules.players):
            if not job.is_locked(seat):
                game.teach(seat, rule)

    return _run(job, control, step, game.average)


def run_fixed(job: Job, trainer: Trainer, control: Control) -> Solution:
    """The method's own trainer. It ends with the better of its latest strategy and its average."""
    return _run(
        job,
        control,
        lambda iteration: trainer.step(iteration).gap,
        lambda: min(trainer.certify(latest=True), trainer.certify(latest=False), key=rank),
    )
