"""What every report says of a solution: its inputs, its values and how far to trust them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from gametree.winning import Win
from reports.document import Record, Table
from reports.habits import habit_words, habits_data
from reports.words import after_bids, counted, gap, playing_for, points, values_title
from solver.core.algorithms import ALGORITHMS
from solver.core.losses import allowed_bid_loss, allowed_costly_cards
from solver.core.solution import Shortfall, Solution
from solver.core.strategy import Estimate
from solver.core.trace import trace_records
from solver.methods.registry import method_for
from solver.runtime.arrays import Number

_LONGEST_FRACTION = 25  # characters that a table shows; JSON has them all
_ROUNDING = 1e-9  # Cutthroat points
_IN_PLAIN_WORDS = {"CFR": "self-play (CFR)"}  # by a method's title
_SHORT_BECAUSE = {"time": "ran out of time", "iterations": "was told to stop"}
COULD_GAIN = '"Could gain" is the most that a seat could add by changing its own strategy.'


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


def verdict(solution: Solution, subject: str = "This") -> str:
    """Calls a solution an equilibrium only if its certificate does. `subject` opens the text."""
    job = solution.job
    if not solution.certified:
        cut = "" if solution.reached_target else ", and was cut short by the time limit"
        return (
            f"{subject} is an estimate, not a certified equilibrium. It comes from self-play on "
            f"sampled deals of a simplified game (seed {job.seed}, effort {job.effort:g}){cut}. "
            "Close choices and rare situations are the least sure."
        )
    if job.is_all_locked:
        sentences = [f"{subject} is an exact calculation, as the habits make every choice."]
    elif job.responder is None and method_for(job).is_exact and not solution.nash_conv:
        sentences = [f"{subject} is an exact equilibrium: {_no_gain(solution)}."]
    else:
        sentences = [_gap_verdict(solution, subject), *loss_sentences(solution)]
    if isinstance(job.objective, Win) and job.objective.to_come:
        sentences.append("This holds for the model of the hands to come, which is an estimate.")
    return " ".join(sentences)


def _changing(solution: Solution) -> str:
    return f"by changing {'the choices that no habit makes' if solution.job.locks else 'strategy'}"


def _no_gain(solution: Solution) -> str:
    return f"no seat can gain {_changing(solution)} (NashConv is 0)"


def method_words(solution: Solution) -> str:
    if solution.algorithm:
        return ALGORITHMS[solution.algorithm].title
    name = method_for(solution.job).title
    return _IN_PLAIN_WORDS.get(name, name)


def _gap_verdict(solution: Solution, subject: str) -> str:
    job, method = solution.job, method_words(solution)
    after = f" after {counted(solution.iterations, 'iteration')}" * job.is_experiment
    gains = (
        f"What the seats could each gain {_changing(solution)} adds up to "
        f"{gap(solution.nash_conv)} (the NashConv)"
    )
    if job.responder is not None:
        left = solution.certificate.free_gains[job.responder]
        return (
            f"{subject} gives seat {job.responder + 1} its best response, with "
            f"{gap(left) if left else 'nothing'} left to gain. The other seats do not adapt. "
            f"{gains}."
        )
    if job.is_by_seat:
        gains = (
            f"The most that any seat could gain {_changing(solution)} is {gap(max(solution.gains))}"
        )
    if Shortfall.of(solution).gap > 1:
        why = _SHORT_BECAUSE.get(solution.stopped, "stopped improving") + after
        return (
            f"{subject} falls short of the target, because {method} {why}. {gains}, and the "
            f"target is {solution.target:g}."
        )
    found = f"found by {method}{after} and checked exactly"
    if not solution.nash_conv:
        return f"{subject} is an equilibrium, {found}: {_no_gain(solution)}."
    return (
        f"{subject} is an approximate equilibrium, {found}. {gains}, which meets the target of "
        f"{solution.target:g}."
    )


def loss_sentences(solution: Solution) -> list[str]:
    """What single choices lose, and whether that is more than a solve aims for."""
    job, short, sentences = solution.job, Shortfall.of(solution), []
    the, no = ("Habits aside, the", "Habits aside, no") if job.locks else ("The", "No")
    if (worst := solution.worst_situation) and solution.worst_loss > _ROUNDING * job.scale:
        after = f" {after_bids(worst.bids)}" if worst.bids else ""
        sentences.append(
            f"{the} worst bid that can arise loses {gap(solution.worst_loss)}, when seat "
            f"{worst.seat} {'sees' if job.rules.is_forehead else 'holds'} {worst.hand}{after}."
        )
        if short.bids > 1:
            sentences.append(f"That misses the aim of {allowed_bid_loss(job):.3g} or less.")
    elif worst:
        sentences.append(f"{no} bid that can arise loses anything.")
    if (cards := solution.card_losses) and cards.choices:
        loss, _ = cards.costly
        count = cards.over[loss]
        sentences.append(
            f"Of the {cards.choices:,} choices of a card that can arise, "
            f"{f'{count:,}' if count else 'none'} lose{'s' * (count <= 1)} more than {loss:.3g}."
        )
        if short.cards > 1:
            most = int(allowed_costly_cards(job) * cards.choices)
            sentences.append(f"That misses the aim of {f'{most:,} or fewer' if most else 'none'}.")
    return sentences


def _estimated_values(solution: Solution, found: Estimate) -> Table:
    seats = zip(found.values, found.value_errors, found.gain_lower_bounds, strict=True)
    rows = [
        [points(value), points(error), f"{bound:.4f}", f"{found.deviation_errors[seat]:.4f}"]
        for seat, (value, error, bound) in enumerate(seats)
    ]
    note = (
        f"The errors are standard errors, from {found.deals:,} fresh deals for each seat. "
        '"Could gain at least" is what the seat added with one change of strategy that was '
        f"learned on other deals; its best change may add more. {verdict(solution)}"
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
    note = f"{COULD_GAIN} {verdict(solution)}"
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
        **({"algorithm": job.algorithm} if job.is_experiment else {}),
    }


def losses_data(solution: Solution | None) -> dict[str, Any]:
    """Null wherever there is no certificate."""
    worst, cards = solution and solution.worst_situation, solution and solution.card_losses
    return {
        **with_exact("worst_loss", solution and solution.worst_loss),
        "worst_situation": worst and worst._asdict(),
        "card_losses": cards and cards._asdict(),
    }


# What a solution's certificate would say, for programs that read an estimate.
NO_CERTIFICATE = dict.fromkeys(
    [f"{name}{form}" for name in ("values", "gains", "nash_conv") for form in ("", "_exact")]
) | {"certified": False, "reached_target": None, "stopped": None, "iterations": None}
NO_CERTIFICATE |= losses_data(None)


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
        **({"trace": trace_records(solution.trace)} if solution.job.is_experiment else {}),
    }
