"""The results as Markdown, a line at a time."""

from collections.abc import Iterable, Iterator

from benchmarks.cases import Case
from benchmarks.measurement import Failure, Measurement
from benchmarks.targets import BASELINE, Results, Verdict
from benchmarks.units import figure, memory_text, points_text, time_text

_COLUMNS = "Row", "What", "Time", "Peak memory", "Ratio", "Target", "Result", "Notes"
_RESULTS = {True: "met", False: "**missed**", None: "not judged"}

Outcome = Measurement | Failure


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _heading(columns: list[str]) -> str:
    return f"{_line(columns)}\n{_line('---' for _ in columns)}"


class Table:
    def __init__(self, has_baseline: bool) -> None:
        self._columns = list(_COLUMNS)
        if has_baseline:
            self._columns[5:5] = "Baseline", "Speed-up"

    def heading(self) -> str:
        return _heading(self._columns)

    def row(self, case: Case, outcome: Outcome, earlier: Results, baseline: Outcome | None) -> str:
        cells = {"Row": case.name, "What": case.title}
        cells["Target"] = case.target.text if case.target else ""
        if isinstance(outcome, Failure):
            cells["Result"], notes = "**failed**", [str(outcome)]
        else:
            if isinstance(baseline, Measurement):
                earlier = {**earlier, BASELINE: baseline}
            unjudged = Verdict(ratio=points_text(outcome.points) if outcome.points else "")
            verdict = case.target.judge(outcome, earlier) if case.target else unjudged
            cells["Time"] = _time(outcome)
            cells["Peak memory"] = memory_text(outcome.memory)
            cells["Ratio"] = verdict.ratio
            if outcome.fault or cells["Target"]:
                cells["Result"] = _RESULTS[False if outcome.fault else verdict.is_met]
            notes = [outcome.fault, outcome.note, verdict.note]
        if isinstance(baseline, Failure):
            cells["Baseline"] = "failed"
            notes.append(f"baseline: {baseline}")
        elif baseline:
            cells["Baseline"] = f"{_time(baseline)}, {memory_text(baseline.memory)}"
            if baseline.fault:
                notes.append(f"baseline: {baseline.fault}")
            if isinstance(outcome, Measurement):
                cells["Speed-up"] = f"{figure(baseline.seconds / outcome.seconds)}x"
        cells["Notes"] = "; ".join(filter(None, notes))
        return _line(cells.get(column, "") for column in self._columns)


def _time(measured: Measurement) -> str:
    return "> " * measured.is_capped + time_text(measured.seconds)


def certificate_lines(results: Results) -> Iterator[str]:
    yield _heading(["Row", "Values", "Gains", "NashConv", "Iterations"])
    for name, measured in results.items():
        if found := measured.certificate:
            values = ", ".join(f"{value:.4f}" for value in found.values)
            gains = ", ".join(f"{gain:.5f}" for gain in found.gains)
            yield _line([name, values, gains, f"{found.nash_conv:.5f}", str(found.iterations)])
