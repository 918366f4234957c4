"""A seat's first card of two, tabulated as `Lock.play` holds it."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gametree.cards import Card
from gametree.numbering import numbering
from gametree.rules import Rules
from gametree.symmetry import by_strength, suit_renaming
from gametree.tricks import ruffing_suit
from solver.core.turns import PlayTurn
from solver.runtime.scope import check_cancelled

PlayTable = NDArray[np.float64]  # [own bid, suit led + 1, winning card + 1, played, kept]
ChooseCard = Callable[[PlayTurn], Mapping[Card, Fraction]]


class PlayTabulator:
    def __init__(self, rules: Rules, seat: int) -> None:
        self._rules, self._seat = rules, seat
        self._suits, self._cards, self._number = numbering(rules)

    def _at_random(self) -> PlayTable:
        """Also what stands wherever there is no choice, or no such situation."""
        size = len(self._cards)
        table = np.zeros((1, len(self._suits) + 1, size + 1, size, size))
        for place, led in enumerate([None, *self._suits]):
            for hand in combinations(self._cards, 2):
                legal = self._rules.legal_cards(hand, led)
                for played, kept in (hand, hand[::-1]):
                    chance = (played in legal) / len(legal)
                    table[0, place, :, self._number[played], self._number[kept]] = chance
        return table

    def _turns(self, bid: int, led: str | None) -> Iterator[PlayTurn]:
        rules = self._rules
        hands = [by_strength(rules, hand) for hand in combinations(rules.deck, 2)]
        hands = [hand for hand in hands if len(rules.legal_cards(hand, led)) == 2]
        winning_suits = led, ruffing_suit(rules.trump, led)
        could_win = [card for card in rules.deck if card.suit in winning_suits]
        for winning in could_win if led else [None]:
            for hand in hands:
                if winning not in hand:
                    yield PlayTurn(rules, self._seat + 1, hand, bid, led, winning)

    def _fill(self, table: PlayTable, bid: int, led: str | None, choose: ChooseCard) -> None:
        check_cancelled()
        by_winner = table[bid, self._suits.index(led) + 1 if led else 0]
        for turn in self._turns(bid, led):
            winning = self._number[turn.winning] + 1 if turn.winning else 0
            first, second = self._number[turn.hand[0]], self._number[turn.hand[1]]
            chance = float(choose(turn).get(turn.hand[0], 0))
            by_winner[winning, first, second] = chance
            by_winner[winning, second, first] = 1 - chance

    def _renamed(self, name: Mapping[str, str]) -> tuple[list[int], list[int], list[int]]:
        """Where each suit led, winning card and card held goes if the suits change names."""
        led = [0, *(self._suits.index(name[suit]) + 1 for suit in self._suits)]
        held = [self._number[Card(card.rank, name[card.suit])] for card in self._cards]
        return led, [0, *(number + 1 for number in held)], held

    def _copied_leads(self) -> dict[str, dict[str, str]]:
        """Each suit whose lead is the twin of an earlier suit's, with the renaming to that one."""
        names = {suit: suit_renaming(self._rules, [Card(2, suit)]) for suit in self._suits}
        return {suit: name for suit, name in names.items() if name[suit] != suit}

    def symmetric(self, choose: ChooseCard, notices_bid: bool = False) -> PlayTable:
        """For a habit known to treat twins alike: one side lead stands for all."""
        bids, copied = self._rules.cards + 1, self._copied_leads()
        table = self._at_random().repeat(bids if notices_bid else 1, axis=0)
        for bid in range(len(table)):
            for led in [None, *(suit for suit in self._suits if suit not in copied)]:
                self._fill(table, bid, led, choose)
            for suit, name in copied.items():
                leds, winning, held = self._renamed(name)
                place = self._suits.index(suit) + 1
                table[bid, place] = table[bid, leds[place]][np.ix_(winning, held, held)]
        return table if notices_bid else table.repeat(bids, axis=0)

    def in_full(self, choose: ChooseCard) -> PlayTable:
        table = self._at_random().repeat(self._rules.cards + 1, axis=0)
        for bid in range(len(table)):
            for led in [None, *self._suits]:
                self._fill(table, bid, led, choose)
        return table

    def asymmetry(self, table: PlayTable) -> tuple[str, str, PlayTurn] | None:
        """Two twin suits, and a turn that is played differently if one takes the other's name."""
        for suit, name in self._copied_leads().items():  # repeated, these give all renamings
            leds, winning, held = self._renamed(name)
            exchanged = table[np.ix_(range(len(table)), leds, winning, held, held)]
            differences = np.argwhere(abs(table - exchanged) > 1e-9)
            if len(differences):
                bid, led, best, *numbers = differences[0].tolist()
                hand = by_strength(self._rules, (self._cards[number] for number in numbers))
                trick = (self._suits[led - 1], self._cards[best - 1]) if led else (None, None)
                return name[suit], suit, PlayTurn(self._rules, self._seat + 1, hand, bid, *trick)
        return None
