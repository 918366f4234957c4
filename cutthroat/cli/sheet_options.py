"""The flags that tell what a score sheet itself may not."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from cutthroat.cli.options import FlagGroup, RuleFlags


@dataclass(frozen=True)
class SheetFlags(FlagGroup):
    dealer: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Who dealt the first hand, if the file does not say. The default is the last "
            "player.",
        ),
    ] = None
    hand_sizes: Annotated[
        str | None,
        Option(metavar="SIZES", help="The sizes of all the game's hands, as in 7..1..7."),
    ] = None
    trumps: Annotated[
        str | None,
        Option(metavar="SUITS", help="The trumps of the game's hands in turn, as in H,C,D,S,NT."),
    ] = None


@dataclass(frozen=True)
class ScoreFlags(RuleFlags):
    """The same flags, for every hand of a sheet."""

    cards: Annotated[
        int | None, Option(metavar="N", help="The size of each hand that does not give its own.")
    ] = None
    trump: Annotated[
        str | None,
        Option(
            metavar="SUIT",
            help="The trump of each hand that does not give its own, or choice if a player "
            "chooses.",
        ),
    ] = None
    decks: Annotated[
        int | None, Option(metavar="N", help="The number of decks shuffled together.")
    ] = None
    jokers: Annotated[int | None, Option(metavar="N", help="The number of jokers.")] = None
    wizards: Annotated[
        bool | None, Option("--wizards", help="The deck has four Wizards and four Jesters.")
    ] = None
