"""Sums over the dealer's hands, so that the earlier seats' values need no loop over them.

A hand counts as its weight times the removal of its two cards. Going through the deck card by card,
the hands that hold a card are first summed by the suit of their other card, its *partner*. Those
few sums then serve every ladder. No loop keeps more than two short packs alive, which is all that
fits in AVX2's registers at four players.
"""

from typing import Any

from gametree.public_tree import FORCED, ILLEGAL, Layout
from solver.methods.two_card.kernel.counts import (
    counts_open_to,
    only_empty_group,
    short_blank,
    weights_open_to,
    without_card,
)
from solver.methods.two_card.kernel.data import AS_PLAYED, Flags, RivalSums, Seats, Trick
from solver.methods.two_card.kernel.earlier_rivals import take_off_clashes
from solver.methods.two_card.kernel.last_trick import (
    dealer_may_keep,
    earlier_role,
    plays_with_result,
    takes_with,
)
from solver.methods.two_card.kernel.simd import Pack, add_to, load, load_like, store, zeros
from solver.runtime.compiling import compiled, inlined


@inlined
def _keeping(trick: Trick, card: int, start: int, stop: int, total: Pack) -> Pack:
    """Adds the dealer's hands that keep `card` and play one in a range, as removals of that one."""
    for played in range(start, stop):
        total = total + load(trick.plays, played, card) * load_like(total, trick.removal, played)
    return total


@inlined
def _playing(trick: Trick, card: int, start: int, stop: int, total: Pack) -> Pack:
    for kept in range(start, stop):
        total = total + load(trick.plays, card, kept) * load_like(total, trick.removal, kept)
    return total


@inlined
def _either(
    trick: Trick, card: int, start: int, stop: int, keeping: Pack, playing: Pack
) -> tuple[Pack, Pack]:
    """`_keeping` and `_playing` in one pass."""
    for other in range(start, stop):
        removal = load_like(keeping, trick.removal, other)
        keeping = keeping + load(trick.plays, other, card) * removal
        playing = playing + load(trick.plays, card, other) * removal
    return keeping, playing


@inlined
def _sum_partners(layout: Layout, trick: Trick, node: Any, card: int, zero: Pack) -> None:
    """Fills `partners` and `lower_partners`."""
    own_suit = card // layout.ranks
    for suit in range(layout.roles.shape[1]):
        kind, playing = layout.by_suit[node.context, own_suit, suit], zero
        if suit == own_suit:
            for takes in range(2):
                start, stop = plays_with_result(layout, node, suit, takes)
                lower, playing = _either(trick, card, start, min(stop, card), zero, playing)
                store(lower, trick.lower_partners, takes)
            store(playing, trick.lower_partners, AS_PLAYED)
        for takes in range(2):
            (start, stop), keeping = plays_with_result(layout, node, suit, takes), zero
            if suit == own_suit:
                start, keeping = max(start, card), load_like(zero, trick.lower_partners, takes)
            if kind == FORCED:
                playing = _playing(trick, card, start, stop, playing)
            elif kind == ILLEGAL:
                keeping = _keeping(trick, card, start, stop, keeping)
            else:
                keeping, playing = _either(trick, card, start, stop, keeping, playing)
            store(keeping, trick.partners, takes, suit)
        store(playing, trick.partners, AS_PLAYED, suit)


@inlined
def _keeping_off_ladder(layout: Layout, trick: Trick, takes: int, way: int, zero: Pack) -> Pack:
    """The hands that keep the card, removing the played one only if it is beaten off the ladder."""
    ladder = layout.ladders[way]
    kept = only_empty_group(load_like(zero, trick.partners, takes, ladder))
    for suit in range(layout.roles.shape[1]):
        if suit != ladder:
            role = earlier_role(layout.roles[way, suit], takes)
            kept = kept + counts_open_to(load_like(zero, trick.partners, takes, suit), role)
    return kept


@inlined
def _climb(
    layout: Layout, trick: Trick, card: int, takes: int, is_played: bool, way: int, row: Pack
) -> None:
    """Records the hands that a ladder card beats, then adds those that hold it."""
    zero, ladder = short_blank(row), layout.ladders[way]
    role = earlier_role(layout.roles[way, ladder], takes)
    may_keep, hands = dealer_may_keep(layout.roles[way, ladder], takes), zero
    if is_played:
        for suit in range(layout.roles.shape[1]):
            if dealer_may_keep(layout.roles[way, suit], takes):
                sums = load_like(zero, trick.partners, AS_PLAYED, suit)
                if suit == ladder:
                    sums = load_like(zero, trick.lower_partners, AS_PLAYED)
                hands = hands + counts_open_to(sums, earlier_role(layout.roles[way, suit], takes))
    # While another seat wins with this card, the dealer cannot have played it.
    below = load_like(zero, trick.on_ladder, takes, way) - hands
    store(below, trick.dealer_beaten, takes, way, card % layout.ranks)
    store(below, trick.on_ladder, takes, way)
    if may_keep:
        lower = load_like(zero, trick.lower_partners, takes)
        hands = hands + counts_open_to(lower, role) - only_empty_group(lower)
        hands = hands + _keeping_off_ladder(layout, trick, takes, way, zero)
    weights = weights_open_to(load_like(row, trick.weights, card), role)
    add_to(without_card(hands, weights), trick.on_ladder, takes, way)


@compiled
def sum_dealer_hands(
    layout: Layout, trick: Trick, node: Any, live: Flags, rivals: RivalSums | None, seats: Seats
) -> None:
    """Fills `touching` and `dealer_beaten` from `plays`, and takes off the clashes of `rivals`."""
    row = zeros(trick.plays, seats)
    zero, ranks, ways = short_blank(row), layout.ranks, len(layout.ladders)
    for takes in range(2):
        for way in range(ways):
            store(zero, trick.off_ladder, takes, way)
            store(zero, trick.on_ladder, takes, way)
    for card in range(len(live)):
        if not live[card]:
            continue
        _sum_partners(layout, trick, node, card, zero)
        if rivals is not None:
            take_off_clashes(layout, trick, node, rivals, card, row)
        suit = card // ranks
        own_takes = takes_with(layout, node, card, suit)
        for takes in range(2):
            is_played = own_takes == takes
            hands = zero
            for other in range(layout.roles.shape[1]):
                hands = hands + load_like(zero, trick.partners, takes, other)
                if is_played:
                    hands = hands + load_like(zero, trick.partners, AS_PLAYED, other)
            store(
                without_card(hands, load_like(row, trick.weights, card)),
                trick.touching,
                takes,
                card,
            )
            for way in range(ways):
                if layout.ladders[way] == suit:
                    _climb(layout, trick, card, takes, is_played, way, row)
                elif dealer_may_keep(layout.roles[way, suit], takes):
                    role = earlier_role(layout.roles[way, suit], takes)
                    hands = _keeping_off_ladder(layout, trick, takes, way, zero)
                    weights = weights_open_to(load_like(row, trick.weights, card), role)
                    add_to(without_card(hands, weights), trick.off_ladder, takes, way)

    for takes in range(2):
        for way in range(ways):
            off_ladder = load_like(zero, trick.off_ladder, takes, way)
            for rank in range(ranks):
                if live[layout.ladders[way] * ranks + rank]:
                    add_to(off_ladder, trick.dealer_beaten, takes, way, rank)
