"""Times Cutthroat from inside its process, and traces the gap as it falls.

    ours.py REPORT command ARGUMENT...
    ours.py REPORT library RULES_JSON TARGET CALLS
    ours.py REPORT uniform RULES_JSON

PYTHONPATH picks the revision, so this file must import nothing else from the benchmark.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cutthroat as ct


def traced(solve: Callable[..., ct.Solution], traces: list[Any]) -> Callable[..., ct.Solution]:
    """`solve`, adding each call's time and its (seconds, gap) points to `traces`."""

    def solve_and_trace(*arguments: Any, progress: Any = None, **settings: Any) -> ct.Solution:
        curve = []

        def listen(event: ct.Progress | str) -> None:
            if not isinstance(event, str) and event.stage == "solving" and event.gap is not None:
                curve.append((time.perf_counter() - started, float(event.gap)))
            if progress:
                progress(event)

        started = time.perf_counter()
        solution = solve(*arguments, progress=listen, **settings)
        seconds = time.perf_counter() - started
        traces.append({"seconds": seconds, "curve": [*curve, (seconds, float(solution.nash_conv))]})
        return solution

    return solve_and_trace


def run_command(arguments: list[str]) -> dict[str, Any]:
    """What the `cutthroat` script does. Listening in saves solving again for the plot."""
    from cutthroat import api, cli

    traces: list[Any] = []
    api.solve = traced(api.solve, traces)
    sys.argv[1:], status = arguments, None
    try:
        cli.main()
    except SystemExit as ending:
        status = ending.code
    return {"status": status, "traces": traces}


def run_library(settings: dict[str, Any], target: float | None, calls: int) -> dict[str, Any]:
    # Another deck loads the compiled code, and leaves this game's public tree to be built.
    smallest: dict[str, Any] = {"suits": 4, "ranks": 2 if settings["players"] < 5 else 3}
    ct.solve(ct.Rules(**settings | smallest), method="cfr", cache=False)
    rules = ct.Rules(**settings)
    traces: list[Any] = []
    for _ in range(calls):
        solution = traced(ct.solve, traces)(rules, target=target, method="cfr", cache=False)
    return {
        "traces": traces,
        "answer": {
            "values": [float(value) for value in solution.values],
            "gains": [float(gain) for gain in solution.gains],
            "nash_conv": float(solution.nash_conv),
            "iterations": solution.iterations,
            "certified": solution.certified,
            "target": solution.target,
        },
    }


def uniform_gap(rules: ct.Rules) -> dict[str, Any]:
    """The NashConv of the strategy that every peer starts from."""
    everyone_random = dict.fromkeys(range(1, rules.players + 1), "random")
    return {"gap": float(sum(ct.solve(rules, habits=everyone_random, cache=False).gains))}


if __name__ == "__main__":
    report, mode, *rest = sys.argv[1:]
    if mode == "command":
        result = run_command(rest)
    elif mode == "library":
        result = run_library(*map(json.loads, rest))
    else:
        result = uniform_gap(ct.Rules(**json.loads(rest[0])))
    Path(report).write_text(json.dumps(result))
    sys.exit(result.get("status", 0))
