"""Advice in the course of a game, with the standings and habits that its record gives."""

from collections.abc import Mapping
from functools import partial

from gametree.game.problems import problems
from gametree.game.standings import objective_of_game
from gametree.game.turns import GameTurn
from gametree.objective import ObjectiveLike
from solver.engine.adviser import Adviser, adviser_in_game
from solver.engine.runner import Runner
from solver.habits.given import HabitLike
from solver.play.review import known_habits
from solver.runtime.events import Adjusted
from solver.runtime.scope import report


def adviser_for(
    turn: GameTurn,
    objective: ObjectiveLike | None,
    habits: Mapping[int, HabitLike] | None,
    runner: Runner,
    method: str = "auto",
    target: float | None = None,
) -> Adviser:
    """`objective` and `habits`, by seat, override the record's."""
    game, number, info = turn
    aim = objective_of_game(game.objective if objective is None else objective)
    for problem in problems(game):
        left_out = " The standings leave that hand out." * (not problem.is_scored)
        report(Adjusted(f"{problem}{left_out}"))
    aim = runner.forecaster.in_game(aim, partial(game.standings, number))
    seating, known = game.hands[number].seating, known_habits(game)
    noted = {seating.index(p) + 1: habit for p, habit in known.items() if p != turn.player}
    if noted and method == "auto" and target is None:
        return adviser_in_game(info.history.rules, aim, {**noted, **(habits or {})}, runner)
    return Adviser(info.history.rules, aim, {**noted, **(habits or {})}, runner, method, target)
