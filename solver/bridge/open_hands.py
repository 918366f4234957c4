"""Best play with all four hands visible."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from gametree.bridge.deals import FULL_HAND, Deal, left_of
from gametree.bridge.play import Position
from gametree.bridge.strains import AT3, WIDEST_GAP, Strain
from gametree.cards import Card
from solver.bridge.kernel import state, table
from solver.bridge.kernel.walk import walk
from solver.bridge.weights import ordering_weights
from solver.runtime.scope import check_cancelled

TABLE_BYTES = 2**28
_ENTRIES_PER_SLOT = 7
_SMALLEST_TABLE = 2**17  # bytes
_NODES_PER_CALL = 500_000  # some hundredths of a second, after which Ctrl-C is heard


def _place(card: Card) -> int:
    return state.RANKS * state.SUIT_ORDER.index(card.suit) + card.rank - 2


def _bits(cards: Iterable[Card]) -> int:
    return sum(1 << _place(card) for card in cards)


def _empty_table(size: int) -> table.Memo:
    """The system hands over its pages only as they are first touched."""
    per_slot = table.SLOT.itemsize + _ENTRIES_PER_SLOT * table.ENTRY.itemsize
    slots = 1 << (size // 2 // per_slot).bit_length() - 1
    return (
        np.zeros(2, table.SHELF).view(np.recarray),
        np.zeros((2, slots), table.SLOT).view(np.recarray),
        np.zeros((2, slots * _ENTRIES_PER_SLOT), table.ENTRY).view(np.recarray),
    )


class OpenHands:
    """A solver for one thread. What it learns of a deal in a strain serves every later question.

    All values are North-South's tricks over the whole deal, those already won included.
    `heartbeat` is called with the strain, now and then during a long search.
    """

    def __init__(
        self,
        heartbeat: Callable[[Strain], None] = lambda _: None,
        table_bytes: int = TABLE_BYTES,
        weights: Callable[[Strain], Sequence[int]] = ordering_weights,
    ) -> None:
        self._heartbeat, self._weights = heartbeat, weights
        self._search = np.zeros(1, state.SEARCH).view(np.recarray)
        self._tricks = np.zeros(FULL_HAND + 1, state.TRICK).view(np.recarray)
        self._turns = np.zeros(4 * FULL_HAND + 1, state.TURN).view(np.recarray)
        self._table = _empty_table(max(table_bytes, _SMALLEST_TABLE))
        self._subject: tuple[Deal, Strain] | None = None
        self._guess = 0

    @property
    def nodes(self) -> int:
        return int(self._search["nodes"][0])

    def reaches(self, position: Position, ns_tricks: int) -> bool:
        """Whether North-South can force at least so many."""
        need = ns_tricks - position.ns_won
        if not 0 < need <= position.tricks_left:
            return need <= 0
        check_cancelled()
        self._set_up(position, need)
        arrays = self._search, self._tricks, self._turns, self._table
        while (outcome := walk(*arrays, _NODES_PER_CALL)) == state.UNKNOWN:
            check_cancelled()
            self._heartbeat(position.strain)
        return outcome == state.REACHED

    def value(self, position: Position) -> int:
        self._turn_to(position)
        low, high = position.ns_won, position.ns_won + position.tricks_left
        self._guess = self._between(position, low, high, self._guess)
        return self._guess

    def value_after(self, position: Position, card: Card, before: int) -> int:
        """`before` is the value of `position`, which no card can better for its own side."""
        if len(position.legal_cards) == 1:
            return before
        if position.seat % 2:
            return self._between(position.play(card), before, position.deal.size, before)
        return self._between(position.play(card), 0, before, before)

    def card_values(self, position: Position) -> dict[Card, int]:
        value = self.value(position)
        return {card: self.value_after(position, card, value) for card in position.legal_cards}

    def best_card(self, position: Position, value: int, preferred: Iterable[Card] = ()) -> Card:
        """The first card that keeps the position's `value`: a `preferred` one, or the lowest."""
        *candidates, last = dict.fromkeys([*preferred, *sorted(position.legal_cards)])
        east_west = position.seat % 2
        for card in candidates:
            if self.reaches(position.play(card), value + east_west) != east_west:
                return card
        return last

    def _between(self, position: Position, low: int, high: int, guess: int) -> int:
        """Steps from the guess, as each search then reuses most of the one before."""
        while low < high:
            guess = min(max(guess, low + 1), high)
            if self.reaches(position, guess):
                low = guess
            else:
                high = guess - 1
        return low

    def _turn_to(self, position: Position) -> None:
        strain = position.strain
        if self._subject == (position.deal, strain):
            return
        self._subject, self._guess = (position.deal, strain), _first_guess(position)
        search, shelves = self._search[0], self._table[0]
        shelves["era"] += 1
        shelves["slots_used"] = shelves["entries_used"] = 0
        search["many_tricks"] = position.deal.size // 2 + 1
        family = state.CYCLE if strain.name == AT3 else state.FIXED
        search["family"] = state.CHAIN if strain.is_chained else family
        has_trumps = strain.name in state.SUIT_ORDER
        search["trumps"] = state.SUIT << _place(Card(2, strain.name)) if has_trumps else 0
        search["cap"], search["gaps_matter"] = strain.cap, strain.cap < WIDEST_GAP
        search["weights"] = self._weights(strain)
        self._turns["killer"] = state.NO_CARD

    def _set_up(self, position: Position, need: int) -> None:
        self._turn_to(position)
        search, trick = self._search[0], self._tricks[0]
        hands = [_bits(hand) for hand in position.hands]
        for place, card in enumerate(position.trick):
            hands[left_of(position.leader, place)] |= _bits([card])
            trick["cards"][place] = _place(card)
        trick["present"] = sum(hands)
        trick["east_west"], trick["south_west"] = hands[1] | hands[3], hands[2] | hands[3]
        trick["leader"], trick["left"], trick["need"] = position.leader, position.tricks_left, need
        search["given"], search["depth"] = len(position.trick), 0


def _first_guess(position: Position) -> int:
    """North-South's share of the high cards and the trumps. A near guess saves searches."""
    strength = [1.0, 1.0]
    for seat, hand in enumerate(position.hands):
        for card in hand:
            strength[seat % 2] += max(card.rank - 10, 0) + 2 * (card.suit == position.strain.name)
    return position.ns_won + round(position.tricks_left * strength[0] / sum(strength) + 0.5)
