"""Playing to win: the bot that knows the score, and the model of the rest of a game."""

import json
from dataclasses import dataclass
from typing import Any

from benchmarks.measurement import Measurement
from benchmarks.ours import Ours
from benchmarks.targets import Results, Verdict
from solver.analysis.intervals import Interval
from solver.analysis.standings import Tenth

MATCH_GAMES, FRESH_GAMES = 400, 10_000
MOST_MISCALIBRATED = 0.03


def measure_winner(ours: Ours, players: int) -> Measurement:
    finished = ours.worker("winning.py", "match", json.dumps({"players": players}), MATCH_GAMES)
    return Measurement(finished.seconds, finished.memory, points=Interval(*finished.report))


def measure_calibration(ours: Ours, settings: dict[str, Any]) -> Measurement:
    finished = ours.worker("winning.py", "calibration", json.dumps(settings), FRESH_GAMES)
    worst = max(abs(it.won - it.predicted) for it in (Tenth(*row) for row in finished.report))
    text = f"the worst tenth is out by {100 * worst:.1f} percentage points"
    note, fault = ("", text) if worst > MOST_MISCALIBRATED else (text, "")
    return Measurement(finished.seconds, finished.memory, note, fault=fault)


@dataclass(frozen=True)
class WinsAbovePar:
    share: float
    par: float

    @property
    def text(self) -> str:
        return f"{self.share:.0%} of games, and surely over {self.par:.0%}"

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        assert measured.points
        won, low, high = measured.points
        assert low is not None and high is not None
        return Verdict(won >= self.share and low > self.par, f"{won:.1%} ({low:.1%} to {high:.1%})")
