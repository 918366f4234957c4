"""The instant policy: how a seat with no habit bids and plays in a sampled deal.

Each function takes the legal actions as the mask `options`, and leaves a worth and a chance for
each of them in `desk.worth` and `desk.chances`.
"""

from math import exp, inf, sqrt

from solver.runtime.bits import count_bits, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.bid_features import describe_bid
from solver.search.kernel.book import book_chance, has_book
from solver.search.kernel.clues import add_card_clues, add_turn_clues
from solver.search.kernel.data import NONE, Record
from solver.search.kernel.features import describe_card, describe_turn
from solver.search.kernel.layers import layer
from solver.search.kernel.position import must_miss
from solver.search.kernel.survey import survey

BID_SOFTNESS, CARD_SOFTNESS = 0.015, 0.002  # in `table.unit`: see `prefer`
_LOOSE_SOFTNESS = 0.015  # of the cards of a seat in `desk.loose`
PLAY_SCALE = 1 / 8  # the play network's outputs, in `table.unit`
_BID_COST, _TURN_COST, _CARD_COST = 6, 6, 3  # in `desk.spent`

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


@inlined
def show_card(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, card: int
) -> None:
    describe_card(table, knowledge, desk, position, hand, card)
    add_card_clues(table, knowledge, desk, position, hand, card)


@compiled
def rate_cards(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, options: int
) -> None:
    """Fills `desk.worth` and `desk.favour`, and leaves the desk ready for `show_card`."""
    first, second, outputs = desk.play_hidden_0, desk.play_hidden_1, desk.play_outputs
    survey(table, knowledge, desk, position, hand)
    describe_turn(table, desk, position, hand)
    add_turn_clues(table, desk, position, hand)
    layer(desk.turn_sums, knowledge.play_biases_0, knowledge.turn_weights, desk.turn_inputs, -inf)
    desk.spent += _TURN_COST + _CARD_COST * count_bits(options)
    cost = table.rivalry * (table.players - 1)  # of a point for each of the others
    while options:
        card = lowest_bit(options)
        options &= options - 1
        show_card(table, knowledge, desk, position, hand, card)
        layer(first, desk.turn_sums, knowledge.card_weights, desk.card_inputs, 0.0)
        layer(second, knowledge.play_biases_1, knowledge.play_weights_1, first, 0.0)
        layer(outputs, knowledge.play_biases_2, knowledge.play_weights_2, second, -inf)
        own = 0.0 if is_indifferent(table, position) else PLAY_SCALE * outputs[0]
        desk.favour[card] = PLAY_SCALE * outputs[1]
        desk.worth[card] = own - cost * desk.favour[card]


@compiled
def weigh_cards(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, options: int
) -> None:
    if is_indifferent(table, position):
        rest = options
        while rest:
            desk.worth[lowest_bit(rest)] = 0.0
            rest &= rest - 1
        desk.spent += 1
    else:
        rate_cards(table, knowledge, desk, position, hand, options)
    prefer(desk, options, _LOOSE_SOFTNESS if desk.loose >> position.seat & 1 else CARD_SOFTNESS)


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
