"""The flags of `match` and `play`, and the game that they add up to."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from cutthroat.cli.options import RuleFlags
from gametree.files.rules import game_settings, no_players
from gametree.game.rules import GameRules

BOTS_HELP = (
    "A bot is easy, medium, solver, winner, a habit such as trump+greedy, or your own bot.py."
    " Separate the bots with commas, or repeat the flag."
)
Hands = Annotated[
    int | None,
    Option(
        metavar="N",
        help="The number of hands in a game. The schedule is cut short or repeated to fit.",
    ),
]
HideHabits = Annotated[
    bool, Option("--hide-habits", help="Tell nobody the habits of the other bots.")
]


@dataclass(frozen=True)
class GameFlags(RuleFlags):
    """The same flags, where the schedule gives the defaults."""

    cards: Annotated[
        int | None, Option(metavar="N", help="Play one hand of this size instead of the schedule.")
    ] = None
    trump: Annotated[
        str | None,
        Option(
            metavar="SUIT",
            help="Use this trump in every hand: S, H, D, C, NT (no trump) or AT (All-Trump).",
        ),
    ] = None


def game_rules(flags: GameFlags, hands: int | None, players: int | None = None) -> GameRules:
    """`players` serves if neither the flags nor the rules file give a number."""
    given = flags.given()
    settings = game_settings(given.pop("source", None), given)
    if settings.setdefault("players", players) is None:
        raise no_players("-n 4")
    return GameRules(hands=hands, **settings)
