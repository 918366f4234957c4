"""The part of the dealer's payoff that depends on *which* other seat wins the last trick."""

from typing import Any

from gametree.public_tree import FORCED, ILLEGAL, NOBODY, Layout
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
from solver.methods.two_card.kernel.data import HIGH, LOW, Floats, HandRow, RivalSums, Seats, Trick
from solver.methods.two_card.kernel.last_trick import (
    dealer_may_keep,
    earlier_role,
    high_takes,
    liveness,
    plays_with_result,
)
from solver.methods.two_card.kernel.simd import Pack, add_to, load_like, store, zeros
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
    row: HandRow,
    side: int,
    like: Pack,
) -> Pack:
    """The rivals' wins once the dealer has played `high`, for the side HIGH, or kept it."""
    zero, suit = blank(no_cards(like)), row.own_suit
    rank = row.high - suit * layout.ranks
    wins = load_like(zero, sums.dealer_from, takes, way, 0)
    if suit == layout.ladders[way]:
        above = load_like(zero, sums.dealer_above, takes, way, rank)
        if side == LOW:
            return above
        return wins + above - load_like(zero, sums.dealer_from, takes, way, rank)
    role = earlier_role(layout.roles[way, suit], takes)
    if role == NOBODY:
        return wins
    return without_card(wins, weights_open_to(load_like(like, trick.weights, row.high), role))


@inlined
def _add_ladder_partners(
    layout: Layout,
    trick: Trick,
    sums: RivalSums,
    way: int,
    row: HandRow,
    side: int,
    takes: int,
    lows: tuple[int, int],
    values: Floats,
    zero: Pack,
) -> None:
    """Where `low` is on the ladder, it decides which ranks can win. `high` does too if it is."""
    high, own_suit, first = row.high, row.own_suit, row.first
    role = earlier_role(layout.roles[way, own_suit], takes)
    removal = counts_open_to(load_like(zero, trick.removal, high), role)
    if own_suit == layout.ladders[way]:
        own_rank = high - first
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
    row: HandRow,
    values: Floats,
    seats: Seats,
) -> None:
    """Adds to the dealer's `values[HIGH or LOW, low]`."""
    seat_zeros, suit = zeros(values, seats), row.suit
    zero = blank(no_cards(seat_zeros))
    for part in range(3):  # playing a card of the suit with each result, or else `high`
        side, takes = (HIGH, high_takes(layout, node, row)) if part == 2 else (LOW, part)
        start, stop = plays_with_result(layout, node, suit, takes)
        lows = (row.first, row.stop) if side == HIGH else (start, min(stop, row.stop))
        if lows[0] >= lows[1] or row.kind == (ILLEGAL if side == HIGH else FORCED):
            continue
        kept_suit, wins = suit if side == HIGH else row.own_suit, zero
        for way in range(len(layout.ladders)):
            if not dealer_may_keep(layout.roles[way, kept_suit], takes):
                continue
            if layout.ladders[way] == suit:
                _add_ladder_partners(layout, trick, sums, way, row, side, takes, lows, values, zero)
            else:
                left = _wins_without(layout, trick, sums, takes, way, row, side, seat_zeros)
                wins = wins + facing(left, earlier_role(layout.roles[way, suit], takes))
        for low in range(*lows):
            add_to(everyone_without(wins, load_like(zero, trick.removal, low)), values, side, low)
