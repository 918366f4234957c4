"""Walks part of the public tree for one block of lanes, carrying a weight for every private hand.

No seat's values depend on its own strategy, so one walk gives every seat its payoff, its best
response and its regrets. The tree arrives as a list of steps, since cached numba code must not
recurse: `node` enters a node and `~node` leaves it.
"""

from typing import Any

from gametree.public_tree import Ints, Layout
from solver.methods.two_card.kernel.choices import (
    add_hand_results,
    answer_on_demand,
    learn,
    read_chances,
    weigh_plays,
)
from solver.methods.two_card.kernel.data import (
    ACTUAL,
    BELIEVED,
    JUDGED,
    ON_DEMAND,
    Floats,
    Learner,
    Options,
    RivalStakes,
    Scratch,
    Stakes,
    View,
    Views,
)
from solver.methods.two_card.kernel.dealer_hands import sum_dealer_hands
from solver.methods.two_card.kernel.last_trick import (
    count_cards,
    value_dealer_cards,
    value_earlier_cards,
    weigh_dealer_hands,
)
from solver.methods.two_card.kernel.losses import count_losses
from solver.methods.two_card.kernel.rivals import add_rivals_for_dealer, add_rivals_for_earlier
from solver.methods.two_card.kernel.simd import add_to, load, store, zeros
from solver.methods.two_card.kernel.styles import add_styles
from solver.methods.two_card.planes import MADE, SCORE, VALUE, WEIGHT
from solver.runtime.compiling import compiled, entry_point, spliced


@compiled
def _spread_to_twins(layout: Layout, parent: Any, node: Any, outcomes: Floats) -> None:
    """Completes `outcomes[played, kept]` for the card just left, and for the cards it stands for.

    Its subtree visited one unshown suit for all, so the results are first averaged over those.
    """
    ranks, suits = layout.ranks, layout.roles.shape[1]
    card, scale = node.card, 1.0 / node.twins
    for kept in range(node.shown * ranks):
        store(load(outcomes, card, kept) * scale, outcomes, card, kept)
    for rank in range(ranks):
        total = zeros(outcomes, (0,))
        for suit in range(node.shown, suits):
            total = total + load(outcomes, card, suit * ranks + rank)
        for suit in range(node.shown, suits):
            store(total * (scale / (suits - node.shown)), outcomes, card, suit * ranks + rank)
    if node.shown > parent.shown:
        for twin in range(parent.shown + 1, suits):
            for suit in range(suits):
                source = layout.twin_suits[parent.shown, twin, suit]
                for rank in range(ranks):
                    result = load(outcomes, card, source * ranks + rank)
                    store(result, outcomes, twin * ranks + card % ranks, suit * ranks + rank)


@spliced
def _value_dealer(
    layout: Layout,
    node: Any,
    stakes: Stakes,
    rivals: RivalStakes | None,
    views: Views,
    options: Options,
    scratch: Scratch,
) -> None:
    """Fills the dealer's outcomes, and its chances if it answers on demand."""
    seats, trick = options.earlier_seats, scratch.trick
    dealer, dealer_stakes = len(seats), stakes.dealer[node.winner]
    outcomes = scratch.outcomes[dealer]
    weight, value = outcomes[WEIGHT], outcomes[VALUE]
    for side in (JUDGED, BELIEVED, ACTUAL):  # the actual one last, as its outcomes must remain
        player = ACTUAL if side == BELIEVED else side
        is_answered = side != ACTUAL or not options.has_view[BELIEVED]
        answers = (
            options.has_view[side] and is_answered and views[player].sources[dealer] == ON_DEMAND
        )
        if answers or side == ACTUAL:
            count_cards(layout, trick, scratch.ranges[side], scratch.live, node.winner, seats)
            weigh_dealer_hands(trick, weight, seats)
            value_dealer_cards(layout, trick, node, dealer_stakes[VALUE], weight, value, seats)
            if rivals is not None:
                add_rivals_for_dealer(layout, trick, node, rivals, value, seats)
            if options.planes > SCORE:
                score_stakes, score = dealer_stakes[SCORE], outcomes[SCORE]
                value_dealer_cards(layout, trick, node, score_stakes, weight, score, seats)
        if answers:
            chances = scratch.chances[player, dealer]
            answer_on_demand(layout, node, outcomes, views[player], chances)
    if options.planes > MADE:
        value_dealer_cards(layout, trick, node, dealer_stakes[MADE], weight, outcomes[MADE], seats)


