"""The one-card hand under `points`, solved seat by seat in fractions.

Play is forced, so a seat's score depends only on its own bid and the deal. Later bids cannot change
it, and earlier bids matter only for what they say about the cards. So if each seat in turn makes
the bid with the higher expected score, given the strategies before it, no seat can gain. This fails
if the highest bidder leads, as a later bid can then change the suit led.
"""

import time
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from gametree.errors import TooLargeError
from gametree.rules import Bids, Rules
from gametree.symmetry import hand_classes
from solver.core.job import Job
from solver.core.locks import Lock, Locks
from solver.core.solution import Solution
from solver.methods.one_card.certificate import certify_exact
from solver.methods.one_card.counting import Row
from solver.methods.one_card.odds import Odds
from solver.methods.one_card.strategy import ExactStrategy
from solver.runtime.events import Progress
from solver.runtime.scope import report, warn_if_late

MAX_PLAYERS = 14
_MAX_PLAYERS_ANY_HABITS = 10
_REPORT_EVERY = 64  # histories


def solve_exact(job: Job) -> Solution:
    if job.responder is None:
        strategy = _induce(job.rules, job.locks)
    else:
        equilibrium = _induce(job.rules, {})
        strategy = _induce(job.rules, job.locks, equilibrium, job.responder)
    return Solution(job, certify_exact(strategy, job.locks), strategy)


def check_size(job: Job) -> None:
    # Seats that bid alike are counted together, so each unlike habit adds about half a seat's work.
    bidding = [lock for lock in job.locks.values() if lock.bids is not None]
    unlike = min(len(bidding), len({row for lock in bidding for row in _locked_rows(lock)}))
    limit = max(_MAX_PLAYERS_ANY_HABITS, MAX_PLAYERS - unlike // 2)
    if job.rules.players > limit and not job.rules.bids_together:
        raise TooLargeError(
            f"With {unlike} different habits, the one-card hand is solved for at most {limit} "
            f"players, not {job.rules.players}. Use fewer players or fewer habits."
        )


def _induce(
    rules: Rules,
    locks: Locks,
    equilibrium: ExactStrategy | None = None,
    responder: int | None = None,
) -> ExactStrategy:
    """Every unlocked seat best-responds, or only the `responder` departs from `equilibrium`."""
    ones: dict[Bids, Row] = {}
    strategy = ExactStrategy(rules, ones)  # grows as the seats are solved
    classes = len(hand_classes(rules))
    even = Row((1,) * classes, 2)
    best_reply, started = cache(_best_reply), time.monotonic()
    for seat in range(rules.players):
        runs = rules.distinct_histories(seat)
        if seat in locks and locks[seat].bids is not None:
            ones.update(zip(runs, _locked_rows(locks[seat]), strict=False))  # or just the first
            continue
        for bids in runs:
            legal = rules.legal_bids(bids)
            usual = even if equilibrium is None else equilibrium.ones[bids]
            if len(legal) == 1:
                ones[bids] = Row(legal * classes, 1)
            elif responder in (None, seat):
                ones[bids] = best_reply(strategy.odds(bids), usual)
            else:
                ones[bids] = usual
            if len(ones) % _REPORT_EVERY == 0:
                report(Progress("Solving", done := len(ones) / 2**rules.players))
                # What habits cost shows only as the work goes.
                warn_if_late("the rest of the solve", (time.monotonic() - started) * (1 / done - 1))
    return strategy


def _best_reply(odds: Odds, when_tied: Row) -> Row:
    return Row.of(
        tied if one == zero else Fraction(one > zero)
        for zero, one, tied in zip(*odds.values, when_tied.chances, strict=True)
    )


def _locked_rows(lock: Lock) -> Iterator[Row]:
    assert lock.bids is not None
    return (Row.of(lock.mixes[mix][1] for mix in mixes) for mixes in lock.bids.tolist())
