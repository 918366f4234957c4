"""What every method tells the rest of the solver."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from gametree.errors import TooLargeError
from gametree.rules import Rules
from solver.core.control import Checkpoint, Control
from solver.core.job import Job
from solver.core.records import Arrays
from solver.core.solution import Solution
from solver.core.strategy import Strategy
from solver.runtime.arrays import Array, Number

# Two cards, with a certificate. A fifth player takes hours, and is solved only on request.
USUAL_TWO_CARD_PLAYERS, MAX_TWO_CARD_PLAYERS = 4, 5
_MATTERS = 0.01  # Cutthroat points


class Comparison(NamedTuple):
    """An answer to habits beside the equilibrium. Sequences run over the seats asked about."""

    alone: Sequence[Number]  # each seat's value if it alone adjusts, and nobody has a habit
    unadjusted: Sequence[Number]  # and if it alone keeps to the equilibrium
    # [leaf, seat, ...]: the answer's styles of play, with its departures from the equilibrium's
    styles: Array | None = None


class Method(ABC):
    """Its module must be quick to import: numba, scipy and dask wait until it solves."""

    name: ClassVar[str]  # as users ask for it. Methods for different jobs may share one.
    title: ClassVar[str]  # as reports name it
    most_players: ClassVar[Mapping[int, int]]  # by the hand sizes that it solves
    takes_small_decks: ClassVar[bool] = False  # with hands of any size, if the whole tree fits
    # Raise it with any change that gives better answers, so that the cache serves no old one.
    version: ClassVar[int] = 1
    is_exact: ClassVar[bool] = False  # in fractions, and quicker to find again than to cache
    is_sampled: ClassVar[bool] = False  # it gives an estimate in place of a certificate
    can_continue: ClassVar[bool] = False  # from a solution to a looser target
    breaks_ties: ClassVar[bool] = True  # by points, where seats play to win
    # If set, the default target, which bounds each seat's gain: see `Job.is_by_seat`.
    seat_target: ClassVar[float | None] = None
    # It takes a job's `algorithm` and `iterations`, and its solutions have a trace.
    runs_experiments: ClassVar[bool] = False
    uses_cluster: ClassVar[bool] = False
    summarises_play: ClassVar[bool] = True  # if certified: each seat's, over all earlier cards
    advises_unasked: ClassVar[bool] = True  # `advise` may run it in place of an estimate, if quick
    honours: ClassVar[frozenset[str]] = frozenset()  # keys of `Rules.reshapings`

    def unhonoured(self, rules: Rules) -> list[str]:
        """In words, the house rules for which it declines these rules."""
        return [text for key, text in rules.reshapings.items() if key not in self.honours]

    def takes_table(self, rules: Rules) -> bool:
        """Whether a table of this size is one that it solves for some objective."""
        return rules.players <= self.most_players.get(rules.cards, 0)

    def covers(self, job: Job) -> bool:
        """Whether the job goes to this one of the methods that share its name."""
        return job.rules.cards in self.most_players

    def is_usual(self, job: Job) -> bool:
        """Whether method auto picks it, if none before it in the registry was picked."""
        return self.covers(job)

    def can_follow(self, rules: Rules, seat: int) -> bool:
        """Whether it takes a lock whose `player` is set, for this seat."""
        return False

    def builds_on_equilibrium(self, job: Job) -> bool:
        """Whether `solve` needs the same game's solution without habits as its `start`."""
        return False

    @abstractmethod
    def check(self, job: Job) -> None:
        """Refuses a job that it does not take, before any work."""

    @abstractmethod
    def core_seconds(self, job: Job) -> float:
        """About what the job costs from a cold start, on one core of a recent machine."""

    def least_seconds(self, job: Job) -> float:
        """About how long `solve` takes when it has no time at all, with its code compiled."""
        return 0.0

    def comparing_seconds(self, job: Job, seats: int) -> float:
        """About how long `compare` takes for that many seats. No time limit shortens it."""
        return 0.0

    def advising_seconds(self, job: Job) -> float:
        """About how long it takes to give and explain advice from the job's solution."""
        return 0.0

    @abstractmethod
    def solve(self, job: Job, control: Control, start: Solution | None) -> Solution:
        """`start` is the equilibrium that the job builds on, or the job at a looser target."""

    @abstractmethod
    def restore(self, job: Job, meta: dict[str, Any], arrays: Arrays) -> Strategy:
        """The inverse of its strategy's `to_record`. Raises ValueError if that does not fit."""

    def least_change(self, job: Job) -> float:
        """The gain each time below which a change of action is within the method's own error."""
        return 0.0 if self.is_exact else _MATTERS * job.scale

    def compare(
        self, answer: Solution, usual: Solution, seats: Sequence[int], kept: Checkpoint | None
    ) -> Comparison:
        """For `respond`, with seats from 0. Slow work may be saved in `kept`."""
        raise NotImplementedError(f"respond never uses method {self.name}")


def check_two_card_players(job: Job, most: int = USUAL_TWO_CARD_PLAYERS) -> None:
    if job.rules.cards == 2 and job.rules.players > most:
        raise TooLargeError(
            f"A game of {job.rules.players} players with 2 cards each is too large for method "
            f"{job.method}: method cfr takes two cards with up to {MAX_TWO_CARD_PLAYERS} players. "
            "Try method sampled."
        )
