"""How much is sampled for each question, and the cache of the samples."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gametree.cards import NO_TRUMP
from gametree.rules import FULL_DECK, Rules
from reports.study.sources import Sources
from solver.analysis.bot_bids import first_bid_rate
from solver.analysis.intervals import Mean
from solver.analysis.point_counts import Guide, GuidePrice
from solver.play import experiments
from solver.play.experiments import TRUMP_KINDS

MAIN_TABLE = 4
CHECKED, CHECKED_HABIT, CHECK_EFFORT = Rules(MAIN_TABLE, 5), "trump+greedy", 0.25
HABITS = {
    "trump": "bids a trick for each trump",
    "from:9": "bids a trick for each trump of 9 or higher (without trump, each such card)",
    "coin": "bids at random",
    "zero": "always bids 0",
    "max": "always bids every trick",
    "greedy": "takes a trick whenever that is safe or cheap",
    "highest": "always plays its highest card",
    "lowest": "always plays its lowest card",
    "duck": "always tries to lose the trick",
    CHECKED_HABIT: "bids a trick for each trump, and plays greedily",
    "random": "bids and plays at random",
}


class GameSizes(NamedTuple):
    tables: Sequence[int]
    games: int  # for each table
    habit_games: int
    guide_deals: int  # to fit each guide, and as many to price it by forecasts
    priced_hands: int  # played out, for each band
    searched_deals: int  # too few would show nothing, so a preview has none


FULL = GameSizes((3, 4, 5, 6), 10_000, 1600, 50_000, 8000, 600)
QUICK = GameSizes((MAIN_TABLE,), 300, 40, 4000, 300, 0)


class Band(NamedTuple):
    """Hands whose guides are played out together."""

    players: int
    trump: str
    fewest: int
    most: int

    @property
    def kinds(self) -> list[Rules]:
        return [Rules(self.players, n, self.trump) for n in range(self.fewest, self.most + 1)]


def _bands(players: int, trump: str) -> list[Band]:
    most = FULL_DECK // players
    spans = [(3, 5), (6, 9), (10, most)] if most > 10 else [(3, 5), (6, most)]
    return [Band(players, trump, *span) for span in spans]


def plus_minus(found: Mean, digits: int = 2) -> str:
    value, error = found
    return f"{value:z.{digits}f} ± {error:.{digits}f}"


def win_rate(found: Mean) -> str:
    """In percent."""
    return plus_minus((100 * found[0], 100 * found[1]), 1) if found[0] else "0"


class GameEvidence:
    def __init__(self, sources: Sources) -> None:
        def sampled(name: str, *call: Any) -> Any:
            return sources.sampled(f"whole games: {name}", *call)

        self.sizes = sizes = QUICK if sources.quick else FULL
        self.seats = {
            n: sampled(f"seats at a table of {n}", experiments.seats, n, sizes.games)
            for n in sizes.tables
        }
        # How often seat 1 bids 1 with one card and no trump, to set beside the equilibrium.
        self.first_bids: dict[int, float] = {
            n: sampled("seat 1's bid", first_bid_rate, Rules(n, trump=NO_TRUMP), sizes.games)
            for n in sizes.tables
        }
        bands = [band for trump in TRUMP_KINDS for n in sizes.tables for band in _bands(n, trump)]
        kinds = [rules for band in bands for rules in band.kinds]
        found = sampled("guides", experiments.guides, kinds, sizes.guide_deals)
        self.guides = {it: Guide.from_json(g) for it, (g, _) in zip(kinds, found, strict=True)}
        self.prices = {it: GuidePrice(*price) for it, (_, price) in zip(kinds, found, strict=True)}
        by_band = [{rules: self.guides[rules] for rules in band.kinds} for band in bands]
        played = sampled("guides played out", experiments.guide_costs, by_band, sizes.priced_hands)
        # The guides' cost, and a plain rule's.
        self.played: dict[Band, list[Mean]] = dict(zip(bands, played, strict=True))
        self.habits = sampled(
            "habits", experiments.habit_costs, MAIN_TABLE, list(HABITS), sizes.habit_games
        )
        self.check: dict[str, list[Mean]] = {}
        if sizes.searched_deals:
            checked = CHECKED, self.guides[CHECKED], CHECKED_HABIT, sizes.searched_deals
            hands = 4 * sizes.priced_hands
            self.check = sampled(
                "searching bots", experiments.searched, *checked, CHECK_EFFORT, hands
            )
