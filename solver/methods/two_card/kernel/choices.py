"""One seat's choice of a first card at one node: its chances, its results and its regrets.

`chances` and each plane of `outcomes` are indexed [card played, card kept].
"""

from typing import Any

from gametree.public_tree import EVEN, FORCED, ILLEGAL, Layout
from solver.methods.two_card.kernel.data import LOCKED, Flags, Floats, Learner, View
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
from solver.runtime.compiling import compiled, inlined

_TINY = 1e-36  # keeps 0/0 out of situations that no deal produces; a normal float32


@compiled
def read_chances(layout: Layout, view: View, bids: Floats, node: Any, chances: Floats) -> None:
    """Fills `chances` from a stored or a locked strategy. `bids[bid]` marks the seat's lanes."""
    zero, slots = zeros(chances, (0,)), layout.slots[node.context]
    is_locked = view.sources[node.seat] == LOCKED
    for high in range(len(chances)):
        for low in range(high):
            slot = slots[high, low]
            if slot in (ILLEGAL, FORCED):
                chance = zero + 1.0 * (slot == FORCED)
            elif slot == EVEN:
                chance = zero + 0.5
            elif is_locked:
                chance, lock = zero, view.locks[view.lock_of[node.seat]]
                for bid in range(len(bids)):
                    locked = lock[bid, node.led + 1, node.winning + 1, high, low]
                    chance = chance + load(bids, bid) * locked
            else:
                chance = load_like(zero, view.table, node.row + slot // 2)
                if slot % 2:
                    chance = 1.0 - chance
            store(chance, chances, high, low)
            store(1.0 - chance, chances, low, high)


@inlined
def _lead(view: View, outcomes: Floats, first: int, second: int) -> Pack:
    """What playing `first` is worth over playing `second`. Compare `TieBreak.steered`."""
    value, other = load(outcomes, VALUE, first, second), load(outcomes, VALUE, second, first)
    if not view.full_price:
        return value - other
    weight = load(outcomes, WEIGHT, first, second)
    is_lost = exceeds(weight * view.sealed, maximum(value, other))
    is_won = exceeds(minimum(value, other), weight * (1.0 - view.sealed))
    points = load(outcomes, SCORE, first, second) - load(outcomes, SCORE, second, first)
    return value - other + points * maximum(maximum(is_lost, is_won) * view.full_price, view.price)


@compiled
def answer_on_demand(
    layout: Layout, node: Any, outcomes: Floats, view: View, chances: Floats
) -> None:
    """Fills `chances` with the better card, mixing linearly while the two are within the band."""
    zero, slots = zeros(chances, (0,)), layout.slots[node.context]
    for high in range(len(chances)):
        for low in range(high):
            slot = slots[high, low]
            if slot in (ILLEGAL, FORCED):
                chance = zero + 1.0 * (slot == FORCED)
            else:
                lead = _lead(view, outcomes, high, low)
                width = maximum(load(outcomes, WEIGHT, high, low) * (2.0 * view.band), _TINY)
                chance = minimum(maximum(lead / width + 0.5, 0.0), 1.0)
            store(chance, chances, high, low)
            store(1.0 - chance, chances, low, high)


@compiled
def weigh_plays(
    layout: Layout,
    node: Any,
    reach: Floats,
    tremble: float,
    chances: Floats,
    card: int,
    out: Floats,
) -> None:
    """`out[kept]`: the chance that a seat holding both cards bid as it did and played `card`."""
    zero = zeros(out, (0,))
    slots, hands = layout.slots[node.context, card], layout.hand_class[card]
    steady, slip = zero + (1.0 - tremble), zero + 0.5 * tremble
    for kept in range(len(chances)):
        chance = load(chances, card, kept)
        if slots[kept] not in (ILLEGAL, FORCED):
            chance = chance * steady + slip
        store(load(reach, hands[kept]) * chance, out, kept)


@compiled
def add_hand_results(
    layout: Layout,
    view: View,
    node: Any,
    live: Flags,
    outcomes: Floats,
    chances: Floats,
    planes: int,
    totals: Floats,
) -> None:
    """Adds what each hand gets at this node, and at its twins, to `totals[plane, hand class]`."""
    slots, twins = layout.slots[node.context], zeros(chances, (0,)) + node.twins
    for high in range(len(live)):
        if not live[high]:
            continue
        for low in range(high):
            if not live[low]:
                continue
            first, second = high, low
            if slots[high, low] == ILLEGAL:
                first, second = low, high
            hand, chance = layout.hand_class[high, low], load(chances, first, second)
            value = best = load(outcomes, VALUE, first, second)
            is_choice = slots[first, second] != FORCED
            best_chance = chance
            if is_choice:
                other = load(outcomes, VALUE, second, first)
                best_chance = exceeds(_lead(view, outcomes, first, second), 0.0)
                value, best = other + chance * (value - other), maximum(value, other)
            add_to(twins * value, totals, VALUE, hand)
            add_to(twins * best, totals, BEST, hand)
            add_to(twins * load(outcomes, WEIGHT, first, second), totals, WEIGHT, hand)
            for plane in range(MADE, planes):
                played = at_best = load(outcomes, plane, first, second)
                if is_choice:
                    other = load(outcomes, plane, second, first)
                    at_best = other + best_chance * (played - other)
                    played = other + chance * (played - other)
                add_to(twins * at_best, totals, BEST_MADE if plane == MADE else BEST_SCORE, hand)
                add_to(twins * played, totals, MADE if plane == MADE else PLAYED_SCORE, hand)


@compiled
def learn(
    layout: Layout,
    learner: Learner,
    view: View,
    node: Any,
    live: Flags,
    ranges: Floats,
    outcomes: Floats,
) -> None:
    """`BidLearner.update` for the node's slots; `view.table` gets the next strategy."""
    zero, regrets, table = zeros(outcomes, (0,)), learner.regrets, view.table
    noise = load(learner.noise, node.seat)
    for seat in range(node.seat):
        hands = zero
        for kept in range(len(live)):
            hands = hands + load(ranges, seat, kept)
        noise = noise * hands
    for slot in range(layout.slot_counts[node.context]):
        first, second = layout.slot_cards[node.context, slot]
        if not (live[first] and live[second]):
            continue
        row = node.row + slot
        chance = load_like(zero, table, row)
        average = load_like(zero, learner.average, row)
        share = load(learner.share, node.seat, layout.hand_class[first, second])
        store(average + share * (chance - average), learner.average, row)

        weight = maximum(load(outcomes, WEIGHT, first, second), 0.0)
        lead = _lead(view, outcomes, first, second)
        lead = lead * exceeds(maximum(lead, 0.0 - lead), maximum(weight * learner.tie, noise))
        backing = weight * learner.inertia
        new_first, new_second = (1.0 - chance) * lead, 0.0 - chance * lead
        # A situation that has become rare would otherwise keep what it learned while common.
        old_first, old_second = load_like(zero, regrets, row, 0), load_like(zero, regrets, row, 1)
        limit = weight * learner.cap
        shrink = limit / maximum(old_first + old_second, limit + _TINY)
        for_first = old_first * shrink + new_first + chance * backing
        for_second = old_second * shrink + new_second + (1.0 - chance) * backing

        store(maximum(for_first, 0.0) * learner.keep, regrets, row, 0)
        store(maximum(for_second, 0.0) * learner.keep, regrets, row, 1)
        # With no regrets either way, the choice stays as it is.
        first_gain = maximum(for_first + new_first, 0.0) + chance * _TINY
        second_gain = maximum(for_second + new_second, 0.0) + (1.0 - chance) * _TINY
        store(first_gain / (first_gain + second_gain), table, row)
