"""Seats and deals. Seats count from 0, clockwise from North, and a seat's side is `seat % 2`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from gametree.cards import RANK_LETTERS, SUITS, Card, spell
from gametree.errors import InputError, TooLargeError, quoted
from gametree.parsing import CardsLike, parse_cards, parse_suit

SEATS = "NESW"
SEAT_NAMES = ("North", "East", "South", "West")
SIDES = ("NS", "EW")
SIDE_NAMES = ("North-South", "East-West")
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in reversed(RANK_LETTERS))
FULL_HAND = len(DECK) // len(SEATS)
_EXAMPLE = "N:AK.2.. Q3.A.. 54.3.. J2.K.."
MAX_FIELD = 1000  # characters in a deal or another value; PBN allows a line 255
LONE_TAG = re.compile(r'\[\s*+deal\s++"([^"]*+)"\s*+\]', re.IGNORECASE)
_SUIT = "[SHDC♠♥♦♣♤♡♢♧❤]"
_HOLDING = re.compile(rf"\.*+({_SUIT})\ufe0f?((?:(?!{_SUIT})[^.,;])*+)\.*+", re.IGNORECASE)
_LETTERED = re.compile(f"(?:{_HOLDING.pattern})+", re.IGNORECASE)

Hand = tuple[Card, ...]


def parse_seat(text: str) -> int:
    for seat, name in enumerate(SEAT_NAMES):
        if str(text).strip().capitalize() in (name, name[0]):
            return seat
    raise InputError(f"{quoted(text)} is not a seat. Choose N, E, S or W.")


def left_of(seat: int, places: int = 1) -> int:
    return (seat + places) % len(SEATS)


def holdings(hand: Iterable[Card]) -> list[str]:
    """The ranks held in spades, hearts, diamonds and clubs."""
    cards = sorted(hand, reverse=True)
    return ["".join(RANK_LETTERS[c.rank] for c in cards if c.suit == suit) for suit in SUITS]


@dataclass(frozen=True)
class Deal:
    hands: tuple[Hand, ...]  # by seat, each in the order of DECK

    @classmethod
    def of(cls, hands: Sequence[Sequence[Card]]) -> "Deal":
        _check(hands)
        return cls(tuple(tuple(sorted(hand, key=DECK.index)) for hand in hands))

    @property
    def size(self) -> int:
        """Cards in each hand."""
        return len(self.hands[0])

    @cached_property
    def undealt(self) -> frozenset[Card]:
        return frozenset(DECK).difference(*self.hands)

    def __str__(self) -> str:
        return "N:" + " ".join(".".join(holdings(hand)) for hand in self.hands)


def _check(hands: Sequence[Sequence[Card]]) -> None:
    holders: dict[Card, str] = {}
    for name, hand in zip(SEAT_NAMES, hands, strict=True):
        for card in hand:
            if card in holders:
                raise InputError(f"{card} is dealt twice, to {holders[card]} and to {name}.")
            holders[card] = name
    hidden = [name for name, hand in zip(SEAT_NAMES, hands, strict=True) if not hand]
    if holders and len(hidden) > 1:
        names = f"{', '.join(hidden[:-1])} and {hidden[-1]}"
        raise InputError(f"The hands of {names} are not given, and solving needs all four.")
    if len(set(map(len, hands))) > 1:
        sizes = ", ".join(f"{n} {len(hand)}" for n, hand in zip(SEAT_NAMES, hands, strict=True))
        missing = [card for card in DECK if card not in holders]
        hint = f" Nobody holds {spell(missing)}." if 0 < len(missing) <= len(SEATS) else ""
        raise InputError(f"The hands are unequal: {sizes}.{hint}")
    if not holders:
        raise InputError("The deal has no cards.")


def is_dash(word: str) -> bool:
    """Some programs write two hyphens, and word processors make them a longer dash."""
    return not word.strip("-\N{EN DASH}\N{EM DASH}")


def check_length(text: str) -> str:
    if len(text) > MAX_FIELD:
        start = quoted(text[:MAX_FIELD])
        raise TooLargeError(f"{start} is over the limit of {MAX_FIELD:,} characters.")
    return text


def parse_deal(text: str) -> Deal:
    """A PBN deal. One hand of a whole deal may be given as a dash."""
    body = check_length(str(text).strip())
    if tag := LONE_TAG.fullmatch(body):
        body = tag[1]
    first, colon, rest = body.rpartition(":")
    pieces = rest.split()
    if len(pieces) != len(SEATS):
        raise InputError(
            f"{quoted(text)} is not a PBN deal. Give a seat, then four hands clockwise from it "
            f'with spaces between them, as in "{_EXAMPLE}".'
        )
    start = parse_seat(first) if colon else 0
    return read_hands(pieces, start)


def _cards(hand: str) -> CardsLike:
    """A suit's letter may come before its ranks. Dots and voids may then be left out."""
    if is_dash(hand):
        return ()
    if _LETTERED.fullmatch(hand):
        cards = [
            suit + rank
            for suit, ranks in _HOLDING.findall(hand)
            for rank in re.findall("10|.", ranks)
            if not is_dash(rank)
        ]
        return cards[: len(DECK) + 1]  # enough to show a repeat
    suits = hand.split(".")
    if len(suits) != len(SUITS):
        return hand
    return ".".join(
        "" if is_dash(ranks) else ranks[parse_suit(ranks[0]) == suit :]
        for suit, ranks in zip(SUITS, suits, strict=True)
    )


def read_hands(texts: Sequence[str], first: int) -> Deal:
    """Four hands, clockwise from `first`. One hand of a whole deal may be left out."""
    hands: list[Hand] = []
    for seat, name in enumerate(SEAT_NAMES):
        try:
            hands.append(parse_cards(_cards(texts[left_of(seat, -first)])))
        except InputError as error:
            raise InputError(f"In {name}'s hand, {error}") from None
    if sorted(map(len, hands)) == [0, FULL_HAND, FULL_HAND, FULL_HAND]:
        held = {card for hand in hands for card in hand}
        hands = [hand or tuple(card for card in DECK if card not in held) for hand in hands]
    return Deal.of(hands)


def shuffled(cards: Iterable[Card], random: Random) -> list[Card]:
    """By `Random.random` alone, the one method whose stream Python promises to keep."""
    return sorted(cards, key=lambda _: random.random())


def random_deal(random: Random, size: int = FULL_HAND) -> Deal:
    deck = shuffled(DECK, random)
    return Deal.of([deck[seat * size : (seat + 1) * size] for seat in range(len(SEATS))])
