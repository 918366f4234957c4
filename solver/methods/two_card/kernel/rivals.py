"""The part of a payoff that depends on *which* other seat wins the last trick, as margin does."""

from typing import Any

from gametree.public_tree import NOBODY, Layout
from solver.methods.two_card.kernel.counts import (
    blank,
    counts_open_to,
    everyone,
    no_cards,
    product,
    rival_payoffs,
    seat_pairs,
    weights_open_to,
    with_card,
    without_card,
)
from solver.methods.two_card.kernel.data import Flags, Floats, RivalStakes, Seats, Trick
from solver.methods.two_card.kernel.last_trick import dealer_may_keep, earlier_role, takeover
from solver.methods.two_card.kernel.simd import add_to, load, load_like, store, zeros
from solver.methods.two_card.planes import VALUE
from solver.runtime.compiling import compiled, inlined


@inlined
def _plays_with_result(layout: Layout, node: Any, suit: int, takes: int) -> tuple[int, int]:
    """The range of the suit's cards with which the dealer takes the first trick, or does not."""
    first = suit * layout.ranks
    split = first + takeover(layout, node, suit)
    return (split, first + layout.ranks) if takes else (first, split)


@compiled
def add_rivals_for_dealer(
    layout: Layout, trick: Trick, node: Any, rivals: RivalStakes, value: Floats, seats: Seats
) -> None:
    """Adds to `value[played, kept]`."""
    row, stakes = zeros(value, seats), rivals.dealer[node.winner]
    one, ranks, suits = no_cards(row), layout.ranks, layout.roles.shape[1]
    for takes in range(2):
        if not rivals.dealer_cares[node.winner, takes]:
            continue
        for way in range(len(layout.ladders)):
            ladder = layout.ladders[way]
            ladder_role = earlier_role(layout.roles[way, ladder], takes)
            wins = blank(one)  # staked deals in which a rival wins with this rank or a higher one
            store(wins, trick.wins_above, ranks)
            for rank in range(ranks - 1, -1, -1):
                weights = load_like(row, trick.weights, ladder * ranks + rank)
                staked = weights_open_to(weights, ladder_role) * load_like(row, stakes, takes)
                beaten = load_like(one, trick.beaten, takes, way, rank)
                wins = wins + product(beaten, with_card(one, staked) - one)
                store(wins, trick.wins_above, rank)
            for kept in range(len(value)):
                kept_role = layout.roles[way, kept // ranks]
                if not dealer_may_keep(kept_role, takes):
                    continue
                weights = load_like(row, trick.weights, kept)
                weights = weights_open_to(weights, earlier_role(kept_role, takes))
                lowest = kept % ranks + 1 if kept // ranks == ladder else 0
                wins = without_card(load_like(one, trick.wins_above, lowest), weights)
                for suit in range(suits):
                    role = earlier_role(layout.roles[way, suit], takes)
                    start, stop = _plays_with_result(layout, node, suit, takes)
                    for played in range(start, stop):
                        removal = counts_open_to(load_like(one, trick.removal, played), role)
                        rank = played - suit * ranks
                        if suit == ladder and rank >= lowest:
                            # Only the winners above the played card lose it from their count.
                            above = load_like(one, trick.wins_above, rank + 1)
                            skipped = load_like(one, trick.wins_above, rank)
                            change = without_card(product(above, removal) - skipped, weights)
                            add_to(everyone(wins + change), value, played, kept)
                        else:
                            add_to(everyone(product(wins, removal)), value, played, kept)


@compiled
def add_rivals_for_earlier(
    layout: Layout,
    trick: Trick,
    node: Any,
    live: Flags,
    takes: int,
    rivals: RivalStakes,
    seats: Seats,
) -> None:
    """Adds to the earlier seats' `results`."""
    if not rivals.earlier_care[node.winner, takes]:
        return
    row = zeros(trick.plays, seats)
    one, ranks = no_cards(row), layout.ranks
    pair_stakes = load_like(seat_pairs(row), rivals.earlier, node.winner, takes)
    for way in range(len(layout.ladders)):
        ladder = layout.ladders[way]
        ladder_role = earlier_role(layout.roles[way, ladder], takes)
        for card in range(len(live)):
            own_suit = card // ranks
            own_role = earlier_role(layout.roles[way, own_suit], takes)
            if not live[card] or own_role == NOBODY:
                continue
            weights = weights_open_to(load_like(row, trick.weights, card), own_role)
            start, stop = _plays_with_result(layout, node, own_suit, takes)
            is_played = start <= card < stop
            may_keep = dealer_may_keep(layout.roles[way, own_suit], takes)
            # The dealer's beaten hands that hold this card, as removals of their other card.
            clashes = blank(one)
            for suit in range(layout.roles.shape[1]):
                role = earlier_role(layout.roles[way, suit], takes)
                hands = blank(one)
                if may_keep:
                    start, stop = _plays_with_result(layout, node, suit, takes)
                    for other in range(start, stop):
                        removal = load_like(one, trick.removal, other)
                        hands = hands + load(trick.plays, other, card) * removal
                if is_played and suit != ladder and dealer_may_keep(layout.roles[way, suit], takes):
                    for other in range(suit * ranks, (suit + 1) * ranks):
                        removal = load_like(one, trick.removal, other)
                        hands = hands + load(trick.plays, card, other) * removal
                clashes = clashes + counts_open_to(hands, NOBODY if suit == ladder else role)
            start, stop = _plays_with_result(layout, node, ladder, takes)
            keeps_ladder = is_played and dealer_may_keep(layout.roles[way, ladder], takes)
            payoffs = row
            for rank in range(ranks):
                top = ladder * ranks + rank
                if not live[top]:
                    continue
                playing_top = load(trick.plays, top, card) * (
                    1.0 * (may_keep and start <= top < stop)
                )
                clashes = clashes - playing_top * one
                if own_suit != ladder or card < top:
                    dealer = load_like(one, trick.dealer_beaten, takes, way, rank)
                    beaten = load_like(one, trick.beaten, takes, way, rank)
                    rest = product(beaten, dealer - without_card(clashes, weights))
                    winners = weights_open_to(load_like(row, trick.weights, top), ladder_role)
                    payoffs = payoffs + rival_payoffs(
                        without_card(rest, weights), winners, pair_stakes
                    )
                keeping_top = load(trick.plays, card, top) * (1.0 * keeps_ladder)
                removal = counts_open_to(load_like(one, trick.removal, top), ladder_role)
                clashes = clashes + (playing_top + keeping_top) * removal
            add_to(weights_open_to(payoffs, own_role), trick.results, VALUE, card)
