"""How a turn is shown to habits and to users' bots.

A habit sees less of the play than a bot does, so that its choices fit in a table.
"""

from dataclasses import dataclass
from random import Random

from gametree.cards import SUIT_NAMES, Card, spell
from gametree.game.standings import Standings
from gametree.hand import Action, History, InfoSet
from gametree.payers import plain
from gametree.rules import Bids, Rules
from gametree.symmetry import by_strength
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

    bids: Bids  # the earlier ones, seat 1 first. There are none where all bid at once.

    def __post_init__(self) -> None:
        object.__setattr__(self, "bids", self.rules.heard(self.bids))

    @property
    def legal(self) -> Bids:
        return self.rules.legal_bids(self.bids)

    @property
    def info_set(self) -> InfoSet:
        earlier = (0,) * (self.seat - 1) if self.rules.bids_together else self.bids
        return InfoSet(History(self.rules, earlier), self.hand)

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


@dataclass(frozen=True)
class BotTurn:
    """All that the seat to act knows. A card has a `rank` from 2 to 14 and a `suit` letter."""

    rules: Rules
    seat: int  # from 1
    hand: tuple[Card, ...]  # the cards still held: trumps first, then by falling rank
    legal: tuple[Action, ...]  # bids or cards
    bids: Bids  # so far, seat 1 first. Bids made together appear only once all are in.
    played: tuple[Card, ...]  # every card so far, in order
    played_by: tuple[int, ...]  # the seat that played each
    trick: tuple[Card, ...]  # the cards of the trick in progress
    tricks_won: tuple[int, ...]  # seat 1 first
    random: Random  # seeded, so that a match can be repeated
    scores: tuple[float, ...] = ()  # each seat's total before this hand, seat 1 first
    to_come: tuple[int, ...] = ()  # the sizes of the hands after this one
    # While bidding in a forehead hand: the other seats' cards in seat order. `hand` is then empty.
    seen: tuple[Card, ...] = ()
    play_to: int | None = None  # a total that ends the game before `to_come` runs out

    @property
    def is_bidding(self) -> bool:
        return len(self.bids) < self.rules.players

    def __str__(self) -> str:
        bids = f", bids {','.join(map(str, self.bids))}" if self.bids else ""
        trick = f", trick {spell(self.trick)}" if self.trick else ""
        cards = f"seeing {spell(self.seen)}" if self.seen else f"holding {spell(self.hand)}"
        return f"seat {self.seat} {cards}{bids}{trick}"


def habit_turn(info: InfoSet) -> BidTurn | PlayTurn:
    history, rules, seat = info.history, info.history.rules, info.history.seat
    hand, trick = by_strength(rules, info.hand), history.trick
    if history.is_bidding:
        return BidTurn(rules, seat + 1, hand, history.bids)
    winning = trick[rules.trick_winner(trick)] if trick else None
    fallen, won = history.played[: len(history.played) - len(trick)], history.tricks_won[seat]
    return PlayTurn(rules, seat + 1, hand, history.bids[seat], history.led, winning, fallen, won)


def bot_turn(info: InfoSet, seed: int, standings: Standings | None = None) -> BotTurn:
    """Without `standings`, the hand is the whole game."""
    history = info.history
    totals, to_come, play_to = standings or Standings([0] * history.rules.players, ())
    held, seen = ((), info.hand) if info.sees_others else (info.hand, ())
    hand = by_strength(history.rules, held)
    seats = tuple(play.seat + 1 for play in history.plays)
    return BotTurn(
        history.rules, history.seat + 1, hand, history.legal_actions(hand), history.shown_bids,
        history.played, seats, history.trick, history.tricks_won, Random(seed),
        tuple(map(plain, totals)), tuple(rules.cards for rules in to_come), seen, play_to,
    )  # fmt: skip
