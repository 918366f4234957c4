"""A bidding habit for hands of any size, learned from observed bids.

It is a mixture of simple styles, the first of which is the instant policy's own bid. The shares
are the most probable under a Dirichlet prior, found by expectation-maximisation.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from os import PathLike

import numpy as np

from gametree.hand import Action
from gametree.rules import Rules
from solver.core.turns import BidTurn
from solver.habits.chances import evenly, summed
from solver.habits.clauses import Clause, obeying_hook
from solver.habits.habit import HabitPolicy, Part, Reading
from solver.habits.learning import PRIOR_ROWS
from solver.habits.named import Style, bid_style
from solver.habits.observations import Observation, read_all_hands
from solver.runtime.arrays import Array
from solver.search.instant import InstantPolicy

MAX_ROWS = 2000  # the last in the file

_SHIFTS = (0, -1, 1, -2, 2)
_STYLES = ("coin", "zero", "max", "trump", "from:trump-7", "from:trump-T", "from:side-Q")
_STEPS = 200
_LEAST_SHARE = 0.002  # smaller ones are dropped, to save the search time
_NAMES = (*(f"solver{shift:+}" for shift in _SHIFTS), *_STYLES)


def _chances(instant: InstantPolicy, seen: Observation) -> list[float]:
    """Of the bid that was made, under each of _NAMES."""
    rules = instant.rules
    turn = BidTurn(rules, len(seen.earlier) + 1, seen.hand, seen.earlier)
    usual = instant.chances(turn.info_set)
    wishes = [
        summed((min(max(bid + shift, 0), rules.cards), Fraction(usual[bid])) for bid in turn.legal)
        for shift in _SHIFTS
    ]
    styles = filter(None, (bid_style(rules, name) for name in _STYLES))
    wishes += [evenly(style.actions(turn)) for style in styles]
    return [float(obeying_hook(turn, wish).get(seen.bid, 0)) for wish in wishes]


@lru_cache(maxsize=8)
def _shares(rows: Sequence[tuple[Rules, Observation]]) -> Array:
    counts, model = Counter(rows), cache(InstantPolicy)
    chances = np.array([_chances(model(rules), seen) for rules, seen in counts])
    prior, weights = np.zeros(chances.shape[1]), np.array(list(counts.values()))
    prior[0], prior[len(_SHIFTS)] = PRIOR_ROWS, 1  # a little `coin`, so that no bid is ruled out
    shares = np.full(len(prior), 1 / len(prior))
    for _ in range(_STEPS):
        shares = prior + shares * (weights / (chances @ shares) @ chances)
        shares /= shares.sum()
    shares[(shares < _LEAST_SHARE) & (prior == 0)] = 0
    return shares / shares.sum()


def learned_for_any_hand(
    path: str | PathLike[str], player: str | None, rules: Rules
) -> HabitPolicy:
    name, rows, note = read_all_hands(path, player, rules)
    shares = list(map(Fraction, _shares(tuple(rows[-MAX_ROWS:])).tolist()))

    def ask(turn: BidTurn) -> dict[Action, Fraction]:
        chances = InstantPolicy(rules, habits={turn.seat - 1: habit}).chances(turn.info_set)
        return {bid: Fraction(chance) for bid, chance in chances.items()}

    # Only compiled code follows this clause, and it knows each style by its name.
    styles = (bid_style(rules, each) or Style(each, lambda _: ()) for each in _NAMES)
    clause = Clause({style: share for style, share in zip(styles, shares, strict=True) if share})
    notes = [note, f"It bids as the bot would {float(shares[0]):.0%} of the time."]
    notes += [f"Only the last {MAX_ROWS:,} rows count."] * (len(rows) > MAX_ROWS)
    habit = HabitPolicy(f"{name} (learned)", (Part(ask, clauses=(clause,)),), notes=tuple(notes))
    return habit


def _instant_bids(turn: BidTurn) -> dict[int, Fraction]:
    chances = InstantPolicy(turn.rules).chances(turn.info_set)
    return {bid: Fraction(chances[bid]) for bid in turn.legal}


def reading_for_any_hand(rules: Rules) -> Reading:
    return Reading(rules, learned_for_any_hand, _instant_bids)
