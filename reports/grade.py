"""A policy's grade as a document."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from reports.document import Block, Document, Record, Table
from reports.words import (
    action_name,
    after_bids,
    gap,
    listed,
    payoff,
    percent,
    playing_for,
    spaced,
    spell_bids,
    visible_error,
)
from solver.grading.grade import CostlyTurn, Grade


def _amount(grade: Grade, number: float, error: float | None = None) -> str:
    """A gain, which may be tiny."""
    if error is not None:
        unit = 100 if grade.objective.is_chance else 1
        shown = visible_error(unit * error) / unit
        return payoff(grade.objective, number, shown or None, places=2)
    plain = gap(number)
    return f"{gap(100 * number)}%" if grade.objective.is_chance and plain != "0" else plain


def _in_units(grade: Grade) -> str:
    if grade.objective.is_chance:
        return "Figures are chances of winning the game."
    return f"Figures are in {grade.objective.unit}, per hand."


def _usual_choice(turn: CostlyTurn) -> str:
    taken = sorted(((p, action) for action, p in turn.policy.items() if p), key=lambda it: -it[0])
    if len(taken) == 1:
        return action_name(taken[0][1])
    return ", ".join(f"{action} ({percent(chance)})" for chance, action in taken)


def _mistakes_table(grade: Grade, turns: Sequence[CostlyTurn]) -> Table:
    is_bid, unit = turns[0].is_bid, "bids" if turns[0].is_bid else "cards"
    columns = ["Seat", "Sees" if grade.rules.is_forehead else "Holds", "Bids"]
    columns += ["Played"] * (not is_bid) + [f"It {'bids' if is_bid else 'plays'}", "Better"]
    rows = [
        [str(turn.seat), turn.hand, spell_bids(turn.bids), *[turn.played or "none"] * (not is_bid)]
        + [_usual_choice(turn).removeprefix("bid ").removeprefix("play "), str(turn.best)]
        + [_amount(grade, turn.loss), f"1 in {1 / turn.reach:,.0f}"]
        for turn in turns
    ]
    align = "r" + "l" * (len(columns) - 1) + "rr"
    return Table(f"The costliest {unit}", [*columns, "Loses", "Arises"], rows, align)


def _mistakes(grade: Grade) -> list[Block]:
    if not grade.mistakes:
        return []
    worst = grade.mistakes[0]
    heard = f" {after_bids(worst.bids)}" if worst.bids else ""
    played = f", with {worst.played} played" if worst.played else ""
    others = [
        f"{payoff(grade.objective, worst.values[action])} for {action}"
        for action, chance in worst.policy.items()
        if chance and action != worst.best
    ]
    kinds = ([turn for turn in grade.mistakes if turn.is_bid == kind] for kind in (True, False))
    return [
        f"The costliest situation is that of seat {worst.seat} "
        f"{'seeing' if grade.rules.is_forehead else 'holding'} {worst.hand}{heard}{played}. It "
        f"should {action_name(worst.best)}, which is worth "
        f"{payoff(grade.objective, worst.values[worst.best])}, against {listed(others)}.",
        *(_mistakes_table(grade, turns) for turns in kinds if turns),
        '"Loses" is what the choice costs each time, if the seat plays on at its best. The '
        "situations are ranked by that loss times how often they arise. Of those that differ only "
        "in the names of side suits, one is shown.",
    ]


def _exact_blocks(grade: Grade) -> list[Block]:
    assert grade.bid_gains is not None
    has_play = grade.rules.cards > 1
    rows = [
        [str(seat), name, payoff(grade.objective, value), _amount(grade, gain)]
        + [_amount(grade, of_bids), _amount(grade, gain - of_bids)] * has_play
        for seat, (name, value, gain, of_bids) in enumerate(
            zip(grade.names, grade.values, grade.gains, grade.bid_gains, strict=True), start=1
        )
    ]
    columns = ["Seat", "Policy", "Value", "Gain", *["From bids", "From cards"] * has_play]
    note = (
        f"{_in_units(grade)} The gain is what the seat would add by its best change of strategy, "
        "if the others kept to theirs."
    )
    return [
        f"This grade is exact: it counts every deal. The NashConv, which is the sum of the gains, "
        f"is {_amount(grade, grade.nash_conv)}. An equilibrium has 0.",
        *grade.notes,
        Table("Each seat's value and gain", columns, rows, "rlrrrr", note),
        *_mistakes(grade),
    ]


def _estimated_blocks(grade: Grade) -> list[Block]:
    rows = [
        [str(it["seat"]), it["name"], _amount(grade, it["value"], it["value_error"])]
        + [_amount(grade, it["gain"], it["gain_error"]), it["change"]]
        for it in _seats(grade)
    ]
    note = (
        f"{_in_units(grade)} Each ± is one standard error. A seat's change was picked from a few "
        "on other deals, and its best reply may gain far more."
    )
    if not all([*(grade.value_errors or ()), *(grade.gain_errors or ())]):
        note += " A figure with no ± was the same in every deal."
    columns = ["Seat", "Policy", "Value", "Gain at least", "If it were to"]
    return [
        f"This grade is a lower bound, estimated from {grade.deals:,} sampled deals. The NashConv, "
        f"which is the sum of the gains, is at least "
        f"{_amount(grade, grade.nash_conv, grade.nash_conv_error)}. A small bound does not show "
        "that a policy is good.",
        *grade.notes,
        Table("Each seat's value and gain", columns, rows, "rlrrl", note),
    ]


def _seats(grade: Grade) -> list[dict[str, Any]]:
    """With whichever figures this kind of grade has."""
    keys = "name", "value", "gain", "bid_gain", "value_error", "gain_error", "change"
    parts = {key: part for key in keys if (part := getattr(grade, f"{key}s"))}
    return [
        {"seat": seat + 1} | {key: part[seat] for key, part in parts.items()}
        for seat in range(grade.rules.players)
    ]


def _turn_data(turn: CostlyTurn) -> dict[str, Any]:
    return asdict(turn) | {"best": turn.best, "loss": turn.loss, "cost": turn.cost}


def _turn_record(turn: CostlyTurn) -> Record:
    policy, values = (
        spaced(f"{action}={number}" for action, number in part.items())
        for part in (turn.policy, turn.values)
    )
    return {**_turn_data(turn), "bids": spaced(turn.bids), "policy": policy, "values": values}


def _records(grade: Grade) -> list[Record]:
    kinds = {"seat": _seats(grade), "mistake": list(map(_turn_record, grade.mistakes))}
    return [
        {"row": kind, "certified": grade.certified, **row}
        for kind, rows in kinds.items()
        for row in rows
    ]


def _data(grade: Grade) -> dict[str, Any]:
    keys = (
        "names", "certified", "values", "gains", "nash_conv", "bid_gains", "deals", "value_errors",
        "gain_errors", "nash_conv_error", "changes", "notes",
    )  # fmt: skip
    game = {"rules": grade.rules.to_json(), "objective": grade.objective.name}
    found = {key: getattr(grade, key) for key in keys}
    mistakes = {"mistakes": list(map(_turn_data, grade.mistakes))}
    return game | grade.objective.settings() | found | mistakes


def grade_document(grade: Grade) -> Document:
    return Document(
        f"Grade: {grade.rules.describe()}{playing_for(grade.objective)}",
        lambda: _exact_blocks(grade) if grade.certified else _estimated_blocks(grade),
        lambda: _records(grade),
        lambda: _data(grade),
    )
