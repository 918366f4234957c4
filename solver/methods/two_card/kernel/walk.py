"""Walks part of the public tree for one block of lanes, carrying a weight for every private hand.

No seat's values depend on its own strategy, so one walk gives every seat its payoff, its best
response and its regrets. The tree arrives as a list of steps, since cached numba code must not
recurse: `node` enters a node and `~node` leaves it.
"""

from typing import Any

from gametree.public_tree import ILLEGAL, Ints, Layout
from solver.methods.two_card.kernel.choices import (
    add_hand_results,
    answer_on_demand,
    is_choice,
    learn,
    read_chances,
    sum_leads,
    weigh_plays,
    weigh_row,
)
from solver.methods.two_card.kernel.data import (
    ACTUAL,
    BELIEVED,
    GROUPED,
    HIGH,
    JUDGED,
    LOW,
    ON_DEMAND,
    Codes,
    Flags,
    Floats,
    HandRow,
    Learner,
    Options,
    RivalStakes,
    Scratch,
    Seats,
    Stakes,
    Sums,
    Views,
)
from solver.methods.two_card.kernel.dealer_hands import sum_dealer_hands
from solver.methods.two_card.kernel.dealer_rivals import add_rivals_to_row, sum_dealer_stakes
from solver.methods.two_card.kernel.earlier_rivals import add_rivals_for_earlier, sum_earlier_stakes
from solver.methods.two_card.kernel.last_trick import (
    count_cards,
    high_takes,
    prepare_rows,
    takeover,
    value_dealer_row,
    value_earlier_cards,
)
from solver.methods.two_card.kernel.losses import count_losses
from solver.methods.two_card.kernel.simd import (
    Pack,
    add_to,
    any_positive,
    exceeds,
    load,
    store,
    zeros,
)
from solver.methods.two_card.kernel.styles import add_styles
from solver.methods.two_card.planes import MADE, SCORE, VALUE, WEIGHT
from solver.runtime.compiling import compiled, entry_point, inlined
from solver.runtime.linking import VectorCompiler

_NO_NODE = -1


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


@inlined
def _range_size(scratch: Scratch, seat: int) -> Pack:
    size = zeros(scratch.hands.ranges, (0,))
    for kept in range(len(scratch.live)):
        size = size + load(scratch.hands.ranges, ACTUAL, seat, kept)
    return size


@inlined
def _count_absent(scratch: Scratch, seat: int) -> None:
    is_absent = 1.0 - exceeds(_range_size(scratch, seat - 1), 0.0)
    store(load(scratch.hands.absent, seat - 1) + is_absent, scratch.hands.absent, seat)


@inlined
def _has_fewer_absent(scratch: Scratch, seat: int, count: int) -> bool:
    """Whether, in some lane, fewer earlier seats than this have played cards that they never would.

    No seat's values depend on its own range, but each depends on all the others. So with one such
    seat only its values are left, and with two the node is *worthless*.
    """
    return any_positive(count - load(scratch.hands.absent, seat))


@inlined
def _dealer_row(
    layout: Layout,
    node: Any,
    stakes: Stakes,
    rivals: RivalStakes | None,
    scratch: Scratch,
    row: HandRow,
    planes: int,
    seats: Seats,
) -> None:
    """Rows must come in order, those of played cards included."""
    trick, results = scratch.trick, scratch.hands.results
    rank = row.high - row.own_suit * layout.ranks
    if row.kind != ILLEGAL and rank in (0, takeover(layout, node, row.own_suit)):
        prepare_rows(layout, trick, row, high_takes(layout, node, row), seats)
    if scratch.live[row.high]:
        own = stakes.dealer[node.winner]
        value_dealer_row(layout, trick, node, row, own, planes, results, seats)
        if rivals is not None:
            add_rivals_to_row(layout, trick, node, scratch.rival_sums, row, results[VALUE], seats)


@inlined
def _read_row(outcomes: Floats, live: Flags, row: HandRow, planes: int, results: Floats) -> None:
    """A hand whose lower card has been played gets zeros."""
    for plane in range(planes):
        for low in range(row.first, row.stop):
            is_live = 1.0 * live[low]
            store(load(outcomes, plane, row.high, low) * is_live, results, plane, HIGH, low)
            store(load(outcomes, plane, low, row.high) * is_live, results, plane, LOW, low)


