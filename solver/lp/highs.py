"""Runs HiGHS on a program, leaving the calling thread free for Ctrl-C, progress and the clock."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait

import numpy as np
from scipy.optimize import OptimizeResult, linprog

from gametree.errors import InputError
from solver.lp.program import Optimum, Program

# The interior-point method is much the faster, and its crossover ends at an exact vertex.
# Dual simplex is the fallback for when it loses its way numerically.
_METHODS = ("highs-ipm", "highs-ds")
_OPTIMAL, _OUT_OF_TIME = 0, 1  # linprog's statuses; no limit is set on iterations
_TICK_SECONDS = 0.2


def minimise(program: Program, deadline: float, on_tick: Callable[[], None]) -> Optimum:
    """Raises TimeoutError once `time.monotonic()` passes the deadline."""
    for method in _METHODS:
        running = _start(program, method, _seconds_left(deadline))
        while not wait([running], min(_TICK_SECONDS, _seconds_left(deadline))).done:
            on_tick()
        result = running.result()
        if result.status == _OPTIMAL:
            return Optimum(result.x, -result.ineqlin.marginals, int(result.nit))
        if result.status == _OUT_OF_TIME:
            raise TimeoutError
    raise InputError(
        f"HiGHS could not solve this game's linear program: {result.message} Use the cfr method."
    )


def _seconds_left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise TimeoutError
    return seconds


def _start(program: Program, method: str, seconds: float) -> Future[OptimizeResult]:
    """On a daemon thread: HiGHS cannot be cancelled, and an exit must not wait for it."""
    future: Future[OptimizeResult] = Future()

    def run() -> None:
        try:
            result = linprog(
                program.costs,
                A_ub=program.at_most,
                b_ub=np.zeros(program.at_most.shape[0]),
                A_eq=program.exactly,
                b_eq=program.totals,
                bounds=np.column_stack([program.lowest, np.full_like(program.lowest, np.inf)]),
                method=method,
                options={"time_limit": seconds},
            )
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(result)

    threading.Thread(target=run, name="HiGHS", daemon=True).start()
    return future
