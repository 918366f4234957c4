"""The table of strains, and the contract that a perfect auction reaches."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from gametree.bridge.auction import BIDS, Bid, Contract
from gametree.bridge.deals import SEATS, Deal, left_of
from gametree.bridge.play import Position
from gametree.bridge.scoring import AT_VALUE, Vulnerability, score
from gametree.bridge.strains import ORDINARY, Strain

if TYPE_CHECKING:
    from solver.bridge.open_hands import OpenHands

TrickTable = Mapping[str, Sequence[int]]  # declarer's tricks, by denomination and then by seat


class ParContract(NamedTuple):
    bid: Bid
    declarers: tuple[int, ...]  # of one side
    over: int  # overtricks; below 0 it is a sacrifice, and doubled

    def __str__(self) -> str:
        result = f"{'X' * (self.over < 0)}{self.over:+d}" if self.over else ""
        return f"{self.bid}{result} by {''.join(SEATS[seat] for seat in self.declarers)}"


class Par(NamedTuple):
    ns_score: int
    contracts: tuple[ParContract, ...]  # the lowest in each strain; none if all should pass


def trick_table(
    solver: "OpenHands", deal: Deal, all_trump: Strain | None, declarers: Sequence[int] = range(4)
) -> dict[str, list[int]]:
    """With no `all_trump`, it has only the ordinary strains."""

    def tricks(strain: Strain, declarer: int) -> int:
        position = Position.opening(deal, strain, left_of(declarer))
        return position.tricks_of(declarer, solver.value(position))

    strains = [*map(Strain, ORDINARY), *([all_trump] if all_trump else [])]
    return {
        strain.denomination: [tricks(strain, declarer) for declarer in declarers]
        for strain in strains
    }


def ordinary(table: TrickTable) -> TrickTable:
    return {name: tricks for name, tricks in table.items() if name in ORDINARY}


def by_seat(table: TrickTable) -> dict[str, dict[str, int]]:
    return {name: dict(zip(SEATS, tricks, strict=True)) for name, tricks in table.items()}


def par(
    table: TrickTable, dealer: int, vulnerability: Vulnerability, at_value: int = AT_VALUE
) -> Par:
    """Both sides know the table, and double just the contracts that fail."""

    def contract(side: int, bid: Bid) -> ParContract:
        tricks = table[bid.denomination]
        most = max(tricks[side::2])
        declarers = tuple(seat for seat in (side, side + 2) if tricks[seat] == most)
        return ParContract(bid, declarers, most - bid.tricks)

    def if_played(side: int, bid: Bid) -> int:
        over = contract(side, bid).over
        played = Contract(bid, side, doublings=int(over < 0))
        return score(played, bid.tricks + over, vulnerability[side], at_value)

    bids = [bid for bid in BIDS if bid.denomination in table]
    # From the top bid down. All scores are for the side named: `worth` when it makes this bid, and
    # `best` when it makes its best bid above this one.
    worth: dict[tuple[int, Bid], int] = {}
    best: list[int] = []
    for bid in reversed(bids):
        for side in (0, 1):
            stands = if_played(side, bid)
            worth[side, bid] = min(stands, -best[1 - side]) if best else stands
        best = [max([worth[side, bid], *best[side : side + 1]]) for side in (0, 1)]
    value = 0  # if the fourth seat passes too
    for seat in reversed(range(dealer, dealer + len(SEATS))):
        value = max(best[seat % 2], -value)
    ns_score = -value if dealer % 2 else value

    def is_final(side: int, bid: Bid) -> bool:
        """It scores par, and the other side would rather defend it than play anything higher."""
        due = -ns_score if side else ns_score
        return worth[side, bid] == if_played(side, bid) == due and all(
            if_played(1 - side, higher) <= -due for higher in bids[bids.index(bid) + 1 :]
        )

    lowest: dict[tuple[int, str], ParContract] = {}
    for bid, side in product(bids, (0, 1)):
        if is_final(side, bid):
            lowest.setdefault((side, bid.denomination), contract(side, bid))
    return Par(ns_score, tuple(lowest.values()))