@inlined
def _write_row(results: Floats, row: HandRow, planes: int, outcomes: Floats) -> None:
    for plane in range(planes):
        of_low = HIGH if plane == WEIGHT else LOW
        for low in range(row.first, row.stop):
            store(load(results, plane, HIGH, low), outcomes, plane, row.high, low)
            store(load(results, plane, of_low, low), outcomes, plane, low, row.high)


@compiled
def _settle_hands(
    layout: Layout,
    node: Any,
    codes: Codes,
    place: int,
    stakes: Stakes,
    rivals: RivalStakes | None,
    views: Views,
    side: int,
    learner: Learner,
    options: Options,
    scratch: Scratch,
    outcomes: Floats,
    sums: Sums,
) -> None:
    """Goes through the hands of the seat that acts at the node, against the ranges of one view.

    The dealer's outcomes are worked out here, and its chances if it answers on demand. Against the
    ACTUAL ranges, the seat's results are added to the sums, and it learns from them.
    """
    seat, seats, live = node.seat, options.earlier_seats, scratch.live
    results, totals = scratch.hands.results, sums.totals[seat]
    actual, is_dealer = views[ACTUAL], seat == len(seats)
    player = ACTUAL if side == BELIEVED else side
    is_answered = side == ACTUAL and options.has_view[BELIEVED]
    answers = views[player].sources[seat] == ON_DEMAND and not is_answered
    if side != ACTUAL and not answers:
        return
    planes = options.planes if side == ACTUAL or options.planes > SCORE else MADE
    chances, reach = scratch.hands.chances[ACTUAL, seat], actual.reach[seat]
    judged = scratch.hands.chances[JUDGED if options.has_view[JUDGED] else ACTUAL, seat]
    answered, noise = scratch.hands.chances[player, seat], zeros(results, (0,))
    if learner.learns[seat]:
        noise = load(learner.noise, seat)
        for earlier in range(seat):
            noise = noise * _range_size(scratch, earlier)
    if is_dealer:
        count_cards(layout, scratch.trick, scratch.hands.ranges[side], live, node.winner, seats)
        if rivals is not None:
            at_stake = rivals.dealer[node.winner]
            sum_dealer_stakes(layout, scratch.trick, at_stake, scratch.rival_sums, seats)

    is_valued = side == ACTUAL and (options.shows_outcomes or _has_fewer_absent(scratch, seat, 1))
    suits, ranks = layout.roles.shape[1], layout.ranks
    for own_suit in range(suits):
        for suit in range(own_suit + 1):
            kind = layout.by_suit[node.context, own_suit, suit]
            first = max(suit * ranks, 0)  # saves numba a test of each index for its sign
            for high in range(own_suit * ranks, (own_suit + 1) * ranks):
                row = HandRow(high, own_suit, suit, first, min(first + ranks, high), kind)
                if is_dealer and (is_valued or (answers and is_choice(kind))):
                    _dealer_row(layout, node, stakes, rivals, scratch, row, planes, seats)
                if answers and live[high]:
                    answer_on_demand(row, results, views[player], answered)
                if side != ACTUAL:
                    continue
                if is_dealer:
                    weigh_row(layout, node, actual, row, chances, scratch.trick)
                if not (live[high] and is_valued):
                    continue
                if not is_dealer:
                    _read_row(outcomes, live, row, planes, results)
                elif options.shows_outcomes:
                    _write_row(results, row, planes, outcomes)
                add_hand_results(layout, actual, node, row, results, judged, planes, totals)
                if not is_choice(kind):
                    continue
                if options.counts_styles:
                    least, styles = options.matters, sums.styles[seat]
                    add_styles(layout, node, reach, row, results, chances, judged, least, styles)
                if options.loss_scale:
                    scale, losses = options.loss_scale, sums.losses[seat]
                    count_losses(layout, node, reach, row, results, chances, scale, losses)
                if learner.learns[seat] and actual.sources[seat] == GROUPED:
                    sum_leads(
                        layout, learner, actual, codes, place, node, live, row, results, noise
                    )
                elif learner.learns[seat]:
                    learn(layout, learner, actual, node, live, row, results, noise)


