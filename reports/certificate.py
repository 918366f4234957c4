"""What every report says of a solution: its inputs, its values and how far to trust them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from reports.document import Block, Table
from reports.words import gap, playing_for, points
from solver.core.solution import Solution
from solver.methods.registry import method_for
from solver.runtime.arrays import Number

_LONGEST_FRACTION = 25  # characters that a table shows; JSON has them all


def title(solution: Solution) -> str:
    return solution.rules.describe() + playing_for(solution.job.objective)


def seat_name(solution: Solution, seat: int) -> str:
    """`seat` counts from 0."""
    return f"{seat + 1}{' (dealer)' if seat == solution.rules.players - 1 else ''}"


def habit_lines(solution: Solution) -> list[Block]:
    locks = sorted(solution.job.locks.items())
    lines = [f"Seat {seat + 1}'s habit: {lock.name}. {lock.note}".strip() for seat, lock in locks]
    return ["\n".join(lines)] if lines else []


def verdict(solution: Solution) -> str:
    """Calls a solution an equilibrium only if its certificate does."""
    job, nash_conv = solution.job, gap(solution.nash_conv)
    if job.responder is not None:
        seat, left = job.responder + 1, gap(solution.certificate.free_gains[job.responder])
        return (
            f"Seat {seat} plays a best response: it has {left} left to gain. The rest do not "
            f"adapt, so NashConv is {nash_conv}."
        )
    free = " in the choices that no habit locks" if job.locks else ""
    if method_for(job).is_exact and not solution.nash_conv:
        return f"An exact equilibrium{free}: NashConv is 0."
    method = method_for(job).title
    if solution.reached_target:
        return (
            f"An equilibrium to within NashConv {nash_conv}{free} (target {solution.target:g}), "
            f"found by {method} and certified by exact best responses."
        )
    why = "ran out of time" if solution.stopped == "time" else "stalled"
    return (
        f"Short of the target {solution.target:g}: {method} {why} with an exact gap (NashConv) of "
        f"{nash_conv}{free}."
    )


def values_table(solution: Solution) -> Table:
    columns = ["Seat", "Expected", "Could gain"]
    rows = [
        [seat_name(solution, seat), points(value), gap(gain)]
        for seat, (value, gain) in enumerate(zip(solution.values, solution.gains, strict=True))
    ]
    exact = _fractions(solution.values)
    if exact and max(map(len, exact)) <= _LONGEST_FRACTION:
        columns.insert(2, "Exactly")
        for row, fraction in zip(rows, exact, strict=True):
            row.insert(2, fraction)
    note = f"Could gain: what a seat would add by its best change of any kind. {verdict(solution)}"
    return Table(f"Expected {solution.job.objective.unit} per hand", columns, rows, "lrrr", note)


def _fractions(numbers: Sequence[Number]) -> list[str] | None:
    return list(map(str, numbers)) if all(isinstance(n, Fraction) for n in numbers) else None


def with_exact(name: str, numbers: Any) -> dict[str, Any]:
    """JSON for a number, or a list or dict of them, with the fractions beside it as strings."""

    def convert(to: type) -> Any:
        if isinstance(numbers, dict):
            return {str(key): to(number) for key, number in numbers.items()}
        return list(map(to, numbers)) if isinstance(numbers, list) else to(numbers)

    flat = numbers.values() if isinstance(numbers, dict) else numbers
    is_exact = _fractions(list(flat) if isinstance(numbers, dict | list) else [numbers])
    return {name: convert(float), f"{name}_exact": convert(str) if is_exact else None}


def inputs_data(solution: Solution) -> dict[str, Any]:
    job = solution.job
    locks = sorted(job.locks.items())
    return {
        "rules": job.rules.to_json(),
        "objective": job.objective.name,
        "method": job.method,
        "target": job.target,
        "habits": {str(seat + 1): lock.name for seat, lock in locks},
        "habit_notes": {str(seat + 1): lock.note for seat, lock in locks if lock.note},
    }


def certificate_data(solution: Solution) -> dict[str, Any]:
    return {
        **with_exact("values", solution.values),
        **with_exact("gains", solution.gains),
        **with_exact("nash_conv", solution.nash_conv),
        **ending_data(solution),
    }


def ending_data(solution: Solution) -> dict[str, Any]:
    return {
        "certified": solution.certified,
        "reached_target": solution.reached_target,
        "stopped": solution.stopped,
        "iterations": solution.iterations,
    }
