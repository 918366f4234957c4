"""The exact chance that the leader's side wins a trick of four random cards."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from gametree.bridge.deals import DECK, SEATS
from gametree.bridge.strains import WIDEST_GAP, Strain
from gametree.cards import RANK_LETTERS, SUITS, Card

_Group = tuple[dict[int, Card], int]  # cards by place in the trick, and the draws they stand for


def _suit_patterns(strain: Strain) -> Iterator[tuple[tuple[str, ...], int]]:
    """In a chain no suit is special, so one naming stands for all."""
    for suits in product(SUITS, repeat=len(SEATS)):
        order = "".join(dict.fromkeys(suits))
        if not strain.is_chained:
            yield suits, 1
        elif SUITS.startswith(order):
            yield suits, math.perm(len(SUITS), len(order))


def _groups(strain: Strain, suit: str, places: list[int]) -> Iterator[_Group]:
    """Only a suit's top card counts, and its rank only where there is a cap."""
    lowest, others = min(RANK_LETTERS), len(places) - 1
    draws = {top: math.perm(top - lowest, others) for top in RANK_LETTERS if top - lowest >= others}
    if strain.cap == WIDEST_GAP:
        draws = {max(draws): sum(draws.values())}
    for first, (top, count) in product(places, draws.items()):
        rest = (place for place in places if place != first)
        low = {place: Card(rank, suit) for rank, place in enumerate(rest, lowest)}
        yield low | {first: Card(top, suit)}, count


def leaders_chance(strain: Strain) -> Fraction:
    wins = 0
    for suits, namings in _suit_patterns(strain):
        places = {suit: [p for p, each in enumerate(suits) if each == suit] for suit in suits}
        for groups in product(*(_groups(strain, *each) for each in places.items())):
            cards = {place: card for group, _ in groups for place, card in group.items()}
            if strain.trick_winner([cards[place] for place in sorted(cards)]) % 2 == 0:
                wins += namings * math.prod(count for _, count in groups)
    return Fraction(wins, math.perm(len(DECK), len(SEATS)))
