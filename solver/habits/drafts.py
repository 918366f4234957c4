"""A habit that has been read for one seat, and the ways to combine two."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from gametree.errors import InputError, quoted
from gametree.rules import Rules
from solver.core.solution import Solution
from solver.habits.bid_tables import BidTable, blend_bids
from solver.habits.clauses import Parts, blend_parts
from solver.habits.play_tables import PlayTable


class Setting(NamedTuple):
    """What a habit is read for."""

    rules: Rules
    seat: int  # from 0
    equilibrium: Callable[[], Solution] | None  # None for an estimate, which tabulates nothing


@dataclass(frozen=True)
class Draft:
    """The tables come on demand: a one-card hand needs no play, and learning needs a solve.

    `bids` never finds bad input, so that all of it is refused before that solve starts. The
    parts describe the same bids and play for a hand of any size.
    """

    name: str
    bids: Callable[[], BidTable] | None = None
    play: Callable[[], PlayTable] | None = None
    notes: tuple[str, ...] = ()
    bid_parts: Parts = ()
    play_parts: Parts = ()

    def without_bids(self) -> "Draft":
        return replace(self, bids=None, bid_parts=())

    def without_play(self) -> "Draft":
        return replace(self, play=None, play_parts=())


def joined(first: Draft, second: Draft) -> Draft:
    for part, clash in (("bids", first.bids and second.bids), ("play", first.play and second.play)):
        if clash:
            raise InputError(
                f"{quoted(first.name)} and {quoted(second.name)} both lock the {part}. Join a "
                "habit of bidding to one of play, as in trump+greedy, or mix two, as in "
                "80%trump,coin."
            )
    return Draft(
        f"{first.name}+{second.name}",
        first.bids or second.bids,
        first.play or second.play,
        first.notes + second.notes,
        first.bid_parts or second.bid_parts,
        first.play_parts or second.play_parts,
    )


def mixed(usual: Draft, otherwise: Draft, share: Fraction) -> Draft:
    """Locks what `usual` locks, and follows it with chance `share` at each decision."""
    bids, play, other_bids, other_play = usual.bids, usual.play, otherwise.bids, otherwise.play
    if (bids and not other_bids) or (play and not other_play):
        part = "bids" if bids and not other_bids else "play"
        raise InputError(
            f"{quoted(usual.name)} locks the {part} and {quoted(otherwise.name)} does not, so they "
            "cannot be mixed. 'random' mixes with any habit."
        )
    return Draft(
        usual.name,
        (lambda: blend_bids(bids(), other_bids(), share)) if bids and other_bids else None,
        (lambda: float(share) * play() + float(1 - share) * other_play())
        if play and other_play
        else None,
        usual.notes + otherwise.notes,
        blend_parts(usual.bid_parts, otherwise.bid_parts, share),
        blend_parts(usual.play_parts, otherwise.play_parts, share),
    )
