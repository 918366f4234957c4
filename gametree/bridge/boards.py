"""A deal with what is known of its auction and play."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from gametree.bridge.auction import Contract
from gametree.bridge.deals import Deal
from gametree.bridge.scoring import Vulnerability
from gametree.cards import Card
from gametree.errors import blaming


@dataclass(frozen=True)
class Board:
    deal: Deal
    name: str = ""  # its number in a file
    dealer: int = 0
    vulnerability: Vulnerability = (False, False)
    contract: Contract | None = None
    record: tuple[Card, ...] = ()  # the play, in order


def naming_board(name: str) -> AbstractContextManager[None]:
    """A deal that is typed out has no name."""
    return blaming(f"Board {name}" if name else "")
