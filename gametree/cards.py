"""Cards, suits and ranks, and how they print."""

from collections.abc import Iterable
from typing import NamedTuple

SUITS = "SHDC"
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
NO_TRUMP, ALL_TRUMP = "NT", "AT"
ACE = 14
RANK_LETTERS = dict(zip(range(2, ACE + 1), "23456789TJQKA", strict=True))


class Card(NamedTuple):
    rank: int  # 2 to 14, aces high
    suit: str  # one of SUITS

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit

    def __repr__(self) -> str:
        return str(self)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def trump_name(trump: str) -> str:
    return {NO_TRUMP: "no trump", ALL_TRUMP: "All-Trump"}.get(trump) or f"{SUIT_NAMES[trump]} trump"
