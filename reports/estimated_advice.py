"""Estimated advice as a document."""

from dataclasses import replace
from typing import TYPE_CHECKING

from reports.advice import (
    AdviceSource,
    actions_table,
    advice_document,
    document_from,
    worth_columns,
)
from reports.certificate import NO_CERTIFICATE
from reports.document import Document, Table
from reports.habits import HabitWords, habits_data
from reports.winning import standings_lines
from reports.words import RARE_SLIP, doing, listed, payoff, playing_for
from solver.core.solution import Solution
from solver.engine.adviser import Consultation
from solver.forehead.estimate import ForeheadModel

if TYPE_CHECKING:
    from solver.search.model import Model

_CLOSE = 2  # standard errors


def _searched_document(model: "Model", asked: Consultation) -> Document:
    *_, info, advice, seed, effort = asked
    habits = {seat: (h.name, " ".join(dict.fromkeys(h.notes))) for seat, h in model.habits.items()}
    objective, loss_errors = model.objective, advice.loss_errors or {}
    top, cautions = advice.values[advice.best[0]], []
    losses = {a: top - value for a, value in advice.values.items() if a not in advice.best}
    if close := [action for action, loss in losses.items() if loss < _CLOSE * loss_errors[action]]:
        cautions.append(f"It is too close to call against {listed(list(map(doing, close)))}.")
    if advice.off_path:
        cautions.append(
            "This should not arise: no deal was found in which the habits act this way."
        )
    columns = {
        **worth_columns(objective, advice),
        "Loses": lambda a: payoff(objective, losses[a], loss_errors[a]) if a in losses else "",
        "Makes the bid": lambda action: f"{advice.make_chances[action]:.0%}",
    }
    if model.is_locked(info):
        columns["Habit's choice"] = lambda action: f"{advice.policy[action]:.0%}"
    note = f"The table estimates your {objective.unit} in this hand. Each ± is one standard error."
    if objective.is_chance:
        note = "Each ± is one standard error. The points are those expected in this hand."
    choices = "every choice that no habit makes" if habits else "every later choice"
    basis = (
        f"This is an estimate, not an equilibrium. It comes from {advice.deals:,} sampled deals "
        f"(seed {seed}, effort {effort:g}), in which the bot's quick rule of play (its instant "
        f"policy) made {choices}. The errors cover only the sampling."
    )
    actions = actions_table(advice, columns, note, close)
    return _document(asked, habits, cautions, actions, basis)


def _forehead_document(model: ForeheadModel, asked: Consultation) -> Document:
    """It has no sampling errors to show."""
    advice, objective = replace(asked.advice, errors=None), asked.objective
    columns = {
        **worth_columns(objective, advice),
        "Makes the bid": lambda action: f"{advice.make_chances[action]:.0%}",
    }
    if model.is_locked(asked.info):
        columns["Habit's choice"] = lambda action: f"{advice.policy[action]:.0%}"
    actions = actions_table(advice, columns, f"The table estimates your {objective.unit}.")
    basis = (
        "This is an estimate, not an equilibrium. It weighs every card that you may hold, so it "
        "has no sampling error. It assumes that each seat without a habit bids for points, by the "
        "cards that it sees and by any bid that it has heard from seat 1."
    )
    habits = {seat: (lock.name, lock.note) for seat, lock in model.locks.items()}
    cautions = [f"This should not arise, so {RARE_SLIP}."] * advice.off_path
    return _document(asked, habits, cautions, actions, basis)


def _document(
    asked: Consultation, habits: HabitWords, cautions: list[str], actions: Table, basis: str
) -> Document:
    model, objective, info, advice, seed, effort = asked
    data = {
        "rules": model.rules.to_json(),
        "objective": objective.name,
        **objective.settings(),
        "method": "estimate",
        "target": None,
        **habits_data(habits),
        "seed": seed,
        "effort": effort,
        "deals": advice.deals,
        "solution": NO_CERTIFICATE,
    }
    title = f"{model.rules.describe()}{playing_for(objective)} (an estimate)"
    source = AdviceSource(title, habits, standings_lines(objective), cautions, actions, basis, data)
    return document_from(source, info, advice)


def any_advice_document(asked: Consultation) -> Document:
    if isinstance(asked.source, Solution):
        return advice_document(asked.source, asked.info, asked.advice)
    if isinstance(asked.source, ForeheadModel):
        return _forehead_document(asked.source, asked)
    return _searched_document(asked.source, asked)
