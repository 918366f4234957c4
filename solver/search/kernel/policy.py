"""The instant policy: how a seat with no habit bids and plays in a sampled deal.

Each function takes the legal actions as the mask `options`, and leaves a worth and a chance for
each of them in `desk.worth` and `desk.chances`.
"""

from math import exp, inf, sqrt

from solver.runtime.bits import count_bits, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.book import book_chance, has_book
from solver.search.kernel.data import NONE, Record
from solver.search.kernel.features import describe_bid, describe_card, describe_turn, survey
from solver.search.kernel.instructions import layer
from solver.search.kernel.position import must_miss

BID_SOFTNESS, CARD_SOFTNESS = 0.015, 0.002  # in `table.unit`: see `prefer`
_BID_COST, _TURN_COST = 13, 4  # in `desk.spent`

# A forecast's log odds for a number of tricks are the bid network's outputs times these terms.
# SLOPE and CURVE make a bell, and EXACTLY is one term each for 0, 1 and 2 tricks. The rest steer it
# toward the bid: PULL by the size of the miss, and the others only where the bid is made.
# LEAD tilts the bell where a bid would take the first lead from the earlier ones.
SLOPE, CURVE, PULL, HIT, HIT_SLOPE, HIT_OVERBID, HIT_EVEN, EXACTLY = range(8)
HIT_EXACTLY = EXACTLY + 3
LEAD, HIT_LEAD = HIT_EXACTLY + 3, HIT_EXACTLY + 4
MOST_PULL = 4.0  # in log odds for each trick, and so too for LEAD


@compiled
def prefer(desk: Record, options: int, softness: float) -> None:
    """Turns worths into chances. An action worth `softness` less is taken 1/e as often."""
    chances, top, total, rest = desk.chances, -inf, 0.0, options
    while rest:
        top = max(top, desk.worth[lowest_bit(rest)])
        rest &= rest - 1
    rest, sharpness = options, 1 / softness
    while rest:
        action = lowest_bit(rest)
        rest &= rest - 1
        log_odds = (desk.worth[action] - top) * sharpness
        chances[action] = 1.0 if log_odds == 0 else exp(log_odds) if log_odds > -20 else 0.0
        total += chances[action]
    scale = 1 / total
    while options:
        chances[lowest_bit(options)] *= scale
        options &= options - 1


@inlined
def is_indifferent(table: Record, position: Record) -> bool:
    return table.is_all_or_nothing != 0 and must_miss(position, position.seat)


@compiled
def weigh_cards(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, options: int
) -> None:
    """Also leaves the desk ready for `describe_card`."""
    first, second, rest = desk.play_hidden_0, desk.play_hidden_1, options
    survey(table, knowledge, desk, position, hand)
    describe_turn(table, desk, position, hand)
    if is_indifferent(table, position):
        while rest:
            desk.worth[lowest_bit(rest)] = 0.0
            rest &= rest - 1
        desk.spent += _TURN_COST // 2
    else:
        sums, inputs = desk.turn_sums, desk.turn_inputs
        layer(sums, knowledge.play_biases_0, knowledge.turn_weights, inputs, -inf)
        desk.spent += _TURN_COST + count_bits(options)
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        describe_card(table, knowledge, desk, position, hand, card)
        layer(first, desk.turn_sums, knowledge.card_weights, desk.card_inputs, 0.0)
        layer(second, knowledge.play_biases_1, knowledge.play_weights_1, first, 0.0)
        layer(desk.card_worth, knowledge.play_biases_2, knowledge.play_weights_2, second, -inf)
        desk.worth[card] = desk.card_worth[0]
    prefer(desk, options, CARD_SOFTNESS)


@inlined
def deviation(table: Record, desk: Record, tricks: int) -> float:
    """How far a number of tricks lies from a rough count of the hand."""
    rough = (desk.likely_sum + table.cards / table.players) / 2
    return (tricks - rough) / (0.5 + 0.3 * sqrt(table.cards))


@inlined
def _odds(logarithm: float) -> float:
    return exp(min(max(logarithm, -60.0), 60.0))


@inlined
def _bounded(output: float) -> float:
    return min(max(output, -MOST_PULL), MOST_PULL)


@inlined
def excess_of(table: Record, position: Record, bid: int) -> int:
    """Of the bids heard and this one, over the tricks."""
    return position.total + bid - table.cards


@inlined
def claims_lead(table: Record, desk: Record, bid: int) -> bool:
    """Whether the highest bidder leads, and this bid is the highest so far."""
    return table.first_leader == NONE and bid > desk.heard_most


@compiled
def forecast(table: Record, desk: Record, position: Record, bid: int) -> None:
    """Leaves the chance of each number of tricks after `bid`. `weigh_bids` must have run."""
    outputs, excess = desk.bid_outputs, excess_of(table, position, bid)
    hit = outputs[HIT] + outputs[HIT_SLOPE] * deviation(table, desk, bid)
    hit += outputs[HIT_OVERBID] * (excess > 0) + outputs[HIT_EVEN] * (excess == 0)
    hit += outputs[HIT_EXACTLY + bid] if bid < 3 else 0.0
    tilt = lean = 1.0
    if claims_lead(table, desk, bid):
        hit, tilt = hit + outputs[HIT_LEAD], exp(_bounded(outputs[LEAD]))
    bonus, total = _odds(hit), 0.0
    for tricks in range(table.cards + 1):
        steering = bonus if tricks == bid else desk.decay[abs(tricks - bid)]
        desk.forecast[tricks] = desk.prior[tricks] * steering * lean
        lean *= tilt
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
    pull, decay = exp(-_bounded(outputs[PULL])), 1.0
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
    if has_book(table, position.seat):
        for bid in range(table.cards + 1):
            desk.chances[bid] = book_chance(table, knowledge, position, hand, bid)
    else:
        prefer(desk, options, BID_SOFTNESS)
    desk.spent += _BID_COST + table.cards * (table.cards + 16) // 20
