"""The part of a solution that the user asked to see."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gametree.errors import InputError
from gametree.hand import History
from gametree.rules import Bids, Rules
from gametree.situation import read_history
from reports.words import counted
from solver.core.job import Job
from solver.methods.registry import method_for


class Focus(NamedTuple):
    seat: int | None = None  # from 0
    history: History | None = None

    def runs(self, rules: Rules, of_seat: Callable[[int], Iterable[Bids]]) -> list[Bids]:
        """The runs of earlier bids in view, out of each seat's own."""
        if self.history is not None:
            return [self.history.bids]
        seats = range(rules.players) if self.seat is None else [self.seat]
        return [bids for seat in seats for bids in of_seat(seat)]


def read_focus(rules: Rules, seat: int | None, bids: str | None, played: str | None) -> Focus:
    """`seat` counts from 1. After all the bids it may be any seat, and otherwise the one to act."""
    if seat is not None:
        rules.check_seat(seat)
    if bids is None and played is None:
        return Focus(None if seat is None else seat - 1)
    history = read_history(rules, bids, played)
    if not history.is_bidding and rules.cards - len(history.played) // rules.players == 1:
        raise InputError(
            "Nothing is left to choose here: each seat plays its last card. Give fewer "
            f"{'cards' if rules.cards > 1 else 'bids'}, or use advise for your chances."
        )
    if history.is_bidding and rules.bids_together:
        if history.bids:
            raise InputError(
                "All bid at once, so no seat hears a bid before it makes its own. Use --seat "
                f"{len(history.bids) + 1} in place of --bids to see how that seat bids."
            )
        return Focus(0 if seat is None else seat - 1)
    is_open = not history.is_bidding and not history.played
    if seat not in (None, history.seat + 1) and not is_open:
        raise InputError(f"It is seat {history.seat + 1}'s turn there, not seat {seat}'s.")
    return Focus(history.seat if seat is None else seat - 1, history)


def check_focus(job: Job, focus: Focus) -> None:
    """Some methods keep no summary of a seat's play, only its choice in each situation."""
    (seat, history), method = focus, method_for(job)
    if method.summarises_play and not method.is_sampled:
        return
    if seat is not None and history is not None and seat != history.seat:
        before = (seat - history.seat) % job.rules.players
        where = "in an estimate" if method.is_sampled else "here"
        raise InputError(
            f"To see how seat {seat + 1} plays {where}, add --played with the "
            f"{counted(before, 'card')} before its own."
        )
