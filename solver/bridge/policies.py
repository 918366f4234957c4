"""Simple ways to choose a card. None looks at another hand."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from gametree.bridge.deals import shuffled
from gametree.bridge.play import Position
from gametree.cards import Card
from solver.habits import greedy as procedure


class Pick(NamedTuple):
    card: Card
    rule: str


CardRule = Callable[[Position], Pick]


def greedy(position: Position) -> Pick:
    return _greedy_among(position, position.legal_cards)


def _greedy_among(position: Position, cards: Sequence[Card]) -> Pick:
    # The cards that an ending leaves out fell in its earlier tricks.
    harmless = {*position.hands[position.seat], *position.fallen, *position.deal.undealt}
    choice = procedure.greedy_choice(
        position.strain, cards, position.trick, harmless, partnered=True
    )
    return Pick(procedure.first_by_suit(choice.cards), choice.rule.value)


def lowest(position: Position) -> Pick:
    return Pick(procedure.first_by_suit(procedure.lowest(position.legal_cards)), "lowest")


def at_random(random: Random) -> CardRule:
    return lambda position: Pick(shuffled(position.legal_cards, random)[0], "random")


def leading_by_length(extreme: Callable[..., int]) -> CardRule:
    """Greedy, but it leads from its shortest suit (with `min`) or its longest (with `max`)."""

    def choose(position: Position) -> Pick:
        if position.trick:
            return greedy(position)
        lengths = Counter(card.suit for card in position.legal_cards)
        length = extreme(lengths.values())
        cards = [card for card in position.legal_cards if lengths[card.suit] == length]
        return _greedy_among(position, cards)

    return choose
