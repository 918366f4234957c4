"""A model of the rest of a game, which turns standings into chances of winning.

It is a bank of *remainders*: what each player added to its total in one sampled run of the hands
to come. A player's chance is its share of the wins when each remainder is added to the standings.
Close finishes are blurred a little, so that one more point always helps.
"""

from dataclasses import dataclass, field

import numpy as np

from solver.core.race import Race
from solver.runtime.arrays import Array

# The blur's temperature, over a remainder's standard deviation. It adds 1% to the variance.
_BLUR = 0.08
_LARGEST_EXPONENT = 600  # a float64 holds e to this power
_DECIMALS = 12  # drops the last bits, which differ between machines
_BATCH = 64  # standings at a time, to stay in the processor's cache


class Outlook:
    def __init__(self, remainders: Array) -> None:
        """`remainders` are [sample, player]."""
        behind = remainders - remainders.max(axis=1, keepdims=True)
        spread = float(remainders.std(axis=0).mean())
        self._temperature = max(_BLUR * spread, -behind.min() / _LARGEST_EXPONENT, 1e-9)
        self._odds = np.exp(behind / self._temperature)

    def chances(self, totals: Array) -> Array:
        """[row, player], like `totals`: the mean softmax of the final totals.

        The exponential of a sum is a product, so no array has a row, a sample and a player.
        """
        odds = np.exp((totals - totals.max(axis=1, keepdims=True)) / self._temperature)
        for batch in np.split(odds, range(_BATCH, len(odds), _BATCH)):
            batch *= (1 / (batch @ self._odds.T)) @ self._odds
        return (odds / len(self._odds)).round(_DECIMALS)


@dataclass(frozen=True, eq=False)
class FromStandings:
    """The payer of one hand. A search asks about the same few endings again and again."""

    outlook: Outlook | Race
    totals: Array  # [seat], before the hand
    _known: dict[bytes, Array] = field(default_factory=dict)

    def __call__(self, scores: Array) -> Array:
        keys = [row.tobytes() for row in scores]
        if new := [place for place, key in enumerate(keys) if key not in self._known]:
            found = self.outlook.chances(self.totals + scores[new])
            self._known.update(zip((keys[place] for place in new), found, strict=True))
        return np.array([self._known[key] for key in keys])
