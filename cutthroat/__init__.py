"""Certified equilibria for Cutthroat, an exact-bid card game. See docs/python.md."""

from cutthroat import bridge
from cutthroat.api import advise, respond, solve
from cutthroat.games import match, review
from gametree.errors import InputError, TooLargeError
from gametree.explicit.graph import game_tree
from gametree.game import GameRules
from gametree.rule_files import load_rules
from gametree.rules import Rules
from solver.advice import Advice
from solver.game.intervals import Interval
from solver.game.match import Match, Standing
from solver.game.review import Mistake, Review
from solver.game.user_bots import BotTurn
from solver.habits.turns import BidTurn, Habit, PlayTurn
from solver.job import Progress
from solver.response import Response
from solver.solution import Solution
from solver.storage.solutions import load

__version__ = "0.1.0"
__all__ = [
    "Advice",
    "BidTurn",
    "BotTurn",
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
    "Solution",
    "Standing",
    "TooLargeError",
    "advise",
    "bridge",
    "game_tree",
    "load",
    "load_rules",
    "match",
    "respond",
    "review",
    "solve",
]
