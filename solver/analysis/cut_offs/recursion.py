"""The study's recursion for every seat's cut-off with a trump suit, as it is printed.

It asks no solver and counts in another way, so each checks the other. A seat that bids by a cut-off
bids 1 on the top of the ladder, so the seats' sets of cards are nested and only their sizes matter.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import prod

from gametree.cards import Card
from gametree.rules import Bids, Rules
from gametree.symmetry import hand_classes
from solver.analysis.cut_offs.formulas import closed_form_cut_off, threats, threshold
from solver.analysis.cut_offs.turns import ladder, ladder_cards

COIN = None  # in place of a cut-off, for a seat whose bid does not depend on its card

Heard = Sequence[tuple[int, int]]  # the cut-off and the bid of each earlier seat but a coin


@cache
def deal_ways(pile: int, seats: int, ones: tuple[int, ...], zeros: tuple[int, ...]) -> int:
    """The ways to give each seat a card, when a seat in `ones` must take one of that many top
    cards, a seat in `zeros` must not, and the remaining seats may take any."""
    if zeros:
        top, rest = zeros[0], zeros[1:]
        bidding_one = tuple(sorted((*ones, top)))
        return deal_ways(pile, seats, ones, rest) - deal_ways(pile, seats, bidding_one, rest)
    sizes = sorted(ones) + [pile] * (seats - len(ones))
    return prod(max(size - taken, 0) for taken, size in enumerate(sizes))


@cache
def others_from(rules: Rules, cut_off: int, held: Card) -> int:
    """How many cards reach the cut-off, apart from the one that is held."""
    cards = sum(hand_classes(rules).sizes[kind] for kind in ladder(rules)[cut_off:])
    return int(cards) - (held in ladder_cards(rules)[cut_off:])


def trump_ways(rules: Rules, trump: Card, heard: Heard) -> tuple[int, int]:
    """The deals that this trump wins, and all those that fit the bids."""

    def ways(removed: int) -> int:
        sizes: tuple[list[int], list[int]] = [], []
        for cut_off, bid in heard:
            sizes[bid].append(max(others_from(rules, cut_off, trump) - removed, 0))
        zeros, ones = (tuple(sorted(each)) for each in sizes)
        return deal_ways(len(rules.deck) - 1 - removed, rules.players - 1, ones, zeros)

    return ways(threats(rules, trump)), ways(0)


def recursive_wins(
    rules: Rules, habits: Mapping[int, int | None] | None = None
) -> Iterator[tuple[Bids, dict[Card, Fraction]]]:
    """Every run of earlier bids that arises, with the chance of each trump that it allows.

    `habits` are cut-offs or `COIN`, by seat from 1. A tie counts as a bid of 0.
    """
    fixed = {1: closed_form_cut_off(rules), **(habits or {})}
    cards, needed = ladder_cards(rules), threshold(rules)
    trumps = [card for card in cards if card.suit == rules.trump]

    def after(bids: Bids, heard: Heard) -> Iterator[tuple[Bids, dict[Card, Fraction]]]:
        counts = {card: trump_ways(rules, card, heard) for card in trumps}
        wins = {card: Fraction(won, deals) for card, (won, deals) in counts.items() if deals}
        if not wins:
            return
        yield bids, wins
        if len(bids) + 1 < rules.players:
            lowest = min((cards.index(c) for c in wins if wins[c] > needed), default=len(cards))
            cut_off = fixed.get(len(bids) + 1, lowest)
            for bid in (0, 1):
                told = [] if cut_off is COIN else [(cut_off, bid)]
                yield from after((*bids, bid), [*heard, *told])

    return after((), [])
