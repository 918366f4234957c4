"""What every report says of a solution: its inputs, its values and how far to trust them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from gametree.winning import Win
from reports.document import Record, Table
from reports.habits import habit_words, habits_data
from reports.words import gap, playing_for, points, spell_bids, values_title
from solver.core.losses import allowed_bid_loss, allowed_costly_cards
from solver.core.solution import Shortfall, Solution
from solver.core.strategy import Estimate
from solver.methods.registry import method_for
from solver.runtime.arrays import Number

_LONGEST_FRACTION = 25  # characters that a table shows; JSON has them all
_ROUNDING = 1e-9  # Cutthroat points


def title(solution: Solution) -> str:
    return solution.rules.describe() + playing_for(solution.job.objective)


def seat_name(solution: Solution, seat: int) -> str:
    """`seat` counts from 0."""
    return f"{seat + 1}{' (dealer)' if seat == solution.rules.players - 1 else ''}"


def seat_table(
    solution: Solution,
    title: str,
    heads: list[str],
    rows: Iterable[Iterable[str]],
    note: str = "",
) -> Table:
    """A row of figures for each seat."""
    named = [[seat_name(solution, seat), *row] for seat, row in enumerate(rows)]
    return Table(title, ["Seat", *heads], named, "l" + "r" * len(heads), note)


def verdict(solution: Solution) -> str:
    """Calls a solution an equilibrium only if its certificate does."""
    job = solution.job
    if not solution.certified:
        cut = "" if solution.reached_target else ", cut short by the time limit"
        return (
            f"An estimate by sampled CFR on an abstraction (seed {job.seed}, effort {job.effort:g}"
            f"{cut}), not a certified equilibrium. Close choices and rare situations are the least "
            "sure."
        )
    if job.is_all_locked:
        sentences = ["Habits lock every choice, so nothing was solved. The figures are exact."]
    else:
        sentences = [_gap_verdict(solution), *loss_sentences(solution)]
    if isinstance(job.objective, Win) and job.objective.to_come:
        sentences.append("This holds for the model of the hands to come, which is an estimate.")
    return " ".join(sentences)


def _gap_verdict(solution: Solution) -> str:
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
    method, why = (
        method_for(job).title,
        "ran out of time" if solution.stopped == "time" else "stalled",
    )
    if solution.nash_conv > solution.target:
        return (
            f"Short of the target {solution.target:g}: {method} {why} with an exact gap (NashConv) "
            f"of {nash_conv}{free}."
        )
    return (
        f"An equilibrium to within NashConv {nash_conv}{free} (target {solution.target:g}), "
        f"found by {method} and certified by exact best responses."
    )


def loss_sentences(solution: Solution) -> list[str]:
    """What single choices lose, and whether that is more than a solve aims for."""
    job, short, sentences = solution.job, Shortfall.of(solution), []
    if (worst := solution.worst_situation) and solution.worst_loss > _ROUNDING * job.scale:
        after = f" after bids of {spell_bids(worst.bids)}" if worst.bids else ""
        sentences.append(
            f"The most that any bid on the path loses is {gap(solution.worst_loss)}, by seat "
            f"{worst.seat} holding {worst.hand}{after}."
        )
        if short.bids > 1:
            sentences.append(f"That falls short of the aim, which is {allowed_bid_loss(job):.3g}.")
    elif worst:
        sentences.append("No bid on the path loses anything.")
    if (cards := solution.card_losses) and cards.choices:
        loss, _ = cards.costly
        sentences.append(
            f"Play loses over {loss:.3g} at {cards.over[loss]:,} of the {cards.choices:,} choices "
            "of a card on the path."
        )
        if short.cards > 1:
            most = int(allowed_costly_cards(job) * cards.choices)
            sentences.append(f"That falls short of the aim, which is {most:,} at most.")
    return sentences


def _estimated_values(solution: Solution, found: Estimate) -> Table:
    seats = zip(found.values, found.value_errors, found.gain_lower_bounds, strict=True)
    rows = [
        [points(value), points(error), f"{bound:.4f}", f"{found.deviation_errors[seat]:.4f}"]
        for seat, (value, error, bound) in enumerate(seats)
    ]
    note = (
        f"Errors are standard errors over {found.deals:,} fresh deals a seat. Could gain at least: "
        "what the seat added by one change of strategy, learned on other deals; its best change "
        f"may add more. {verdict(solution)}"
    )
    columns = ["Expected", "Error", "Could gain at least", "Error"]
    title = values_title(solution.job.objective, "Estimated")
    return seat_table(solution, title, columns, rows, note)


def values_table(solution: Solution) -> Table:
    if solution.estimate:
        return _estimated_values(solution, solution.estimate)
    cells, exact = {"Expected": list(map(points, solution.values))}, _fractions(solution.values)
    if exact and max(map(len, exact)) <= _LONGEST_FRACTION:
        cells["Exactly"] = exact
    cells["Could gain"] = list(map(gap, solution.gains))
    note = f"Could gain: what a seat would add by its best change of any kind. {verdict(solution)}"
    title = values_title(solution.job.objective)
    return seat_table(solution, title, list(cells), zip(*cells.values(), strict=True), note)


def seat_figures(solution: Solution, seat: int) -> Record:
    value, found = float(solution.evidence.values[seat]), solution.estimate
    if found is None:
        return {"seat_value": value, "seat_gain": float(solution.certificate.gains[seat])}
    return {
        "seat_value": value,
        "seat_value_error": found.value_errors[seat],
        "seat_gain_lower_bound": found.gain_lower_bounds[seat],
        "seat_gain_lower_bound_error": found.deviation_errors[seat],
        "certified": False,
    }


def _fractions(numbers: Sequence[Number]) -> list[str] | None:
    return list(map(str, numbers)) if all(isinstance(n, Fraction) for n in numbers) else None


def with_exact(name: str, numbers: Any) -> dict[str, Any]:
    """JSON for None, a number, or a list or dict of them, with fractions beside it as strings."""

    def convert(to: type) -> Any:
        if isinstance(numbers, dict):
            return {str(key): to(number) for key, number in numbers.items()}
        return list(map(to, numbers)) if isinstance(numbers, list) else to(numbers)

    flat = numbers.values() if isinstance(numbers, dict) else numbers
    is_exact = _fractions(list(flat) if isinstance(numbers, dict | list) else [numbers])
    floats = None if numbers is None else convert(float)
    return {name: floats, f"{name}_exact": convert(str) if is_exact else None}


def inputs_data(solution: Solution) -> dict[str, Any]:
    job = solution.job
    return {
        "rules": job.rules.to_json(),
        "objective": job.objective.name,
        **job.objective.settings(),
        "method": job.method,
        "target": job.target if solution.certified else None,
        **habits_data(habit_words(solution)),
        **({} if solution.certified else {"seed": job.seed, "effort": job.effort}),
    }


def losses_data(solution: Solution | None) -> dict[str, Any]:
    """Null wherever there is no certificate."""
    worst, cards = solution and solution.worst_situation, solution and solution.card_losses
    return {
        **with_exact("worst_loss", solution and solution.worst_loss),
        "worst_situation": worst and worst._asdict(),
        "card_losses": cards and cards._asdict(),
    }


def evidence_data(solution: Solution) -> dict[str, Any]:
    """The certificate, or what an estimate has in its place."""

    def if_sampled(*names: str) -> dict[str, Any]:
        return {} if solution.certified else {name: getattr(solution, name) for name in names}

    return {
        **with_exact("values", solution.values),
        **if_sampled("value_errors"),
        **with_exact("gains", solution.gains),
        **with_exact("nash_conv", solution.nash_conv),
        **losses_data(solution),
        **if_sampled("gain_lower_bounds", "gain_lower_bound_errors"),
        "certified": solution.certified,
        "reached_target": solution.reached_target,
        "stopped": solution.stopped,
        "iterations": solution.iterations,
        **({"measured_deals": solution.estimate.deals} if solution.estimate else {}),
    }
