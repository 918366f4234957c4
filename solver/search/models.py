"""Chooses what estimates a hand. The compiled search cannot hide a seat's own card from it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from solver.forehead.estimate import ForeheadModel
from solver.habits.given import HabitLike

if TYPE_CHECKING:
    from solver.search.model import Model

AnyModel: TypeAlias = "Model | ForeheadModel"


def model_for(
    rules: Rules, objective: Objective = POINTS, habits: Mapping[int, HabitLike] | None = None
) -> AnyModel:
    if rules.is_forehead:
        return ForeheadModel(rules, objective, habits)
    from solver.search.model import Model  # loads numba

    return Model(rules, objective, habits)
