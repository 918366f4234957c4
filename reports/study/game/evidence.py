"""How much is sampled for each question, and the cache of the samples."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gametree.rules import FULL_DECK, Rules
from reports.study.sources import Sources
from solver.analysis.intervals import Mean
from solver.analysis.point_counts import Guide
from solver.play import experiments
from solver.play.experiments import TRUMP_KINDS

MAIN_TABLE = 4
CHECKED, CHECKED_HABIT, CHECK_EFFORT = Rules(MAIN_TABLE, 5), "trump+greedy", 0.25
HABITS = {
    "trump": "bids",
    "from:9": "bids",
    "coin": "bids",
    "zero": "bids",
    "max": "bids",
    "greedy": "play",
    "highest": "play",
    "lowest": "play",
    "duck": "play",
    CHECKED_HABIT: "both",
    "random": "both",
}


class GameSizes(NamedTuple):
    tables: Sequence[int]
    games: int  # for each table
    habit_games: int
    fitted_deals: int  # for each guide
    priced_hands: int  # likewise
    searched_deals: int


FULL = GameSizes((3, 4, 5, 6), 10_000, 1600, 800, 8000, 600)
QUICK = GameSizes((MAIN_TABLE,), 300, 40, 60, 300, 12)


class Band(NamedTuple):
    """The hands that share a guide."""

    players: int
    fewest: int
    most: int


def _bands(players: int) -> list[Band]:
    most = FULL_DECK // players
    spans = [(3, 5), (6, 9), (10, most)] if most > 10 else [(3, 5), (6, most)]
    return [Band(players, *span) for span in spans]


def plus_minus(found: Mean, digits: int = 2) -> str:
    value, error = found
    return f"{value:z.{digits}f} ± {error:.{digits}f}"


def win_rate(found: Mean) -> str:
    """In percent."""
    return plus_minus((100 * found[0], 100 * found[1]), 1) if found[0] else "none"


class GameEvidence:
    def __init__(self, sources: Sources) -> None:
        def sampled(name: str, *call: Any) -> Any:
            return sources.sampled(f"whole games: {name}", *call)

        self.sizes = sizes = QUICK if sources.quick else FULL
        self.seats = {
            n: sampled(f"seats at a table of {n}", experiments.seats, n, sizes.games)
            for n in sizes.tables
        }
        bands = [band for players in sizes.tables for band in _bands(players)]
        self.guides: dict[str, dict[Band, dict[str, Any]]] = {}
        for trump in TRUMP_KINDS:
            deals = sizes.fitted_deals, sizes.priced_hands
            found = sampled(f"guides, {trump}", experiments.guides, bands, trump, *deals)
            self.guides[trump] = dict(zip(bands, found, strict=True))
        self.habits = sampled(
            "habits", experiments.habit_costs, MAIN_TABLE, list(HABITS), sizes.habit_games
        )
        checked = CHECKED, self.guide_for(CHECKED), CHECKED_HABIT, sizes.searched_deals
        self.check = sampled(
            "searching bots", experiments.searched, *checked, CHECK_EFFORT, 4 * sizes.priced_hands
        )

    def guide_for(self, rules: Rules) -> Guide:
        (band,) = (it for it in _bands(rules.players) if it.fewest <= rules.cards <= it.most)
        return Guide(tuple(self.guides[rules.trump][band]["weights"]))
