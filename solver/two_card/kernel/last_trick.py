"""Values at a node of the dealer's: its first card and the whole last trick, in closed form.

The other seats have played and each holds a weighted last card. The dealer still has two cards, so
it removes two factors from the counts. Sums over its hands are built card by card as a ladder is
climbed, which makes the whole node quadratic in the deck with a few multiply-adds per hand.
"""

from typing import Any

from gametree.public_tree import ANYONE, NOBODY, Layout
from solver.two_card.kernel.compiling import compiled, inlined
from solver.two_card.kernel.counts import (
    all_but_each,
    blank,
    counts_open_to,
    everyone,
    no_cards,
    only_empty_group,
    product,
    weights_open_to,
    with_card,
    without_card,
)
from solver.two_card.kernel.data import Floats, Trick
from solver.two_card.kernel.simd import Pack, add_to, load, load_like, store, zeros

Seats = tuple[int, ...]
Flags = Any  # [card]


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
        takes = int(played - suit * ranks >= layout.takeover[node.winning, suit])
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


@inlined
def _hands_keeping(trick: Trick, card: int, start: int, stop: int, total: Pack) -> Pack:
    """Adds the dealer's hands that keep `card` and play one in a range, as removals of that one."""
    for played in range(start, stop):
        total = total + load(trick.plays, played, card) * load_like(total, trick.removal, played)
    return total


@inlined
def _hands_playing(trick: Trick, card: int, start: int, stop: int, total: Pack) -> Pack:
    for kept in range(start, stop):
        total = total + load(trick.plays, card, kept) * load_like(total, trick.removal, kept)
    return total


@compiled
def sum_dealer_hands(
    layout: Layout, trick: Trick, node: Any, live: Flags, takes: int, seats: Seats
) -> None:
    """Fills `touching` and `dealer_beaten[takes]` from the plays with that result."""
    row = zeros(trick.plays, seats)
    zero, ranks, suits = blank(no_cards(row)), layout.ranks, layout.roles.shape[1]
    for way in range(len(layout.ladders)):
        store(zero, trick.off_ladder, way)
        store(zero, trick.on_ladder, way)
    for card in range(len(live)):
        if not live[card]:
            continue
        own_suit, rank = card // ranks, card % ranks
        is_played = int(rank >= layout.takeover[node.winning, own_suit]) == takes
        kept_lower, played_lower, both = zero, zero, zero
        for suit in range(suits):
            first, last = suit * ranks, (suit + 1) * ranks
            split = first + layout.takeover[node.winning, suit]
            start, stop = (split, last) if takes else (first, split)
            kept, played = zero, zero
            if suit == own_suit:
                kept = kept_lower = _hands_keeping(trick, card, start, min(stop, card), zero)
                start = max(start, card)
                if is_played:
                    played = played_lower = _hands_playing(trick, card, first, card, zero)
                    first = card
            # A hand that holds the suit led has to play it.
            if own_suit != node.led or suit == node.led:
                kept = _hands_keeping(trick, card, start, stop, kept)
            store(kept, trick.kept_sums, suit)
            if is_played:
                if suit != node.led or own_suit == node.led:
                    played = _hands_playing(trick, card, first, last, played)
                store(played, trick.played_sums, suit)
            both = both + kept + played
        weights = load_like(row, trick.weights, card)
        store(without_card(both, weights), trick.touching, card)

        for way in range(len(layout.ladders)):
            ladder, own_role = layout.ladders[way], layout.roles[way, own_suit]
            may_keep = dealer_may_keep(own_role, takes)
            if own_suit != ladder and not may_keep:
                continue
            kept = only_empty_group(load_like(zero, trick.kept_sums, ladder))
            played = zero
            for suit in range(suits):
                if suit != ladder:
                    role = earlier_role(layout.roles[way, suit], takes)
                    kept = kept + counts_open_to(load_like(zero, trick.kept_sums, suit), role)
                    keeps_suit = dealer_may_keep(layout.roles[way, suit], takes)
                    if own_suit == ladder and is_played and keeps_suit:
                        sums = load_like(zero, trick.played_sums, suit)
                        played = played + counts_open_to(sums, role)
            role = earlier_role(own_role, takes)
            open_weights = weights_open_to(weights, role)
            if own_suit != ladder:
                add_to(without_card(kept, open_weights), trick.off_ladder, way)
                continue
            if may_keep:
                kept = kept + counts_open_to(kept_lower, role) - only_empty_group(kept_lower)
                played = played + counts_open_to(played_lower, role)
            else:
                kept = zero
            # While another seat wins with this card, the dealer cannot have played it.
            below = load_like(zero, trick.on_ladder, way) - played
            store(below, trick.dealer_beaten, takes, way, rank)
            store(below + without_card(kept + played, open_weights), trick.on_ladder, way)

    for way in range(len(layout.ladders)):
        off_ladder = load_like(zero, trick.off_ladder, way)
        for rank in range(ranks):
            if live[layout.ladders[way] * ranks + rank]:
                add_to(off_ladder, trick.dealer_beaten, takes, way, rank)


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
            hands = hands + load_like(whole, trick.touching, card)
    hands = hands * 0.5  # each hand touches two cards
    for card in range(len(live)):
        if not live[card]:
            continue
        rest = without_card(whole, load_like(row, trick.weights, card))
        deals = all_but_each(product(rest, hands - load_like(whole, trick.touching, card)))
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
