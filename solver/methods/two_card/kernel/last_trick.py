"""Values at a node of the dealer's: its first card and the whole last trick, in closed form.

The other seats have played and each holds a weighted last card. The dealer still has two cards, so
it removes two factors from the counts. Sums over its hands are built card by card as a ladder is
climbed, which makes the whole node quadratic in the deck with a few multiply-adds per hand.
"""

from typing import Any

from gametree.public_tree import ANYONE, NOBODY, Layout
from solver.methods.two_card.kernel.counts import (
    all_but_each,
    blank,
    counts_open_to,
    everyone,
    no_cards,
    product,
    weights_open_to,
    with_card,
    without_card,
)
from solver.methods.two_card.kernel.data import Flags, Floats, Seats, Trick
from solver.methods.two_card.kernel.simd import add_to, load, load_like, store, zeros
from solver.runtime.compiling import compiled, inlined


@inlined
def takeover(layout: Layout, node: Any, suit: int) -> int:
    """The suit's lowest rank that would take over the trick, once a card has been led."""
    return layout.takeover[node.led, node.winning, suit]


@inlined
def earlier_role(role: int, takes: int) -> int:
    """Which earlier seats may hold a suit: when the dealer leads, they are all followers."""
    return ANYONE if takes == 1 and role != NOBODY else role


@inlined
def dealer_may_keep(role: int, takes: int) -> bool:
    return role == ANYONE if takes == 1 else role != NOBODY


@compiled
def count_cards(
    layout: Layout, trick: Trick, ranges: Floats, live: Flags, winner: int, seats: Seats
) -> None:
    """Fills the trick's weights and counts from the earlier seats' `ranges[seat, card]`."""
    row = zeros(ranges, seats)
    one, ranks, suits = no_cards(row), layout.ranks, layout.roles.shape[1]
    for place in range(len(seats)):
        seat = (winner + place) % len(seats)
        for card in range(len(live)):
            store(load(ranges, seat, card) * (1.0 * live[card]), trick.weights, card, place)
    whole = one
    for suit in range(suits):
        counts = one
        for card in range(suit * ranks, (suit + 1) * ranks):
            weights = load_like(row, trick.weights, card)
            store(without_card(one, weights) * (1.0 * live[card]), trick.removal, card)
            counts = with_card(counts, weights)
        store(counts, trick.suit_counts, suit)
        whole = product(whole, counts)
    store(whole, trick.whole, 0)
    for takes in range(2):
        for way in range(len(layout.ladders)):
            ladder, counts = layout.ladders[way], one
            for suit in range(suits):
                role = earlier_role(layout.roles[way, suit], takes)
                if suit != ladder and role != NOBODY:
                    suit_counts = load_like(one, trick.suit_counts, suit)
                    counts = product(counts, counts_open_to(suit_counts, role))
            role = earlier_role(layout.roles[way, ladder], takes)
            for rank in range(ranks):
                store(counts, trick.beaten, takes, way, rank)
                weights = load_like(row, trick.weights, ladder * ranks + rank)
                counts = with_card(counts, weights_open_to(weights, role))


@compiled
def weigh_dealer_hands(trick: Trick, weight: Floats, seats: Seats) -> None:
    """`weight[card, card]`: the others' deals that fit each hand of the dealer's."""
    row = zeros(weight, seats)
    whole = load_like(no_cards(row), trick.whole, 0)
    for high in range(len(weight)):
        rest = without_card(whole, load_like(row, trick.weights, high))
        for low in range(high):
            deals = everyone(product(rest, load_like(whole, trick.removal, low)))
            store(deals, weight, high, low)
            store(deals, weight, low, high)


@compiled
def value_dealer_cards(
    layout: Layout,
    trick: Trick,
    node: Any,
    stakes: Floats,
    weight: Floats,
    value: Floats,
    seats: Seats,
) -> None:
    """`value[played, kept]` for the dealer, under `stakes[takes, (base, bonus)]`."""
    one, ranks = no_cards(zeros(value, seats)), layout.ranks
    for played in range(len(value)):
        suit = played // ranks
        takes = int(played - suit * ranks >= takeover(layout, node, suit))
        base, bonus = load(stakes, takes, 0), load(stakes, takes, 1)
        for kept in range(len(value)):
            store(base * load(weight, played, kept), value, played, kept)
        for way in range(len(layout.ladders)):
            ladder = layout.ladders[way]
            revokes = ladder == node.led and suit != node.led
            if revokes or not dealer_may_keep(layout.roles[way, ladder], takes):
                continue
            role = earlier_role(layout.roles[way, suit], takes)
            # The played card lessens the count only for the kept cards that would beat it.
            first_above = ranks if role == NOBODY else played % ranks if suit == ladder else 0
            for rank in range(first_above):
                wins = everyone(load_like(one, trick.beaten, takes, way, rank))
                add_to(bonus * wins, value, played, ladder * ranks + rank)
            removal = counts_open_to(load_like(one, trick.removal, played), role)
            for rank in range(first_above, ranks):
                wins = everyone(product(load_like(one, trick.beaten, takes, way, rank), removal))
                add_to(bonus * wins, value, played, ladder * ranks + rank)


@compiled
def value_earlier_cards(
    layout: Layout,
    trick: Trick,
    live: Flags,
    takes: int,
    stakes: Floats,
    planes: int,
    seats: Seats,
) -> None:
    """Adds to the earlier seats' `results`, under `stakes[plane, (base, bonus), seat]`."""
    row = zeros(trick.plays, seats)
    whole, ranks = load_like(no_cards(row), trick.whole, 0), layout.ranks
    hands = blank(whole)
    for card in range(len(live)):
        if live[card]:
            hands = hands + load_like(whole, trick.touching, takes, card)
    hands = hands * 0.5  # each hand touches two cards
    for card in range(len(live)):
        if not live[card]:
            continue
        rest = without_card(whole, load_like(row, trick.weights, card))
        deals = all_but_each(product(rest, hands - load_like(whole, trick.touching, takes, card)))
        suit, rank, wins = card // ranks, card % ranks, row
        for way in range(len(layout.ladders)):
            if layout.ladders[way] == suit:
                beaten = load_like(whole, trick.beaten, takes, way, rank)
                dealer = load_like(whole, trick.dealer_beaten, takes, way, rank)
                role = earlier_role(layout.roles[way, suit], takes)
                wins = wins + weights_open_to(all_but_each(product(beaten, dealer)), role)
        for plane in range(planes):
            base, bonus = load_like(row, stakes, plane, 0), load_like(row, stakes, plane, 1)
            add_to(base * deals + bonus * wins, trick.results, plane, card)
