"""One seat's choice of a first card at one node: its chances, its results and its regrets.

`chances[high, low]` is the chance of playing `high`. `results` are the outcomes of one row.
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
    HandRow,
    Learner,
    Trick,
    View,
)
from solver.methods.two_card.kernel.last_trick import liveness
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
_ROUNDING = 1e-6  # more than float32's relative error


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
def _lead(view: View, results: Floats, low: int) -> Pack:
    """What playing the high card is worth over playing `low`. Compare `TieBreak.steered`."""
    value, other = load(results, VALUE, HIGH, low), load(results, VALUE, LOW, low)
    if not view.full_price:
        return value - other
    weight = load(results, WEIGHT, HIGH, low)
    is_lost = exceeds(weight * view.sealed, maximum(value, other))
    is_won = exceeds(minimum(value, other), weight * (1.0 - view.sealed))
    points = load(results, SCORE, HIGH, low) - load(results, SCORE, LOW, low)
    return value - other + points * maximum(maximum(is_lost, is_won) * view.full_price, view.price)


@inlined
def answer_on_demand(row: HandRow, results: Floats, view: View, chances: Floats) -> None:
    """Fills a row of `chances` with the better card, mixing linearly within the band."""
    for low in range(row.first, row.stop):
        chance = zeros(chances, (0,)) + 1.0 * (row.kind == FORCED)
        if is_choice(row.kind):
            width = maximum(load(results, WEIGHT, HIGH, low) * (2.0 * view.band), _TINY)
            chance = minimum(maximum(_lead(view, results, low) / width + 0.5, 0.0), 1.0)
        store(chance, chances, row.high, low)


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
    layout: Layout, node: Any, view: View, row: HandRow, chances: Floats, trick: Trick
) -> None:
    """`weigh_plays` for both cards of the dealer's hands in a row, as `trick.plays`."""
    high, is_live = row.high, liveness(trick, row.high)
    hands, reach = layout.hand_class[high], view.reach[node.seat]
    tremble = is_live * (view.tremble * is_choice(row.kind))
    firm, stray = is_live - tremble, tremble * 0.5
    for low in range(row.first, row.stop):
        bids_so, chance = load(reach, hands[low]) * liveness(trick, low), load(chances, high, low)
        store(bids_so * (chance * firm + stray), trick.plays, high, low)
        store(bids_so * ((1.0 - chance) * firm + stray), trick.plays, low, high)


@inlined
def add_hand_results(
    layout: Layout,
    view: View,
    node: Any,
    row: HandRow,
    results: Floats,
    chances: Floats,
    planes: int,
    totals: Floats,
) -> None:
    """Adds what a row's hands get here, and at twin nodes, to `totals[plane, hand class]`."""
    hands, twins = layout.hand_class[row.high], zeros(chances, (0,)) + node.twins
    # A forced card stands for both, which saves a branch.
    one, another = LOW if row.kind == ILLEGAL else HIGH, HIGH if row.kind == FORCED else LOW
    for low in range(row.first, row.stop):
        hand, chance = hands[low], load(chances, row.high, low)
        value, other = load(results, VALUE, one, low), load(results, VALUE, another, low)
        add_to(twins * load(results, WEIGHT, HIGH, low), totals, WEIGHT, hand)
        add_to(twins * (other + chance * (value - other)), totals, VALUE, hand)
        add_to(twins * maximum(value, other), totals, BEST, hand)
    for plane in range(MADE, planes):
        as_played, at_best = (MADE, BEST_MADE) if plane == MADE else (PLAYED_SCORE, BEST_SCORE)
        for low in range(row.first, row.stop):
            hand, chance = hands[low], load(chances, row.high, low)
            other = load(results, plane, another, low)
            more = load(results, plane, one, low) - other
            best_chance = exceeds(_lead(view, results, low), 0.0)
            add_to(twins * (other + best_chance * more), totals, at_best, hand)
            add_to(twins * (other + chance * more), totals, as_played, hand)


