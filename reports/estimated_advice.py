"""Estimated advice as a document."""

from typing import TYPE_CHECKING

from gametree.hand import InfoSet
from reports.advice import (
    AdviceSource,
    actions_table,
    advice_document,
    document_from,
    worth_columns,
)
from reports.certificate import losses_data
from reports.document import Document
from reports.habits import habits_data
from reports.winning import standings_lines
from reports.words import action_name, listed, payoff, playing_for
from solver.core.advice import Advice
from solver.core.solution import Solution
from solver.engine.adviser import Consultation

if TYPE_CHECKING:
    from solver.search.model import Model

_CLOSE = 2  # standard errors
# What a solution's certificate would say, for programs that read it.
_NO_SOLUTION = dict.fromkeys(
    [f"{name}{form}" for name in ("values", "gains", "nash_conv") for form in ("", "_exact")]
) | {"certified": False, "reached_target": None, "stopped": None, "iterations": None}
_NO_SOLUTION |= losses_data(None)


def estimate_document(
    model: "Model", info: InfoSet, advice: Advice, seed: int, effort: float
) -> Document:
    habits = {seat: (h.name, " ".join(dict.fromkeys(h.notes))) for seat, h in model.habits.items()}
    objective, loss_errors = model.objective, advice.loss_errors or {}
    top, cautions = advice.values[advice.best[0]], []
    losses = {a: top - value for a, value in advice.values.items() if a not in advice.best}
    if close := [action for action, loss in losses.items() if loss < _CLOSE * loss_errors[action]]:
        cautions.append(f"It is too close to call against {listed(list(map(action_name, close)))}.")
    if advice.off_path:
        cautions.append("This is off path: no deal was found in which the habits act this way.")
    columns = {
        **worth_columns(objective, advice),
        "Loses": lambda a: payoff(objective, losses[a], loss_errors[a]) if a in losses else "",
        "Makes the bid": lambda action: f"{advice.make_chances[action]:.0%}",
    }
    if model.is_locked(info):
        columns["Habit's choice"] = lambda action: f"{advice.policy[action]:.0%}"
    note = f"Estimated {objective.unit} for this hand, ± one standard error."
    if objective.is_chance:
        note = "Each ± is one standard error, in percentage points. Points are for this hand."
    others = "whatever no habit locks" if habits else "every seat"
    basis = (
        f"An estimate, not an equilibrium: {advice.deals:,} sampled deals (seed {seed}, effort "
        f"{effort:g}), with {others} played by the bot's instant policy. The errors are of the "
        "sampling alone."
    )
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
        "solution": _NO_SOLUTION,
    }
    title = f"{model.rules.describe()}{playing_for(objective)}: an estimate"
    actions = actions_table(advice, columns, note, close)
    source = AdviceSource(title, habits, standings_lines(objective), cautions, actions, basis, data)
    return document_from(source, info, advice)


def any_advice_document(asked: Consultation) -> Document:
    if isinstance(asked.source, Solution):
        return advice_document(asked.source, asked.info, asked.advice)
    return estimate_document(asked.source, asked.info, asked.advice, asked.seed, asked.effort)
