"""What an exported tree says of its game."""

from gametree.objective import Objective
from gametree.rules import Rules
from reports.formats.text import printable


def game_title(rules: Rules, objective: Objective) -> str:
    """One line of ASCII. A scoring formula is the user's text, and may hold anything."""
    model = ", by a model of those hands" * bool(objective.settings().get("to_come"))
    title = printable(f"{rules.describe()}; payoffs are {objective}{model}")
    return title.encode("ascii", "backslashreplace").decode()
