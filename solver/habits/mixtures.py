"""A player's bidding as a mixture of simple styles, the first of which is the solver's own bid.

The shares are the most probable under a Dirichlet prior, found by expectation-maximisation.
"""

from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

import numpy as np

from solver.core.turns import BidTurn
from solver.habits.chances import evenly
from solver.habits.clauses import obeying_hook, shifted
from solver.habits.evidence import SeenBid
from solver.habits.leanings import STYLES_LEVEL
from solver.habits.named import bid_style, shift_style
from solver.runtime.arrays import Array

PRIOR_ROWS = 20  # the solver's own bidding counts for as much as this many bids seen

_BLIND = {  # these need no cards to be recognised
    "coin": "bids at random",
    "zero": "bids 0 whatever the cards",
    "max": "bids every trick whatever the cards",
}
STYLE_WORDS = _BLIND | {
    "trump": "bids one trick for each trump",
    "from:trump-7": "bids one trick for each trump of 7 or higher",
    "from:trump-T": "bids one trick for each trump of 10 or higher",
    "from:side-Q": "bids one trick for each trump and each side card of queen or higher",
}
_SHIFTS = tuple(shift_style(shift).name for shift in (0, -1, 1, -2, 2))
_SLIPS = 0.05  # the share of random bids that a style must do better than to explain
_STEPS, _PARTS = 200, 1000  # shares are rounded to thousandths, to keep exact arithmetic quick
_LEAST_GAIN = NormalDist().inv_cdf(STYLES_LEVEL / len(STYLE_WORDS)) ** 2 / 2  # in log likelihood


def _chances(names: Sequence[str], seen: SeenBid, usual: Array) -> list[float]:
    """Of the bid that was made, under each style."""
    turn = BidTurn(seen.rules, len(seen.earlier) + 1, seen.hand or (), seen.earlier)
    own = {bid: chance for bid, chance in enumerate(usual.tolist()) if chance}
    wishes = (
        evenly(it.actions(turn)) if it.shift is None else shifted(own, it.shift, seen.rules.cards)
        for it in filter(None, (bid_style(seen.rules, name) for name in names))
    )
    return [float(obeying_hook(turn, wish).get(seen.bid, 0)) for wish in wishes]


def _shares(chances: Array, prior: Array) -> Array:
    """`chances` is [bid seen, style]."""
    shares = np.full(len(prior), 1 / len(prior))
    for _ in range(_STEPS):
        shares = prior + shares * (1 / (chances @ shares) @ chances)
        shares /= shares.sum()
    return shares


class StyleFit:
    """If most bids come with their cards, the others are left out. If not, no card is looked at."""

    def __init__(self, bids: Sequence[SeenBid], usual: Sequence[Array]) -> None:
        has_cards = np.array([it.hand is not None for it in bids])
        reads_cards = has_cards.mean() > 0.5
        self._used = has_cards | ~reads_cards
        names = [*_SHIFTS, *(STYLE_WORDS if reads_cards else _BLIND)]
        rows = [
            _chances(names, bids[row], usual[row]) for row in np.flatnonzero(self._used).tolist()
        ]
        self._chances = dict(zip(names, np.array(rows).T, strict=True))
        least = self._likelihood(_SHIFTS) + _LEAST_GAIN
        # The styles that explain the bids better than chance allows, beside the solver's bid moved.
        self.styles = [n for n in names[len(_SHIFTS) :] if self._likelihood([*_SHIFTS, n]) > least]

    def _table(self, names: Sequence[str]) -> Array:
        return np.column_stack([self._chances[name] for name in names])

    def _likelihood(self, names: Sequence[str]) -> float:
        chances = (1 - _SLIPS) * self._table(names) + _SLIPS * self._table(["coin"])
        return float(np.log(chances @ _shares(chances, np.zeros(len(names)))).sum())

    def mixture(self, chosen: Array, is_unusual: bool) -> dict[str, Fraction]:
        """For the `chosen` bids. It stays near the solver's bidding unless that is disproved."""
        names = list(dict.fromkeys([*_SHIFTS, "coin", *self.styles]))
        prior = np.zeros(len(names))
        prior[0] = 1 if is_unusual or self.styles else PRIOR_ROWS
        prior[len(_SHIFTS)] = 1  # a little `coin`, so that no bid is ruled out
        parts = np.rint(_PARTS * _shares(self._table(names)[chosen[self._used]], prior)).astype(int)
        parts[len(_SHIFTS)] = max(parts[len(_SHIFTS)], 1)
        parts[parts.argmax()] += _PARTS - parts.sum()
        return {
            n: Fraction(part, _PARTS) for n, part in zip(names, parts.tolist(), strict=True) if part
        }
