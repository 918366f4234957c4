"""A bidding habit for hands of any size, learned from observed bids.

It is a mixture of simple styles, the first of which is the instant policy's own bid. The shares
are the most probable under a Dirichlet prior, found by expectation-maximisation.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from os import PathLike
from typing import NoReturn

import numpy as np

from gametree.hand import History, InfoSet
from gametree.rules import Rules
from solver.habits.bid_tables import obeying_hook
from solver.habits.chances import evenly, summed
from solver.habits.clauses import Clause, Part
from solver.habits.drafts import Draft
from solver.habits.learning import PRIOR_ROWS
from solver.habits.named import BID_STYLES, cut_off
from solver.habits.observations import Observation, read_all_hands
from solver.habits.turns import BidTurn
from solver.runtime.arrays import Array
from solver.search.model import Model
from solver.search.programs import SHIFT

MAX_ROWS = 2000  # the last in the file

_SHIFTS = (0, -1, 1, -2, 2)
_STYLES = ("coin", "zero", "max", "trump", "from:trump-7", "from:trump-T", "from:side-Q")
_STEPS = 200
_LEAST_SHARE = 0.002  # smaller ones are dropped, to save the search time


def _chances(model: Model, seen: Observation) -> list[float]:
    """Of the bid that was made, under each style."""
    rules = model.rules
    turn = BidTurn(rules, len(seen.earlier) + 1, seen.hand, seen.earlier)
    policy = model.policy(InfoSet(History(rules, seen.earlier), seen.hand))
    wishes = [
        summed((min(max(bid + shift, 0), rules.cards), Fraction(policy[bid])) for bid in turn.legal)
        for shift in _SHIFTS
    ]
    styles = ((cut_off(rules, name) or (name, BID_STYLES.get(name)))[1] for name in _STYLES)
    wishes += [evenly(style(turn)) for style in styles if style]
    return [float(obeying_hook(turn, wish)[seen.bid]) for wish in wishes]


@lru_cache(maxsize=8)
def _shares(rows: Sequence[tuple[Rules, Observation]]) -> Array:
    counts, model = Counter(rows), cache(Model)
    chances = np.array([_chances(model(rules), seen) for rules, seen in counts])
    prior, weights = np.zeros(chances.shape[1]), np.array(list(counts.values()))
    prior[0], prior[len(_SHIFTS)] = PRIOR_ROWS, 1  # a little `coin`, so that no bid is ruled out
    shares = np.full(len(prior), 1 / len(prior))
    for _ in range(_STEPS):
        shares = prior + shares * (weights / (chances @ shares) @ chances)
        shares /= shares.sum()
    shares[(shares < _LEAST_SHARE) & (prior == 0)] = 0
    return shares / shares.sum()


def _untabulated() -> NoReturn:
    raise AssertionError("an estimate reads only a habit's parts")


def learned_for_any_hand(path: str | PathLike[str], player: str | None, rules: Rules) -> Draft:
    name, rows, note = read_all_hands(path, player, rules)
    names = [*(f"{SHIFT}{shift:+}" for shift in _SHIFTS), *_STYLES]
    shares = dict(zip(names, _shares(tuple(rows[-MAX_ROWS:])).tolist(), strict=True))
    clause = Clause({style: Fraction(share) for style, share in shares.items() if share})
    notes = [note, f"It bids as the bot would {shares[names[0]]:.0%} of the time."]
    notes += [f"Only the last {MAX_ROWS:,} rows count."] * (len(rows) > MAX_ROWS)
    return Draft(f"{name} (learned)", _untabulated, None, tuple(notes), (Part((clause,)),))
