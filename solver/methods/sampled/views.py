"""What a seat sees of a situation under the abstraction, and what it does there. Compiled.

`bids` has an entry for every seat.
"""

from typing import Any, NamedTuple

from gametree.symmetry import KINDS
from solver.methods.sampled.dominance import guarded
from solver.methods.sampled.game import (
    BIDS,
    HEIGHT_BITS,
    HIGH_BANDS,
    LOW_BANDS,
    NONE,
    FirstTrick,
    Game,
    Habits,
)
from solver.methods.sampled.tables import CROWDS, HEIGHTS, OTHERS, POSITION, Chances
from solver.runtime.arrays import Array
from solver.runtime.compiling import entry_point, inlined

_GRIDS = len(KINDS)


class Earlier(NamedTuple):
    """The bids before a seat's."""

    run: int  # in base 3
    opening: int
    ones: int  # after the opening bid
    twos: int


@inlined
def after_bid(earlier: Earlier, seat: int, bid: int) -> Earlier:
    if seat == 0:
        return Earlier(bid, bid, 0, 0)
    ones, twos = earlier.ones + (bid == 1), earlier.twos + (bid == 2)
    return Earlier(earlier.run * BIDS + bid, earlier.opening, ones, twos)


@inlined
def context(earlier: Earlier) -> int:
    return CROWDS[min(earlier.twos, 2), min(earlier.ones, 3)] * BIDS + earlier.opening


@inlined
def barred_bid(game: Game, seat: int, earlier: Earlier) -> int:
    """Negative if there is none."""
    if game.hook and seat == game.players - 1:
        return 2 - earlier.opening - earlier.ones - 2 * earlier.twos
    return NONE


@inlined
def bid_cell(game: Game, earlier: Earlier, hand: Any) -> int:
    return context(earlier) * _GRIDS * game.ranks**2 + hand.square


@inlined
def bid_detail(earlier: Earlier) -> int:
    """The latest bid. With up to four players, the cell and this tell the whole run."""
    return earlier.run % BIDS


@inlined
def bid_chances(
    game: Game, habits: Habits, chances: Chances, seat: int, earlier: Earlier, hand: Any
) -> tuple[float, float, float]:
    if habits.first_row[seat] != NONE:
        mix = habits.bids[habits.first_row[seat] + earlier.run, hand.hand_class]
        return habits.mixes[mix, 0], habits.mixes[mix, 1], habits.mixes[mix, 2]
    cell, table = bid_cell(game, earlier, hand), chances.bids
    return 1.0 * table[seat, cell, 0], 1.0 * table[seat, cell, 1], 1.0 * table[seat, cell, 2]


@inlined
def opening_trick(game: Game, bids: Array) -> FirstTrick:
    total = 0
    for seat in range(game.players):
        total += bids[seat]
    return FirstTrick(0, NONE, NONE, NONE, 0, 0, total, 0)


@inlined
def after_card(game: Game, bids: Array, trick: FirstTrick, card: int) -> FirstTrick:
    seat, lead, led, winning, winner, before, after, seen = trick
    if seat == 0:
        lead, led, winning = card, game.suit[card], card
    takes = game.power[led, card] > game.power[led, winning]
    winning, winner = winning + takes * (card - winning), winner + takes * (seat - winner)
    before, after = before + bids[seat], after - bids[seat]
    return FirstTrick(seat + 1, lead, led, winning, winner, before, after, seen | 1 << card)


@inlined
def forced_card(trick: FirstTrick, hand: Any) -> int:
    """0 for the first card, 1 for the second, or NONE if the seat may choose."""
    return 1 * hand.forced[trick.led + 1]


@inlined
def _position(game: Game, trick: FirstTrick, hand: Any) -> int:
    if trick.seat == 0:
        return 1 * hand.kind
    power, led = game.power, trick.led
    to_beat = power[led, trick.winning]
    winners = int(power[led, hand.first] > to_beat) + int(power[led, hand.second] > to_beat)
    follows, is_trumped = game.suit[hand.first] == led, trick.winning < game.trumps
    return POSITION[hand.kind, int(follows), int(is_trumped), winners]


@inlined
def _height(game: Game, card: int, bands: int) -> int:
    """From 0 for the lowest ranks."""
    return game.heights[card] * bands >> HEIGHT_BITS


@inlined
def _rest(game: Game, bids: Array, trick: FirstTrick) -> tuple[int, int]:
    """The tricks bid by the seats that are losing the trick, and by those still to come before
    the dealer."""
    losing = trick.before - (trick.seat > 0) * bids[trick.winner]
    dealers = (trick.seat < game.players - 1) * bids[game.players - 1]
    return losing, trick.after - bids[trick.seat] - dealers


@inlined
def others_bids(game: Game, bids: Array, trick: FirstTrick) -> int:
    """The dealer's bid stands apart, as the hook makes it say little about the cards."""
    losing, coming = _rest(game, bids, trick)
    seen = (bids[trick.winner] * 2 + (losing > 0)) * 2 + (coming > 0)
    return seen * BIDS + bids[game.players - 1]


@inlined
def play_cell(game: Game, bids: Array, trick: FirstTrick, hand: Any) -> int:
    cell = _position(game, trick, hand) * BIDS + bids[trick.seat]
    cell = cell * OTHERS + others_bids(game, bids, trick)
    cell = cell * HEIGHTS + _height(game, max(trick.winning, 0), HEIGHTS)
    return cell * HIGH_BANDS * LOW_BANDS + hand.bands


@inlined
def play_detail(game: Game, bids: Array, trick: FirstTrick) -> int:
    """Whether the rest have bid several tricks, and whether the lead is high.

    A lead that is still winning is high or low within its band. The leader has no lead to see, and
    sees whether the next seat has bid.
    """
    losing, coming = _rest(game, bids, trick)
    if trick.seat == 0:
        return 2 * (coming > 1) + (bids[1] > 0)
    halves = 2 * HEIGHTS if trick.winner == 0 else 2
    return 2 * (losing + coming > 1) + _height(game, trick.lead, halves) % 2


@inlined
def first_card_chance(
    game: Game, habits: Habits, chances: Chances, bids: Array, trick: FirstTrick, hand: Any
) -> float:
    seat, forced = trick.seat, forced_card(trick, hand)
    if forced != NONE:
        return 1.0 - forced
    if habits.play_of[seat] != NONE:
        lock, led, winning = habits.play_of[seat], trick.led + 1, trick.winning + 1
        return habits.plays[lock, bids[seat], led, winning, hand.first, hand.second]
    chance = 0.5 if hand.is_even else 1.0 * chances.plays[seat, play_cell(game, bids, trick, hand)]
    return guarded(game, bids, trick, hand, chance)


@entry_point()
def play_chances(
    game: Game,
    habits: Habits,
    chances: Chances,
    bids: Array,
    played: Array,
    pairs: Array,
    out: Array,
    cells: Array,
) -> None:
    """`out[place]`: the chance that the next seat plays `pairs[place, 0]`, keeping the other.

    `cells[place]`: the cell that learned it, or NONE for side cards of equal rank.
    """
    trick = opening_trick(game, bids)
    for card in played:
        trick = after_card(game, bids, trick, card)
    for place in range(len(pairs)):
        hand = game.hands[pairs[place, 0], pairs[place, 1]]
        chance = first_card_chance(game, habits, chances, bids, trick, hand)
        out[place] = chance if pairs[place, 0] == hand.first else 1.0 - chance
        cells[place] = NONE if hand.is_even else play_cell(game, bids, trick, hand)
