"""Certified equilibria for Cutthroat, an exact-bid card game. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from cutthroat.api import advise, game_tree, respond, solve
from gametree.errors import InputError, TooLargeError
from gametree.files.rules import load_rules
from gametree.game.rules import GameRules
from gametree.rules import Rules
from gametree.winning import Win
from solver.core.advice import Advice
from solver.core.losses import CardLosses, Situation
from solver.core.solution import Solution
from solver.core.turns import BidTurn, BotTurn, PlayTurn
from solver.engine.response import Response
from solver.engine.session import Session
from solver.habits.given import Habit
from solver.runtime import events
from solver.runtime.events import Progress
from solver.runtime.scope import Cancelled
from solver.storage.solutions import load

if TYPE_CHECKING:
    from cutthroat import bridge
    from cutthroat.explaining import explain
    from cutthroat.games import match, review
    from reports.explanation.explaining import Explanation
    from solver.analysis.intervals import Interval
    from solver.play.match import Match, Standing
    from solver.play.review import Mistake, Review

__version__ = "0.1.0"
__all__ = [
    "Advice",
    "BidTurn",
    "BotTurn",
    "Cancelled",
    "CardLosses",
    "Explanation",
    "GameRules",
    "Habit",
    "InputError",
    "Interval",
    "Match",
    "Mistake",
    "PlayTurn",
    "Progress",
    "Response",
    "Review",
    "Rules",
    "Session",
    "Situation",
    "Solution",
    "Standing",
    "TooLargeError",
    "Win",
    "advise",
    "bridge",
    "events",
    "explain",
    "game_tree",
    "load",
    "load_rules",
    "match",
    "respond",
    "review",
    "solve",
]

# Imported on first use, so that a solve does not wait for them.
_LATER = {
    "Explanation": "reports.explanation.explaining",
    "Interval": "solver.analysis.intervals",
    "Match": "solver.play.match",
    "Mistake": "solver.play.review",
    "Review": "solver.play.review",
    "Standing": "solver.play.match",
    "explain": "cutthroat.explaining",
    "match": "cutthroat.games",
    "review": "cutthroat.games",
}

if not TYPE_CHECKING:  # a type checker would take this to allow any name

    def __getattr__(name: str) -> object:
        if name == "bridge":
            return import_module("cutthroat.bridge")
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATER[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
