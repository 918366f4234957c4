"""The part of an earlier seat's payoff that depends on *which* other seat wins the last trick.

It is first counted as if the dealer could hold the seat's own card too. Those *clashes* are then
taken off. Sums from the top of each ladder down let both steps treat every winning rank at once.
"""

from typing import Any

from gametree.public_tree import NOBODY, Layout
from solver.methods.two_card.kernel.counts import (
    counts_open_to,
    no_cards,
    only_empty_group,
    short_blank,
    weights_open_to,
)
from solver.methods.two_card.kernel.data import AS_PLAYED, Flags, Floats, RivalSums, Seats, Trick
from solver.methods.two_card.kernel.last_trick import (
    dealer_may_keep,
    earlier_role,
    plays_with_result,
    takes_with,
)
from solver.methods.two_card.kernel.simd import Pack, add_to, load, load_like, store, zeros
from solver.methods.two_card.kernel.staked import (
    no_stakes,
    payoffs,
    seat_pairs,
    staked_product,
    staked_wins,
    staked_without_card,
)
from solver.methods.two_card.planes import VALUE
from solver.runtime.compiling import compiled, inlined


@inlined
def _top_wins(
    layout: Layout, trick: Trick, stakes: Floats, takes: int, way: int, rank: int, row: Pack
) -> tuple[Pack, Pack]:
    """A ladder card's weights, and its staked wins before any card is removed."""
    ladder = layout.ladders[way]
    role = earlier_role(layout.roles[way, ladder], takes)
    weights = weights_open_to(load_like(row, trick.weights, ladder * layout.ranks + rank), role)
    beaten = load_like(no_cards(row), trick.beaten, takes, way, rank)
    return weights, staked_wins(beaten, weights, load_like(seat_pairs(row), stakes, takes))


@compiled
def sum_earlier_stakes(
    layout: Layout, trick: Trick, stakes: Floats, sums: RivalSums, seats: Seats
) -> None:
    """Fills the earlier seats' `sums`, under `stakes[takes, rotated seat * seats + rival]`."""
    row = zeros(stakes, seats)
    for takes in range(2):
        for way in range(len(layout.ladders)):
            wins = no_stakes(row)
            store(wins, sums.earlier_from, takes, way, layout.ranks)
            for rank in range(layout.ranks - 1, -1, -1):
                weights, top_wins = _top_wins(layout, trick, stakes, takes, way, rank, row)
                above, wins = staked_without_card(wins, weights), wins + top_wins
                store(above, sums.earlier_above, takes, way, rank)
                store(wins, sums.earlier_from, takes, way, rank)
                store(above - wins, sums.earlier_instead, takes, way, rank)


@inlined
def _partners_below_every_winner(
    layout: Layout, trick: Trick, kind: int, takes: int, way: int, own_suit: int, zero: Pack
) -> Pack:
    """Of the hands in `partners[kind]`, what does not depend on the winner's rank.

    A ladder card that the dealer plays counts as 1 here, which `earlier_instead` corrects.
    """
    ladder, hands = layout.ladders[way], zero
    for suit in range(layout.roles.shape[1]):
        if kind == AS_PLAYED and not dealer_may_keep(layout.roles[way, suit], takes):
            continue
        role = earlier_role(layout.roles[way, suit], takes)
        partners = load_like(zero, trick.partners, kind, suit)
        if suit != ladder:
            hands = hands + counts_open_to(partners, role)
            continue
        lower = load_like(zero, trick.lower_partners, kind) if own_suit == ladder else zero
        hands = hands + counts_open_to(lower, role)
        if kind != AS_PLAYED:
            hands = hands + only_empty_group(partners - lower)
    return hands


@inlined
def take_off_clashes(
    layout: Layout, trick: Trick, node: Any, sums: RivalSums, card: int, row: Pack
) -> None:
    """Changes the `results` of one card, whose `partners` have just been summed."""
    zero, ranks = short_blank(row), layout.ranks
    own_suit, lost = card // ranks, row
    own_takes = takes_with(layout, node, card, own_suit)
    for takes in range(2):
        for way in range(len(layout.ladders)):
            own_role, ladder = earlier_role(layout.roles[way, own_suit], takes), layout.ladders[way]
            is_kept = dealer_may_keep(layout.roles[way, own_suit], takes)
            if own_role == NOBODY or not (is_kept or takes == own_takes):
                continue
            first = ladder * ranks
            lowest = card + 1 if own_suit == ladder else first  # of the cards that beat it
            hands, clashes = zero, no_stakes(row)
            if is_kept:
                hands = _partners_below_every_winner(
                    layout, trick, takes, takes, way, own_suit, zero
                )
                start, stop = plays_with_result(layout, node, ladder, takes)
                for played in range(
                    max(start, lowest), first if own_suit == node.led != ladder else stop
                ):
                    change = load_like(clashes, sums.earlier_instead, takes, way, played - first)
                    clashes = clashes + load(trick.plays, played, card) * change
            if takes == own_takes:
                hands = hands + _partners_below_every_winner(
                    layout, trick, AS_PLAYED, takes, way, own_suit, zero
                )
                revokes = ladder == node.led != own_suit
                if dealer_may_keep(layout.roles[way, ladder], takes) and not revokes:
                    for kept in range(lowest, first + ranks):
                        above = load_like(clashes, sums.earlier_above, takes, way, kept - first)
                        clashes = clashes + load(trick.plays, card, kept) * above
            wins = load_like(clashes, sums.earlier_from, takes, way, lowest - first)
            weights = weights_open_to(load_like(row, trick.weights, card), own_role)
            # The card is removed twice: once as the seat's, and once as the dealer's.
            clashes = staked_without_card(clashes + staked_product(wins, hands), weights)
            clashes = staked_without_card(clashes, weights)
            lost = lost - weights_open_to(payoffs(clashes, row), own_role)
    add_to(lost, trick.results, VALUE, card)


@compiled
def add_rivals_for_earlier(
    layout: Layout, trick: Trick, live: Flags, stakes: Floats, seats: Seats
) -> None:
    """Adds to the earlier seats' `results`, clashes included."""
    row, ranks = zeros(stakes, seats), layout.ranks
    for takes in range(2):
        for way in range(len(layout.ladders)):
            ladder, wins = layout.ladders[way], no_stakes(row)
            role = earlier_role(layout.roles[way, ladder], takes)
            for rank in range(ranks - 1, -1, -1):
                card = ladder * ranks + rank
                if live[card]:
                    weights, top_wins = _top_wins(layout, trick, stakes, takes, way, rank, row)
                    gained = payoffs(staked_without_card(wins, weights), row)
                    add_to(weights_open_to(gained, role), trick.results, VALUE, card)
                    dealer = load_like(short_blank(row), trick.dealer_beaten, takes, way, rank)
                    wins = wins + staked_product(top_wins, dealer)
            for suit in range(layout.roles.shape[1]):
                role = earlier_role(layout.roles[way, suit], takes)
                if suit == ladder or role == NOBODY:
                    continue
                for card in range(suit * ranks, (suit + 1) * ranks):
                    weights = weights_open_to(load_like(row, trick.weights, card), role)
                    gained = payoffs(staked_without_card(wins, weights), row)
                    add_to(
                        weights_open_to(gained, role) * (1.0 * live[card]),
                        trick.results,
                        VALUE,
                        card,
                    )
