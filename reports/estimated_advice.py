"""Estimated advice as a document."""

from typing import TYPE_CHECKING, Any

from gametree.hand import InfoSet
from reports.advice import action_name, advice_data, advice_records, best_lines, situation
from reports.beliefs import beliefs_table
from reports.document import Block, Cell, Document, Record, Table
from reports.game.words import with_error
from reports.words import listed, playing_for
from solver.core.advice import Advice

if TYPE_CHECKING:
    from solver.search.model import Model

_CLOSE = 2  # standard errors
# What a solution's certificate would say, for programs that read it.
_NO_SOLUTION = dict.fromkeys(
    [f"{name}{form}" for name in ("values", "gains", "nash_conv") for form in ("", "_exact")]
) | {"certified": False, "reached_target": None, "stopped": None, "iterations": None}


def _too_close(advice: Advice) -> list[Any]:
    top, errors = advice.values[advice.best[0]], advice.loss_errors or {}
    others = (action for action in errors if action not in advice.best)
    return [action for action in others if top - advice.values[action] < _CLOSE * errors[action]]


def _verdict(info: InfoSet, advice: Advice) -> str:
    lines = best_lines(info, advice)
    if close := _too_close(advice):
        lines.append(f"It is too close to call against {listed(list(map(action_name, close)))}.")
    if advice.off_path:
        lines.append("This is off path: no deal was found in which the habits act this way.")
    return " ".join(lines)


def _actions_table(model: "Model", info: InfoSet, advice: Advice) -> Table:
    errors, loss_errors = advice.errors or {}, advice.loss_errors or {}
    top, close, is_habit = advice.values[advice.best[0]], _too_close(advice), model.is_locked(info)
    rows = []
    for action, value in advice.values.items():
        is_best = action in advice.best
        cells = [
            with_error(value, errors[action]),
            "" if is_best else with_error(top - value, loss_errors[action]),
            f"{advice.make_chances[action]:.0%}",
            *[f"{advice.policy[action]:.0%}"] * is_habit,
            ("tie" if advice.tie else "best") if is_best else "close" * (action in close),
        ]
        rows.append([Cell(action_name(action), 1 if is_best else None), *map(Cell, cells)])
    columns = ["Action", "Expected", "Loses", "Makes the bid", *["Habit's choice"] * is_habit]
    note = f"Estimated {model.objective.unit} for this hand, \u00b1 one standard error."
    return Table("", [*columns, "Note"], rows, "l" + "r" * (len(columns) - 1) + "l", note)


def estimate_document(
    model: "Model", info: InfoSet, advice: Advice, seed: int, effort: float
) -> Document:
    names = {str(seat + 1): habit.name for seat, habit in model.habits.items()}
    notes = {str(s + 1): " ".join(dict.fromkeys(h.notes)) for s, h in model.habits.items()}

    def blocks() -> list[Block]:
        habits = [f"Seat {seat}'s habit: {names[seat]}. {notes[seat]}".strip() for seat in names]
        others = "whatever no habit locks" if habits else "every seat"
        return [
            *["\n".join(habits)] * bool(habits),
            f"{situation(info, advice)}\n{_verdict(info, advice)}",
            _actions_table(model, info, advice),
            *beliefs_table(info, advice),
            f"An estimate, not an equilibrium: {advice.deals:,} sampled deals (seed {seed}, effort "
            f"{effort:g}), with {others} played by the bot's instant policy. The errors are of "
            "the sampling alone.",
        ]

    def records() -> list[Record]:
        errors, loss_errors = advice.errors or {}, advice.loss_errors or {}
        return [
            record | {"error": errors[action], "loss_error": loss_errors[action]}
            for action, record in zip(advice.values, advice_records(advice), strict=True)
        ]

    def data() -> dict[str, Any]:
        source = {
            "rules": model.rules.to_json(),
            "objective": model.objective.name,
            "method": "estimate",
            "target": None,
            "habits": names,
            "habit_notes": {seat: note for seat, note in notes.items() if note},
            "seed": seed,
            "effort": effort,
            "deals": advice.deals,
            "solution": _NO_SOLUTION,
        }
        return advice_data(info, advice, source)

    aim = playing_for(model.objective)
    return Document(f"{model.rules.describe()}{aim}: an estimate", blocks, records, data)
