"""How soon the web app answers for a position of a game that is already solved."""

import json
from statistics import median

from benchmarks.measurement import Measurement
from benchmarks.ours import Ours


def measure_positions(ours: Ours, rules: dict[str, int], visit: str) -> Measurement:
    """The slowest position. `visit` is "new" for its first visit, and "again" for its second."""
    finished = ours.worker("explore.py", json.dumps(rules))
    seconds = finished.report[visit]
    note = f"the slowest of {len(seconds)}; the median is {1000 * median(seconds):.0f} ms"
    return Measurement(max(seconds), finished.memory, note)
