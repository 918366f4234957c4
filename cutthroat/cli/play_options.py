"""The flags of `match` and `play`, and the game that they add up to."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from cutthroat.cli.options import RuleFlags
from gametree.errors import InputError
from gametree.files.rules import game_settings
from gametree.game.rules import GameRules

BOTS_HELP = (
    "solver, winner, a habit such as trump+greedy, or your own bot.py; with commas, or repeated."
)
Hands = Annotated[
    int | None,
    Option(metavar="N", help="Hands in a game: cuts the schedule short, or repeats it."),
]
HideHabits = Annotated[
    bool, Option("--hide-habits", help="Nobody is told the habits of the other bots.")
]


@dataclass(frozen=True)
class GameFlags(RuleFlags):
    """The same flags, where the schedule gives the defaults."""

    cards: Annotated[
        int | None, Option(metavar="N", help="One hand of this size, in place of the schedule.")
    ] = None
    trump: Annotated[
        str | None, Option(metavar="SUIT", help="S, H, D, C, NT or AT in every hand.")
    ] = None


def game_rules(flags: GameFlags, hands: int | None, players: int | None = None) -> GameRules:
    """`players` serves if neither the flags nor the rules file give a number."""
    given = flags.given()
    settings = game_settings(given.pop("source", None), given)
    if settings.setdefault("players", players) is None:
        raise InputError("Say how many players there are, as in -n 4.")
    return GameRules(hands=hands, **settings)
