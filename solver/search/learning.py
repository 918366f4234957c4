"""The instant policy's bids, as the yardstick for habits that are learned for any hand."""

from fractions import Fraction
from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from gametree.game.rules import derived_seed
from gametree.hand import History, InfoSet
from gametree.rules import Bids, Rules
from solver.core.turns import BidTurn
from solver.habits.clauses import Clause
from solver.habits.evidence import SeenBid
from solver.habits.habit import HabitPolicy, Part, Reading
from solver.habits.named import PLAY_STYLES, Style, fixed_style
from solver.habits.observations import read_all_hands
from solver.habits.portraits import learned_habit
from solver.runtime.arrays import Array

if TYPE_CHECKING:
    from solver.search.instant import InstantPolicy

_RANDOM_HANDS = 400  # their mean bid has a twentieth of the error of one bid


def _policy(rules: Rules, habits: dict[int, HabitPolicy] | None = None) -> "InstantPolicy":
    from solver.search.instant import InstantPolicy  # loads numba

    return InstantPolicy(rules, habits=habits)


def _always(style: Style) -> tuple[Part, ...]:
    return Part.of(Clause({style: Fraction(1)}))


@lru_cache(maxsize=8192)
def _with_random_cards(rules: Rules, earlier: Bids) -> Array:
    """Plays hands in which the earlier seats must bid so, whatever they hold."""
    seat, quickest = len(earlier), _always(Style("lowest", PLAY_STYLES["lowest"]))
    bidding = [*(_always(fixed_style(bid)) for bid in earlier), *[()] * (rules.players - seat)]
    policy = _policy(rules, {at: HabitPolicy("", it, quickest) for at, it in enumerate(bidding)})
    policy.table.traits = policy.table.company = 0  # the seat must not learn of those habits
    bids, _ = policy.simulate(_RANDOM_HANDS, derived_seed(0, rules.describe(), *earlier))
    return np.bincount(bids[:, seat], minlength=rules.cards + 1) / _RANDOM_HANDS


def instant_bids(seen: SeenBid) -> Array:
    """A `BidModel`."""
    if seen.hand is None:
        return _with_random_cards(seen.rules, seen.earlier)
    chances = _policy(seen.rules).chances(InfoSet(History(seen.rules, seen.earlier), seen.hand))
    return np.array([chances.get(bid, 0.0) for bid in range(seen.rules.cards + 1)])


def _usual(turn: BidTurn) -> dict[int, Fraction]:
    chances = instant_bids(SeenBid(turn.rules, turn.bids, turn.hand, 0))
    return {bid: Fraction(chances[bid]) for bid in turn.legal}


def learned_for_any_hand(
    path: str | PathLike[str], player: str | None, rules: Rules
) -> HabitPolicy:
    name, rows, note = read_all_hands(path, player, rules)
    bids = [SeenBid(table, *observation) for table, observation in rows]
    return learned_habit(name, bids, note, reading_for_any_hand(rules))


def reading_for_any_hand(rules: Rules) -> Reading:
    return Reading(rules, learned_for_any_hand, _usual, instant_bids)
