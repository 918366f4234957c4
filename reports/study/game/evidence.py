"""How much is sampled for each question, and the cache of the samples."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gametree.rules import FULL_DECK
from reports.study.game import samples
from reports.study.game.samples import TRUMPS, Mean
from reports.study.sources import Sources

MAIN_TABLE = 4
CHECKED_CARDS, CHECKED_HABIT, CHECK_EFFORT = 5, "trump+greedy", 0.25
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

_READS = (
    "gametree",
    "reports/study/game/point_counts.py",
    "reports/study/game/samples.py",
    "solver/runtime/bits.py",
    "solver/play",
    "solver/habits",
    "solver/search",
    "solver/search/weights.npz",
)
SURE = 3  # standard errors; more than the usual two, as the chapter compares many figures


class Sizes(NamedTuple):
    tables: Sequence[int]
    games: int  # for each table
    habit_games: int
    fitted_deals: int  # for each guide
    priced_hands: int  # likewise
    searched_deals: int


FULL = Sizes((3, 4, 5, 6), 10_000, 1600, 800, 8000, 600)
QUICK = Sizes((MAIN_TABLE,), 300, 40, 60, 300, 12)


class Band(NamedTuple):
    """The hands that share a guide."""

    players: int
    fewest: int
    most: int


def _bands(players: int) -> list[Band]:
    most = FULL_DECK // players
    spans = [(3, 5), (6, 9), (10, most)] if most > 10 else [(3, 5), (6, most)]
    return [Band(players, *span) for span in spans]


def with_error(found: Mean, digits: int = 2) -> str:
    value, error = found
    return f"{round(value, digits) + 0.0:.{digits}f} ± {error:.{digits}f}"


def win_rate(found: Mean) -> str:
    """In percent."""
    return with_error((100 * found[0], 100 * found[1]), 1) if found[0] else "none"


def differ(one: Mean, other: Mean = (0.0, 0.0)) -> bool:
    return abs(one[0] - other[0]) > SURE * (one[1] ** 2 + other[1] ** 2) ** 0.5


class Evidence:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.sizes = sizes = QUICK if sources.quick else FULL
        self.seats = {
            n: self._sampled(
                f"seats at a table of {n}", samples.seats, players=n, games=sizes.games
            )
            for n in sizes.tables
        }
        self.guides = {trump: self._guides(trump) for trump in TRUMPS}
        self.habits = self._sampled(
            "habits", samples.habit_costs,
            players=MAIN_TABLE, habits=list(HABITS), games=sizes.habit_games,
        )  # fmt: skip
        (band,) = (it for it in _bands(MAIN_TABLE) if it.fewest <= CHECKED_CARDS <= it.most)
        self.check = self._sampled(
            "searching bots", samples.searched,
            players=MAIN_TABLE, cards=CHECKED_CARDS, habit=CHECKED_HABIT, effort=CHECK_EFFORT,
            weights=self.guides[TRUMPS[0]][band]["weights"],
            deals=sizes.searched_deals, hands=4 * sizes.priced_hands,
        )  # fmt: skip

    def _sampled(self, name: str, compute: Callable[..., Any], **parameters: Any) -> Any:
        return self._sources.sampled(f"whole games: {name}", compute, _READS, **parameters)

    def _guides(self, trump: str) -> dict[Band, dict[str, Any]]:
        sizes = self.sizes
        bands = [band for players in sizes.tables for band in _bands(players)]
        found = self._sampled(
            f"guides, {trump}", samples.guides,
            bands=bands, trump=trump, deals=sizes.fitted_deals, hands=sizes.priced_hands,
        )  # fmt: skip
        return dict(zip(bands, found, strict=True))