@spliced
def _value_earlier_seats(
    layout: Layout,
    node: Any,
    stakes: Stakes,
    rivals: RivalStakes | None,
    actual: View,
    options: Options,
    scratch: Scratch,
    leads: Floats,
) -> None:
    """Adds what follows a node of the dealer's to the outcomes of the cards that led there."""
    seats, planes, trick, live = options.earlier_seats, options.planes, scratch.trick, scratch.live
    dealer = len(seats)
    reach, chances = actual.reach[dealer], scratch.chances[ACTUAL, dealer]
    for card in range(len(live)):
        weigh_plays(layout, node, reach, actual.tremble, chances, card, trick.plays[card])
        for plane in range(planes):
            store(zeros(leads, seats), trick.results, plane, card)
    sum_dealer_hands(layout, trick, node, live, seats)
    for takes in range(2):
        earlier_stakes = stakes.earlier[node.winner, takes]
        value_earlier_cards(layout, trick, live, takes, earlier_stakes, planes, seats)
        if rivals is not None:
            add_rivals_for_earlier(layout, trick, node, live, takes, rivals, seats)
    for place in range(dealer):
        seat = (node.winner + place) % dealer
        card = layout.nodes[scratch.path[seat + 1]].card
        outcomes = leads if seat == 0 else scratch.outcomes[seat]
        for plane in range(planes):
            for kept in range(len(live)):
                result = load(trick.results, plane, kept, place) * node.twins
                add_to(result, outcomes, plane, card, kept)


@entry_point("for this table size")
def walk(
    steps: Ints,
    layout: Layout,
    stakes: Stakes,
    rivals: RivalStakes | None,
    views: Views,
    learner: Learner,
    options: Options,
    scratch: Scratch,
    leads: Floats,
    totals: Floats,
    styles: Floats,
    losses: Floats,
) -> None:
    """Takes the steps. Overwrites the scratch space, and the tables of the seats that learn.

    `leads[plane, played, kept]` are the first seat's outcomes, of which each opening lead fills its
    own rows. Every node that is left adds its seat's results to `totals[seat, plane, hand class]`,
    and if asked to `styles[seat]` and `losses[seat]`.
    """
    planes, live, actual = options.planes, scratch.live, views[ACTUAL]
    for card in range(len(live)):
        live[card] = layout.dealt[card]
    for step in steps:
        node = layout.nodes[step if step >= 0 else ~step]
        seat = node.seat
        parent = layout.nodes[scratch.path[max(seat - 1, 0)]]
        outcomes = leads if seat == 0 else scratch.outcomes[seat]
        previous = leads if seat <= 1 else scratch.outcomes[seat - 1]

        if step < 0:
            chances = scratch.chances[ACTUAL, seat]
            judged = scratch.chances[JUDGED if options.has_view[JUDGED] else ACTUAL, seat]
            add_hand_results(layout, actual, node, live, outcomes, judged, planes, totals[seat])
            if options.counts_styles:
                reach, least = actual.reach[seat], options.matters
                add_styles(
                    layout, node, live, reach, outcomes, chances, judged, least, styles[seat]
                )
            if options.loss_scale:
                reach, scale = actual.reach[seat], options.loss_scale
                count_losses(layout, node, live, reach, outcomes, chances, scale, losses[seat])
            if learner.learns[seat]:
                learn(layout, learner, actual, node, live, scratch.ranges[ACTUAL], outcomes)
            if seat > 0:
                for plane in range(planes):
                    _spread_to_twins(layout, parent, node, previous[plane])
                live[node.card] = True
            continue

        scratch.path[seat] = step
        for side in range(len(views)):
            if not options.has_view[side]:
                continue
            view, seen = views[side], scratch.chances[side]
            if seat > 0:
                reach, out = view.reach[seat - 1], scratch.ranges[side, seat - 1]
                weigh_plays(layout, parent, reach, view.tremble, seen[seat - 1], node.card, out)
            if view.sources[seat] != ON_DEMAND:
                read_chances(layout, view, stakes.bids[seat], node, seen[seat])
        if seat > 0:
            live[node.card] = False
            for plane in range(planes):
                for kept in range(len(live)):
                    store(0.0, previous, plane, node.card, kept)
        if seat == len(options.earlier_seats):
            _value_dealer(layout, node, stakes, rivals, views, options, scratch)
            _value_earlier_seats(layout, node, stakes, rivals, actual, options, scratch, leads)
