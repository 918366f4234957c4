"""What a habit written in Python is shown, and what it answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike

from gametree.cards import SUIT_NAMES, Card, spell
from gametree.rules import Bids, Rules
from gametree.tricks import ruffing_suit


@dataclass(frozen=True, slots=True)
class Turn:
    rules: Rules
    seat: int  # from 1
    hand: tuple[Card, ...]  # the trump suit first if there is one, then by falling rank

    @property
    def _trump_suit(self) -> str | None:
        return ruffing_suit(self.rules.trump, None)

    @property
    def trumps(self) -> tuple[Card, ...]:
        """The trumps held, highest first. Under All-Trump there are none until a card is led."""
        return tuple(card for card in self.hand if card.suit == self._trump_suit)

    @property
    def side_cards(self) -> tuple[Card, ...]:
        """The other cards held, highest first."""
        return tuple(card for card in self.hand if card.suit != self._trump_suit)


@dataclass(frozen=True, slots=True)
class BidTurn(Turn):
    """A seat about to bid. A card has a `rank` from 2 to 14 and a `suit` letter."""

    bids: Bids  # the earlier ones, seat 1 first

    @property
    def legal(self) -> Bids:
        return self.rules.legal_bids(self.bids)

    def __str__(self) -> str:
        earlier = f" after bids {','.join(map(str, self.bids))}" if self.bids else ""
        return f"seat {self.seat} holding {spell(self.hand)}{earlier}"


@dataclass(frozen=True, slots=True)
class PlayTurn(Turn):
    """A seat with a choice of cards."""

    bid: int  # its own
    led: str | None  # the suit; None on lead
    winning: Card | None  # the card that holds the trick so far; None on lead
    fallen: tuple[Card, ...] = ()  # the cards of earlier tricks, in no order
    won: int = 0  # its own tricks so far

    @property
    def _trump_suit(self) -> str | None:
        return ruffing_suit(self.rules.trump, self.led)

    @property
    def legal(self) -> tuple[Card, ...]:
        is_broken = any(card.suit == self.rules.trump for card in self.fallen)
        return self.rules.legal_cards(self.hand, self.led, is_broken)

    @property
    def winners(self) -> tuple[Card, ...]:
        """The legal cards that would take the trick over; on lead, all of them."""
        best, led = self.winning, self.led
        return tuple(card for card in self.legal if not best or self.rules.beats(card, best, led))

    def __str__(self) -> str:
        trick = f"{SUIT_NAMES[self.led]} led and {self.winning} winning" if self.led else "the lead"
        return f"seat {self.seat} holding {spell(self.hand)} with a bid of {self.bid}, {trick}"


Chance = float | Fraction
BidFunction = Callable[[BidTurn], int | Mapping[int, Chance]]
PlayFunction = Callable[[PlayTurn], Card | str | Mapping[Card, Chance] | Mapping[str, Chance]]


@dataclass(frozen=True)
class Habit:
    """A seat's bids, its play or both. Each is a function, or a habit as the command line takes it.

    A function returns one action, or a dict of actions and chances that add up to 1. It is asked
    about every situation in advance, so it must not draw random numbers or remember its calls, and
    it must treat side suits alike. A bid that the hook bars becomes the nearest legal one.
    """

    bid: BidFunction | str | PathLike[str] | None = None
    play: PlayFunction | str | PathLike[str] | None = None
    name: str = ""  # as reports show it


HabitLike = str | PathLike[str] | BidFunction | Habit
