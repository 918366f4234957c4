"""What was seen of a game, as far as it has gone.

Players keep their numbers, from 0, all game. Seats move with the deal: seat 0 bids first.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gametree.cards import Card
from gametree.files.rules import Settings
from gametree.game.rules import GameRules, HouseRules, rotated
from gametree.game.standings import Standings
from gametree.hand import Action, History, InfoSet
from gametree.rules import Rules


@dataclass(frozen=True)
class HandRecord:
    history: History
    dealer: int  # a player
    dealt: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)  # by seat, where given
    counts: tuple[int, ...] | None = None  # tricks by seat, where the cards were not noted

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
    def scores(self) -> tuple[Fraction, ...] | None:
        """By seat, once the hand is over."""
        won = self.tricks_won
        return None if won is None else self.history.rules.payoffs(self.history.bids, won)

    def known_hand(self, seat: int) -> tuple[Card, ...] | None:
        """The cards dealt to the seat, if they were given or have all been played."""
        cards = self.dealt.get(seat) or self.history.played_by(seat)
        return cards if len(cards) == self.history.rules.cards else None

    def turns(self, seat: int) -> Iterator[tuple[InfoSet, Action]]:
        """What the seat knew at each of its turns, and what it did. Nothing for unknown cards."""
        hand, history = tuple(sorted(self.known_hand(seat) or ())), History(self.history.rules)
        for action in self.actions:
            if hand and history.seat == seat:
                yield InfoSet(history, hand), action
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

    @property
    def totals(self) -> list[Fraction]:
        """By player, over the finished hands."""
        return self.totals_after(len(self.hands))

    def totals_after(self, hands: int) -> list[Fraction]:
        totals = [Fraction(0)] * len(self.names)
        for hand in self.hands[:hands]:
            for player, score in zip(hand.seating, hand.scores or (), strict=False):
                totals[player] += score
        return totals

    @cached_property
    def schedule(self) -> tuple[Rules, ...]:
        """Every hand: those in the record, and then any that are still to be dealt.

        A record that names no sizes, and departs from the usual ones, is taken for the whole game.
        """
        house, dealt = HouseRules(self.settings), tuple(it.history.rules for it in self.hands)
        is_usual = tuple(rules.cards for rules in dealt) == house.sizes[: len(dealt)]
        if not (house.has_own_sizes or is_usual) or len(dealt) >= len(house.sizes):
            return dealt
        return dealt + GameRules(**self.settings).hand_rules[len(dealt) :]

    def standings(self, number: int) -> Standings:
        """As the hand with this number, from 0, begins."""
        totals = self.totals_after(number)
        by_seat = [totals[player] for player in self.hands[number].seating]
        return Standings(by_seat, self.schedule[number + 1 :])
