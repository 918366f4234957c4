"""A response to habits as a document: first what changes, then what it is worth."""

from functools import cache
from typing import Any

from reports import certificate
from reports.changes import Change, changes
from reports.document import Block, Document, Record, Table
from reports.habits import habit_lines, habit_words
from reports.one_card_words import under_bid_one_with
from reports.two_card.styles import holdings_key
from reports.winning import solution_lines
from reports.words import counted, gap, listed, percent, plural, points, seats_named, values_title
from solver.engine.response import Response, least_change

_ROWS = 12  # of a two-card table; csv and json have them all


def _least(response: Response) -> str:
    job = response.solution.job
    if job.objective.is_chance:
        return f"{least_change(job):.2g} in the chance of winning"
    is_in_points = job.objective.rivalry(job.rules.players) is not None
    return f"{least_change(job):.2g}{' points' * is_in_points}"


def _setting(response: Response) -> str:
    if not response.seats:
        return "No seat is left free to respond."
    if response.others == "fixed":
        return (
            f"Only seat {response.seats[0]} knows this, and the rest keep their equilibrium "
            "strategies."
        )
    return "Everyone knows this, and the choices left free settle into a new equilibrium."


def _headline(response: Response, found: list[Change]) -> str:
    if not response.seats:
        return "Nothing changes: the habits leave no seat anything to choose."
    least = least_change(response.solution.job)
    none = f"No change is worth {_least(response)} or more" if least else "Nothing changes"
    steady = [seat for seat in response.seats if all(change.seat != seat for change in found)]
    if not found:
        return f"{none}, so {seats_named(steady)} should act as in the equilibrium."
    lines = []
    for seat in sorted({change.seat for change in found}):
        rates = {
            verb: sum(c.how_often for c in found if (c.seat, c.stage) == (seat, stage))
            for stage, verb in (("bid", "bids"), ("play", "plays"))
        }
        parts = [f"{verb} differently in {percent(rate)}" for verb, rate in rates.items() if rate]
        lines.append(f"Seat {seat} {listed(parts)} of hands.")
    return "\n".join(lines + [f"Nothing changes for {seats_named(steady)}."] * bool(steady))


def _one_card_table(response: Response, found: list[Change]) -> Table:
    hears = not response.solution.rules.bids_together
    rows = [
        [str(c.seat), *[c.bids] * hears, *map(under_bid_one_with, (c.before, c.after))]
        + [percent(c.how_often)]
        for c in found
    ]
    columns = ["Seat", *["Earlier bids"] * hears, "Used to bid 1 with", "Now bids 1 with"]
    note = "The last column is the share of all hands in which the bid changes."
    return Table("What changes", [*columns, "How often"], rows, f"r{'l' * hears}llr", note)


def _two_card_table(response: Response, title: str, found: list[Change]) -> Table:
    shown, rest = sorted(found[:_ROWS], key=lambda change: change.seat), found[_ROWS:]
    is_bid = found[0].stage == "bid"
    hears = not (is_bid and response.solution.rules.bids_together)
    rows = [
        [str(c.seat), *[c.bids] * hears, c.holding, c.before, c.after, percent(c.how_often)]
        for c in shown
    ]
    note = f"Changes worth under {_least(response)} are left out."
    if rest:
        note += (
            f" Use --format csv to see {counted(len(rest), 'rarer change')} "
            f"({percent(sum(change.how_often for change in rest))} of hands) and the full lists "
            "of hands."
        )
    note += holdings_key(change.holding for change in shown)
    if response.others == "adapt" and is_bid:
        flag = "--bids" if hears else "--seat"
        note += f" To see every hand, run solve with the same --habit, and add {flag}."
    columns = ["Seat", *["After bids"] * hears, "Holding", "Before", "After", "How often"]
    return Table(title, columns, rows, f"r{'l' * hears}lllr", note)


def _change_tables(response: Response, found: list[Change]) -> list[Block]:
    if response.solution.rules.cards == 1:
        return [_one_card_table(response, found)] if found else []
    play = "first card" if response.solution.rules.cards == 2 else "play"
    titles = {"bid": "What changes in the bidding", "play": f"What changes in the {play}"}
    by_stage = {title: [c for c in found if c.stage == stage] for stage, title in titles.items()}
    return [_two_card_table(response, title, some) for title, some in by_stage.items() if some]


