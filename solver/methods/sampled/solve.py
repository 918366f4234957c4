"""Learns a strategy, learns a deviation from it for each seat, and measures both on fresh deals.

A thread works for one seat, with a random stream that depends only on the seed, the stage and the
seat, and writes only that seat's tables. So any number of threads gives the same bits.
"""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.core.strategy import Estimate
from solver.methods.sampled import tables
from solver.methods.sampled.game import NONE, build_habits
from solver.methods.sampled.guarding import guarded_game, sound_bids
from solver.methods.sampled.learning import SeatLearner, better_actions
from solver.methods.sampled.neighbours import near_bids, near_plays
from solver.methods.sampled.sampling import Task, new_dealt, sample
from solver.methods.sampled.strategy import Frequencies, Safeguards, SampledStrategy
from solver.methods.sampled.tables import Deviation, Prices, Tally, Visits
from solver.runtime.arrays import Array
from solver.runtime.events import Progress
from solver.runtime.scope import in_parallel, report

_SEAT_DEALS = 5e7  # at effort 1, over all seats and stages
_SLICE = 40_000  # deals for each seat, between chances to report progress or to stop
_FEWEST_DEALS = 2_000  # in a stage after training, so that standard errors mean something
_ITERATIONS, _FEWEST_ITERATIONS = 40, 12
_UNTIMED_ITERATIONS = 6  # these are short, and always run: with fewer, play is nearly random
_EXPLORING = 0.04  # the share of training deals with slips
_ASKING = 0.125  # the share of a seat's own cards in training that the guard is asked about
# Each stage's share of the deals, and of any time limit.
_TRAINING, _FINDING_PLAYS, _FINDING_BIDS, _MEASURING = 0.62, 0.12, 0.16, 0.1
_NEARLY = 0.8  # a run is priced on its own if it seems nearly common, as its count has an error


