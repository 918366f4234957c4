"""A habit that has been read, for any seat and hand size, and the ways to combine two."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from os import PathLike
from typing import Any, NamedTuple, Self

from gametree.errors import InputError, blaming, quoted
from gametree.hand import Action, InfoSet
from gametree.rules import Rules
from solver.core.policy import Policy
from solver.core.solution import Solution
from solver.core.turns import habit_turn
from solver.habits.bid_tables import BidTable
from solver.habits.chances import summed
from solver.habits.clauses import Clause, UsualBids, follow
from solver.habits.evidence import BidModel


class Part(NamedTuple):
    """One way to bid or to play, which its habit follows with chance `share`."""

    # From a `BidTurn` or a `PlayTurn` to a chance for each action that may be taken.
    ask: Callable[[Any], Mapping[Any, Fraction]]
    culprit: str = ""  # what to blame if `ask` finds fault with it
    # Optional quicker forms of `ask`. Compiled code follows the clauses, which treat twins alike.
    clauses: tuple[Clause, ...] = ()
    table: Callable[[int], BidTable] | None = None  # by seat, from 0; it finds no fault
    share: Fraction = Fraction(1)
    remark: Callable[[], str] | None = None  # a note that must wait for the equilibrium
    solution: Solution | None = None  # whose cards it plays, by more than a `PlayTurn` shows

    @classmethod
    def of(
        cls, *clauses: Clause, culprit: str = "", usual: UsualBids | None = None
    ) -> tuple[Self, ...]:
        return (cls(partial(follow, clauses, usual=usual), culprit, clauses),) if clauses else ()

    @property
    def follows_solver(self) -> bool:
        return any(clause.follows_solver for clause in self.clauses)


@dataclass(frozen=True)
class HabitPolicy(Policy):
    """Bids, play or both. Where it has no parts it leaves the choice free, and has no chances."""

    name: str
    bidding: tuple[Part, ...] = ()
    playing: tuple[Part, ...] = ()
    notes: tuple[str, ...] = ()

    def parts(self, turn: InfoSet) -> tuple[Part, ...]:
        return self.bidding if turn.history.is_bidding else self.playing

    def chances(self, turn: InfoSet, seed: int = 0) -> dict[Action, Fraction]:
        shown, shares = habit_turn(turn), list[tuple[Action, Fraction]]()
        for part in self.parts(turn):
            with blaming(part.culprit):
                shares += ((action, part.share * p) for action, p in part.ask(shown).items())
        return summed(shares)


class Reading(NamedTuple):
    """What habits are read for. `learn` takes a file of hands seen, and perhaps a player's name."""

    rules: Rules
    learn: Callable[[str | PathLike[str], str | None, Rules], HabitPolicy]
    usual: UsualBids | None = None  # compiled code needs none
    model: BidModel | None = None  # for any hand, so as to learn from whole games


def joined(first: HabitPolicy, second: HabitPolicy) -> HabitPolicy:
    clashes = {"bids": first.bidding and second.bidding, "play": first.playing and second.playing}
    for part in filter(clashes.get, clashes):
        raise InputError(
            f"{quoted(first.name)} and {quoted(second.name)} both lock the {part}. Join a habit of "
            "bidding to one of play, as in trump+greedy, or mix two, as in 80%trump,coin."
        )
    parts = first.bidding or second.bidding, first.playing or second.playing
    return HabitPolicy(f"{first.name}+{second.name}", *parts, first.notes + second.notes)


def mixed(name: str, shares: list[tuple[HabitPolicy, Fraction]]) -> HabitPolicy:
    """Locks what the first habit locks, and follows each with its chance at every decision."""
    first = shares[0][0]

    def blend(kind: str, what: str) -> tuple[Part, ...]:
        parts: list[Part] = []
        for habit, share in shares if getattr(first, kind) else ():
            if not getattr(habit, kind):
                raise InputError(
                    f"{quoted(first.name)} locks the {what} and {quoted(habit.name)} does not, so "
                    "they cannot be mixed. 'random' mixes with any habit."
                )
            parts += (part._replace(share=part.share * share) for part in getattr(habit, kind))
        return tuple(parts)

    notes = tuple(note for habit, _ in shares for note in habit.notes)
    return HabitPolicy(name, blend("bidding", "bids"), blend("playing", "play"), notes)
