"""Advice in the course of a game, with the standings and habits that its record gives."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from gametree.game.problems import problems
from gametree.game.standings import objective_of_game
from gametree.game.turns import GameTurn
from gametree.objective import ObjectiveLike
from solver.engine.adviser import Adviser, adviser_in_game
from solver.engine.runner import Runner
from solver.habits.given import HabitLike
from solver.play.learners import LearnedHabit, learn_from
from solver.play.review import known_habits
from solver.runtime.events import Adjusted
from solver.runtime.scope import report


def clear_habits(turn: GameTurn) -> dict[int, LearnedHabit]:
    """By seat from 1, what the earlier hands show of the others, unless the record says itself."""
    game, number, info = turn
    if info.history.rules.is_forehead:  # a learned habit goes by the seat's own card
        return {}
    learned, noted = learn_from([replace(game, hands=game.hands[:number])]), known_habits(game)
    return {
        seat: learned[player]
        for seat, player in enumerate(game.hands[number].seating, start=1)
        if learned[player].is_clear and player != turn.player and player not in noted
    }


def adviser_for(
    turn: GameTurn,
    objective: ObjectiveLike | None,
    habits: Mapping[int, HabitLike] | None,
    runner: Runner,
    method: str = "auto",
    target: float | None = None,
    learned: Mapping[int, HabitLike] | None = None,
) -> Adviser:
    """`objective` and `habits`, by seat, override the record's. `learned` counts as its own."""
    game, number, info = turn
    aim = objective_of_game(game.objective if objective is None else objective)
    for problem in problems(game):
        left_out = " The standings leave that hand out." * (not problem.is_scored)
        report(Adjusted(f"{problem}{left_out}"))
    aim = runner.forecaster.in_game(aim, partial(game.standings, number))
    seating, known = game.hands[number].seating, known_habits(game)
    noted = dict(learned or {})
    noted |= {seating.index(p) + 1: habit for p, habit in known.items() if p != turn.player}
    if noted and method == "auto" and target is None:
        return adviser_in_game(info.history.rules, aim, {**noted, **(habits or {})}, runner)
    return Adviser(info.history.rules, aim, {**noted, **(habits or {})}, runner, method, target)