class Run:
    def __init__(self, job: Job, control: Control) -> None:
        self._job, self._rules = job, job.rules
        self._guarded, self._habits = guarded_game(job.rules, job.objective), build_habits(job)
        self._game = self._guarded._replace(guard=self._guarded.guard._replace(is_on=False))
        self._seats = range(job.rules.players)
        self.chances = tables.even_chances(job.rules)
        self.visits = Visits(*(np.zeros(part.shape[:2], np.int32) for part in self.chances))
        self._deals = job.effort * _SEAT_DEALS / job.rules.players / _table_cost(job)
        self._spread = float(np.ptp(self._game.scores))
        self._trying = np.ones(self.chances.bids.shape)  # by seat: see `Task.trying`
        self._stream = 0
        self._started = time.monotonic()
        self._deadline = control.deadline
        self._done = self._allowed = 0.0  # shares of the deals, and of the time
        self.iterations, self.is_cut_short = 0, False

    def compile(self) -> None:
        """In this thread, where Ctrl-C is heard."""
        keep = tables.no_deviation(self._rules, is_detailed=False)
        tally = tables.empty_tally(self._rules, 0, is_detailed=False)
        task = Task(0, keep, self._trying[0], 0.0, 0.0, np.full(1, NONE))
        sample(self._game, self._habits, self.chances, new_dealt(self._game), task, tally, 0)
        self._started = time.monotonic()

    def _for_seats(self, work: Callable[[int], object]) -> None:
        for _ in in_parallel(work, self._seats):
            pass

    def _is_late(self) -> bool:
        allowed = (self._deadline - self._started) * self._allowed
        is_late = time.monotonic() - self._started > allowed
        self.is_cut_short |= is_late
        return is_late

    def _sample(
        self,
        stage: str,
        share: float,
        deviations: Sequence[Deviation],
        is_training: bool = False,
        priced: Sequence[Array] = (),
    ) -> list[Tally]:
        """Each seat's tally of deals that no other call sees. `priced` has their `Prices.runs`."""
        self._stream += 1
        seats = [new_dealt(self._game, self._job.seed, self._stream, seat) for seat in self._seats]
        sizes = [tables.CONTEXTS + len(runs) for runs in priced] or [0] * len(self._seats)
        tallies = [
            tables.empty_tally(self._rules, seat, not is_training, sizes[seat])
            for seat in self._seats
        ]
        rows = [np.full(len(tally.runs), NONE) for tally in tallies]
        for seat, runs in enumerate(priced):
            rows[seat][runs] = range(tables.CONTEXTS, sizes[seat])
        deals = max(math.ceil(share * self._deals), 1 if is_training else _FEWEST_DEALS)
        slices = math.ceil(deals / _SLICE)

        def work(seat: int) -> None:
            exploring, asking = _EXPLORING * is_training, _ASKING * is_training
            task = Task(seat, deviations[seat], self._trying[seat], exploring, asking, rows[seat])
            size = math.ceil(deals / slices)
            sample(self._game, self._habits, self.chances, seats[seat], task, tallies[seat], size)

        for index in range(slices):
            if index and self._is_late():
                break
            self._for_seats(work)
            self._done += share / slices
            left = (time.monotonic() - self._started) * max(1 / self._done - 1, 0)
            left = min(left, max(self._deadline - time.monotonic(), 0))
            is_known = self._done > 0.05
            report(Progress(stage, min(self._done, 1.0), None, left if is_known else None))
        return tallies

    def train(self) -> None:
        """Batches grow, as early iterations have only coarse things to learn."""
        self._allowed += _TRAINING
        if self._job.is_all_locked:
            self._done += _TRAINING
            return
        learners = [
            SeatLearner(
                self._rules, seat, self.chances, sound_bids(self._rules, self._job.objective, seat)
            )
            for seat in self._seats
        ]
        keep = [tables.no_deviation(self._rules, False)] * len(self._seats)
        planned = max(round(_ITERATIONS * math.sqrt(self._job.effort)), _FEWEST_ITERATIONS)

        def learn(tallies: list[Tally], seat: int) -> None:
            learners[seat].update(tallies[seat], self.iterations)
            self._trying[seat] = learners[seat].trying(self._spread)

        def iterate() -> None:
            self.iterations += 1
            share = _TRAINING * self.iterations / math.comb(planned + 1, 2)
            tallies = self._sample("learning", share, keep, is_training=True)
            self._for_seats(partial(learn, tallies))

        while self.iterations < planned:
            if self.iterations >= _UNTIMED_ITERATIONS and self._is_late():
                break
            iterate()
        self._for_seats(lambda seat: learners[seat].finish(self.visits))

    def find_deviations(self) -> tuple[list[Deviation], list[Prices]]:
        """Cards first, and then the bids that suit them. The same deals price every bid."""
        rules, chances = self._rules, self.chances
        found = [tables.no_deviation(rules, True) for _ in self._seats]
        spread, even = self._spread, tables.even_chances(rules)

        def usual(seat: int, part: int) -> Array:
            """A habit differs within a cell, so a locked seat deviates wherever it has a view."""
            is_locked = seat in self._job.locks and self._job.locks[seat].parts[part]
            return (even if is_locked else chances)[part][seat]

        def choose_cards(seat: int) -> None:
            mix = np.column_stack([usual(seat, 1), 1 - usual(seat, 1)])
            sums, legal = tallies[seat].plays, np.ones(mix.shape, bool)
            found[seat].plays[:] = better_actions(sums, mix, legal, near_plays, spread)

        def choose_bids(seat: int) -> None:
            legal = tables.legal_bids(rules, seat) & (self._trying[seat] == 1)
            near = partial(near_bids, rules)
            sums = tallies[seat].bids
            found[seat].bids[:] = better_actions(sums, usual(seat, 0), legal, near, spread)

        self._allowed += _FINDING_PLAYS
        tallies = self._sample("seeking better play", _FINDING_PLAYS, found)
        self._for_seats(choose_cards)
        often = _NEARLY * tables.COMMON_RUN
        common = [np.flatnonzero(tally.runs >= often * tally.runs.sum()) for tally in tallies]
        self._allowed += _FINDING_BIDS
        tallies = self._sample("seeking better play", _FINDING_BIDS, found, priced=common)
        self._for_seats(choose_bids)
        sums = (tally.prices.astype(np.float32) for tally in tallies)
        return found, list(map(Prices, common, sums))

    def measure(self, deviations: Sequence[Deviation]) -> tuple[Estimate, Frequencies]:
        """Only here is the guard on, as it makes a deal take twice as long."""
        self._game = self._guarded
        self._allowed += _MEASURING
        self._trying[:] = 0
        tallies = self._sample("measuring", _MEASURING, deviations)
        totals = np.array([tally.totals for tally in tallies]).T
        deals = int(totals[tables.DEALS, 0])
        means = totals / deals

        def with_errors(column: int, squared: int) -> list[tuple[float, ...]]:
            variance = np.maximum(means[squared] - means[column] ** 2, 0) / (deals - 1)
            return [tuple(part.tolist()) for part in (means[column], np.sqrt(variance))]

        values, value_errors = with_errors(tables.VALUE, tables.VALUE_SQUARED)
        gains, gain_errors = with_errors(tables.GAIN, tables.GAIN_SQUARED)
        frequencies = Frequencies(
            np.array([tally.rates for tally in tallies]) / deals, means[tables.MADE]
        )
        return Estimate(values, value_errors, gains, gain_errors, deals), frequencies


def _table_cost(job: Job) -> float:
    """A deal takes longer with more seats."""
    return math.sqrt(job.rules.players / 5)


def solve_sampled(job: Job, control: Control) -> Solution:
    run = Run(job, control)
    run.compile()
    run.train()
    deviations, prices = run.find_deviations()
    estimate, frequencies = run.measure(deviations)
    strategy = SampledStrategy(job, run.chances, frequencies, Safeguards(run.visits, prices))
    stopped = "time" if run.is_cut_short else "target"
    return Solution(job, estimate, strategy, run.iterations, stopped)
