"""Runs HiGHS on a program, and checks that it found the optimum.

HiGHS cannot be interrupted, so a long solve runs in a child process that can be killed. A daemon
thread will not do: it keeps its core after Ctrl-C, and aborts Python if it ends during the exit.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import OptimizeResult, linprog

from gametree.errors import InputError
from solver.methods.lp.program import Optimum, Program

# The interior-point method is much the faster, and its crossover ends at an exact vertex.
# Dual simplex is the fallback for when it loses its way numerically.
_METHODS = ("highs-ipm", "highs-ds")
_OPTIMAL, _OUT_OF_TIME = 0, 1  # linprog's statuses; no limit is set on iterations
_WORTH_A_PROCESS = 50_000  # nonzeros: fewer are solved sooner than a child can load scipy
_TICK_SECONDS = 0.2
# Not `multiprocessing`, which would run the caller's script again unless it guards its main code.
_CHILD = """
import pickle, sys
from scipy.optimize import linprog
pickle.dump(linprog(**pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
"""


def minimise(program: Program, deadline: float, on_tick: Callable[[], None]) -> Optimum:
    """Raises TimeoutError once `time.monotonic()` passes the deadline."""
    for method in _METHODS:
        arguments = _arguments(program, method, _seconds_left(deadline))
        is_long = program.nonzeros >= _WORTH_A_PROCESS
        result = _in_child(arguments, deadline, on_tick) if is_long else linprog(**arguments)
        if result.status == _OPTIMAL:
            return Optimum(result.x, -result.ineqlin.marginals, int(result.nit))
        if result.status == _OUT_OF_TIME:
            raise TimeoutError
    raise _failure(result.message)


def _arguments(program: Program, method: str, seconds: float) -> dict[str, Any]:
    return {
        "c": program.costs,
        "A_ub": program.at_most,
        "b_ub": np.zeros(program.at_most.shape[0]),
        "A_eq": program.exactly,
        "b_eq": program.totals,
        "bounds": np.column_stack([program.lowest, np.full_like(program.lowest, np.inf)]),
        "method": method,
        "options": {"time_limit": seconds},
    }


def _seconds_left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise TimeoutError
    return seconds


def _failure(reason: str) -> InputError:
    return InputError(f"HiGHS could not solve the linear program ({reason}). Use the cfr method.")


def _in_child(
    arguments: dict[str, Any], deadline: float, on_tick: Callable[[], None]
) -> OptimizeResult:
    with tempfile.TemporaryFile() as request:  # a pipe would block until the child reads it
        pickle.dump(arguments, request)
        request.seek(0)
        with subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD],
            stdin=request,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        ) as child:
            try:
                answer, complaint = _await(child, deadline, on_tick)
            finally:
                child.kill()
                child.wait()
    if child.returncode != 0:
        last_words = complaint.decode(errors="replace").strip().splitlines()[-1:]
        raise _failure(
            ": ".join([f"its process ended with status {child.returncode}", *last_words])
        )
    return pickle.loads(answer)


def _await(
    child: subprocess.Popen[bytes], deadline: float, on_tick: Callable[[], None]
) -> tuple[bytes, bytes]:
    while True:
        try:
            return child.communicate(timeout=min(_TICK_SECONDS, _seconds_left(deadline)))
        except subprocess.TimeoutExpired:
            on_tick()
