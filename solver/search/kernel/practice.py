"""Self-play that yields lessons for the networks, as rows of numbers.

At some decisions of a hand, one other action is also played out on the same deal with the same
luck. A bid's lesson is the tricks that followed it. A card's lesson is how much better the other
card did than the one that was played, for the seat and for the others.
"""

from typing import NamedTuple

from solver.runtime.arrays import Array
from solver.runtime.bits import lowest_bit, random_below, random_share
from solver.runtime.compiling import compiled, entry_point, inlined, spliced
from solver.search.kernel.data import (
    ASKED,
    BID_INPUTS,
    CARD_INPUTS,
    NONE,
    TRIAL,
    TURN_INPUTS,
    Context,
    Record,
)
from solver.search.kernel.instructions import put
from solver.search.kernel.playing import draw, has_habit, play_out, weigh
from solver.search.kernel.policy import (
    claims_lead,
    deviation,
    excess_of,
    is_indifferent,
    prefer,
    rate_cards,
    show_card,
)
from solver.search.kernel.position import act, begin, deal, is_bidding, legal_actions, others_mean

# A row holds the network's inputs, what else its loss needs, the seat, and last the result.
# For a bid: the bid, the hand's size, `deviation` of 0 tricks and of 1, `excess_of`, `claims_lead`.
BID_ROW = BID_INPUTS + 6 + 2
# For cards: the one played and then the other. What the other seats gain comes before the seat.
CARD_ROW = TURN_INPUTS + 2 * CARD_INPUTS + 3
FAVOUR, _SEAT, RESULT = -3, -2, -1

_BID_CURIOSITY = 0.25  # in `table.unit`, as a softness for `prefer`
_LEAST_TRIED = 0.01
_MOST_LOOSE = 30  # seats: `random_below` draws 32 bits
_BID_LESSONS, _CARD_LESSONS = 4, 20  # about the most decisions that one hand yields


class Lessons(NamedTuple):
    rows: Array
    filled: Array  # holds their number


@compiled
def _trial(context: Context, position: Record, action: int) -> Record:
    """The hand goes on to meet the same luck."""
    luck = context.desk.random[0]
    context.positions[TRIAL] = position
    act(context.table, context.positions[TRIAL], action)
    play_out(context, context.positions[TRIAL])
    context.desk.random[0] = luck
    return context.positions[TRIAL]


@inlined
def _results(table: Record, end: Record, seat: int) -> tuple[float, float]:
    """The seat's score and the others' mean, in `table.unit`."""
    own = table.scores[end.bids[seat], end.won[seat]]
    return own / table.unit, others_mean(table, end, seat) / table.unit


@compiled
def _another(desk: Record, picking: Array, options: int, action: int, curiosity: float) -> int:
    """An action to compare with the one taken, or NONE. Close calls are the most often studied."""
    prefer(desk, options, curiosity)
    share, rest = random_share(picking), options & ~(1 << action)
    for _ in range(2):  # twice round, so that a rival of equal worth is always tried
        others = rest
        while others:
            share -= desk.chances[lowest_bit(others)] + _LEAST_TRIED
            if share < 0:
                return lowest_bit(others)
            others &= others - 1
    return NONE


@compiled
def _note_bid(context: Context, position: Record, bid: int, lessons: Lessons) -> None:
    table, desk, row = context.table, context.desk, lessons.rows[lessons.filled[0]]
    lessons.filled[0] += 1
    for index in range(BID_INPUTS):
        row[index] = desk.bid_inputs[index]
    end = put(
        row, BID_INPUTS, (bid, table.cards, deviation(table, desk, 0), deviation(table, desk, 1))
    )
    put(
        row,
        end,
        (excess_of(table, position, bid), claims_lead(table, desk, bid), position.seat, NONE),
    )


