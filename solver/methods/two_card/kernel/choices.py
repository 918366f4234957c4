"""One seat's choice of a first card at one node: its chances, its results and its regrets.

`chances[high, low]` is the chance of playing `high`. `row` holds the outcomes of one row of hands.
"""

from typing import Any

from gametree.public_tree import EVEN, FORCED, ILLEGAL, Layout
from solver.methods.two_card.kernel.data import (
    GROUPED,
    HIGH,
    LOCKED,
    LOW,
    Codes,
    Flags,
    Floats,
    Learner,
    View,
)
from solver.methods.two_card.kernel.simd import (
    Pack,
    add_to,
    exceeds,
    load,
    load_like,
    maximum,
    minimum,
    store,
    zeros,
)
from solver.methods.two_card.planes import (
    BEST,
    BEST_MADE,
    BEST_SCORE,
    MADE,
    PLAYED_SCORE,
    SCORE,
    VALUE,
    WEIGHT,
)
from solver.runtime.compiling import inlined

_TINY = 1e-36  # keeps 0/0 out of situations that no deal produces; a normal float32


@inlined
def _verdict(zero: Pack, view: View, codes: Codes, place: int, slot: int) -> Pack:
    """As -1, 0 or 1, to add to a chance."""
    row = codes.first_verdict + codes.verdicts[codes.starts[place] + (slot >> 1)]
    return load_like(zero, view.table, row) * 2.0 - 1.0


@inlined
def read_chances(
    layout: Layout, view: View, codes: Codes, place: int, bids: Floats, node: Any, chances: Floats
) -> None:
    """Fills `chances` at the step `place`. `bids[bid]` marks the seat's lanes."""
    zero, slots = zeros(chances, (0,)), layout.slots[node.context]
    source = view.sources[node.seat]
    first_row = codes.rows[place] if source == GROUPED else node.row
    for high in range(len(slots)):
        for low, slot in enumerate(slots[high, :high]):
            if slot < 0:
                chance = zero + (0.5 if slot == EVEN else 1.0 * (slot == FORCED))
            elif source == LOCKED:
                chance, lock = zero, view.locks[view.lock_of[node.seat]]
                for bid in range(len(bids)):
                    locked = lock[bid, node.led + 1, node.winning + 1, high, low]
                    chance = chance + load(bids, bid) * locked
            else:
                chance = load_like(zero, view.table, first_row + (slot >> 1))
                if source == GROUPED:
                    overruled = chance + _verdict(zero, view, codes, place, slot)
                    chance = minimum(maximum(overruled, 0.0), 1.0)
                if slot & 1:
                    chance = 1.0 - chance
            store(chance, chances, high, low)


@inlined
def is_choice(slot: int) -> bool:
    return slot not in (ILLEGAL, FORCED)


@inlined
def _lead(view: View, row: Floats, low: int) -> Pack:
    """What playing the high card is worth over playing `low`. Compare `TieBreak.steered`."""
    value, other = load(row, VALUE, HIGH, low), load(row, VALUE, LOW, low)
    if not view.full_price:
        return value - other
    weight = load(row, WEIGHT, HIGH, low)
    is_lost = exceeds(weight * view.sealed, maximum(value, other))
    is_won = exceeds(minimum(value, other), weight * (1.0 - view.sealed))
    points = load(row, SCORE, HIGH, low) - load(row, SCORE, LOW, low)
    return value - other + points * maximum(maximum(is_lost, is_won) * view.full_price, view.price)


@inlined
def answer_on_demand(
    layout: Layout, node: Any, high: int, row: Floats, view: View, chances: Floats
) -> None:
    """Fills a row of `chances` with the better card, mixing linearly within the band."""
    zero, slots = zeros(chances, (0,)), layout.slots[node.context, high]
    for low in range(high):
        slot = slots[low]
        if is_choice(slot):
            width = maximum(load(row, WEIGHT, HIGH, low) * (2.0 * view.band), _TINY)
            chance = minimum(maximum(_lead(view, row, low) / width + 0.5, 0.0), 1.0)
        else:
            chance = zero + 1.0 if slot == FORCED else zero
        store(chance, chances, high, low)


@inlined
def as_seen(chance: Pack, slot: int, tremble: float) -> Pack:
    """The chance with which the other seats expect a card."""
    return chance * (1.0 - tremble) + 0.5 * tremble if is_choice(slot) else chance


@inlined
def weigh_plays(
    layout: Layout, node: Any, view: View, chances: Floats, card: int, out: Floats
) -> None:
    """`out[kept]`: the chance that a seat holding both cards bid as it did and played `card`."""
    for kept in range(len(layout.dealt)):
        chance = load(chances, max(card, kept), min(card, kept))
        slot = layout.slots[node.context, card, kept]
        chance = as_seen(chance if card > kept else 1.0 - chance, slot, view.tremble)
        bids_so = load(view.reach, node.seat, layout.hand_class[card, kept])
        store(bids_so * chance * (1.0 * (slot != ILLEGAL)), out, kept)


@inlined
def weigh_row(
    layout: Layout, node: Any, view: View, live: Flags, high: int, chances: Floats, plays: Floats
) -> None:
    """`weigh_plays` for both cards of a row's hands, as `plays[played, kept]`."""
    slots, hands = layout.slots[node.context, high], layout.hand_class[high]
    reach, zero = view.reach[node.seat], zeros(plays, (0,))
    for low in range(high):
        bids_so = load(reach, hands[low]) if live[low] and live[high] else zero
        playing_high = bids_so * as_seen(load(chances, high, low), slots[low], view.tremble)
        store(playing_high, plays, high, low)
        store(
            bids_so * as_seen(1.0 - load(chances, high, low), slots[low], view.tremble),
            plays,
            low,
            high,
        )


