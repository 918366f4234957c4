"""What is learned of one player: the figures, the words for them, and a habit that bids so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gametree.errors import InputError, quoted
from solver.habits.clauses import Clause
from solver.habits.evidence import BidModel, Evidence, SeenBid, tallied
from solver.habits.habit import HabitPolicy, Part, Reading
from solver.habits.leanings import Lean, Leaning, Setting, leaning_of
from solver.habits.mixtures import STYLE_WORDS, StyleFit
from solver.habits.named import bid_style
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

MAX_BIDS = 2000  # the latest count
MISS_CHANCE = 0.05  # of the intervals shown
NO_HABIT = "shows no clear habit"

_LEAST_NAMED = Fraction(1, 2)  # the share of bids that a style must make to be put into words


class _Rule(NamedTuple):
    setting: Setting | None  # None is every other hand
    shares: Mapping[str, Fraction]  # by style


def _amount(lean: Lean) -> str:
    return f"{abs(lean.mean):.1f} too {'many' if lean.mean > 0 else 'few'}"


def _lean_words(leaning: Leaning) -> str:
    overall, is_claimed, peak = leaning
    if is_claimed and peak and peak.inside.mean * overall.mean > 0:
        return f"bids {_amount(overall)} on average, most of all {peak.setting.words}"
    if peak:
        return f"bids {_amount(peak.inside)} {peak.setting.words}"
    return f"bids {_amount(overall)} on average" * is_claimed


@dataclass(frozen=True)
class Portrait:
    leaning: Leaning
    style: str | None  # the built-in habit that makes most of the bids, if one does
    rules: tuple[_Rule, ...]

    @property
    def words(self) -> str:
        """What follows the player's name."""
        style = f"mostly {STYLE_WORDS[self.style]}" if self.style else ""
        return ", and ".join(filter(None, [style, _lean_words(self.leaning)])) or NO_HABIT

    def note(self, name: str) -> str:
        lean = self.leaning.overall
        return (
            f"The player {name} {self.words}. The bids differ from the solver's by "
            f"{round(lean.mean, 1) + 0.0:+.1f} \N{PLUS-MINUS SIGN} {lean.reach(MISS_CHANCE):.1f} "
            f"tricks on average, with {1 - MISS_CHANCE:.0%} confidence."
        )


def _rules(fit: StyleFit, bids: Sequence[SeenBid], leaning: Leaning) -> tuple[_Rule, ...]:
    if not (peak := leaning.peak):
        return (_Rule(None, fit.mixture(np.ones(len(bids), bool), leaning.is_claimed)),)
    inside = peak.setting.holds(bids)
    return (
        _Rule(peak.setting, fit.mixture(inside, is_unusual=True)),
        _Rule(None, fit.mixture(~inside, peak.outside.is_clear())),
    )


@lru_cache(maxsize=16)  # a game reads its habits again for every hand
def _portrait(bids: tuple[SeenBid, ...], model: BidModel) -> Portrait:
    usual: list[Array] = []
    for seen in bids:
        check_cancelled()
        usual.append(model(seen))
    return portrait_from(bids, usual)


def portrait_from(bids: Sequence[SeenBid], usual: Sequence[Array]) -> Portrait:
    """`usual` has the solver's chance of each bid, for each of the `bids`."""
    leaning, fit = leaning_of(bids, usual), StyleFit(bids, usual)
    shares = fit.mixture(np.ones(len(bids), bool), is_unusual=True) if fit.styles else {}
    style = next((name for name in fit.styles if shares.get(name, 0) > _LEAST_NAMED), None)
    return Portrait(leaning, style, _rules(fit, bids, leaning))


def portrait(bids: Sequence[SeenBid], model: BidModel) -> Portrait:
    return _portrait(tuple(bids[-MAX_BIDS:]), model)


def learned_from_games(evidence: Evidence, reading: Reading) -> HabitPolicy:
    name, bids, left_out, notes = evidence
    if not bids:
        why = f": {tallied(left_out)}" if left_out else ""
        raise InputError(f"There is no bid of {quoted(name)} to learn from{why}.")
    count, shown = len(bids), sum(it.hand is not None for it in bids)
    source = (
        f"It was learned from {count:,} bid{'s' * (count != 1)}, {shown:,} with the cards known"
    )
    source += f", leaving out {left_out.total():,} more ({tallied(left_out)})." if left_out else "."
    return learned_habit(name, bids, " ".join([source, *notes]), reading)


def learned_habit(name: str, bids: Sequence[SeenBid], source: str, reading: Reading) -> HabitPolicy:
    """For a hand of any size. `source` is a note on where the bids came from."""
    assert reading.model
    found, clauses = portrait(bids, reading.model), []
    for setting, shares in found.rules:
        styles = filter(None, (bid_style(reading.rules, each) for each in shares))
        conditions = setting.conditions if setting else {}
        clauses.append(Clause(dict(zip(styles, shares.values(), strict=True)), conditions))
    limit = [f"Only the last {MAX_BIDS:,} count."] * (len(bids) > MAX_BIDS)
    parts = Part.of(*clauses, usual=reading.usual)
    return HabitPolicy(f"{name} (learned)", parts, notes=(source, *limit, found.note(name)))