@spliced
def _study_cards(
    context: Context, position: Record, hand: int, played: int, other: int, lessons: Lessons
) -> None:
    table, desk, row = context.table, context.desk, lessons.rows[lessons.filled[0]]
    lessons.filled[0] += 1
    for index in range(TURN_INPUTS):
        row[index] = desk.turn_inputs[index]
    for place in range(2):
        show_card(table, context.knowledge, desk, position, hand, other if place else played)
        for index in range(CARD_INPUTS):
            row[TURN_INPUTS + place * CARD_INPUTS + index] = desk.card_inputs[index]
    row[_SEAT] = position.seat
    row[RESULT], row[FAVOUR] = _results(table, _trial(context, position, other), position.seat)


@spliced
def _play_hand(
    context: Context, picking: Array, bids: Lessons, cards: Lessons, curiosity: float, strays: int
) -> None:
    """The seats in the mask `strays` bid loosely. No bid of such a hand is studied."""
    table, desk, position = context.table, context.desk, context.positions[ASKED]
    first_bid, first_card = bids.filled[0], cards.filled[0]
    deal(table, desk.random, table.deck, desk.hands, -1)
    begin(table, position)
    while position.left:
        seat, bidding = position.seat, is_bidding(table, position)
        hand, by_habit = desk.hands[seat] & ~position.seen, has_habit(table, position)
        options = legal_actions(table, position, hand)
        weigh(context, position, hand, options, by_habit)
        has_choice = options & options - 1 != 0 and not by_habit
        if has_choice and bidding and strays >> seat & 1:
            prefer(desk, options, _BID_CURIOSITY)
        action = draw(desk, options)
        if has_choice and bidding:
            has_room = not strays and bids.filled[0] < len(bids.rows) - 1
            if has_room and random_below(picking, table.players) < _BID_LESSONS:
                _note_bid(context, position, action, bids)
                other = _another(desk, picking, options, action, _BID_CURIOSITY)
                if other != NONE:
                    _note_bid(context, position, other, bids)
                    taken = _trial(context, position, other).won[seat]
                    bids.rows[bids.filled[0] - 1, RESULT] = taken
        elif has_choice:
            has_room = cards.filled[0] < len(cards.rows)
            if has_room and random_below(picking, table.players * table.cards) < _CARD_LESSONS:
                other = _another(desk, picking, options, action, curiosity)
                if other != NONE:
                    if is_indifferent(table, position):  # so it has not looked at its cards
                        rate_cards(table, context.knowledge, desk, position, hand, options)
                    _study_cards(context, position, hand, action, other, cards)
        act(table, position, action)
    for index in range(first_bid, bids.filled[0]):
        if bids.rows[index, RESULT] == NONE:
            bids.rows[index, RESULT] = position.won[int(bids.rows[index, _SEAT])]
    for index in range(first_card, cards.filled[0]):
        own, others = _results(table, position, int(cards.rows[index, _SEAT]))
        cards.rows[index, RESULT] -= own
        cards.rows[index, FAVOUR] -= others


@entry_point()
def practise(
    first: Context, tables: Array, picking: Array, bids: Lessons, cards: Lessons,
    curiosity: float, straying: float,
) -> None:  # fmt: skip
    """Plays hands at `tables` until the lessons are full, but perhaps for the last row of bids.

    In a share `straying` of the hands one seat bids loosely, so that play learns to live with odd
    bids. About half the seats play their cards loosely, so that it learns not to lean on its own
    conventions. `picking` is the random state for all that is not a part of the game.
    """
    bids.filled[0] = cards.filled[0] = 0
    while bids.filled[0] < len(bids.rows) - 1 or cards.filled[0] < len(cards.rows):
        table = tables[random_below(picking, len(tables))]
        context = Context(table, first.knowledge, first.desk, first.positions, first.clauses)
        strays = int(random_share(picking) < straying) << random_below(picking, table.players)
        first.desk.loose = random_below(picking, 1 << min(table.players, _MOST_LOOSE))
        _play_hand(context, picking, bids, cards, curiosity, strays)
