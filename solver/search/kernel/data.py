"""The records that Python fills in and compiled code reads.

A card is the number `16 * suit + rank - 2`, with suits in the order of SUITS. A set of cards, of
bids or of seats is a mask with one bit for each.
"""

from typing import Any, NamedTuple

import numpy as np

from gametree.cards import SUITS
from gametree.rules import FULL_DECK

Record = Any  # one element of a record array

SUIT_COUNT, SUIT_BITS, SUIT_MASK = len(SUITS), 16, 0x1FFF
SEATS, COUNTS = FULL_DECK, FULL_DECK // 2 + 1  # COUNTS: bids, or numbers of tricks
ACTIONS = SUIT_COUNT * SUIT_BITS
NONE = -1
BIDDING, PLAYING = 0, 1

# The widths of the networks' layers: inputs, the first hidden layer, the second, and outputs.
TURN_INPUTS, CARD_INPUTS, PLAY_FIRST, PLAY_WIDTH = 80, 40, 64, 32
BID_INPUTS, BID_FIRST, BID_WIDTH, BID_OUTPUTS = 80, 96, 64, 16

# The opening books: see `solver.search.books`. A book is [earlier bids, hand, bid].
BOOKS, BOOK_SHAPE, BOOK_SURE = 6, (40, 26 * 26, 3), 255

# A habit's ways to choose. ASK puts the question to Python.
FIXED, CUT_OFF, UNIFORM, SHIFTED, GREEDY, HIGHEST, LOWEST, DUCK, ASK = range(9)
# What the instant policy is told of a seat's habit: the shares of its play that are greedy, high,
# low or random, and whether its bids are locked.
TRAITS = 5
# What a habit's conditions may test, besides the exact earlier bids.
FACTS = (
    *("trumps", "highest_trump", "lowest_trump", "highest_side", "lowest_side", "suited"),
    *("earlier_total", "last_bid", "own_bid", "led", "can_win"),
)
ABSENT = 62  # the value of a fact that does not apply, such as the highest of no trumps
LEADS = ("nothing", "trump", "side")

_INT, _FLOAT = np.int64, np.float32
_CACHE_LINE = 64  # bytes. Records start on one, with their vectors first, so no load straddles two.


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


TABLE = _record(
    players=_INT,
    cards=_INT,
    deck=_INT,
    trumps=_INT,  # the cards of a fixed trump suit
    is_all_trump=_INT,
    hook=_INT,
    free_lead=_INT,
    first_leader=_INT,  # a seat, or NONE for the highest bidder
    together=_INT,  # whether all bid at once
    book=_INT,  # its place in `KNOWLEDGE.books`, or NONE
    is_all_or_nothing=_INT,  # whether a seat has nothing more to play for once it must miss
    rivalry=np.float64,  # what a point for another seat costs
    unit=np.float64,  # points: roughly what making a bid is worth
    ruffer=(_INT, SUIT_COUNT),  # [suit led]: the suit that beats it, or NONE
    beaters=(_INT, (SUIT_COUNT, ACTIONS)),  # [suit led, winning card]
    scores=(np.float64, (COUNTS, COUNTS)),  # [bid, tricks]
    aims=(np.float64, (COUNTS, 3)),  # [bid]: shares of making it, of overtricks, of undertricks
    traits=(np.float64, (SEATS, TRAITS)),
    company=(np.float64, (SEATS, TRAITS)),  # [seat]: the mean of the others' traits
    clauses=(_INT, (SEATS, 2, 2)),  # [seat, BIDDING or PLAYING]: its habit's first row, and the end
)

# All that the whole table has seen.
POSITION = _record(
    seat=_INT,
    bid_count=_INT,
    total=_INT,  # of the bids shown
    left=_INT,  # tricks, with the one in progress
    place=_INT,  # cards in that trick
    led=_INT,
    winning=_INT,
    winner=_INT,
    fallen=_INT,  # the cards of finished tricks
    seen=_INT,  # and of this one too
    lacks=(_INT, SUIT_COUNT),  # [suit]: the seats known to hold none
    bids=(_INT, SEATS),  # 0 until it is shown
    sealed=(np.int8, SEATS),  # bids made together, which nobody sees until all are in
    trumps_played=(np.int8, SEATS),
    won=(_INT, SEATS),
)

# One way to choose, of one rule, of one part of a mixture.
CLAUSE = _record(
    part=_INT,
    rule=_INT,  # a part follows the first of its rules that fits
    style=_INT,
    argument=_INT,
    share=np.float64,
    earlier=_INT,  # the bids that must have come before, as digits in base `cards + 1`, or NONE
    allowed=(_INT, len(FACTS)),  # [fact]: a mask of values
)

