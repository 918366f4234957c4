"""The part of the dealer's payoff that depends on *which* other seat wins the last trick."""

from typing import Any

from gametree.public_tree import NOBODY, Layout
from solver.methods.two_card.kernel.counts import (
    blank,
    counts_open_to,
    everyone,
    everyone_without,
    facing,
    no_cards,
    product,
    weights_open_to,
    with_card,
    without_card,
)
from solver.methods.two_card.kernel.data import HIGH, LOW, Floats, RivalSums, Seats, Trick
from solver.methods.two_card.kernel.last_trick import (
    dealer_may_keep,
    earlier_role,
    is_forced,
    liveness,
    plays_with_result,
    takes_with,
)
from solver.methods.two_card.kernel.simd import Pack, add_to, load_like, store, zeros
from solver.methods.two_card.planes import VALUE
from solver.runtime.compiling import compiled, inlined


@compiled
def sum_dealer_stakes(
    layout: Layout, trick: Trick, stakes: Floats, sums: RivalSums, seats: Seats
) -> None:
    """Fills the dealer's `sums`, under `stakes[takes, rotated rival]`."""
    row = zeros(stakes, seats)
    one, ranks = no_cards(row), layout.ranks
    for takes in range(2):
        for way in range(len(layout.ladders)):
            ladder, wins = layout.ladders[way], blank(one)
            role = earlier_role(layout.roles[way, ladder], takes)
            for rank in range(ranks - 1, -1, -1):
                weights = load_like(row, trick.weights, ladder * ranks + rank)
                weights = weights_open_to(weights, role)
                store(without_card(wins, weights), sums.dealer_above, takes, way, rank)
                staked = with_card(one, weights * load_like(row, stakes, takes)) - one
                wins = wins + product(load_like(one, trick.beaten, takes, way, rank), staked)
                store(wins, sums.dealer_from, takes, way, rank)


@inlined
def _wins_without(
    layout: Layout,
    trick: Trick,
    sums: RivalSums,
    takes: int,
    way: int,
    card: int,
    side: int,
    row: Pack,
) -> Pack:
    """The rivals' wins once the dealer has played the card, for the side HIGH, or kept it."""
    zero = blank(no_cards(row))
    suit, rank = divmod(card, layout.ranks)
    wins = load_like(zero, sums.dealer_from, takes, way, 0)
    if suit == layout.ladders[way]:
        above = load_like(zero, sums.dealer_above, takes, way, rank)
        if side == LOW:
            return above
        return wins + above - load_like(zero, sums.dealer_from, takes, way, rank)
    role = earlier_role(layout.roles[way, suit], takes)
    if role == NOBODY:
        return wins
    return without_card(wins, weights_open_to(load_like(row, trick.weights, card), role))


@inlined
def _add_ladder_partners(
    layout: Layout,
    trick: Trick,
    sums: RivalSums,
    way: int,
    high: int,
    side: int,
    takes: int,
    lows: tuple[int, int],
    values: Floats,
    zero: Pack,
) -> None:
    """Where `low` is on the ladder, it decides which ranks can win. `high` does too if it is."""
    own_suit, own_rank = divmod(high, layout.ranks)
    first = layout.ladders[way] * layout.ranks
    role = earlier_role(layout.roles[way, own_suit], takes)
    removal = counts_open_to(load_like(zero, trick.removal, high), role)
    if own_suit == layout.ladders[way]:
        wins = load_like(zero, sums.dealer_above, takes, way, own_rank)
        if side == HIGH:  # the winners between the two cards keep `high` in their count
            wins = wins - load_like(zero, sums.dealer_from, takes, way, own_rank)
        wins = facing(wins, role)
        for low in range(*lows):
            value = everyone_without(wins, load_like(zero, trick.removal, low))
            if side == HIGH:
                value = value + everyone(
                    load_like(zero, sums.dealer_above, takes, way, low - first)
                )
            add_to(value * liveness(trick, low), values, side, low)
        return
    every_rank = everyone_without(load_like(zero, sums.dealer_from, takes, way, 0), removal)
    for low in range(*lows):
        wins = load_like(zero, sums.dealer_above, takes, way, low - first)
        if side == HIGH:
            value = everyone_without(wins, removal)
        else:
            wins = wins - load_like(zero, sums.dealer_from, takes, way, low - first)
            value = every_rank + everyone_without(wins, removal)
        add_to(value * liveness(trick, low), values, side, low)


@inlined
def add_rivals_to_row(
    layout: Layout,
    trick: Trick,
    node: Any,
    sums: RivalSums,
    high: int,
    only_choices: bool,
    row: Floats,
    seats: Seats,
) -> None:
    """Adds to the VALUE of the dealer's `row`."""
    seat_zeros, values = zeros(row, seats), row[VALUE]
    zero, ranks = blank(no_cards(seat_zeros)), layout.ranks
    own_suit, own_takes = high // ranks, takes_with(layout, node, high)
    for part in range(3 * (own_suit + 1)):
        # Playing `high`, or else a card of the suit with each result.
        suit, kind = divmod(part, 3)
        side, takes = (HIGH, own_takes) if kind == 2 else (LOW, kind)
        played_suit, kept_suit = (own_suit, suit) if side == HIGH else (suit, own_suit)
        start, stop = plays_with_result(layout, node, suit, takes)
        if side == HIGH:
            start, stop = suit * ranks, (suit + 1) * ranks
        lows, wins = (start, min(stop, high)), zero
        if start >= lows[1] or kept_suit == node.led != played_suit:
            continue
        if only_choices and is_forced(node, suit, own_suit):
            continue
        for way in range(len(layout.ladders)):
            if not dealer_may_keep(layout.roles[way, kept_suit], takes):
                continue
            if layout.ladders[way] == suit:
                _add_ladder_partners(
                    layout, trick, sums, way, high, side, takes, lows, values, zero
                )
            else:
                left = _wins_without(layout, trick, sums, takes, way, high, side, seat_zeros)
                wins = wins + facing(left, earlier_role(layout.roles[way, suit], takes))
        for low in range(*lows):
            add_to(everyone_without(wins, load_like(zero, trick.removal, low)), values, side, low)
