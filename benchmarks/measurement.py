"""What one measurement finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

Curve = Sequence[tuple[float, float]]  # (solve seconds, gap); ours ends with the certificate


class Failure(Exception):
    """A measurement could not be taken. Its row says why, and the run goes on."""


@dataclass(frozen=True)
class Certificate:
    values: Sequence[float]
    gains: Sequence[float]
    nash_conv: float
    iterations: int
    meets_target: bool

    @classmethod
    def from_json(cls, answer: Mapping[str, Any]) -> Self:
        """Reads the output of `solve`, `respond` or `advise`."""
        solved = answer.get("solution", answer)
        gap = solved["nash_conv"]
        if answer.get("others") == "fixed":  # the other seats are not meant to be at their best
            gap = sum(solved["gains"][seat - 1] for seat in answer["seats"])
        meets_target = solved["certified"] and gap <= answer["target"]
        meets_target &= solved.get("reached_target", True)  # the aims for single choices too
        return cls(
            solved["values"], solved["gains"], solved["nash_conv"], solved["iterations"],
            meets_target,
        )  # fmt: skip


@dataclass(frozen=True)
class Measurement:
    seconds: float
    memory: int  # the process's peak, in bytes
    note: str = ""
    is_capped: bool = False  # stopped short of the target, so `seconds` is a lower bound
    fault: str = ""  # why it misses its target however fast it was
    certificate: Certificate | None = None
    curve: Curve = ()
    uniform_gap: float | None = None  # NashConv of random play, to compare solvers' units
    points: tuple[float, float | None, float | None] | None = None  # a hand, with 95% limits


def median(runs: Sequence[Measurement]) -> Measurement:
    """The middle run by time, with the worst memory and any run's fault."""
    middle = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
    return replace(
        middle,
        memory=max(run.memory for run in runs),
        fault=next((run.fault for run in runs if run.fault), ""),
        note=f"median of {len(runs)}" if len(runs) > 1 else middle.note,
    )
