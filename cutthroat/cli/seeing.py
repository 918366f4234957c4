"""`--seen`, which takes the place of `--hand` in a forehead hand."""

from typing import Annotated

from typer import Option

from gametree.errors import InputError
from gametree.rules import Rules

Seen = Annotated[
    str | None,
    Option(
        metavar="CARDS",
        help="In a forehead hand, in place of --hand: the other seats' cards, in seat order.",
    ),
]


def cards_in_view(rules: Rules, hand: str | None, seen: str | None) -> str:
    """Whichever of the two flags the rules call for."""
    if rules.is_forehead and (hand is not None or seen is None):
        example = " ".join(map(str, rules.deck[: rules.players - 1]))
        raise InputError(
            "In a forehead hand you cannot see your own card. In place of --hand, give the other "
            f'seats\' cards in seat order, as in --seen "{example}".'
        )
    if seen is not None and not rules.is_forehead:
        why = f"this hand has {rules.cards} cards each" if rules.forehead else "add --forehead"
        raise InputError(
            f"--seen is only for a one-card hand that is held to the forehead: {why}. For cards "
            "that you hold, use --hand."
        )
    return hand or seen or ""
