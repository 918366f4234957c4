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
DEUCES = sum(1 << SUIT_BITS * suit for suit in range(SUIT_COUNT))
ACTIONS = SUIT_COUNT * SUIT_BITS
NONE = -1
BIDDING, PLAYING = 0, 1

# The widths of the networks' layers: inputs, the first hidden layer, the second, and outputs.
TURN_INPUTS, CARD_INPUTS, PLAY_FIRST, PLAY_WIDTH, PLAY_OUTPUTS = 112, 64, 128, 48, 2
BID_INPUTS, BID_FIRST, BID_WIDTH, BID_OUTPUTS = 96, 128, 64, 16
PLAIN_TURN_INPUTS, PLAIN_CARD_INPUTS = 80, 40  # these come first, and the clues follow
NEIGHBOURS = 3  # the seats that the play network is shown one by one
_LEAST_WIDTH = 16  # of a layer in the kernel

# The opening books: see `solver.search.books`. A book is [line, bid].
BOOKS, BOOK_SHAPE, BOOK_SURE = 21, (40 * 26 * 26, 3), 255
STRENGTHS = 26  # that a card may have: a rank in a side suit, or a rank in trumps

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


def _weights(inputs: int, outputs: int) -> tuple[type, tuple[int, int, int]]:
    """See `layers.packed`."""
    return np.int16, (inputs // 2, outputs, 2)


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
    unlikely=(_INT, SEATS),  # cards that it would probably have played by now, if it held them
    ranks_played=(np.int16, SEATS),  # their sum, counting a two as 0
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
    "play": (TURN_INPUTS + CARD_INPUTS, PLAY_FIRST, PLAY_WIDTH, PLAY_OUTPUTS),
    "bid": (BID_INPUTS, BID_FIRST, BID_WIDTH, BID_OUTPUTS),
}
KNOWLEDGE = _record(
    turn_weights=_weights(TURN_INPUTS, PLAY_FIRST),  # the first layer of play, in two parts
    card_weights=_weights(CARD_INPUTS, PLAY_FIRST),
    play_biases_0=(_FLOAT, PLAY_FIRST),
    play_weights_1=_weights(PLAY_FIRST, PLAY_WIDTH),
    play_biases_1=(_FLOAT, PLAY_WIDTH),
    bid_weights_0=_weights(BID_INPUTS, BID_FIRST),
    bid_biases_0=(_FLOAT, BID_FIRST),
    bid_weights_1=_weights(BID_FIRST, BID_WIDTH),
    bid_biases_1=(_FLOAT, BID_WIDTH),
    bid_weights_2=_weights(BID_WIDTH, BID_OUTPUTS),
    bid_biases_2=(_FLOAT, BID_OUTPUTS),
    play_weights_2=_weights(PLAY_WIDTH, _LEAST_WIDTH),
    play_biases_2=(_FLOAT, _LEAST_WIDTH),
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
    play_outputs=(_FLOAT, _LEAST_WIDTH),
    random=(np.uint64, (1,)),
    spent=_INT,  # work done, in about tenths of a microsecond
    first_bidder=_INT,  # where all bid at once, any seat may be taken to start
    logged=_INT,  # endings: see `search`
    watched=_INT,  # a mask of one seat, if a trial may stop once that must miss
    loose=_INT,  # the seats that choose their cards less exactly than the instant policy does
    # Of the latest decision, by legal action. Worth is in `table.unit`, and of cards only relative.
    chances=(np.float64, ACTIONS),
    worth=(np.float64, ACTIONS),
    favour=(np.float64, ACTIONS),  # what a card is worth to another seat, on average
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
    highest_sides=(np.float64, 2),  # the two highest of `height` outside trumps, and the lowest
    lowest_sides=(np.float64, 2),
    likeliest=(np.float64, 2),  # the two highest of `likely`
    variance=np.float64,  # of the tricks, were each card to win with the chance `likely`
    plausible=(_INT, NEIGHBOURS),  # the cards that each may well hold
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
