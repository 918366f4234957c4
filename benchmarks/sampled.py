"""Sampled CFR: its time at large tables, and its exact error at small ones."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchmarks.games import Game
from benchmarks.measurement import Certificate, Measurement
from benchmarks.ours import Ours
from benchmarks.targets import Results, Verdict

_SIGMAS = 4  # standard errors, beyond which a sampled figure contradicts an exact one


def _listed(numbers: Sequence[float]) -> str:
    return ", ".join(f"{number:.4f}" for number in numbers)


def measure_sampled(ours: Ours, game: Game, trump: str = "S") -> Measurement:
    """The time is that of `ct.solve`. The memory includes any certificate's."""
    finished = ours.worker("sampled.py", json.dumps(json.loads(game.json) | {"trump": trump}))
    found, exact = finished.report, finished.report["exact"]
    note = (
        f"{found['cpu_seconds']:.0f} s of CPU; values {_listed(found['values'])}; "
        f"lower bounds {_listed(found['bounds'])}, with "
        f"errors up to {max(found['bound_errors']):.4f}"
    )
    measured = Measurement(found["seconds"], finished.memory, note)
    if exact is None:
        return measured
    values = zip(found["values"], found["value_errors"], exact["values"], strict=True)
    bounds = zip(found["bounds"], found["bound_errors"], exact["gains"], strict=True)
    faults = {
        "a value is biased": any(abs(v - true) > _SIGMAS * error for v, error, true in values),
        "a bound is too high": any(b - true > _SIGMAS * error + 1e-9 for b, error, true in bounds),
    }
    gains = exact["gains"]
    return replace(
        measured,
        fault="; ".join(fault for fault, applies in faults.items() if applies),
        certificate=Certificate(exact["values"], gains, sum(gains), found["iterations"], True),
    )


@dataclass(frozen=True)
class NearEquilibrium:
    gain: float  # points per hand, for any one seat
    row: str  # the certified solve of the same game

    @property
    def text(self) -> str:
        return f"exact gains under {self.gain:g}"

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        found = measured.certificate
        if found is None:
            return Verdict(note="it has no certificate")
        note = f"exact gains {_listed(found.gains)}"
        if self.row in earlier and (certified := earlier[self.row].certificate):
            pairs = zip(found.values, certified.values, strict=True)
            note += f"; values within {max(abs(a - b) for a, b in pairs):.3f} of {self.row}"
        return Verdict(max(found.gains) < self.gain, note=note)
