"""Bids, contracts and the auction, with All-Trump above no trump."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from gametree.bridge.deals import SEAT_NAMES, SEATS, left_of
from gametree.bridge.strains import ORDINARY, Strain
from gametree.cards import ALL_TRUMP
from gametree.errors import InputError, quoted
from gametree.parsing import parse_trump

DENOMINATIONS = (*ORDINARY, ALL_TRUMP)
BOOK = 6  # the tricks that a bid does not count
PASS, DOUBLE, REDOUBLE = "pass", "double", "redouble"
_CALLS = {
    **dict.fromkeys(["p", "pass"], PASS),
    **dict.fromkeys(["x", "d", "dbl", "double"], DOUBLE),
    **dict.fromkeys(["xx", "r", "rdbl", "redouble"], REDOUBLE),
}
_ALL_PASS = "ap"
_INSUFFICIENT, _SKIPPED = "^i", "^s"  # PBN's marks for irregularities that the table accepted
MARKED_WORD = re.compile(r"\^\w?|[^\s^]+")  # a mark needs no space after it


class Bid(NamedTuple):
    level: int
    denomination: str

    def __str__(self) -> str:
        return f"{self.level}{self.denomination}"

    @property
    def tricks(self) -> int:
        return BOOK + self.level

    def strain(self, all_trump: Strain) -> Strain:
        """`all_trump` is the iteration by which a bid of AT is played."""
        return all_trump if self.denomination == ALL_TRUMP else Strain(self.denomination)


BIDS = tuple(Bid(level, denomination) for level in range(1, 8) for denomination in DENOMINATIONS)


class Contract(NamedTuple):
    bid: Bid
    declarer: int
    doublings: int = 0  # 1 if doubled, 2 if redoubled

    @property
    def name(self) -> str:
        return f"{self.bid}{'X' * self.doublings}"

    def __str__(self) -> str:
        return f"{self.name} by {SEAT_NAMES[self.declarer]}"

    @property
    def leader(self) -> int:
        return left_of(self.declarer)


def _bid(text: str) -> Bid | None:
    if found := re.fullmatch("([1-7])(.+)", text):
        with suppress(InputError):
            return Bid(int(found[1]), parse_trump(found[2]))
    return None


def parse_contract(text: str, declarer: int) -> Contract:
    word = str(text).strip()
    plain = word.rstrip("xX*")
    bid, doublings = _bid(plain), len(word) - len(plain)
    if bid is None or doublings > 2:
        raise InputError(
            f"{quoted(text)} is not a contract. Give a level from 1 to 7, then C, D, H, S, NT or "
            "AT, then X or XX if it is doubled, as in 3AT or 4SX."
        )
    return Contract(bid, declarer, doublings)


class Auction:
    def __init__(self, dealer: int) -> None:
        self.seat = dealer  # to call
        self.contract: Contract | None = None  # so far
        self._passes = 0
        self._may_be_low = False
        self._first_to_name: dict[tuple[int, str], int] = {}

    @property
    def is_over(self) -> bool:
        return self._passes == len(SEATS) - (self.contract is not None)

    def call(self, text: str) -> None:
        word = text.lower()
        call = word if word in (_INSUFFICIENT, _SKIPPED) else _CALLS.get(word) or _bid(text)
        if call is None:
            raise InputError(f"{quoted(text)} is not a call. Give a bid such as 1AT, P, X or XX.")
        if self.is_over:
            raise InputError(f"{quoted(text)} comes after the end of the auction.")
        if self._may_be_low and not isinstance(call, Bid):
            raise InputError(f"^I marks a bid that is too low, and {quoted(text)} is not a bid.")
        if call == _INSUFFICIENT:
            self._may_be_low = True
            return
        if call != _SKIPPED:
            self._make(call)
        self.seat = left_of(self.seat)

    def _make(self, call: Bid | str) -> None:
        if isinstance(call, Bid):
            self._raise_to(call)
        elif call != PASS:
            self._double(call)
        self._passes = self._passes + 1 if call == PASS else 0

    def _raise_to(self, bid: Bid) -> None:
        standing = None if self._may_be_low else self.contract
        if standing and BIDS.index(bid) <= BIDS.index(standing.bid):
            raise InputError(
                f"{SEAT_NAMES[self.seat]} cannot bid {bid}: it is not above {standing.bid}."
            )
        self._may_be_low = False
        declarer = self._first_to_name.setdefault((self.seat % 2, bid.denomination), self.seat)
        self.contract = Contract(bid, declarer)

    def _double(self, call: str) -> None:
        standing, before = self.contract, int(call == REDOUBLE)
        if (
            standing is None
            or standing.doublings != before
            or (standing.declarer % 2 == self.seat % 2) != (call == REDOUBLE)
        ):
            what = standing or "before any bid"
            raise InputError(f"{SEAT_NAMES[self.seat]} cannot {call} {what}.")
        self.contract = standing._replace(doublings=before + 1)


def hold_auction(calls: str | Iterable[str], dealer: int) -> Auction:
    """AP stands for passes to the end."""
    auction = Auction(dealer)
    if isinstance(calls, str) or not isinstance(calls, Iterable):
        calls = MARKED_WORD.findall(re.sub("[,;-]", " ", str(calls)))
    for call in map(str, calls):
        if call.lower() != _ALL_PASS:
            auction.call(call)
        while call.lower() == _ALL_PASS and not auction.is_over:
            auction.call(PASS)
    return auction


def final_contract(calls: str | Iterable[str], dealer: int) -> Contract | None:
    """None if all four pass."""
    auction = hold_auction(calls, dealer)
    if not auction.is_over:
        raise InputError(
            f"The auction is not over: {SEAT_NAMES[auction.seat]} is to call. End it with the "
            "passes, or with AP."
        )
    return auction.contract
