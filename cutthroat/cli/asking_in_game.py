"""The flags with which `advise` and `explain` take their situation from a game's file."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from cutthroat.cli.options import ObjectiveFlags, RuleFlags
from cutthroat.cli.output import note
from cutthroat.cli.seeing import cards_in_view
from cutthroat.cli.sheet_options import SheetFlags
from cutthroat.games import turn_in_game
from gametree.errors import InputError
from gametree.game.turns import GameTurn
from reports.game.scorecard import turn_line


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


@dataclass(frozen=True)
class GameFileFlags(SheetFlags):
    game: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Take the rules, seat, standings and bids from this score sheet or saved game.",
        ),
    ] = None
    player: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="With --game, the player who asks. The default is you, if the file says who you "
            "are, and otherwise the player to act.",
        ),
    ] = None

    def turn(
        self,
        flags: RuleFlags,
        aim: ObjectiveFlags,
        hand: str | None,
        seen: str | None,
        bids: str | None,
        played: str | None,
        seat: int | None,
    ) -> GameTurn | None:
        """None if no game was named."""
        given = self.given()
        if (game := given.pop("game", None)) is None:
            if given:
                raise InputError(f"{_flag(min(given))} is about a game's file. Add --game FILE.")
            return None
        for name, value in (vars(aim) | {"objective": None, "seat": seat}).items():
            if value is not None:
                raise InputError(f"The game's file takes the place of {_flag(name)}. Leave it out.")
        player = given.pop("player", None)
        turn = turn_in_game(game, hand or seen or "", bids, played, player, flags.given() | given)
        cards_in_view(turn.info.history.rules, hand, seen)  # refuses the wrong one of the two
        note(turn_line(turn))
        return turn
