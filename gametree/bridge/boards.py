"""A deal with what is known of its auction and play."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gametree.bridge.auction import Contract
from gametree.bridge.deals import Deal
from gametree.bridge.scoring import Vulnerability
from gametree.cards import Card
from gametree.errors import InputError


@dataclass(frozen=True)
class Board:
    deal: Deal
    name: str = ""  # its number in a file
    dealer: int = 0
    vulnerability: Vulnerability = (False, False)
    contract: Contract | None = None
    record: tuple[Card, ...] = ()  # the play, in order


@contextmanager
def naming_board(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not name:
            raise
        raise InputError(f"Board {name}: {error}") from None
