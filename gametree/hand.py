"""A hand as an extensive-form game: public histories, information sets and full states."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gametree.cards import SUIT_NAMES, Card
from gametree.errors import InputError
from gametree.rules import Bids, Rules

Action = int | Card


class Play(NamedTuple):
    """A card, with what its player faced."""

    seat: int
    card: Card
    led: str | None  # None for a lead
    trump_broken: bool


@dataclass(frozen=True)
class History:
    """What everyone has seen: the bids, then every card in the order played."""

    rules: Rules
    bids: Bids = ()
    played: tuple[Card, ...] = ()

    @property
    def is_bidding(self) -> bool:
        return len(self.bids) < self.rules.players

    @property
    def is_over(self) -> bool:
        return len(self.played) == self.rules.players * self.rules.cards

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress."""
        return self.played[len(self.played) - len(self.played) % self.rules.players :]

    @property
    def led(self) -> str | None:
        return self.trick[0].suit if self.trick else None

    @cached_property
    def leaders(self) -> tuple[int, ...]:
        """Who led each trick: the first seat, then each finished trick's winner."""
        players, leaders = self.rules.players, [0]
        for end in range(players, len(self.played) + 1, players):
            place = self.rules.trick_winner(self.played[end - players : end])
            leaders.append((leaders[-1] + place) % players)
        return tuple(leaders)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        return tuple(self.leaders[1:].count(seat) for seat in range(self.rules.players))

    @property
    def seat(self) -> int:
        """The seat to act."""
        if self.is_bidding:
            return len(self.bids)
        return (self.leaders[-1] + len(self.trick)) % self.rules.players

    @property
    def trump_broken(self) -> bool:
        earlier_tricks = self.played[: len(self.played) - len(self.trick)]
        return any(card.suit == self.rules.trump for card in earlier_tricks)

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        before = (replace(self, played=self.played[:count]) for count in range(len(self.played)))
        return tuple(
            Play(history.seat, card, history.led, history.trump_broken)
            for history, card in zip(before, self.played, strict=True)
        )

    def played_by(self, seat: int) -> tuple[Card, ...]:
        return tuple(play.card for play in self.plays if play.seat == seat)

    def legal_actions(self, hand: tuple[Card, ...]) -> tuple[Action, ...]:
        if self.is_bidding:
            return self.rules.legal_bids(self.bids)
        return self.rules.legal_cards(hand, self.led, self.trump_broken)

    def after(self, action: Action) -> "History":
        if isinstance(action, Card):
            return History(self.rules, self.bids, (*self.played, action))
        return History(self.rules, (*self.bids, action), self.played)


class InfoSet(NamedTuple):
    """All that the seat to act knows. Its own earlier cards are in the history."""

    history: History
    hand: tuple[Card, ...]  # the cards still held

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        return self.history.legal_actions(self.hand)


@dataclass(frozen=True)
class State:
    """A node of the game tree after the deal."""

    history: History
    hands: tuple[tuple[Card, ...], ...]  # the cards that each seat still holds

    @property
    def info_set(self) -> InfoSet:
        return InfoSet(self.history, tuple(sorted(self.hands[self.history.seat])))

    def after(self, action: Action) -> "State":
        if action not in self.info_set.legal_actions:
            raise InputError(self._why_illegal(action))
        hands = tuple(tuple(card for card in hand if card != action) for hand in self.hands)
        return State(self.history.after(action), hands)

    def _why_illegal(self, action: Action) -> str:
        history = self.history
        if history.is_bidding:
            return why_illegal_bid(history.rules, history.bids, action)
        if not isinstance(action, Card) or action not in self.hands[history.seat]:
            return f"Seat {history.seat + 1} does not hold {action}."
        play = Play(history.seat, action, history.led, history.trump_broken)
        return why_illegal_play(play, history.legal_actions(self.hands[history.seat])[0])

    def payoffs(self, objective: str = "points") -> tuple[Fraction, ...]:
        history = self.history
        return history.rules.payoffs(history.bids, history.tricks_won, objective)


def why_illegal_bid(rules: Rules, earlier: Bids, bid: Action) -> str:
    if bid in range(rules.cards + 1):
        return (
            f"The hook bars the dealer from bidding {bid}: the bids would add up to "
            f"{rules.cards}, the number of tricks."
        )
    return f"Seat {len(earlier) + 1} cannot bid {bid}: bids run from 0 to {rules.cards} here."


def why_illegal_play(play: Play, held: Action) -> str:
    """Names the rule that bars `play` while its seat holds the card `held`."""
    start = f"Seat {play.seat + 1} cannot"
    if play.led is not None:
        suit = SUIT_NAMES[play.led]
        return f"{start} play {play.card} on {suit} while holding {held}: it must follow suit."
    return (
        f"{start} lead {play.card} while holding {held}: a trump may be led only after one has "
        "been played, or from a hand of nothing else."
    )
