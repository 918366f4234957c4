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


def next_check(iteration: int, gap: float, target: float) -> int:
    """A check costs several iterations, so they come often only near the target."""
    growth = 2 if gap > 8 * target else 1.3 if gap > 2 * target else 1.05
    return math.ceil(iteration * growth)


def race(
    solver: PeerSolver, target: float, cap: float, clock: Callable[[], float] = time.perf_counter
) -> dict[str, Any]:
    uniform_gap = gap = solver.nash_conv()
    elapsed = [0.0]  # after each number of iterations
    curve = []
    last_miss, due = 0, 1
    while gap > target and elapsed[-1] < cap:
        started = clock()
        solver.step()
        elapsed.append(elapsed[-1] + clock() - started)
        iteration = len(elapsed) - 1
        if iteration >= due or elapsed[-1] >= cap:
            gap = solver.nash_conv()
            curve.append((elapsed[-1], gap))
            if gap > target:
                last_miss, due = iteration, next_check(iteration, gap, target)
    # The peer may have crossed the target between two checks: give it the earliest chance.
    iterations = min(last_miss + 1, len(elapsed) - 1)
    return {
        "seconds": elapsed[iterations],
        "iterations": iterations,
        "gap": gap,
        "uniform_gap": uniform_gap,
        "curve": curve,
    }


if __name__ == "__main__":
    report, name, efg, threads, target, cap = sys.argv[1:]
    solver = SOLVERS[name](Path(efg).read_text(), int(threads))
    Path(report).write_text(json.dumps(race(solver, float(target), float(cap))))
