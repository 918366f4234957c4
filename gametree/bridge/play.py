"""A deal in play."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gametree.bridge.deals import SEAT_NAMES, SEATS, Deal, Hand, left_of
from gametree.bridge.strains import Strain
from gametree.cards import SUIT_NAMES, Card, spell
from gametree.errors import InputError


@dataclass(frozen=True)
class Position:
    deal: Deal
    strain: Strain
    hands: tuple[Hand, ...]  # the cards still held
    leader: int  # to the trick in hand
    trick: tuple[Card, ...] = ()
    fallen: tuple[Card, ...] = ()  # the finished tricks, in order
    ns_won: int = 0

    @classmethod
    def opening(cls, deal: Deal, strain: Strain, leader: int) -> "Position":
        return cls(deal, strain, deal.hands, leader)

    @property
    def seat(self) -> int:
        """Whose card comes next."""
        return left_of(self.leader, len(self.trick))

    @property
    def played(self) -> tuple[Card, ...]:
        return self.fallen + self.trick

    @property
    def tricks_over(self) -> int:
        return len(self.fallen) // len(SEATS)

    @property
    def tricks_left(self) -> int:
        """With the one in hand."""
        return self.deal.size - self.tricks_over

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return self.strain.legal_cards(self.hands[self.seat], self.trick)

    def tricks_of(self, seat: int, ns_tricks: int) -> int:
        """The tricks of `seat`'s side, if North-South end with `ns_tricks`."""
        return self.deal.size - ns_tricks if seat % 2 else ns_tricks

    def play(self, card: Card) -> "Position":
        if card not in self.legal_cards:
            raise InputError(self._refusal(card))
        hands = list(self.hands)
        hands[self.seat] = tuple(held for held in hands[self.seat] if held != card)
        trick = (*self.trick, card)
        if len(trick) < len(SEATS):
            return replace(self, hands=tuple(hands), trick=trick)
        winner = left_of(self.leader, self.strain.trick_winner(trick))
        ns_won = self.ns_won + (winner % 2 == 0)
        return Position(
            self.deal, self.strain, tuple(hands), winner, (), self.fallen + trick, ns_won
        )

    def after(self, cards: Iterable[Card]) -> "Position":
        position = self
        for card in cards:
            position = position.play(card)
        return position

    def _refusal(self, card: Card) -> str:
        if not self.tricks_left:
            return f"{card} comes after the last trick."
        holders = [name for name, hand in zip(SEAT_NAMES, self.hands, strict=True) if card in hand]
        if card in self.hands[self.seat]:
            suit = SUIT_NAMES[self.legal_cards[0].suit]
            why = f"the hand holds {spell(self.legal_cards)} and must follow in {suit}"
        elif holders:
            why = f"{holders[0]} holds it"
        else:
            why = "it has been played" if card in self.played else "it is not in the deal"
        return f"{SEAT_NAMES[self.seat]} cannot play {card} to trick {self.tricks_over + 1}: {why}."
