"""A hand as an extensive-form game: public histories, information sets and full states."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

from gametree.cards import SUIT_NAMES, Card
from gametree.errors import InputError
from gametree.objective import POINTS, ObjectiveLike
from gametree.rules import Bids, Rules

Action = int | Card
YOU = "You"  # the name of the person at the keyboard


class Play(NamedTuple):
    """A card, with what its player faced."""

    seat: int
    card: Card
    led: str | None  # None for a lead
    trump_broken: bool


class _Course(NamedTuple):
    """What follows from the cards played. Each history extends that of the one before it."""

    leaders: tuple[int, ...]
    plays: tuple[Play, ...]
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
    def shown_bids(self) -> Bids:
        """Those that the table has heard."""
        return self.rules.heard(self.bids)

    @property
    def as_seen(self) -> "History":
        """As the seat to act knows it: a 0 stands for each hidden bid, to show whose turn it is."""
        if len(self.shown_bids) == len(self.bids):
            return self
        return History(self.rules, self.rules.as_heard(self.bids))

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards of the trick in progress."""
        return self.played[len(self.played) - len(self.played) % self.rules.players :]

    @property
    def led(self) -> str | None:
        return self.trick[0].suit if self.trick else None

    @cached_property
    def _course(self) -> _Course:
        if not self.played:
            return _Course((self.rules.first_leader(self.bids),), (), False)
        return reduce(History.after, self.played, History(self.rules, self.bids))._course

    @property
    def known_leader(self) -> int | None:
        """Who leads the first trick, or None while a bid that nobody has heard can change that."""
        rules, shown = self.rules, self.shown_bids
        is_open = rules.leader_needs_bids and self.is_bidding and rules.cards not in shown
        return None if is_open else rules.first_leader(shown)

    @property
    def leaders(self) -> tuple[int, ...]:
        """Who led each trick: the first leader, then each finished trick's winner."""
        return self._course.leaders

    @property
    def tricks_won(self) -> tuple[int, ...]:
        return tuple(self.leaders[1:].count(seat) for seat in range(self.rules.players))

    @property
    def seat(self) -> int:
        """The seat to act."""
        if self.is_bidding:
            return len(self.bids)
        return self._to_play

    @property
    def _to_play(self) -> int:
        return (self.leaders[-1] + len(self.played)) % self.rules.players

    @property
    def trump_broken(self) -> bool:
        return self._course.trump_broken

    @property
    def plays(self) -> tuple[Play, ...]:
        return self._course.plays

    @property
    def position(self) -> Hashable:
        """After the bids: all that decides who may play what from here, and who takes the tricks.

        The explicit tree follows one history of each position, so a new rule must add to this
        whatever else it depends on.
        """
        return self.seat, self.trick, self.trump_broken, self.tricks_won

    def played_by(self, seat: int) -> tuple[Card, ...]:
        return tuple(play.card for play in self.plays if play.seat == seat)

    def legal_actions(self, hand: tuple[Card, ...]) -> tuple[Action, ...]:
        if self.is_bidding:
            return self.rules.legal_bids(self.bids)
        return self.rules.legal_cards(hand, self.led, self.trump_broken)

    def after(self, action: Action) -> "History":
        rules = self.rules
        if not isinstance(action, Card):
            return History(rules, (*self.bids, action), self.played)
        (leaders, plays, broken), trick = self._course, (*self.trick, action)
        plays += (Play(self._to_play, action, self.led, broken),)
        if len(trick) == rules.players:
            leaders += ((leaders[-1] + rules.trick_winner(trick)) % rules.players,)
            broken = broken or any(card.suit == rules.trump for card in trick)
        later = History(rules, self.bids, (*self.played, action))
        vars(later)["_course"] = _Course(leaders, plays, broken)
        return later


class InfoSet(NamedTuple):
    """All that the seat to act knows. Its own earlier cards are in the history."""

    history: History  # `as_seen`
    # The cards still held. A seat that bids in a forehead hand has the others' here, in seat order.
    hand: tuple[Card, ...]

    @property
    def sees_others(self) -> bool:
        """Whether `hand` is the other seats' cards."""
        return self.history.rules.is_forehead and self.history.is_bidding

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
        seat = self.history.seat
        info = InfoSet(self.history.as_seen, tuple(sorted(self.hands[seat])))
        if info.sees_others:
            return info._replace(hand=sum(self.hands[:seat] + self.hands[seat + 1 :], ()))
        return info

    def after(self, action: Action, who: str = "") -> "State":
        """`who` names the seat to act, if the action must be refused."""
        seat, hands = self.history.seat, list(self.hands)
        check_action(InfoSet(self.history, hands[seat]), action, who)
        hands[seat] = tuple(card for card in hands[seat] if card != action)
        return State(self.history.after(action), tuple(hands))

    def payoffs(self, objective: ObjectiveLike = POINTS) -> tuple[Fraction, ...]:
        history = self.history
        return history.rules.payoffs(history.bids, history.tricks_won, objective)


def check_action(info: InfoSet, action: Action, who: str = "") -> None:
    history, legal = info.history, info.legal_actions
    if action in legal:
        return
    if history.is_bidding:
        raise InputError(why_illegal_bid(history.rules, history.bids, action, who))
    if not isinstance(action, Card) or action not in info.hand:
        does = "do" if who == YOU else "does"
        raise InputError(f"{who or f'Seat {history.seat + 1}'} {does} not hold {action}.")
    play = Play(history.seat, action, history.led, history.trump_broken)
    raise InputError(why_illegal_play(play, legal[0], who))


def why_illegal_bid(rules: Rules, earlier: Bids, bid: Action, who: str = "") -> str:
    if bid in range(rules.cards + 1):
        return (
            f"The hook bars the dealer from bidding {bid}: the bids would add up to "
            f"{rules.cards}, the number of tricks."
        )
    who = who or f"Seat {len(earlier) + 1}"
    return f"{who} cannot bid {bid}: bids run from 0 to {rules.cards} here."


def why_illegal_play(play: Play, held: Action, who: str = "") -> str:
    """Names the rule that bars `play` while its seat holds the card `held`."""
    start = f"{who or f'Seat {play.seat + 1}'} cannot"
    if play.led is not None:
        suit = SUIT_NAMES[play.led]
        subject = "a player" if who else "it"
        return (
            f"{start} play {play.card} on {suit} while holding {held}: {subject} must follow suit."
        )
    return (
        f"{start} lead {play.card} while holding {held}: a trump may be led only after one has "
        "been played, or from a hand of nothing else."
    )
