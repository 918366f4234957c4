"""The one-card games that the study covers."""

from gametree.cards import NO_TRUMP
from gametree.rules import Rules
from reports.study.sources import Sources
from solver.core.solution import Solution

TABLE_SIZES = range(2, 11)
TRUMPS = {"With trump": Rules.trump, "No trump": NO_TRUMP}


def equilibria(sources: Sources, trump: str = Rules.trump) -> dict[int, Solution]:
    return {players: sources.solve(Rules(players, trump=trump)) for players in TABLE_SIZES}


def by_trump(name: str, title: str) -> str:
    """The name of a table that comes once for each title in `TRUMPS`."""
    return f"{name}-{title.lower().replace(' ', '-')}"
