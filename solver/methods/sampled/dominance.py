"""Overrules a cell's chances where one card is worse whatever the hidden cards are. Compiled.

A cell holds many situations, so its chances cannot be right in all of them.
Saved solutions depend on this and on `endings`.
"""

from typing import Any

from solver.methods.sampled.endings import find_ending
from solver.methods.sampled.game import (
    FIRST_NOW,
    FIRST_OTHERWISE,
    IS_OVERTAKEN,
    LAST_NOW,
    LAST_OTHERWISE,
    NONE,
    FirstTrick,
    Game,
)
from solver.runtime.arrays import Array
from solver.runtime.bits import lowest_bit
from solver.runtime.compiling import compiled, inlined

_ROUNDING = 1e-9  # points


@inlined
def _worth(game: Game, bids: Array, seat: int, winner: int, tricks: int) -> float:
    """What it adds to the seat's payoff that `winner` takes these tricks, and not none."""
    added = game.scores[bids[winner], tricks] - game.scores[bids[winner], 0]
    return added if winner == seat else -game.rivalry * added


@inlined
def _payoff_range(
    game: Game, bids: Array, seat: int, first: int, wins_last: bool
) -> tuple[float, float]:
    """The least and the most, less a constant, when the seat `first` takes the first trick."""
    least, most = 1e300, -1e300
    for last in range(game.players):
        if (last == seat) == wins_last:
            payoff = _worth(game, bids, seat, first, 1 + (last == first))
            payoff += _worth(game, bids, seat, last, 1) * (last != first)
            least, most = min(least, payoff), max(most, payoff)
    return least, most


@compiled
def _may_pay(game: Game, bids: Array, trick: FirstTrick, are_suited: bool, ending: int) -> bool:
    """Whether the card may be the better in this ending, where others' scores count.

    An ending does not say who takes the tricks that the seat loses, so any seat might.
    """
    seat, is_same_trick = trick.seat, trick.seat > 0 or are_suited
    last, other_last = ending & LAST_NOW > 0, ending & LAST_OTHERWISE > 0
    start, end = (
        (seat + 1, game.players) if ending & IS_OVERTAKEN else (trick.winner, trick.winner + 1)
    )
    for rival in range(start, end):
        for other_rival in range(rival, rival + 1) if is_same_trick else range(start, end):
            first = seat if ending & FIRST_NOW else rival
            other_first = seat if ending & FIRST_OTHERWISE else other_rival
            is_same_lead = are_suited if first == seat else is_same_trick
            if first == other_first and last == other_last and is_same_lead:
                continue  # the same seat takes the last trick too
            most = _payoff_range(game, bids, seat, first, last)[1]
            if most > _payoff_range(game, bids, seat, other_first, other_last)[0] + _ROUNDING:
                return True
    return False


@inlined
def _may_gain(game: Game, bids: Array, trick: FirstTrick, card: int, other: int) -> bool:
    """Whether there are hidden cards with which `card` pays more than `other`."""
    guard, are_suited = game.guard, game.suit[card] == game.suit[other]
    wanted, is_listed = guard.hopeful[bids[trick.seat]], trick.seat == 0 and not are_suited
    if is_listed:
        wanted &= guard.leads[card, other]
    while wanted:
        ending = lowest_bit(wanted) if is_listed else find_ending(guard, trick, card, other, wanted)
        if ending == NONE:
            break
        if not game.rivalry or _may_pay(game, bids, trick, are_suited, ending):
            return True
        wanted &= ~(1 << ending)
    return False


@inlined
def undominated(game: Game, bids: Array, trick: FirstTrick, hand: Any, chance: float) -> float:
    """The `chance` of the hand's first card, or 0 or 1 if only one card can be the better."""
    first, second = 1 * hand.first, 1 * hand.second
    usual, rare = (first, second) if chance >= 0.5 else (second, first)
    usual_may_gain = _may_gain(game, bids, trick, usual, rare)
    if usual_may_gain and chance * (1.0 - chance) == 0:
        return chance
    if usual_may_gain == _may_gain(game, bids, trick, rare, usual):
        return chance
    return 1.0 * ((usual == first) == usual_may_gain)


@inlined
def guarded(game: Game, bids: Array, trick: FirstTrick, hand: Any, chance: float) -> float:
    return undominated(game, bids, trick, hand, chance) if game.guard.is_on else chance
