"""Compiles the certificate's kernel in a second process, while this one compiles training's.

Numba compiles one function at a time, so a thread would not do. The result arrives by the cache of
kernels. If the other process fails, this one simply compiles the kernel when it needs it.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from gametree.objective import MARGIN, POINTS
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.walker import Walker
from solver.runtime.events import Compiling, Event
from solver.runtime.lanes import lane_zeros
from solver.runtime.scope import relaying, thread_count
from solver.runtime.sources import ROOT


def compile_kernel(players: int, has_rivals: bool, dtype: type) -> None:
    """These three are all that the compiled code depends on."""
    rules = Rules(players, 2, ranks=3)
    profile = Profile(rules, {}, bid_tree(rules).locked({})[1], [lane_zeros((0,), np.float32)], 0.0)
    walker = Walker(rules, MARGIN if has_rivals else POINTS, dtype)
    walker.compile(walker.plan(profile, trembling=False))


@contextmanager
def with_certificates_kernel(walker: Walker) -> Iterator[None]:
    """Does nothing unless the block has to compile the walker's own kernel."""
    command = [sys.executable, "-m", __name__, f"{walker.rules.players}", f"{walker.has_rivals:d}"]
    quiet, started = subprocess.DEVNULL, list[subprocess.Popen[bytes]]()

    def hear(event: Event) -> Event:
        if isinstance(event, Compiling) and walker.dtype != np.float64 and thread_count() > 1:
            started.append(
                subprocess.Popen(command, cwd=ROOT, stdin=quiet, stdout=quiet, stderr=quiet)
            )
        return event

    try:
        with relaying(hear):
            yield
        for other in started:
            other.wait()
    finally:
        for other in started:
            other.kill()
            other.wait()


if __name__ == "__main__":
    compile_kernel(int(sys.argv[1]), sys.argv[2] == "1", np.float64)
