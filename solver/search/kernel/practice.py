"""Self-play that yields the networks' inputs, and the gradient of a loss at their outputs.

At some decisions of each hand, several actions are played out on the real deal. Bidding learns to
forecast their tricks, by maximum likelihood. Play follows the policy gradient, with a bonus for
entropy.
"""

from math import exp, log
from typing import NamedTuple

from solver.runtime.arrays import Array
from solver.runtime.bits import lowest_bit, random_below, random_share
from solver.runtime.compiling import compiled, entry_point, spliced
from solver.search.kernel.data import ASKED, COUNTS, TRIAL, TURN_INPUTS, Context, Record
from solver.search.kernel.features import describe_card
from solver.search.kernel.playing import draw, has_habit, play_out, weigh
from solver.search.kernel.policy import (
    CURVE,
    EXACTLY,
    HIT,
    HIT_EVEN,
    HIT_EXACTLY,
    HIT_OVERBID,
    HIT_SLOPE,
    PULL,
    SLOPE,
    deviation,
    forecast,
    soften,
)
from solver.search.kernel.position import act, begin, deal, is_bidding, legal_actions, payoff

_CURIOSITY = 0.25  # in `table.unit`: a bid worth this much less is tried 1/e as often
_LEAST_TRIED = 0.02
_BID_LESSONS, _CARD_LESSONS = 4, 10  # about the most decisions that one hand yields


class Lessons(NamedTuple):
    """Rows for one network: [row, input] and [row, output]. `filled` holds their number."""

    inputs: Array
    gradients: Array
    filled: Array


@compiled
def _trial(context: Context, position: Record, action: int) -> Record:
    context.positions[TRIAL] = position
    act(context.table, context.positions[TRIAL], action)
    play_out(context, context.positions[TRIAL])
    return context.positions[TRIAL]


@compiled
def _add_terms(
    context: Context, position: Record, gradient: Array, bid: int, tricks: int, weight: float
) -> None:
    away = deviation(context.table, context.desk, tricks)
    gradient[SLOPE] += weight * away
    gradient[CURVE] -= weight * away * away / 2
    gradient[PULL] -= weight * abs(tricks - bid)
    if tricks < 3:
        gradient[EXACTLY + tricks] += weight
    if tricks == bid:
        excess = position.total + bid - context.table.cards
        gradient[HIT] += weight
        gradient[HIT_SLOPE] += weight * away
        gradient[HIT_OVERBID] += weight * (excess > 0)
        gradient[HIT_EVEN] += weight * (excess == 0)
        if bid < 3:
            gradient[HIT_EXACTLY + bid] += weight


@spliced
def _study_bids(
    context: Context, position: Record, hand: int, options: int, lessons: Lessons
) -> None:
    table, desk, row = context.table, context.desk, lessons.filled[0]
    lessons.filled[0] += 1
    best, tried, gradient = -1e9, 0, lessons.gradients[row]
    for index in range(len(desk.bid_inputs)):
        lessons.inputs[row, index] = desk.bid_inputs[index]
    for bid in range(table.cards + 1):
        best = max(best, desk.worth[bid]) if options >> bid & 1 else best
    for bid in range(table.cards + 1):
        if options >> bid & 1:
            chance = max(exp((desk.worth[bid] - best) / _CURIOSITY), _LEAST_TRIED)
            tried |= int(random_share(desk.random) < chance) << bid
    for bid in range(table.cards + 1):
        if tried >> bid & 1:
            taken = _trial(context, position, bid).won[position.seat]
            weigh(context, position, hand, options, False)  # the trial has used the desk
            forecast(table, desk, position, bid)
            for tricks in range(table.cards + 1):
                surplus = desk.forecast[tricks] - (tricks == taken)
                _add_terms(context, position, gradient, bid, tricks, surplus)


@spliced
def _study_cards(
    context: Context, position: Record, hand: int, options: int, lessons: Lessons, entropy: float
) -> None:
    table, desk, first = context.table, context.desk, lessons.filled[0]
    row, rest = first, options
    while rest:
        describe_card(table, context.knowledge, desk, position, hand, lowest_bit(rest))
        rest &= rest - 1
        for index in range(TURN_INPUTS):
            lessons.inputs[row, index] = desk.turn_inputs[index]
        for index in range(len(desk.card_inputs)):
            lessons.inputs[row, TURN_INPUTS + index] = desk.card_inputs[index]
        row += 1
    lessons.filled[0] = row
    luck, mean, rest = desk.random[0], 0.0, options
    for row in range(first, lessons.filled[0]):
        desk.random[0] = luck
        value = payoff(table, _trial(context, position, lowest_bit(rest)), position.seat)
        lessons.gradients[row, 0] = value / table.unit
        rest &= rest - 1
    weigh(context, position, hand, options, False)
    rest = options
    for row in range(first, lessons.filled[0]):
        chance = desk.chances[lowest_bit(rest)]
        lessons.gradients[row, 0] -= entropy * log(max(chance, 1e-9))
        mean += chance * lessons.gradients[row, 0]
        rest &= rest - 1
    for row in range(first, lessons.filled[0]):
        advantage = lessons.gradients[row, 0] - mean
        lessons.gradients[row, 0] = -desk.chances[lowest_bit(options)] * advantage
        options &= options - 1


@entry_point()
def practise(
    first: Context, tables: Array, bids: Lessons, cards: Lessons, entropy: float, straying: float
) -> None:
    """Plays hands at `tables` until either set of lessons, zeroed by the caller, is nearly full.

    A share `straying` of the bids is made loosely, so that play learns to live with odd bids.
    """
    desk, position = first.desk, first.positions[ASKED]
    while bids.filled[0] < len(bids.inputs) and cards.filled[0] < len(cards.inputs) - COUNTS:
        table = tables[random_below(desk.random, len(tables))]
        context = Context(table, first.knowledge, desk, first.positions, first.clauses)
        deal(table, desk.random, table.deck, desk.hands, -1)
        begin(table, position)
        dealt = table.players * table.cards
        while position.left:
            hand = desk.hands[position.seat] & ~position.seen
            options = legal_actions(table, position, hand)
            weigh(context, position, hand, options, has_habit(table, position))
            has_choice = options & options - 1 != 0 and not has_habit(table, position)
            if has_choice and is_bidding(table, position):
                has_room = bids.filled[0] < len(bids.inputs)
                if has_room and random_below(desk.random, table.players) < _BID_LESSONS:
                    _study_bids(context, position, hand, options, bids)
                if random_share(desk.random) < straying:
                    for bid in range(table.cards + 1):
                        desk.chances[bid] = desk.worth[bid] / _CURIOSITY
                    soften(desk, options)
            elif has_choice:
                has_room = cards.filled[0] < len(cards.inputs) - table.cards
                if has_room and random_below(desk.random, dealt) < _CARD_LESSONS:
                    _study_cards(context, position, hand, options, cards, entropy)
            act(table, position, draw(desk, options))
