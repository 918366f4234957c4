"""The instant policy: how a seat with no habit bids and plays in a sampled deal.

Each function takes the legal actions as the mask `options`, and leaves a chance for each of them in
`desk.chances`.
"""

from math import exp, inf, sqrt

from solver.runtime.bits import count_bits, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import Record
from solver.search.kernel.features import describe_bid, describe_card, describe_turn, survey
from solver.search.kernel.instructions import layer

BID_SOFTNESS = 0.015  # in `table.unit`: a bid worth this much less is chosen 1/e as often
_BID_COST, _TURN_COST = 9, 2  # in `desk.spent`

# A forecast's log odds for a number of tricks are the bid network's outputs times these terms.
# SLOPE and CURVE make a bell, and EXACTLY is one term each for 0, 1 and 2 tricks. The rest steer it
# toward the bid: PULL by the size of the miss, and the others only where the bid is made.
SLOPE, CURVE, PULL, HIT, HIT_SLOPE, HIT_OVERBID, HIT_EVEN, EXACTLY = range(8)
HIT_EXACTLY = EXACTLY + 3


@compiled
def soften(desk: Record, options: int) -> None:
    """Turns log odds into chances."""
    chances, top, total, rest = desk.chances, -inf, 0.0, options
    while rest:
        top = max(top, chances[lowest_bit(rest)])
        rest &= rest - 1
    rest = options
    while rest:
        action = lowest_bit(rest)
        rest &= rest - 1
        chances[action] = exp(chances[action] - top) if chances[action] > top - 20 else 0.0
        total += chances[action]
    scale = 1 / total
    while options:
        chances[lowest_bit(options)] *= scale
        options &= options - 1


@compiled
def weigh_cards(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, options: int
) -> None:
    survey(table, knowledge, desk, position, hand)
    describe_turn(table, desk, position, hand)
    layer(desk.turn_sums, knowledge.play_biases_0, knowledge.turn_weights, desk.turn_inputs, -inf)
    first, second, rest = desk.play_hidden_0, desk.play_hidden_1, options
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        describe_card(table, knowledge, desk, position, hand, card)
        layer(first, desk.turn_sums, knowledge.card_weights, desk.card_inputs, 0.0)
        layer(second, knowledge.play_biases_1, knowledge.play_weights_1, first, 0.0)
        layer(desk.liking, knowledge.play_biases_2, knowledge.play_weights_2, second, -inf)
        desk.chances[card] = desk.liking[0]
    soften(desk, options)
    desk.spent += _TURN_COST + count_bits(options)


@inlined
def deviation(table: Record, desk: Record, tricks: int) -> float:
    """How far a number of tricks lies from a rough count of the hand."""
    rough = (desk.likely_sum + table.cards / table.players) / 2
    return (tricks - rough) / (0.5 + 0.3 * sqrt(table.cards))


@inlined
def _odds(logarithm: float) -> float:
    return exp(min(max(logarithm, -60.0), 60.0))


@compiled
def forecast(table: Record, desk: Record, position: Record, bid: int) -> None:
    """Leaves the chance of each number of tricks after `bid`. `weigh_bids` must have run."""
    outputs, excess = desk.bid_outputs, position.total + bid - table.cards
    hit = outputs[HIT] + outputs[HIT_SLOPE] * deviation(table, desk, bid)
    hit += outputs[HIT_OVERBID] * (excess > 0) + outputs[HIT_EVEN] * (excess == 0)
    hit += outputs[HIT_EXACTLY + bid] if bid < 3 else 0.0
    bonus, total = _odds(hit), 0.0
    for tricks in range(table.cards + 1):
        steering = bonus if tricks == bid else desk.decay[abs(tricks - bid)]
        desk.forecast[tricks] = desk.prior[tricks] * steering
        total += desk.forecast[tricks]
    scale = 1 / total
    for tricks in range(table.cards + 1):
        desk.forecast[tricks] *= scale


@compiled
def weigh_bids(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, options: int
) -> None:
    """Forecasts tricks rather than points, so that one network serves every scoring."""
    survey(table, knowledge, desk, position, hand)
    describe_bid(table, desk, position, hand)
    first, second, outputs = desk.bid_hidden_0, desk.bid_hidden_1, desk.bid_outputs
    layer(first, knowledge.bid_biases_0, knowledge.bid_weights_0, desk.bid_inputs, 0.0)
    layer(second, knowledge.bid_biases_1, knowledge.bid_weights_1, first, 0.0)
    layer(outputs, knowledge.bid_biases_2, knowledge.bid_weights_2, second, -inf)
    pull, decay = _odds(-min(max(outputs[PULL], -4.0), 4.0)), 1.0
    for tricks in range(table.cards + 1):
        away = deviation(table, desk, tricks)
        bell = outputs[SLOPE] * away - (1 + outputs[CURVE]) * away * away / 2
        desk.prior[tricks] = _odds(bell + (outputs[EXACTLY + tricks] if tricks < 3 else 0.0))
        desk.decay[tricks] = decay
        decay *= pull
    rest = options
    while rest:
        bid = lowest_bit(rest)
        rest &= rest - 1
        forecast(table, desk, position, bid)
        worth = 0.0
        for tricks in range(table.cards + 1):
            worth += desk.forecast[tricks] * table.scores[bid, tricks]
        desk.worth[bid] = worth / table.unit
        desk.chances[bid] = desk.worth[bid] / BID_SOFTNESS
    soften(desk, options)
    desk.spent += _BID_COST + table.cards * (table.cards + 16) // 20
