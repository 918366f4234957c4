"""The arrays that the kernel reads and writes.

Every array of numbers ends in an axis of lanes, one run of bids each, which the shapes leave out.
The kernel sees one *block* of lanes at a time. `takes` is 1 where the dealer takes the first trick,
and 0 where the seat that was winning keeps it. *Rotated* seats start at that seat, dealer last.

A node's hands are taken a *row* at a time: one card, called `high`, with each card of one suit that
is numbered below it. Rows with the same suits follow each other, so that the counts which they
share stay in the processor's nearest cache.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]  # float32 for training, float64 for certificates
Rows = NDArray[np.float32]
Flags = NDArray[np.bool_]  # [card]
Seats = tuple[int, ...]  # those before the dealer; its length fixes the size of packs

# How a seat picks its first card.
STORED, LOCKED, ON_DEMAND, GROUPED = 0, 1, 2, 3
HIGH, LOW = 0, 1  # which card of a row's hand is played
AS_PLAYED = 2  # see `Trick.partners`
# A walk's views: the strategies being played; those that an on-demand dealer believes are being
# played; and those that are judged, each seat's against the other seats' actual ones.
ACTUAL, BELIEVED, JUDGED = 0, 1, 2


class HandRow(NamedTuple):
    high: int
    own_suit: int  # of `high`
    suit: int  # of the other cards, which go from `first` up to `stop`
    first: int
    stop: int
    kind: int  # of playing `high`: see `Layout.by_suit`


class View(NamedTuple):
    """Every seat's strategy."""

    reach: Floats  # [seat, hand class]: the chance of the seat's own bid
    sources: NDArray[np.int64]  # [seat]: STORED, LOCKED, ON_DEMAND or GROUPED
    table: Rows  # [row]: the chance of playing the slot's first card
    locks: NDArray[np.float64]  # [lock, bid, led + 1, winning + 1, played, kept]; no lanes
    lock_of: NDArray[np.int64]  # [seat]
    tremble: float  # the share of even play that the other seats see in each seat's choices
    band: float  # an on-demand dealer mixes while its cards are within this many points
    # The fields of a `TieBreak`. Unless `full_price` is 0, the walk needs the plane SCORE.
    sealed: float
    full_price: float
    price: float


Views = tuple[View, View, View]


class Codes(NamedTuple):
    """Where a GROUPED seat finds its chances. Many nodes share rows of its table, and at any one
    of them a *verdict* of 0 or 1 overrules a row, while 1/2 lets it stand. There are no lanes.
    """

    rows: NDArray[np.int64]  # [step]: the row of the node's first slot
    starts: NDArray[np.int64]  # [step]: the place of that slot in `verdicts`
    verdicts: NDArray[np.uint8]  # by slot: the row of its verdict, from `first_verdict`
    first_verdict: int


class Stakes(NamedTuple):
    """Payoffs, as `base + bonus * [the seat wins the last trick]` plus what rivals' wins add."""

    earlier: Floats  # [winner, takes, plane, (base, bonus), rotated seat]
    dealer: Floats  # [winner, plane, takes, (base, bonus)]
    bids: Floats  # [seat, bid]: 1 in the lanes where the seat made that bid


class RivalStakes(NamedTuple):
    """What a seat gains when a seat before the dealer wins the last trick."""

    earlier: Floats  # [winner, takes, rotated seat * seats + rotated rival]
    dealer: Floats  # [winner, takes, rotated rival]


class Learner(NamedTuple):
    """Discounted CFR's state for the stored seats."""

    learns: NDArray[np.bool_]  # [seat]
    regrets: Rows  # [row, card of the slot]. A GROUPED seat sums the lead and the weight instead.
    average: Rows  # [row]
    share: Floats  # [seat, hand class]: this iteration's part in the average
    noise: Floats  # [seat]: times the earlier seats' ranges, the error of a weighted payoff
    keep: float  # the share of the regrets carried to the next iteration
    cap: float  # points per deal that stored regrets may reach
    tie: float  # payoffs closer than this are equal but for rounding
    inertia: float  # regret, in points, that backs the strategy of a warm start
    brake: float = 0.0  # with `ease`, the fields of `Brakes`
    ease: float = 1.0
    averages: bool = True  # the average takes no memory until it is first written


class Options(NamedTuple):
    earlier_seats: Seats
    has_view: tuple[bool, bool, bool]  # the ACTUAL view stands in for one that is missing
    planes: int  # 2 leaves out MADE, and 4 adds SCORE
    counts_styles: bool = False
    loss_scale: float = 0.0  # the scores' size against Cutthroat's, or 0 not to count losses
    matters: float = 0.0  # points between two cards, below which a departure is not counted
    # Whether to fill in the `outcomes` of every node, even the dealer's and those worth nothing.
    shows_outcomes: bool = False


class Sums(NamedTuple):
    totals: Floats  # [seat, plane, hand class]
    styles: Floats  # [seat, *STYLES_SHAPE], if they are counted
    losses: Floats  # [seat, count]: see `count_losses`

    def add(self, more: "Sums") -> None:
        for total, addition in zip(self, more, strict=True):
            total += addition


class Trick(NamedTuple):
    """Scratch space for one node of the dealer's."""

    weights: Floats  # [card, rotated seat]
    removal: Floats  # [card, group]: one over the card's factor; zero once the card is played
    suit_counts: Floats  # [suit, group]
    whole: Floats  # [1, group]: the counts of all the cards left
    beaten: Floats  # [takes, way, rank, group]: the counts of the cards that a ladder card beats
    kept_wins: Floats  # [card kept, group]: `beaten`, as the present row's card leaves it
    wins: Floats  # [HIGH or LOW, card]: the deals in which the dealer wins the last trick
    plays: Floats  # [played, kept]: the dealer's range after its choice
    partners: Floats  # [`takes` if the card is kept or else AS_PLAYED, partner's suit, group]
    lower_partners: Floats  # [the same, group]: those below the card in its own suit
    touching: Floats  # [takes, card, group]: the dealer's hands that hold the card
    off_ladder: Floats  # [takes, way, group]
    on_ladder: Floats  # [takes, way, group]
    dealer_beaten: Floats  # [takes, way, rank, group]: the dealer's hands that a ladder card beats
    results: Floats  # [plane, card, rotated seat]


class RivalSums(NamedTuple):
    """Scratch space for `RivalStakes`: the deals that a rival wins with a ladder card, times what
    is at stake. Each is indexed [takes, way, rank, group], or by a staked group for earlier seats.
    """

    dealer_from: Floats  # it wins with this rank or a higher one
    dealer_above: Floats  # it wins with a higher rank, and this card is removed
    earlier_from: Floats
    earlier_above: Floats
    earlier_instead: Floats  # `earlier_above` less `earlier_from`


class Hands(NamedTuple):
    """Scratch space for the nodes on the way to the present one."""

    chances: Floats  # [view, seat, high, low]: of playing `high`
    ranges: Floats  # [view, seat, kept]: for seats that have played
    absent: Floats  # [seat]: how many of the seats before it have an empty range
    outcomes: Floats  # [seat, plane, played, kept]
    results: Floats  # [plane, HIGH or LOW, low]: one row's outcomes. WEIGHT is only under HIGH.


class Scratch(NamedTuple):
    """One thread's working space. The last three are records, with room for the full deck."""

    live: Flags  # still unplayed
    path: NDArray[np.int64]  # [seat]: the node at which it acts
    hands: Hands
    trick: Trick
    rival_sums: RivalSums
