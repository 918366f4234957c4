"""Takes many deals through one bid, or through the whole play, with the search's policy. Compiled.

`unaware` is the table with no habits, and makes every free choice. `aware` holds the habits. Each
seat is shown only its own hand and the position.
"""

from math import inf, log, sqrt
from typing import NamedTuple

from solver.analysis.responding.rows import AFTER_HABIT, BEFORE_HABIT, LEADING, MOST_WANTED
from solver.runtime.arrays import Array
from solver.runtime.bits import lowest_bit, random_share
from solver.runtime.compiling import compiled, entry_point, inlined, spliced
from solver.search.kernel.data import (
    BID_WIDTH,
    NONE,
    PLAIN_CARD_INPUTS,
    SUIT_BITS,
    TRIAL,
    Context,
    Record,
)
from solver.search.kernel.features import describe_card, describe_turn
from solver.search.kernel.playing import draw, has_habit, weigh
from solver.search.kernel.policy import is_indifferent
from solver.search.kernel.position import act, begin, legal_actions, suit_of
from solver.search.kernel.survey import survey

PLAYED, FORGONE, ROW = LOGGED = range(3)  # the last two are NONE where the usual card was played
CARD_FEATURES = 2 * PLAIN_CARD_INPUTS + 2
_LEAST_CHANCE, _CURIOSITY = 1e-3, 0.05


class DealBatch(NamedTuple):
    hands: Array  # [deal, seat]
    bids: Array  # [deal, seat], as far as they have been made
    has_habits: bool
    watched: int  # the seats that are thought to have habits


class Weighed(NamedTuple):
    """What the seat to bid makes of each deal. A habit fills only the chances."""

    chances: Array  # [deal, bid]
    worth: Array  # [deal, bid], and minus infinity for a barred bid
    hidden: Array  # [deal, unit]: the bidding network's last hidden layer


class CardPlay(NamedTuple):
    streams: Array  # [deal]: its luck
    offered: Array  # [seat]: a mask of the rows of changes to look out for
    taken: Array  # [seat]: and of those to make
    weights: Array  # [seat, situation, feature]: what a card is worth
    least_gain: float  # that a change must promise
    features: Array  # working space
    tricks: Array  # [deal, seat]
    arose: Array  # [deal, seat]: the offered rows that came up
    log: Array  # [deal, card, LOGGED]


class Probes(NamedTuple):
    """In each deal, `seat` tries another card once. A deal in which it cannot is not finished."""

    seat: int  # or NONE
    left: Array  # [deal]: the tricks left when it does
    random: Array
    situations: Array  # [deal], or NONE
    differences: Array  # [deal, feature]: the card tried, less the usual one


@spliced
def _weigh_bid(
    context: Context, position: Record, hand: int, by_habit: bool, out: Weighed, deal: int
) -> None:
    desk, options = context.desk, legal_actions(context.table, position, hand)
    desk.worth[lowest_bit(options)] = 0.0  # a forced bid is not weighed
    weigh(context, position, hand, options, by_habit)
    for bid in range(context.table.cards + 1):
        out.chances[deal, bid] = desk.chances[bid] if options >> bid & 1 else 0.0
        out.worth[deal, bid] = desk.worth[bid] if options >> bid & 1 else -inf
    for unit in range(BID_WIDTH):
        out.hidden[deal, unit] = desk.bid_hidden_1[unit]


@inlined
def _favourite(desk: Record, options: int) -> int:
    best = lowest_bit(options)
    while options:
        card = lowest_bit(options)
        best = card if desk.chances[card] > desk.chances[best] else best
        options &= options - 1
    return best


@inlined
def _strength(table: Record, position: Record, card: int) -> int:
    """Trumps come above all other cards. Under All-Trump they depend on the lead."""
    is_trump = table.trumps >> card & 1
    if position.place and table.ruffer[position.led] == suit_of(card):
        is_trump = 1
    return card % SUIT_BITS + SUIT_BITS * is_trump


@compiled
def _situation(table: Record, position: Record, watched: int) -> int:
    """Its place in `rows.CARD_SITUATIONS`."""
    seat, wanted, role = position.seat, 0, AFTER_HABIT if position.place else LEADING
    for step in range(1, table.players):
        other = (seat + step) % table.players
        if watched >> other & 1:
            wanted += max(position.bids[other] - position.won[other], 0)
            role = BEFORE_HABIT if 0 < position.place < table.players - step else role
    is_short = position.bids[seat] > position.won[seat]
    return (2 * role + is_short) * (MOST_WANTED + 1) + min(wanted, MOST_WANTED)