def _values_table(response: Response) -> Table:
    solution, stakes = response.solution, (response.adjusting_earns, response.cost_if_wrong)
    seats = zip(response.equilibrium.values, solution.values, response.value_changes, strict=True)
    rows = [
        [
            points(before),
            points(after),
            points(change, signed=True),
            *(points(worth[seat + 1]) if seat + 1 in worth else "-" for worth in stakes),
            gap(solution.gains[seat]),
        ]
        for seat, (before, after, change) in enumerate(seats)
    ]
    note = (
        '"Adjusting earns" is what a seat gains here over keeping to the equilibrium. "Cost if '
        'wrong" is what it loses by adjusting if the others really play the equilibrium. '
        f"{certificate.COULD_GAIN}"
    )
    columns = ["Before", "After", "Change", "Adjusting earns", "Cost if wrong", "Could gain"]
    title = values_title(solution.job.objective)
    return certificate.seat_table(solution, title, columns, rows, note)


def _habit_costs(response: Response) -> str:
    lines, is_chance = [], response.solution.job.objective.is_chance
    for seat in sorted(response.solution.job.locks):
        change, gain = response.value_changes[seat], response.solution.gains[seat]
        if not (change or gain):
            lines.append(f"Seat {seat + 1}'s habit costs it nothing.")
            continue
        size, is_up = points(abs(float(change))), change > 0
        effect = f" earns {size} {'more' if is_up else 'less'} per hand"
        if is_chance:
            effect = f"'s chance of winning is {size} {'higher' if is_up else 'lower'}"
        lines.append(
            f"With its habit, seat {seat + 1}{effect} than in the equilibrium. Its best play "
            f"against this table would add {points(gain)}, so that is what the habit costs it."
        )
    return "\n".join(lines)


def response_document(response: Response) -> Document:
    solution, found = response.solution, cache(lambda: changes(response))

    def blocks() -> list[Block]:
        (habits,) = habit_lines(habit_words(solution))
        the_habits = f"the {plural('habit', len(solution.job.locks))}"
        return [
            *solution_lines(solution),
            f"{habits}\n{_setting(response)}",
            _headline(response, found()),
            *_change_tables(response, found()),
            _values_table(response),
            _habit_costs(response),
            certificate.verdict(response.equilibrium, f"The solution without {the_habits}"),
            certificate.verdict(solution, f"The solution with {the_habits}"),
        ]

    def change_records() -> list[Record]:
        return [change._asdict() for change in found()]

    def records() -> list[Record]:
        """A row of values for each seat, then a row for each change."""
        earns, costs = response.adjusting_earns, response.cost_if_wrong
        seats: list[Record] = [
            {
                "seat": seat + 1,
                "stage": "value",
                **dict.fromkeys(Change._fields[2:]),
                "value_before": float(response.equilibrium.values[seat]),
                "value_after": float(solution.values[seat]),
                "gain": float(solution.gains[seat]),
                "adjusting_earns": float(earns[seat + 1]) if seat + 1 in earns else None,
                "cost_if_wrong": float(costs[seat + 1]) if seat + 1 in costs else None,
                "habit": solution.job.locks[seat].name if seat in solution.job.locks else None,
            }
            for seat in range(solution.rules.players)
        ]
        return seats + change_records()

    def data() -> dict[str, Any]:
        return {
            **certificate.evidence_data(solution),
            **certificate.inputs_data(solution),
            "others": response.others,
            "seats": list(response.seats),
            **certificate.with_exact("value_changes", response.value_changes),
            **certificate.with_exact("adjusting_earns", dict(response.adjusting_earns)),
            **certificate.with_exact("cost_if_wrong", dict(response.cost_if_wrong)),
            "equilibrium": certificate.evidence_data(response.equilibrium),
            "changes": change_records(),
        }

    return Document(certificate.title(solution), blocks, records, data)
