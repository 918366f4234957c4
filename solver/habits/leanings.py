"""How far a player's bids lie from the solver's, and whether that is more than luck.

Each bid is compared with the solver's mean bid after the same earlier bids, under the same hook.
Where the cards are unknown, that mean is over random hands: in the long run every player is dealt
those, whatever anyone bids or however well they play. Tricks are no such yardstick. Players steer
toward their bids, and a trick that one player grabs is a trick that another misses.
"""

from collections.abc import Iterator, Sequence
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from gametree.rules import FULL_DECK
from solver.core.turns import Turn
from solver.habits.conditions import Condition, read_condition
from solver.habits.evidence import SeenBid
from solver.runtime.arrays import Array

# The chance of any false claim about one player, and how the three kinds of test share it.
FALSE_CLAIMS = 0.01
_OVERALL, _SETTINGS, STYLES_LEVEL = (FALSE_CLAIMS * share for share in (0.6, 0.3, 0.1))
# In tricks. A search bids a little otherwise than the network, however many bids are seen.
_YARDSTICK_ERROR = 0.08
# A few bids that happen to agree say little about the spread, so this many more are imagined.
_PRIOR_BIDS, _PRIOR_VARIANCE = 3, 0.5


class Setting(NamedTuple):
    """A kind of hand, as a condition of a rule file."""

    words: str
    key: str
    value: object

    @property
    def conditions(self) -> dict[str, Condition]:
        return {self.key: read_condition("bid", self.key, self.value)}

    def holds(self, bids: Sequence[SeenBid]) -> Array:
        (condition,) = self.conditions.values()
        return np.array([condition(Turn(it.rules, len(it.earlier) + 1, ())) for it in bids], bool)


_SPLITS = (
    (Setting("as dealer", "dealer", True), Setting("when not dealing", "dealer", False)),
    (Setting("without trump", "no_trump", True), Setting("with a trump suit", "no_trump", False)),
    (
        Setting("with five cards or more", "cards", f"5-{FULL_DECK}"),
        Setting("with up to four cards", "cards", "1-4"),
    ),
)


class Lean(NamedTuple):
    """Tricks bid beyond the solver's bid, on average."""

    mean: float
    error: float  # one standard error
    freedom: float  # the degrees of freedom of that error

    def reach(self, level: float) -> float:
        """Half the width of the interval that misses the truth with chance `level`."""
        from scipy.special import stdtrit  # slow to load

        return float(stdtrit(self.freedom, 1 - level / 2)) * self.error

    def is_clear(self, level: float = _OVERALL) -> bool:
        return abs(self.mean) > self.reach(level)

    def less(self, other: "Lean") -> "Lean":
        """By Welch's rule."""
        error = hypot(self.error, other.error)
        doubt = sum(it.error**4 / it.freedom for it in (self, other))
        return Lean(self.mean - other.mean, error, error**4 / doubt)


class Peak(NamedTuple):
    """The setting in which a player leans most."""

    setting: Setting
    inside: Lean
    outside: Lean


class Leaning(NamedTuple):
    overall: Lean
    is_claimed: bool  # whether `overall` is more than luck
    peak: Peak | None


class _Sample:
    def __init__(self, bids: Sequence[SeenBid], usual: Sequence[Array]) -> None:
        moments = np.array([[row @ np.arange(len(row)) ** k for k in (1, 2)] for row in usual])
        self._excess = np.array([it.bid for it in bids]) - moments[:, 0]
        self._luck = np.maximum(moments[:, 1] - moments[:, 0] ** 2, 0)
        self._is_unseen = np.array([it.hand is None and it.tricks is not None for it in bids])
        self._missed = np.array([it.bid - (it.tricks or 0) for it in bids])

    def lean(self, chosen: Array, shared_error: float = _YARDSTICK_ERROR) -> Lean:
        """The spread is at least that of the solver's own bids, which needs no estimating."""
        excess, luck = self._excess[chosen], float(self._luck[chosen].mean())
        freedom = len(excess) - 1 + _PRIOR_BIDS
        seen = (len(excess) * excess.var() + _PRIOR_BIDS * (luck + _PRIOR_VARIANCE)) / freedom
        known = luck / len(excess) + shared_error**2
        variance = known + max(float(seen) - luck, 0) / len(excess)
        estimated = max(1 - known / variance, 0.1)  # its share, for Satterthwaite's rule
        return Lean(float(excess.mean()), sqrt(variance), freedom / estimated**2)

    def tricks_agree(self, chosen: Array, lean: Lean) -> bool:
        """High bids that were all made may come from good cards, where those went unseen."""
        unseen = chosen & self._is_unseen
        return bool(2 * unseen.sum() <= chosen.sum()) or bool(
            self._missed[unseen].sum() * lean.mean > 0
        )


def _peaks(sample: _Sample, bids: Sequence[SeenBid]) -> Iterator[Peak]:
    level = _SETTINGS / len(_SPLITS)
    for pair in _SPLITS:
        chosen = [setting.holds(bids) for setting in pair]
        if all(map(np.any, chosen)):
            leans = list(map(sample.lean, chosen))
            side = int(abs(leans[1].mean) > abs(leans[0].mean))
            inside, outside = leans[side], leans[1 - side]
            is_marked = inside.is_clear() and sample.tricks_agree(chosen[side], inside)
            gap = sample.lean(chosen[0], 0).less(sample.lean(chosen[1], 0))  # shared errors cancel
            if is_marked and gap.is_clear(level):
                yield Peak(pair[side], inside, outside)


def leaning_of(bids: Sequence[SeenBid], usual: Sequence[Array]) -> Leaning:
    """`usual` has the solver's chance of each bid, for each of the `bids`."""

    def contrast(peak: Peak) -> float:
        gap = peak.inside.less(peak.outside)
        return abs(gap.mean) / gap.error

    sample, every = _Sample(bids, usual), np.ones(len(bids), bool)
    overall = sample.lean(every)
    is_claimed = overall.is_clear() and sample.tricks_agree(every, overall)
    return Leaning(overall, is_claimed, max(_peaks(sample, bids), key=contrast, default=None))
