"""Installs and measures the other solvers."""

import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from benchmarks.games import PEER_TARGET
from benchmarks.machine import cores, installed_version
from benchmarks.measurement import Failure, Measurement
from benchmarks.processes import ROOT, last_line, run_worker


class Peer(NamedTuple):
    name: str
    title: str
    package: str
    versions: str


PEERS = (
    Peer("liteefg", "LiteEFG DCFR", "LiteEFG", "==1.0.0"),  # we call a private converter
    Peer("openspiel", "OpenSpiel CFR+", "open_spiel", ">=2,<3"),
)


def install(peer: Peer) -> None:
    """A failure is only reported: the peer's rows will say that it is missing."""
    if installed_version(peer.package):
        return
    print(f"Installing {peer.package}, which may take minutes to build ...", file=sys.stderr)
    numpy = f"numpy=={metadata.version('numpy')}"  # a peer must not change what we run on
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    done = subprocess.run([*pip, peer.package + peer.versions, numpy], capture_output=True)
    if done.returncode:
        reason = last_line(done.stderr.decode(errors="replace"))
        print(f"Could not install {peer.package}. {reason}", file=sys.stderr)


def measure_peer(peer: Peer, efg: Path, cap: float) -> Measurement:
    if not installed_version(peer.package):
        raise Failure(f"{peer.package} is not installed")
    arguments = [peer.name, efg, cores(), PEER_TARGET, cap]
    finished = run_worker("peer.py", arguments, {"PYTHONPATH": ROOT})
    report = finished.report
    is_capped = report["gap"] > PEER_TARGET
    note = f"{report['iterations']} iterations"
    return Measurement(
        report["seconds"],
        finished.memory,
        f"capped at NashConv {report['gap']:.2g}, after {note}" if is_capped else note,
        is_capped,
        curve=report["curve"],
        uniform_gap=report["uniform_gap"],
    )