@inlined
def _value_earlier_seats(
    layout: Layout,
    node: Any,
    stakes: Stakes,
    rivals: RivalStakes | None,
    options: Options,
    scratch: Scratch,
    leads: Floats,
) -> None:
    """Adds what follows a node of the dealer's to the outcomes of the cards that led there."""
    seats, planes, trick, live = options.earlier_seats, options.planes, scratch.trick, scratch.live
    dealer = len(seats)
    for card in range(len(live)):
        for plane in range(planes):
            store(zeros(leads, seats), trick.results, plane, card)
    if rivals is None:
        sum_dealer_hands(layout, trick, node, live, None, seats)
    if rivals is not None:
        sum_earlier_stakes(layout, trick, rivals.earlier[node.winner], scratch.rival_sums, seats)
        sum_dealer_hands(layout, trick, node, live, scratch.rival_sums, seats)
        add_rivals_for_earlier(layout, trick, live, rivals.earlier[node.winner], seats)
    for takes in range(2):
        earlier_stakes = stakes.earlier[node.winner, takes]
        value_earlier_cards(layout, trick, live, takes, earlier_stakes, planes, seats)
    for place in range(dealer):
        seat = (node.winner + place) % dealer
        card = layout.nodes[scratch.path[seat + 1]].card
        outcomes = leads if seat == 0 else scratch.hands.outcomes[seat]
        for plane in range(planes):
            for kept in range(len(live)):
                result = load(trick.results, plane, kept, place) * node.twins
                add_to(result, outcomes, plane, card, kept)


@entry_point("for this table size", VectorCompiler)
def walk(
    steps: Ints,
    codes: Codes,
    layout: Layout,
    stakes: Stakes,
    rivals: RivalStakes | None,
    views: Views,
    learner: Learner,
    options: Options,
    scratch: Scratch,
    leads: Floats,
    sums: Sums,
) -> None:
    """Takes the steps. Overwrites the scratch space, and the tables of the seats that learn.

    `leads[plane, played, kept]` are the first seat's outcomes, of which each opening lead fills its
    own rows. Every node that is left adds its seat's results to the `sums`. A later call with the
    same scratch space may go on from where this one stops, unless that is in a worthless node.
    """
    planes, live, skipped = options.planes, scratch.live, _NO_NODE
    for place in range(len(steps)):
        step = steps[place]
        if skipped not in (_NO_NODE, ~step if step < 0 else _NO_NODE):
            continue
        node = layout.nodes[step if step >= 0 else ~step]
        seat = node.seat
        parent = layout.nodes[scratch.path[max(seat - 1, 0)]]
        outcomes = leads if seat == 0 else scratch.hands.outcomes[seat]
        previous = leads if seat <= 1 else scratch.hands.outcomes[seat - 1]

        if step < 0:
            if skipped == _NO_NODE:
                for side in (JUDGED, BELIEVED, ACTUAL):  # the actual one needs the others' answers
                    if options.has_view[side]:
                        _settle_hands(
                            layout,
                            node,
                            codes,
                            place,
                            stakes,
                            rivals,
                            views,
                            side,
                            learner,
                            options,
                            scratch,
                            outcomes,
                            sums,
                        )
                if seat == len(options.earlier_seats):
                    _value_earlier_seats(layout, node, stakes, rivals, options, scratch, leads)
            if seat > 0:
                for plane in range(planes):
                    _spread_to_twins(layout, parent, node, previous[plane])
                live[node.card] = True
            skipped = _NO_NODE
            continue

        scratch.path[seat] = step
        if seat == 0:
            for card in range(len(live)):
                live[card] = layout.dealt[card]
        else:
            live[node.card] = False
            for plane in range(planes):
                for kept in range(len(live)):
                    store(0.0, previous, plane, node.card, kept)
            for side in range(len(views)):
                if options.has_view[side]:
                    chances, out = (
                        scratch.hands.chances[side, seat - 1],
                        scratch.hands.ranges[side, seat - 1],
                    )
                    weigh_plays(layout, parent, views[side], chances, node.card, out)
            _count_absent(scratch, seat)
            if not (options.shows_outcomes or _has_fewer_absent(scratch, seat, 2)):
                skipped = step
                continue
        for side in range(len(views)):
            if options.has_view[side] and views[side].sources[seat] != ON_DEMAND:
                bids, chances = stakes.bids[seat], scratch.hands.chances[side, seat]
                read_chances(layout, views[side], codes, place, bids, node, chances)