# Each network is two rectified layers and a linear one.
LAYERS = {
    "play": (TURN_INPUTS + CARD_INPUTS, PLAY_FIRST, PLAY_WIDTH, 1),
    "bid": (BID_INPUTS, BID_FIRST, BID_WIDTH, BID_OUTPUTS),
}
KNOWLEDGE = _record(
    turn_weights=(_FLOAT, (TURN_INPUTS, PLAY_FIRST)),  # the first layer of play, in two parts
    card_weights=(_FLOAT, (CARD_INPUTS, PLAY_FIRST)),
    play_biases_0=(_FLOAT, PLAY_FIRST),
    play_weights_1=(_FLOAT, (PLAY_FIRST, PLAY_WIDTH)),
    play_biases_1=(_FLOAT, PLAY_WIDTH),
    bid_weights_0=(_FLOAT, (BID_INPUTS, BID_FIRST)),
    bid_biases_0=(_FLOAT, BID_FIRST),
    bid_weights_1=(_FLOAT, (BID_FIRST, BID_WIDTH)),
    bid_biases_1=(_FLOAT, BID_WIDTH),
    bid_weights_2=(_FLOAT, (BID_WIDTH, BID_OUTPUTS)),
    bid_biases_2=(_FLOAT, BID_OUTPUTS),
    play_weights_2=(_FLOAT, (PLAY_WIDTH, 1)),
    play_biases_2=(_FLOAT, (1,)),
    # [unseen, dealt, wanted]: the chance that so many cards dealt hold none of those wanted
    misses=(_FLOAT, (FULL_DECK + 1,) * 3),
    books=(np.uint8, (BOOKS, *BOOK_SHAPE)),  # chances, out of BOOK_SURE
)

# One thread's working space.
DESK = _record(
    turn_sums=(_FLOAT, PLAY_FIRST),
    play_hidden_0=(_FLOAT, PLAY_FIRST),
    play_hidden_1=(_FLOAT, PLAY_WIDTH),
    bid_hidden_0=(_FLOAT, BID_FIRST),
    bid_hidden_1=(_FLOAT, BID_WIDTH),
    bid_outputs=(_FLOAT, BID_OUTPUTS),
    turn_inputs=(_FLOAT, TURN_INPUTS),
    card_inputs=(_FLOAT, CARD_INPUTS),
    bid_inputs=(_FLOAT, BID_INPUTS),
    card_worth=(_FLOAT, (1,)),
    random=(np.uint64, (1,)),
    spent=_INT,  # work done, in about the time that one card takes to weigh
    first_bidder=_INT,  # where all bid at once, any seat may be taken to start
    logged=_INT,  # endings: see `search`
    watched=_INT,  # a mask of one seat, if a trial may stop once that must miss
    # Of the latest decision, by legal action. Worth is in `table.unit`, and of cards only relative.
    chances=(np.float64, ACTIONS),
    worth=(np.float64, ACTIONS),
    blend=(np.float64, ACTIONS),
    # What a seat makes of its hand: see `survey`.
    unseen=_INT,
    in_play=np.float64,
    outstanding=(_INT, SUIT_COUNT),
    unruffed=(np.float64, SUIT_COUNT),
    sure=(np.float64, ACTIONS),
    likely=(np.float64, ACTIONS),
    height=(np.float64, ACTIONS),
    stuck=(np.float64, ACTIONS),
    surest=(np.float64, 2),  # the two highest of `sure`
    safest=(np.float64, 2),  # the two lowest of `stuck`
    stuck_sum=np.float64,
    keen=_INT,  # the other seats that still want tricks
    sure_sum=np.float64,
    likely_sum=np.float64,
    height_sum=np.float64,
    # The forecast behind a bid: see `weigh_bids`.
    prior=(np.float64, COUNTS),
    decay=(np.float64, COUNTS),
    forecast=(np.float64, COUNTS),
    heard_most=_INT,  # the highest bid so far
    hands=(_INT, SEATS),  # of the hand being played out
    trial_fit=(np.float64, SEATS),
    own_fit=np.float64,  # as `CHAIN.fit`, for the seat to act
    facts=(_INT, len(FACTS)),
    # The way to Python, and the question put to it. The position is `Context.positions[ASKED]`.
    callback=_INT,
    asked_hand=_INT,
)

# One Markov chain over deals, and what has been learned from them.
KEPT_DEALS = 64
CHAIN = _record(
    random=(np.uint64, (1,)),
    hidden=_INT,  # cards in the seats' hands
    misfits=_INT,  # seats whose habits could not have acted as they did
    hands=(_INT, SEATS + 1),  # [seat], and then the stock
    fit=(np.float64, SEATS + 1),  # [seat]: the log chance of its actions so far
    deals=_INT,
    kept=(_INT, (KEPT_DEALS, SEATS)),  # an even sample of those deals
    trials=(np.float64, ACTIONS),
    payoffs=(np.float64, ACTIONS),
    squares=(np.float64, ACTIONS),
    made=(np.float64, ACTIONS),
)

# Places in `Context.positions`. From PAST on, the position before each action so far.
TRIAL, ASKED, PAST = range(3)


class Context(NamedTuple):
    table: Record
    knowledge: Record
    desk: Record
    positions: Any  # POSITION records
    clauses: Any  # CLAUSE records


def records(dtype: np.dtype[np.void], count: int = 1) -> Any:
    """Zeroed records whose fields are attributes, as they are in compiled code."""
    size = count * dtype.itemsize
    space = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + size].view(dtype, np.recarray)
