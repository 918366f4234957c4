"""Times a sampled solve, and at a small table also computes its exact certificate.

sampled.py REPORT RULES_JSON
"""

import json
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

import cutthroat as ct
from solver.methods.method import USUAL_TWO_CARD_PLAYERS
from solver.methods.sampled.validation import exact_certificate


def measure(rules: ct.Rules) -> dict[str, Any]:
    ct.solve(ct.Rules(2, 2, ranks=2), method="sampled", effort=1e-6, cache=False)  # compiles
    started, started_cpu = time.perf_counter(), time.process_time()
    solution = ct.solve(rules, method="sampled", cache=False)
    found = {
        "seconds": time.perf_counter() - started,
        "cpu_seconds": time.process_time() - started_cpu,
        "iterations": solution.iterations,
        "values": solution.values,
        "value_errors": solution.value_errors,
        "bounds": solution.gain_lower_bounds,
        "bound_errors": solution.gain_lower_bound_errors,
    }
    is_small = rules.players <= USUAL_TWO_CARD_PLAYERS
    return found | {"exact": asdict(exact_certificate(solution)) if is_small else None}


if __name__ == "__main__":
    report, settings = sys.argv[1:]
    Path(report).write_text(json.dumps(measure(ct.Rules(**json.loads(settings)))))
