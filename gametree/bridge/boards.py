"""A deal with what is known of its auction and play."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import NamedTuple

from gametree.bridge.auction import Bid, Contract
from gametree.bridge.deals import Deal
from gametree.bridge.play import Position
from gametree.bridge.scoring import Vulnerability
from gametree.bridge.strains import Strain
from gametree.cards import Card
from gametree.errors import blaming


class Terms(NamedTuple):
    """All that the play needs of a contract."""

    denomination: str
    leader: int


@dataclass(frozen=True)
class Board:
    deal: Deal
    name: str = ""  # its number in a file
    dealer: int = 0
    vulnerability: Vulnerability = (False, False)
    contract: Contract | None = None
    record: tuple[Card, ...] = ()  # the play, in order
    ending: Terms | None = None  # what an end position has in place of a contract
    line: int = field(default=1, compare=False)  # where it starts in its file
    notes: tuple[str, ...] = field(default=(), compare=False)  # what was assumed in reading it

    @property
    def terms(self) -> Terms | None:
        contract = self.contract
        return Terms(contract.bid.denomination, contract.leader) if contract else self.ending

    def opening(self, all_trump: Strain) -> Position | None:
        if self.terms is None:
            return None
        strain = Bid(1, self.terms.denomination).strain(all_trump)
        return Position.opening(self.deal, strain, self.terms.leader)


def naming_board(name: str) -> AbstractContextManager[None]:
    """A deal that is typed out has no name."""
    return blaming(f"Board {name}" if name else "")
