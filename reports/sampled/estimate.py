"""A sampled solution's values, and how far to trust them."""

from reports.certificate import seat_name
from reports.document import Record, Table
from reports.words import points
from solver.core.solution import Solution
from solver.core.strategy import Estimate


def verdict(solution: Solution) -> str:
    job, cut = solution.job, "" if solution.reached_target else ", cut short by the time limit"
    return (
        f"An estimate by sampled CFR on an abstraction (seed {job.seed}, effort {job.effort:g}"
        f"{cut}), not a certified equilibrium. Close choices and rare situations are the least "
        "sure."
    )


def seat_figures(found: Estimate) -> list[Record]:
    names = "seat_value", "seat_value_error", "seat_gain_lower_bound", "seat_gain_lower_bound_error"
    columns = found.values, found.value_errors, found.gain_lower_bounds, found.deviation_errors
    return [
        {**dict(zip(names, seat, strict=True)), "certified": False}
        for seat in zip(*columns, strict=True)
    ]


def values_table(solution: Solution, found: Estimate) -> Table:
    rows = [
        [
            seat_name(solution, seat),
            points(found.values[seat]),
            points(found.value_errors[seat]),
            f"{bound:.4f}",
            f"{found.deviation_errors[seat]:.4f}",
        ]
        for seat, bound in enumerate(found.gain_lower_bounds)
    ]
    note = (
        f"Errors are standard errors over {found.deals:,} fresh deals a seat. Could gain at least: "
        "what the seat added by one change of strategy, learned on other deals; its best change "
        f"may add more. {verdict(solution)}"
    )
    columns = ["Seat", "Expected", "Error", "Could gain at least", "Error"]
    return Table(f"Estimated {solution.job.objective.unit} per hand", columns, rows, "lrrrr", note)