@inlined
def add_hand_results(
    layout: Layout,
    view: View,
    node: Any,
    live: Flags,
    high: int,
    row: Floats,
    chances: Floats,
    planes: int,
    totals: Floats,
) -> None:
    """Adds what a row's hands get here, and at twin nodes, to `totals[plane, hand class]`."""
    slots, hands = layout.slots[node.context, high], layout.hand_class[high]
    twins = zeros(chances, (0,)) + node.twins
    for low in range(high):
        if not live[low]:
            continue
        hand, slot = hands[low], slots[low]
        add_to(twins * load(row, WEIGHT, HIGH, low), totals, WEIGHT, hand)
        if not is_choice(slot):
            card = HIGH if slot == FORCED else LOW
            value = twins * load(row, VALUE, card, low)
            add_to(value, totals, VALUE, hand)
            add_to(value, totals, BEST, hand)
            for plane in range(MADE, planes):
                value = twins * load(row, plane, card, low)
                add_to(value, totals, BEST_MADE if plane == MADE else BEST_SCORE, hand)
                add_to(value, totals, MADE if plane == MADE else PLAYED_SCORE, hand)
            continue
        chance = load(chances, high, low)
        value, other = load(row, VALUE, HIGH, low), load(row, VALUE, LOW, low)
        add_to(twins * (other + chance * (value - other)), totals, VALUE, hand)
        add_to(twins * maximum(value, other), totals, BEST, hand)
        for plane in range(MADE, planes):
            best_chance, other = exceeds(_lead(view, row, low), 0.0), load(row, plane, LOW, low)
            more = load(row, plane, HIGH, low) - other
            at_best, played = twins * (other + best_chance * more), twins * (other + chance * more)
            add_to(at_best, totals, BEST_MADE if plane == MADE else BEST_SCORE, hand)
            add_to(played, totals, MADE if plane == MADE else PLAYED_SCORE, hand)


@inlined
def _clear_lead(view: View, row: Floats, low: int, slot: int, least: Pack) -> Pack:
    """What the slot's first card is worth over its second, or 0 if that is within `least`."""
    lead = _lead(view, row, low)
    lead = 0.0 - lead if slot & 1 else lead
    return lead * exceeds(maximum(lead, 0.0 - lead), least)


@inlined
def sum_leads(
    layout: Layout,
    learner: Learner,
    view: View,
    codes: Codes,
    place: int,
    node: Any,
    live: Flags,
    high: int,
    row: Floats,
    noise: Pack,
) -> None:
    """Adds a GROUPED seat's hands to the rows that they share, where no verdict overrules those."""
    zero, sums = zeros(row, (0,)), learner.regrets
    for low, slot in enumerate(layout.slots[node.context, high, :high]):
        if slot < 0 or not live[low]:
            continue
        verdict = _verdict(zero, view, codes, place, slot)
        counts, shared = (1.0 - verdict * verdict) * node.twins, codes.rows[place] + (slot >> 1)
        weight = maximum(load(row, WEIGHT, HIGH, low), 0.0)
        lead = _clear_lead(view, row, low, slot, maximum(weight * learner.tie, noise))
        store(load_like(zero, sums, shared, 0) + counts * lead, sums, shared, 0)
        store(load_like(zero, sums, shared, 1) + counts * weight, sums, shared, 1)


@inlined
def learn(
    layout: Layout,
    learner: Learner,
    view: View,
    node: Any,
    live: Flags,
    high: int,
    row: Floats,
    noise: Pack,
) -> None:
    """`BidLearner.update` for the slots that the row's hands stand for.

    `view.table` gets the next strategy. A lead below `noise` is only rounding.
    """
    zero, regrets, table = zeros(row, (0,)), learner.regrets, view.table
    slots, slot_cards = layout.slots[node.context, high], layout.slot_cards[node.context]
    hands, shares, first_row = layout.hand_class[high], learner.share[node.seat], node.row
    for low in range(high):
        slot = slots[low]
        if slot < 0 or not live[low]:
            continue
        side = slot & 1  # the place of `high` among the slot's cards
        cards = slot_cards[slot >> 1]
        if cards[side] != high or cards[1 - side] != low:
            continue
        place = first_row + (slot >> 1)
        chance = load_like(zero, table, place)
        average = load_like(zero, learner.average, place)
        share = load(shares, hands[low])
        store(average + share * (chance - average), learner.average, place)

        weight = maximum(load(row, WEIGHT, HIGH, low), 0.0)
        lead = _clear_lead(view, row, low, slot, maximum(weight * learner.tie, noise))
        backing = weight * learner.inertia
        new_first, new_second = (1.0 - chance) * lead, 0.0 - chance * lead
        # A situation that has become rare would otherwise keep what it learned while common.
        old_first, old_second = (
            load_like(zero, regrets, place, 0),
            load_like(zero, regrets, place, 1),
        )
        limit = weight * learner.cap
        shrink = limit / maximum(old_first + old_second, limit + _TINY)
        for_first = old_first * shrink + new_first + chance * backing
        for_second = old_second * shrink + new_second + (1.0 - chance) * backing

        store(maximum(for_first, 0.0) * learner.keep, regrets, place, 0)
        store(maximum(for_second, 0.0) * learner.keep, regrets, place, 1)
        # With no regrets either way, the choice stays as it is.
        first_gain = maximum(for_first + new_first, 0.0) + chance * _TINY
        second_gain = maximum(for_second + new_second, 0.0) + (1.0 - chance) * _TINY
        store(first_gain / (first_gain + second_gain), table, place)
