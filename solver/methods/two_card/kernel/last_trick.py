"""Values at a node of the dealer's: its first card and the whole last trick, in closed form.

The other seats have played and each holds a weighted last card. The dealer still has two cards, so
it removes two factors from the counts. Sums over its hands are built card by card as a ladder is
climbed, which makes the whole node quadratic in the deck with a few multiply-adds per hand.
"""

from typing import Any

from gametree.public_tree import ANYONE, FORCED, ILLEGAL, NOBODY, Layout
from solver.methods.two_card.kernel.counts import (
    all_but_each,
    blank,
    counts_open_to,
    everyone_without,
    facing,
    no_cards,
    product,
    short_blank,
    weights_open_to,
    with_card,
    without_card,
)
from solver.methods.two_card.kernel.data import HIGH, LOW, Flags, Floats, HandRow, Seats, Trick
from solver.methods.two_card.kernel.simd import Pack, add_to, load, load_like, store, zeros
from solver.methods.two_card.planes import MADE, VALUE, WEIGHT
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


@inlined
def liveness(trick: Trick, card: int) -> Pack:
    """1, or 0 once the card is played. Multiplying by it is quicker than a branch."""
    return load(trick.removal, card, 0)


@inlined
def takes_with(layout: Layout, node: Any, card: int, suit: int) -> int:
    return int(card - suit * layout.ranks >= takeover(layout, node, suit))


@inlined
def high_takes(layout: Layout, node: Any, row: HandRow) -> int:
    return takes_with(layout, node, row.high, row.own_suit)


@inlined
def plays_with_result(layout: Layout, node: Any, suit: int, takes: int) -> tuple[int, int]:
    """The range of the suit's cards with which the dealer takes the first trick, or does not."""
    first = suit * layout.ranks
    split = first + takeover(layout, node, suit)
    return (split, first + layout.ranks) if takes else (first, split)


@inlined
def _wins_keeping(
    layout: Layout,
    trick: Trick,
    kept: int,
    ladder: int,
    takes: int,
    suit: int,
    is_above: bool,
    zero: Pack,
) -> Pack:
    """The counts from which removing a played card of `suit` leaves the deals that `kept` wins.

    `ladder` is the kept card's suit. The played card lessens the deals only if the kept card would
    beat it, and so not if it `is_above`.
    """
    wins = zero
    for way in range(len(layout.ladders)):
        if layout.ladders[way] == ladder and dealer_may_keep(layout.roles[way, ladder], takes):
            beaten = load_like(zero, trick.beaten, takes, way, kept - ladder * layout.ranks)
            role = earlier_role(layout.roles[way, suit], takes)
            wins = wins + facing(beaten, NOBODY if is_above else role)
    return wins


@inlined
def prepare_rows(layout: Layout, trick: Trick, row: HandRow, takes: int, seats: Seats) -> None:
    """Fills `kept_wins` for the rows with these suits in which `high` has this result."""
    zero, is_above = blank(no_cards(zeros(trick.whole, seats))), row.suit == row.own_suit
    for kept in range(row.first, row.first + layout.ranks):
        wins = _wins_keeping(layout, trick, kept, row.suit, takes, row.own_suit, is_above, zero)
        store(wins * liveness(trick, kept), trick.kept_wins, kept)


@inlined
def _value_card(
    stakes: Floats, plane: int, takes: int, card: int, low: int, wins: Pack, results: Floats
) -> None:
    base, bonus = load(stakes, plane, takes, 0), load(stakes, plane, takes, 1)
    store(base * load(results, WEIGHT, HIGH, low) + bonus * wins, results, plane, card, low)


@inlined
def value_dealer_row(
    layout: Layout,
    trick: Trick,
    node: Any,
    row: HandRow,
    stakes: Floats,
    planes: int,
    results: Floats,
    seats: Seats,
) -> None:
    """Fills the `results` of the legal cards, under `stakes[plane, takes, (base, bonus)]`.

    A hand whose lower card has been played gets zeros.
    """
    weights = load_like(zeros(results, seats), trick.weights, row.high)
    zero, own_takes = blank(no_cards(weights)), high_takes(layout, node, row)
    rest = without_card(load_like(zero, trick.whole, 0), weights)
    own_removal = load_like(zero, trick.removal, row.high)
    for takes in range(2):
        start, stop = plays_with_result(layout, node, row.suit, takes)
        stop = min(stop, row.stop)
        if start >= stop:
            continue
        wins = _wins_keeping(layout, trick, row.high, row.own_suit, takes, row.suit, False, zero)
        for low in range(start, stop):
            removal = load_like(zero, trick.removal, low)
            store(everyone_without(rest, removal), results, WEIGHT, HIGH, low)
            if row.kind != ILLEGAL:
                won = everyone_without(load_like(zero, trick.kept_wins, low), own_removal)
                store(won, trick.wins, HIGH, low)
                _value_card(stakes, VALUE, own_takes, HIGH, low, won, results)
            if row.kind != FORCED:
                won = everyone_without(wins, removal)
                store(won, trick.wins, LOW, low)
                _value_card(stakes, VALUE, takes, LOW, low, won, results)
        for plane in range(MADE, planes):
            for low in range(start, stop):
                kept_low, kept_high = load(trick.wins, HIGH, low), load(trick.wins, LOW, low)
                _value_card(stakes, plane, own_takes, HIGH, low, kept_low, results)
                _value_card(stakes, plane, takes, LOW, low, kept_high, results)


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
    whole, ranks = load_like(short_blank(row), trick.whole, 0), layout.ranks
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
