"""Estimates with 95% intervals, and the verdicts that follow from them."""

import math
import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reports.document import Table
from reports.study.bridge.samples import Sample
from reports.study.content import NamedTable, Part
from reports.words import listed

Verdict = bool | None  # None is unsettled

_FEWEST_DEALS = 30  # below this an interval is too rough to settle anything
_Z = statistics.NormalDist().inv_cdf(0.975)
_WORDS = {True: "true", False: "false", None: "unsettled"}
INTERVALS = (
    "Brackets hold 95% intervals, each taken alone. A sampled claim is true or false only if its "
    "intervals clear the stated test, and otherwise unsettled."
)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    deals: int

    def exceeds(self, bar: float) -> Verdict:
        if self.deals < _FEWEST_DEALS or self.low <= bar <= self.high:
            return None
        return self.low > bar

    def is_below(self, bar: float) -> Verdict:
        verdict = self.exceeds(bar)
        return None if verdict is None else not verdict

    def _text(self, scale: int, digits: int, unit: str) -> str:
        value, low, high = (f"{round(scale * x, digits) + 0.0:.{digits}f}" for x in self[:3])
        return f"{value}{unit} ({low} to {high})" if self.deals > 1 else "too few deals"

    @property
    def number(self) -> str:
        return self._text(1, 2, "")

    @property
    def percent(self) -> str:
        return self._text(100, 1, "%")

    @property
    def points(self) -> str:
        """Of a difference between shares."""
        return self._text(100, 1, " points")


def mean(values: Iterable[float]) -> Estimate:
    """With Student's interval."""
    from scipy.special import stdtrit

    sample = list(map(float, values))
    if len(sample) < 2:
        return Estimate(sum(sample), -math.inf, math.inf, len(sample))
    middle, error = statistics.fmean(sample), statistics.stdev(sample) / math.sqrt(len(sample))
    half = float(stdtrit(len(sample) - 1, 0.975)) * error
    return Estimate(middle, middle - half, middle + half, len(sample))


def share(flags: Iterable[bool]) -> Estimate:
    """With Wilson's interval."""
    sample = list(flags)
    hits, deals = sum(sample), len(sample)
    if not deals:
        return Estimate(0, 0, 1, 0)
    middle = (hits + _Z**2 / 2) / (deals + _Z**2)
    half = _Z * math.sqrt(hits * (deals - hits) / deals + _Z**2 / 4) / (deals + _Z**2)
    return Estimate(hits / deals, middle - half, middle + half, deals)


def paired(ones: Iterable[float], others: Iterable[float]) -> Estimate:
    """The mean excess of `ones`, measured on the same deals as `others`."""
    return mean(one - other for one, other in zip(ones, others, strict=True))


def unpaired(one: Estimate, other: Estimate) -> Estimate:
    """The excess of `one`, from a separate sample. The interval is Newcombe's."""
    gap = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    return Estimate(gap, gap - below, gap + above, min(one.deals, other.deals))


def column(sample: Sample, key: str) -> list[float]:
    return [record[key] for record in sample]


def every(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return False if False in found else None if None in found else True


class Claim(NamedTuple):
    text: str
    verdict: Verdict
    evidence: str  # the test, and the figure that decides it


class Findings(NamedTuple):
    claims: list[Claim]
    parts: list[Part]


def verdict_parts(name: str, claims: Sequence[Claim]) -> list[Part]:
    counts = {word: sum(c.verdict is verdict for c in claims) for verdict, word in _WORDS.items()}
    tally = listed([f"{count} {word}" for word, count in counts.items() if count])
    rows = [[claim.text, _WORDS[claim.verdict], claim.evidence] for claim in claims]
    table = Table(f"The claims: {tally}", ["Claim", "Verdict", "Evidence"], rows, note=INTERVALS)
    return [NamedTable(name, table)]
