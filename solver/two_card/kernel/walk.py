"""Walks part of the public tree for one block of lanes, carrying a weight for every private hand.

No seat's values depend on its own strategy, so one walk gives every seat its payoff, its best
response and its regrets. The tree arrives as a list of steps, since cached numba code must not
recurse: `node` enters a node and `~node` leaves it.
"""

from typing import Any

from gametree.public_tree import Ints, Layout
from solver.two_card.kernel.choices import add_hand_results, answer_on_demand, learn, read_chances
from solver.two_card.kernel.compiling import compiled, entry_point
from solver.two_card.kernel.data import (
    ACTUAL,
    BELIEVED,
    JUDGED,
    MADE,
    ON_DEMAND,
    SECOND,
    UNUSED,
    VALUE,
    WEIGHT,
    Floats,
    Learner,
    Options,
    RivalStakes,
    Scratch,
    Stakes,
    View,
)
from solver.two_card.kernel.last_trick import (
    count_cards,
    sum_dealer_hands,
    value_dealer_cards,
    value_earlier_cards,
    weigh_dealer_hands,
)
from solver.two_card.kernel.rivals import add_rivals_for_dealer, add_rivals_for_earlier
from solver.two_card.kernel.simd import add_to, load, store, zeros
from solver.two_card.kernel.styles import add_styles


@compiled
def _weigh_plays(layout: Layout, reach: Floats, chances: Floats, card: int, out: Floats) -> None:
    """`out[kept]`: the chance that a seat holding both cards bid as it did and played `card`."""
    for kept in range(len(chances)):
        weight = load(reach, layout.hand_class[card, kept]) * load(chances, card, kept)
        store(weight, out, kept)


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
        for twin in range(node.shown, suits):
            for suit in range(suits):
                source = twin if suit == parent.shown else parent.shown if suit == twin else suit
                for rank in range(ranks):
                    result = load(outcomes, card, source * ranks + rank)
                    store(result, outcomes, twin * ranks + card % ranks, suit * ranks + rank)


@entry_point
def walk(
    steps: Ints,
    layout: Layout,
    stakes: Stakes,
    rivals: RivalStakes | None,
    views: tuple[View, View],
    learner: Learner,
    options: Options,
    scratch: Scratch,
    leads: Floats,
    totals: Floats,
    styles: Floats,
) -> None:
    """Takes the steps. Overwrites the scratch space, and the tables of the seats that learn.

    `leads[plane, played, kept]` are the first seat's outcomes, of which each opening lead fills its
    own rows. Every node that is left adds its seat's results to `totals[seat, plane, hand class]`,
    and if asked to `styles[seat]`.
    """
    seats, planes, trick, live = options.earlier_seats, options.planes, scratch.trick, scratch.live
    dealer, actual = len(seats), views[ACTUAL]
    last_view = ACTUAL if options.second == UNUSED else SECOND
    judged_view = SECOND if options.second == JUDGED else ACTUAL
    for card in range(len(live)):
        live[card] = layout.dealt[card]
    for step in steps:
        node = layout.nodes[step if step >= 0 else ~step]
        seat = node.seat
        outcomes = leads if seat == 0 else scratch.outcomes[seat]
        previous = leads if seat <= 1 else scratch.outcomes[seat - 1]
        chances = scratch.chances[ACTUAL, seat]

        if step < 0:
            judged = scratch.chances[judged_view, seat]
            add_hand_results(layout, node, live, outcomes, judged, planes, totals[seat])
            if options.counts_styles:
                reach, least = actual.reach[seat], options.matters
                add_styles(
                    layout, node, live, reach, outcomes, chances, judged, least, styles[seat]
                )
            if learner.learns[seat]:
                learn(layout, learner, actual.table, node, live, outcomes)
            if seat > 0:
                parent = layout.nodes[scratch.path[seat - 1]]
                for plane in range(planes):
                    _spread_to_twins(layout, parent, node, previous[plane])
                live[node.card] = True
            continue

        scratch.path[seat] = step
        for side in range(last_view + 1):
            view = views[side]
            if seat > 0:
                reach, made = view.reach[seat - 1], scratch.chances[side, seat - 1]
                _weigh_plays(layout, reach, made, node.card, scratch.ranges[side, seat - 1])
            if view.sources[seat] != ON_DEMAND:
                bids = stakes.bids[seat]
                read_chances(layout, view, bids, node, scratch.chances[side, seat])
        if seat > 0:
            live[node.card] = False
            for plane in range(planes):
                for kept in range(len(live)):
                    store(0.0, previous, plane, node.card, kept)
        if seat < dealer:
            continue

        dealer_stakes, weight = stakes.dealer[node.winner], outcomes[WEIGHT]
        for side in range(last_view, -1, -1):
            count_cards(layout, trick, scratch.ranges[side], live, node.winner, seats)
            weigh_dealer_hands(trick, weight, seats)
            value = outcomes[VALUE]
            value_dealer_cards(layout, trick, node, dealer_stakes[VALUE], weight, value, seats)
            if rivals is not None:
                add_rivals_for_dealer(layout, trick, node, rivals.dealer[node.winner], value, seats)
            # The believed view answers for the actual one.
            answers = side if options.second != BELIEVED else ACTUAL if side == SECOND else -1
            if answers >= 0 and views[answers].sources[dealer] == ON_DEMAND:
                answer = scratch.chances[answers, dealer]
                answer_on_demand(layout, node, outcomes, views[answers].band, answer)
        if planes > MADE:
            value = outcomes[MADE]
            value_dealer_cards(layout, trick, node, dealer_stakes[MADE], weight, value, seats)
        for card in range(len(live)):
            _weigh_plays(layout, actual.reach[dealer], chances, card, trick.plays[card])
            for plane in range(planes):
                store(zeros(leads, seats), trick.results, plane, card)

        for takes in range(2):
            sum_dealer_hands(layout, trick, node, live, takes, seats)
            earlier_stakes = stakes.earlier[node.winner, takes]
            value_earlier_cards(layout, trick, live, takes, earlier_stakes, planes, seats)
            if rivals is not None:
                pair_stakes = rivals.earlier[node.winner, takes]
                add_rivals_for_earlier(layout, trick, node, live, takes, pair_stakes, seats)
        for place in range(dealer):
            other = (node.winner + place) % dealer
            card = layout.nodes[scratch.path[other + 1]].card
            results = leads if other == 0 else scratch.outcomes[other]
            for plane in range(planes):
                for kept in range(len(live)):
                    result = load(trick.results, plane, kept, place) * node.twins
                    add_to(result, results, plane, card, kept)
