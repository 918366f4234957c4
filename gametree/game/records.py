"""What was seen of a game, as far as it has gone.

Players keep their numbers, from 0, all game. Seats move with the deal: seat 0 bids first.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import NamedTuple

from gametree.cards import Card
from gametree.files.rules import Settings
from gametree.files.unsolved import unsolved_rules
from gametree.game.large_decks import rules_for_any_deck
from gametree.game.plans import Plan, planned_sizes, planned_trumps
from gametree.game.rules import HouseRules, rotated
from gametree.game.standings import Standings
from gametree.hand import Action, History, InfoSet
from gametree.rules import Rules
from gametree.winning import has_reached


@dataclass(frozen=True)
class HandRecord:
    history: History
    dealer: int  # a player
    dealt: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)  # by seat, where given
    counts: tuple[int, ...] | None = None  # tricks by seat, where the cards were not noted
    unknown: tuple[str, ...] = ()  # the file's keys whose values are guessed, or could not be read
    unread: str = ""  # why the file's bids and tricks for this hand could not be read
    row: int | None = field(default=None, compare=False)  # its line in a CSV file

    @property
    def has_cards(self) -> bool:
        return bool(self.dealt or self.history.played)

    @property
    def seating(self) -> tuple[int, ...]:
        """The player in each seat."""
        return rotated(range(self.history.rules.players), self.dealer + 1)

    @property
    def actions(self) -> tuple[Action, ...]:
        return (*self.history.bids, *self.history.played)

    @property
    def tricks_won(self) -> tuple[int, ...] | None:
        """By seat, once the hand is over."""
        return self.history.tricks_won if self.history.is_over else self.counts

    @property
    def is_played(self) -> bool:
        """Whether its tricks were written down, rightly or not."""
        return bool(self.tricks_won) or "tricks" in self.unknown

    @cached_property
    def scores(self) -> tuple[Fraction, ...] | None:
        """By seat, once the hand is over, unless its numbers are impossible."""
        won, rules, bids = self.tricks_won, self.history.rules, self.history.bids
        if won is None or sum(won) != rules.cards or max(bids) > rules.cards:
            return None
        return rules.payoffs(bids, won)

    def known_hand(self, seat: int) -> tuple[Card, ...] | None:
        """The cards dealt to the seat, if they were given or have all been played."""
        cards = self.dealt.get(seat) or self.history.played_by(seat)
        return cards if len(cards) == self.history.rules.cards else None

    def known_view(self, seat: int) -> tuple[Card, ...] | None:
        """The cards that the seat saw as it bid: its own, or in a forehead hand the others'."""
        if not self.history.rules.is_forehead:
            return self.known_hand(seat)
        others = [self.known_hand(it) for it in range(self.history.rules.players) if it != seat]
        return tuple(cards[0] for cards in others if cards) if all(others) else None

    def turns(self, seat: int) -> Iterator[tuple[InfoSet, Action]]:
        """What the seat knew at each of its turns, and what it did. Nothing for unknown cards."""
        hand, history = tuple(sorted(self.known_hand(seat) or ())), History(self.history.rules)
        if history.rules.is_forehead:  # the play is forced, so the bid is the only turn
            seen, bids = self.known_view(seat), self.history.bids
            if seen and seat < len(bids):
                yield InfoSet(History(history.rules, bids[:seat]).as_seen, seen), bids[seat]
            return
        for action in self.actions:
            if hand and history.seat == seat:
                yield InfoSet(history.as_seen, hand), action
                hand = tuple(card for card in hand if card != action)
            history = history.after(action)


class PlaySettings(NamedTuple):
    """What a game against the bots needs in order to go on."""

    seed: int
    effort: float
    hide_habits: bool


@dataclass(frozen=True)
class GameRecord:
    names: tuple[str, ...]
    settings: Settings  # the keys of a rules file
    hands: tuple[HandRecord, ...] = ()
    you: int | None = None
    objective: str = "points"
    bots: Mapping[int, str] = field(default_factory=dict)  # by player, as `--bots` names them
    play: PlaySettings | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)  # on how its file was read

    @property
    def totals(self) -> list[Fraction]:
        """By player, over the finished hands."""
        return self.totals_after(len(self.hands))

    def totals_after(self, hands: int) -> list[Fraction]:
        return list(self._running[min(hands, self.hands_counted)])

    @cached_property
    def _running(self) -> list[list[Fraction]]:
        """The totals at the start and after each hand, until one reaches the target."""
        running = [[Fraction(0)] * len(self.names)]
        for hand in self.hands:
            if has_reached(running[-1], self.play_to):
                break
            running.append(totals := list(running[-1]))
            for player, score in zip(hand.seating, hand.scores or (), strict=False):
                totals[player] += score
        return running

    @property
    def has_cards(self) -> bool:
        return any(hand.has_cards for hand in self.hands)

    @cached_property
    def house(self) -> HouseRules:
        return HouseRules(self.settings)

    @property
    def play_to(self) -> int | None:
        return self.house.play_to

    @property
    def hands_counted(self) -> int:
        """All, but for any after the one in which a total reached the target."""
        return len(self._running) - 1

    @property
    def hands_played(self) -> int:
        """Up to the last that has been played."""
        hands = enumerate(self.hands[: self.hands_counted], start=1)
        return max((n for n, it in hands if it.is_played), default=0)

    @property
    def is_over(self) -> bool:
        """Whether a total has reached `play_to`, or else the last hand has been played."""
        return bool(has_reached(self.totals, self.play_to)) or self.hands_played == self.length

    @property
    def length(self) -> int:
        """The number of hands in the whole game, or with `play_to` the most that it can have."""
        return max(len(self.hands), self.house.length(len(self.plan.sizes)))

    @property
    def unsolved(self) -> list[str]:
        """In words, whatever puts the game beyond the solvers."""
        hands = (it for it in self.hands if it.scores or not (it.is_played or it.unread))
        sizes = [hand.history.rules.cards for hand in hands]
        sizes += [self.plan.hand(number)[0] for number in range(len(self.hands), self.length)]
        is_large = len(self.names) * max(sizes, default=0) > self.house.deck_size
        return unsolved_rules(self.settings) or ["more cards than one deck holds"] * is_large

    @cached_property
    def plan(self) -> Plan:
        """A lone hand that was played out card by card is an example, and so the whole game."""
        dealt = [hand.history.rules for hand in self.hands]
        sizes = planned_sizes(self.house, [rules.cards for rules in dealt])
        if len(dealt) == 1 and self.hands[0].history.played and sizes != self.house.sizes:
            sizes = (dealt[0].cards,)
        return Plan(sizes, planned_trumps(self.house, [rules.trump for rules in dealt]))

    @cached_property
    def schedule(self) -> tuple[Rules, ...]:
        """Every hand: those in the record, and then any that may still be dealt."""
        later = range(len(self.hands), self.length)
        rules = cache(partial(self.house.hand_rules, make=rules_for_any_deck))
        dealt = tuple(hand.history.rules for hand in self.hands)
        return dealt + tuple(rules(*self.plan.hand(number)) for number in later)

    def standings(self, number: int) -> Standings:
        """As the hand with this number, from 0, begins."""
        totals = self.totals_after(number)
        by_seat = [totals[player] for player in self.hands[number].seating]
        return Standings(by_seat, self.schedule[number + 1 :], self.play_to)
