"""Fixed strategies as data: all that a solver knows of a habit."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solver.core.policy import Policy


@dataclass(frozen=True, eq=False)
class Lock:
    """One seat's fixed bids, play or both."""

    name: str  # as shown to users
    # [the seat's bid history, hand class]: an index into `mixes`
    bids: NDArray[np.int64] | None = None
    mixes: tuple[tuple[Fraction, ...], ...] = ()  # each a chance per bid
    # [own bid, suit led + 1, winning card + 1, played, kept]: the chance, in public-tree numbering.
    # With three or more cards it is [own bid, sequence of the explicit trees].
    play: NDArray[np.float64] | None = None
    note: str = ""  # what a reader should know, such as the data behind it
    # In place of `play`: a solution, whose cards may go by the whole history. A method copies them
    # into its own tables, so a saved solution keeps only `followed`, a digest of the other one.
    player: Policy | None = None
    followed: str = ""

    @property
    def parts(self) -> tuple[bool, bool]:
        return self.bids is not None, self.play is not None or bool(self.followed)

    def bid_chances(self) -> NDArray[np.float64]:
        """[bid history, bid, hand class]"""
        return np.array(self.mixes, dtype=float)[self.bids].swapaxes(1, 2)

    @cached_property
    def digest(self) -> str:
        """Equal for equal behaviour, whatever the habit is called."""
        digest = hashlib.sha256(repr((self.parts, self.mixes)).encode())
        for table in (self.bids, self.play):
            digest.update(b"" if table is None else table.tobytes())
        digest.update(self.followed.encode())
        return digest.hexdigest()


Locks = Mapping[int, Lock]  # by seat, from 0
