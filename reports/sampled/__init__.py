"""The report of a sampled two-card solution, which is an estimate and says so."""

from typing import Any

from gametree.hand import History
from reports import certificate
from reports.document import Block, Record
from reports.focus import Focus
from reports.sampled import bidding, estimate, playing, rules_of_thumb
from reports.two_card import common
from solver.core.solution import Solution
from solver.core.strategy import Estimate


def blocks(solution: Solution, found: Estimate, focus: Focus) -> list[Block]:
    seat, history = focus
    habits = certificate.habit_lines(solution)
    if seat is None:
        return [
            *habits,
            estimate.values_table(solution, found),
            bidding.shares_by_seat(solution),
            *bidding.grids(solution, ()),
            *rules_of_thumb.later_seats(solution),
            common.further(solution.rules, (0,) * solution.rules.players, "bidding"),
        ]
    return [*habits, *_part(solution, seat, history), estimate.verdict(solution)]


def _part(solution: Solution, seat: int, history: History | None) -> list[Block]:
    if history is None:
        table, commonest = bidding.shares_by_context(solution, seat)
        return [*([table] if seat else []), *bidding.grids(solution, commonest)]
    if history.is_bidding:
        return bidding.grids(solution, history.bids)
    return playing.grids(solution, history)


def records(solution: Solution, focus: Focus) -> list[Record]:
    seat, history = focus
    if history is None:
        seats = range(solution.rules.players) if seat is None else [seat]
        return [record for each in seats for record in bidding.seat_records(solution, each)]
    if history.is_bidding:
        return bidding.records(solution, history.bids)
    return playing.records(solution, history)


def data(solution: Solution, found: Estimate) -> dict[str, Any]:
    return {
        **certificate.with_exact("values", solution.values),
        "value_errors": solution.value_errors,
        **dict.fromkeys(["gains", "gains_exact", "nash_conv", "nash_conv_exact"]),
        "gain_lower_bounds": solution.gain_lower_bounds,
        "gain_lower_bound_errors": solution.gain_lower_bound_errors,
        **certificate.ending_data(solution),
        "measured_deals": found.deals,
        **certificate.inputs_data(solution),
        "target": None,
        "seed": solution.job.seed,
        "effort": solution.job.effort,
    }
