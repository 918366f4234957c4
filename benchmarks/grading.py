"""How much best responses gain against our own bots."""

import json

from benchmarks.measurement import Measurement
from benchmarks.ours import Ours

# Only with one card is `solver`, and so each weaker level, more than a draw from a search.
BOTS = {
    1: ("solver", "instant", "medium", "easy", "trump+greedy", "random"),
    2: ("instant", "trump+greedy", "random"),
}
TABLES = (2, 1), (3, 1), (4, 1), (2, 2), (3, 2)  # players and cards


def measure_grades(ours: Ours, players: int, cards: int, ranks: int) -> Measurement:
    rules = json.dumps({"players": players, "cards": cards, "ranks": ranks})
    finished = ours.worker("grading.py", rules, *BOTS[cards])
    grades = dict(zip(BOTS[cards], finished.report, strict=True))
    note = "NashConv: " + ", ".join(f"`{bot}` {gap:.3f}" for bot, (gap, _) in grades.items())
    sampled = [bot for bot, (_, error) in grades.items() if error is not None]
    fault = f"not exact for {', '.join(sampled)}" if sampled else ""
    return Measurement(finished.seconds, finished.memory, note, fault=fault)
