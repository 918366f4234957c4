"""The open-hand bridge solver, beside DDS on the same deals."""

from dataclasses import replace
from functools import cache
from statistics import fmean, median

from benchmarks.machine import installed_version
from benchmarks.measurement import Failure, Measurement
from benchmarks.ours import Ours
from benchmarks.peers import Peer
from benchmarks.processes import Finished
from benchmarks.units import time_text

DDS = Peer("dds", "DDS", "endplay", ">=0.5.12,<0.6")
_ORDINARY, _DEALS = "C,D,H,S,NT", 200


@cache
def _run(ours: Ours, mode: str, strains: str, deals: int) -> Finished:
    return ours.worker("bridge.py", mode, strains, deals)


def measure_deals(ours: Ours, mode: str, strains: str, deals: int) -> Measurement:
    finished = _run(ours, mode, strains, deals)
    seconds = finished.report["seconds"]
    note = f"median of {deals}; mean {time_text(fmean(seconds))}, worst {time_text(max(seconds))}"
    return Measurement(median(seconds), finished.memory, note)


def measure_slowest(ours: Ours, strain: str, deals: int) -> Measurement:
    finished = _run(ours, "analysis", strain, deals)
    seconds = finished.report["seconds"]
    note = f"worst of {deals}; median {time_text(median(seconds))}"
    return Measurement(max(seconds), finished.memory, note)


def measure_dds(ours: Ours) -> Measurement:
    if not installed_version(DDS.package):
        raise Failure(f"{DDS.package} is not installed")
    return measure_deals(ours, "dds", _ORDINARY, _DEALS)


def measure_ordinary(ours: Ours) -> Measurement:
    measured = measure_deals(ours, "tricks", _ORDINARY, _DEALS)
    if not installed_version(DDS.package):
        return measured
    own, theirs = (_run(ours, mode, _ORDINARY, _DEALS).report for mode in ("tricks", "dds"))
    return replace(measured, fault="" if own["tricks"] == theirs["tricks"] else "differs from DDS")
