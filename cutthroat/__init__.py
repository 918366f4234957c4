"""Certified equilibria for Cutthroat, an exact-bid card game. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from cutthroat.process.shadows import check_not_hidden

if TYPE_CHECKING:
    from cutthroat import bridge, openspiel
    from cutthroat.api import advise, game_tree, respond, solve
    from cutthroat.explaining import explain
    from cutthroat.games import advise_in_game, learn, match, review, score
    from cutthroat.grading import exploitability
    from gametree.errors import InputError, TooLargeError
    from gametree.files.rules import load_rules
    from gametree.game.problems import SheetProblem
    from gametree.game.rules import GameRules
    from gametree.rules import Rules
    from gametree.winning import Win
    from reports.explanation.explaining import Explanation
    from solver.analysis.intervals import Interval
    from solver.analysis.responding.results import AdvisedChange, EstimatedResponse
    from solver.core.advice import Advice
    from solver.core.batches import TurnBatch
    from solver.core.losses import CardLosses, Situation
    from solver.core.situations import ReachedSituation
    from solver.core.solution import Solution
    from solver.core.trace import TracePoint
    from solver.core.turns import BidTurn, BotTurn, PlayTurn
    from solver.engine.response import Response
    from solver.engine.session import Session
    from solver.grading.grade import CostlyTurn, Grade
    from solver.habits.given import Habit
    from solver.play.learners import LearnedHabit
    from solver.play.match import Match, Standing
    from solver.play.review import Mistake, Review
    from solver.play.scorecard import Scorecard, ScoredHand
    from solver.play.user_bots import Batched
    from solver.runtime import events
    from solver.runtime.events import Progress
    from solver.runtime.scope import Cancelled
    from solver.storage.solutions import load

__version__ = "0.1.0"
__all__ = [
    "AdvisedChange",
    "Advice",
    "Batched",
    "BidTurn",
    "CostlyTurn",
    "Grade",
    "TurnBatch",
    "exploitability",
    "BotTurn",
    "Cancelled",
    "CardLosses",
    "EstimatedResponse",
    "Explanation",
    "GameRules",
    "Habit",
    "InputError",
    "Interval",
    "LearnedHabit",
    "Match",
    "Mistake",
    "PlayTurn",
    "Progress",
    "ReachedSituation",
    "Response",
    "Review",
    "Rules",
    "Scorecard",
    "ScoredHand",
    "Session",
    "SheetProblem",
    "Situation",
    "Solution",
    "Standing",
    "TooLargeError",
    "TracePoint",
    "Win",
    "advise",
    "advise_in_game",
    "bridge",
    "events",
    "explain",
    "game_tree",
    "learn",
    "load",
    "load_rules",
    "match",
    "openspiel",
    "respond",
    "review",
    "score",
    "solve",
]

# Imported on first use, so that nothing waits for what it does not need, and so that the command
# is ready for Ctrl-C before anything slow is loaded.
_MODULES = {
    "bridge": "cutthroat.bridge",
    "events": "solver.runtime.events",
    "openspiel": "cutthroat.openspiel",
}
_HOMES = {
    "cutthroat.api": ["advise", "game_tree", "respond", "solve"],
    "cutthroat.explaining": ["explain"],
    "cutthroat.games": ["advise_in_game", "learn", "match", "review", "score"],
    "cutthroat.grading": ["exploitability"],
    "gametree.errors": ["InputError", "TooLargeError"],
    "gametree.files.rules": ["load_rules"],
    "gametree.game.problems": ["SheetProblem"],
    "gametree.game.rules": ["GameRules"],
    "gametree.rules": ["Rules"],
    "gametree.winning": ["Win"],
    "reports.explanation.explaining": ["Explanation"],
    "solver.analysis.intervals": ["Interval"],
    "solver.analysis.responding.results": ["AdvisedChange", "EstimatedResponse"],
    "solver.core.advice": ["Advice"],
    "solver.core.batches": ["TurnBatch"],
    "solver.core.losses": ["CardLosses", "Situation"],
    "solver.core.situations": ["ReachedSituation"],
    "solver.core.solution": ["Solution"],
    "solver.core.trace": ["TracePoint"],
    "solver.core.turns": ["BidTurn", "BotTurn", "PlayTurn"],
    "solver.engine.response": ["Response"],
    "solver.engine.session": ["Session"],
    "solver.grading.grade": ["CostlyTurn", "Grade"],
    "solver.habits.given": ["Habit"],
    "solver.play.learners": ["LearnedHabit"],
    "solver.play.match": ["Match", "Standing"],
    "solver.play.review": ["Mistake", "Review"],
    "solver.play.scorecard": ["Scorecard", "ScoredHand"],
    "solver.play.user_bots": ["Batched"],
    "solver.runtime.events": ["Progress"],
    "solver.runtime.scope": ["Cancelled"],
    "solver.storage.solutions": ["load"],
}

check_not_hidden("gametree", "solver")


def _load(name: str) -> object:
    if name in _MODULES:
        return import_module(_MODULES[name])
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:  # a type checker would take this to allow any name

    def __getattr__(name: str) -> object:
        try:
            return globals().setdefault(name, _load(name))
        except ImportError:
            check_not_hidden("reports")  # only now, as most programs can do without that package
            raise


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