@inlined
def _clear_lead(view: View, results: Floats, low: int, slot: int, least: Pack) -> Pack:
    """What the slot's first card is worth over its second, or 0 if that is within `least`."""
    lead = _lead(view, results, low)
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
    row: HandRow,
    results: Floats,
    noise: Pack,
) -> None:
    """Adds a GROUPED seat's hands to the rows that they share, where no verdict overrules those."""
    zero, sums = zeros(results, (0,)), learner.regrets
    for low in range(row.first, row.stop):
        slot = layout.slots[node.context, row.high, low]
        if slot < 0 or not live[low]:
            continue
        verdict = _verdict(zero, view, codes, place, slot)
        counts, shared = (1.0 - verdict * verdict) * node.twins, codes.rows[place] + (slot >> 1)
        weight = maximum(load(results, WEIGHT, HIGH, low), 0.0)
        lead = _clear_lead(view, results, low, slot, maximum(weight * learner.tie, noise))
        store(load_like(zero, sums, shared, 0) + counts * lead, sums, shared, 0)
        store(load_like(zero, sums, shared, 1) + counts * weight, sums, shared, 1)


@inlined
def learn(
    layout: Layout,
    learner: Learner,
    view: View,
    node: Any,
    live: Flags,
    row: HandRow,
    results: Floats,
    noise: Pack,
) -> None:
    """`BidLearner.update` for the slots that the row's hands stand for.

    `view.table` gets the next strategy. A lead below `noise` is only rounding.
    """
    zero, regrets, table, high = zeros(results, (0,)), learner.regrets, view.table, row.high
    slots, slot_cards = layout.slots[node.context, high], layout.slot_cards[node.context]
    hands, shares, first_row = layout.hand_class[high], learner.share[node.seat], node.row
    for low in range(row.first, row.stop):
        slot = slots[low]
        if slot < 0 or not live[low]:
            continue
        side = slot & 1  # the place of `high` among the slot's cards
        cards = slot_cards[slot >> 1]
        if cards[side] != high or cards[1 - side] != low:
            continue
        place = first_row + (slot >> 1)
        chance = load_like(zero, table, place)
        if learner.averages:
            average = load_like(zero, learner.average, place)
            store(average + load(shares, hands[low]) * (chance - average), learner.average, place)

        weight = maximum(load(results, WEIGHT, HIGH, low), 0.0)
        lead = _clear_lead(view, results, low, slot, maximum(weight * learner.tie, noise))
        new_first, new_second = (1.0 - chance) * lead, 0.0 - chance * lead
        # A situation that has become rare would otherwise keep what it learned while common.
        old_first, old_second = (
            load_like(zero, regrets, place, 0),
            load_like(zero, regrets, place, 1),
        )
        limit, total = weight * learner.cap, old_first + old_second
        shrink, backing = limit / maximum(total, limit + _TINY), weight * learner.inertia
        if learner.brake:
            # The strategy is ahead of the regrets by the last step. A sure choice came from inside.
            last_step = chance * total - old_first + (chance - 0.5) * total * _ROUNDING
            turns = exceeds(0.0, exceeds(last_step, 0.0) * 2.0 * lead - lead)
            backing = backing + turns * total * shrink * learner.brake
            shrink = shrink * (learner.ease + turns * (1.0 - learner.ease))
        for_first = old_first * shrink + new_first + chance * backing
        for_second = old_second * shrink + new_second + (1.0 - chance) * backing

        store(maximum(for_first, 0.0) * learner.keep, regrets, place, 0)
        store(maximum(for_second, 0.0) * learner.keep, regrets, place, 1)
        # With no regrets either way, the choice stays as it is.
        first_gain = maximum(for_first + new_first, 0.0) + chance * _TINY
        second_gain = maximum(for_second + new_second, 0.0) + (1.0 - chance) * _TINY
        store(first_gain / (first_gain + second_gain), table, place)
