"""Runs a peer to a target. Only its iterations are timed: not loading, nor measuring the gap.

peer.py REPORT PEER EFG_FILE THREADS TARGET CAP_SECONDS
"""

import json
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.workers.peer_solvers import SOLVERS, PeerSolver

_CHEAP_CHECK = 4  # iterations' worth of time; OpenSpiel's check costs dozens


def crossing(missed: tuple[int, float], met: tuple[int, float], target: float) -> int:
    """The iteration that reached the target between two checks, each (iteration, gap).

    It is interpolated on log axes and rounded down, in the peer's favour.
    """
    (before, high), (after, low) = missed, met
    share = math.log(high / target) / math.log(high / low) if low > 0 else 0
    return max(before + 1, math.floor(before * (after / max(before, 1)) ** share))


def race(
    solver: PeerSolver, target: float, cap: float, clock: Callable[[], float] = time.perf_counter
) -> dict[str, Any]:
    started = clock()
    checks = [(0, solver.nash_conv())]
    check_seconds = clock() - started
    elapsed = [0.0]  # after each number of iterations
    due = 1
    while checks[-1][1] > target and elapsed[-1] < cap:
        started = clock()
        solver.step()
        elapsed.append(elapsed[-1] + clock() - started)
        iteration = len(elapsed) - 1
        if iteration >= due or elapsed[-1] >= cap:
            checks.append((iteration, solver.nash_conv()))
            is_cheap = check_seconds < _CHEAP_CHECK * elapsed[-1] / iteration
            due = math.ceil(iteration * (1.05 if is_cheap else 2))
    iterations, gap = checks[-1]
    if gap <= target:
        iterations = crossing(checks[-2], checks[-1], target)
    return {
        "seconds": elapsed[iterations],
        "iterations": iterations,
        "gap": gap,
        "uniform_gap": checks[0][1],
        "curve": [(elapsed[iteration], gap) for iteration, gap in checks[1:]],
    }


if __name__ == "__main__":
    report, name, efg, threads, target, cap = sys.argv[1:]
    solver = SOLVERS[name](Path(efg).read_text(), int(threads))
    Path(report).write_text(json.dumps(race(solver, float(target), float(cap))))
