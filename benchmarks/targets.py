"""What each kind of row must achieve, and whether it did."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from benchmarks.measurement import Measurement
from benchmarks.units import figure, memory_text

Results = Mapping[str, Measurement]  # by row name; a row that failed is absent
BASELINE = "the baseline"  # names the judged row's own result under `--baseline`
_SAME_GAP = 1e-4  # relative; our kernels work in single precision


class Verdict(NamedTuple):
    is_met: bool | None = None  # None where there is nothing to go by
    ratio: str = ""
    note: str = ""


class Target(Protocol):
    @property
    def text(self) -> str: ...

    def judge(self, measured: Measurement, earlier: Results) -> Verdict: ...


@dataclass(frozen=True)
class Within:
    seconds: float
    memory: int | None = None

    @property
    def text(self) -> str:
        return f"{self.seconds:g} s" + (f", {memory_text(self.memory)}" if self.memory else "")

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        fits = self.memory is None or measured.memory <= self.memory
        return Verdict(measured.seconds <= self.seconds and fits)


@dataclass(frozen=True)
class FasterThanPeers:
    times: float | None  # None gives the ratio without judging it
    peers: tuple[str, ...]

    @property
    def text(self) -> str:
        return f"{self.times:,g}x" if self.times else ""

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        peers = {name: earlier[name] for name in self.peers if name in earlier}
        if not peers:
            return Verdict(note="no peer was measured")
        for name, peer in peers.items():
            if not _has_same_units(peer, measured):
                gaps = f"{peer.uniform_gap} against our {measured.uniform_gap}"
                return Verdict(note=f"{name} differs on the NashConv of random play: {gaps}")
        name = min(peers, key=lambda name: peers[name].seconds)
        best = peers[name]
        ratio = best.seconds / measured.seconds
        text = f"{'> ' * best.is_capped}{figure(ratio)}x faster than {name}"
        if self.times is None:
            return Verdict(ratio=text)
        note = f"the peers agree that random play has NashConv {measured.uniform_gap:.5g}"
        # A capped peer's ratio is a lower bound, which can prove a success but not a miss.
        is_unknown = best.is_capped and ratio < self.times
        return Verdict(None if is_unknown else ratio >= self.times, text, note)


def _has_same_units(peer: Measurement, ours: Measurement) -> bool:
    if peer.uniform_gap is None or ours.uniform_gap is None:
        return False
    return math.isclose(peer.uniform_gap, ours.uniform_gap, rel_tol=_SAME_GAP)


@dataclass(frozen=True)
class FasterThanBaseline:
    times: float

    @property
    def text(self) -> str:
        return f"{self.times:g}x the baseline"

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        if BASELINE not in earlier:
            return Verdict(note="the target is for --baseline c0c5ac3")
        return Verdict(earlier[BASELINE].seconds >= self.times * measured.seconds)


@dataclass(frozen=True)
class FractionOf:
    fraction: float
    row: str

    @property
    def text(self) -> str:
        return f"under {self.fraction:g}"

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        if self.row not in earlier:
            return Verdict(note=f"{self.row} was not measured")
        ratio = measured.seconds / earlier[self.row].seconds
        return Verdict(ratio < self.fraction, f"{figure(ratio)} of {self.row}")


@dataclass(frozen=True)
class SameButFaster:
    times: float
    row: str

    @property
    def text(self) -> str:
        return f"{self.times:g}x, same result"

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        if self.row not in earlier:
            return Verdict(note=f"{self.row} was not measured")
        ratio = earlier[self.row].seconds / measured.seconds
        text = f"{figure(ratio)}x faster than {self.row}"
        return _if_same(measured, earlier[self.row], ratio >= self.times, text)


@dataclass(frozen=True)
class SameAndNearly:
    """Slower than another row by `share` at most."""

    share: float
    row: str

    @property
    def text(self) -> str:
        return f"within {self.share:.0%}, same result"

    def judge(self, measured: Measurement, earlier: Results) -> Verdict:
        if self.row not in earlier:
            return Verdict(note=f"{self.row} was not measured")
        ratio = measured.seconds / earlier[self.row].seconds
        text = f"{ratio:.2f} of {self.row}"
        return _if_same(measured, earlier[self.row], ratio <= 1 + self.share, text)


def _if_same(measured: Measurement, other: Measurement, is_quick: bool, ratio: str) -> Verdict:
    is_same = measured.certificate == other.certificate
    note = "identical values and gains" if is_same else "the results differ"
    return Verdict(is_same and is_quick, ratio, note)