@compiled
def _describe(context: Context, position: Record, hand: int, card: int, out: Array) -> None:
    """The play network's plain inputs, again by whether tricks are scarce, and its opinion."""
    table, desk = context.table, context.desk
    if is_indifferent(table, position):  # so it has not looked at its cards
        survey(table, context.knowledge, desk, position, hand)
        describe_turn(table, desk, position, hand)
    describe_card(table, context.knowledge, desk, position, hand, card)
    scarcity = 0.5 * min(max(position.total - table.cards, -1), 1)
    for index in range(PLAIN_CARD_INPUTS):
        out[index] = desk.card_inputs[index]
        out[PLAIN_CARD_INPUTS + index] = scarcity * desk.card_inputs[index]
    out[CARD_FEATURES - 2] = desk.chances[card]
    out[CARD_FEATURES - 1] = log(desk.chances[card] + _LEAST_CHANCE)
    desk.spent += 1


@spliced
def _better_card(
    context: Context, hand: int, options: int, usual: int, weights: Array, play: CardPlay
) -> int:
    """Never the network's own favourite, which is no change from the usual way to play."""
    best, top, rest, to_beat = usual, -inf, options, inf
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        _describe(context, context.positions[TRIAL], hand, card, play.features)
        value = 0.0
        for index in range(CARD_FEATURES):
            value += weights[index] * play.features[index]
        to_beat = value + play.least_gain if card == usual else to_beat
        if value > top:
            best, top = card, value
    return best if top > to_beat and best != _favourite(context.desk, options) else usual


@spliced
def _probe(
    context: Context, hand: int, others: int, usual: int, probes: Probes, deal: int, spare: Array
) -> int:
    """One of the `others`, and more often a likely one."""
    desk, position, total, rest = context.desk, context.positions[TRIAL], 0.0, others
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        total += sqrt(sqrt(desk.chances[card])) + _CURIOSITY
    total, tried = total * random_share(probes.random), usual
    while others and total > 0:
        tried = lowest_bit(others)
        others &= others - 1
        total -= sqrt(sqrt(desk.chances[tried])) + _CURIOSITY
    _describe(context, position, hand, tried, probes.differences[deal])
    _describe(context, position, hand, usual, spare)
    for index in range(CARD_FEATURES):
        probes.differences[deal, index] -= spare[index]
    return tried


@spliced
def _play_cards(
    unaware: Context, aware: Context, batch: DealBatch, play: CardPlay, probes: Probes, deal: int
) -> None:
    table, position, luck = unaware.table, unaware.positions[TRIAL], play.streams[deal]
    for step in range(table.players * table.cards):
        seat = position.seat
        hand = batch.hands[deal, seat] & ~position.seen
        options = legal_actions(table, position, hand)
        by_habit = batch.has_habits and has_habit(aware.table, position)
        context = aware if by_habit else unaware
        weigh(context, position, hand, options, by_habit)
        context.desk.random[0] = luck
        card = draw(context.desk, options)
        luck, others = context.desk.random[0], options ^ 1 << card
        play.log[deal, step, FORGONE] = play.log[deal, step, ROW] = NONE
        if seat == probes.seat and position.left == probes.left[deal]:
            if not others:
                return
            probes.situations[deal] = _situation(table, position, batch.watched)
            card = _probe(unaware, hand, others, card, probes, deal, play.features)
        elif play.offered[seat] and others:
            situation = _situation(table, position, batch.watched)
            if play.offered[seat] >> 2 * situation & 3:
                weights = play.weights[seat, situation]
                new = _better_card(unaware, hand, options, card, weights, play)
                rise = _strength(table, position, new) - _strength(table, position, card)
                row = 2 * situation + (rise > 0)
                arises = int(rise != 0) << row & play.offered[seat]
                play.arose[deal, seat] |= arises
                if arises & play.taken[seat]:
                    play.log[deal, step, FORGONE], play.log[deal, step, ROW] = card, row
                    card = new
        play.log[deal, step, PLAYED] = card
        act(table, position, card)
    for seat in range(table.players):
        play.tricks[deal, seat] = position.won[seat]


@entry_point("the comparison of hands")
def advance(
    unaware: Context,
    aware: Context,
    batch: DealBatch,
    seat: int,
    out: Weighed,
    play: CardPlay,
    probes: Probes,
) -> None:
    """Fills `out` for that seat's bid. For the seat after the dealer, it fills `play` instead.

    The two share one entry point, so that the policy is compiled once.
    """
    table, position = unaware.table, unaware.positions[TRIAL]
    for deal in range(len(batch.hands)):
        begin(table, position)
        for earlier in range(seat):
            act(table, position, batch.bids[deal, earlier])
        if seat == table.players:
            _play_cards(unaware, aware, batch, play, probes, deal)
        else:
            by_habit = batch.has_habits and has_habit(aware.table, position)
            context = aware if by_habit else unaware
            _weigh_bid(context, position, batch.hands[deal, seat], by_habit, out, deal)
