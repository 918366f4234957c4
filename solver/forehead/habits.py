"""Habits in a forehead hand, where only those that ignore the seat's own card can be followed."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from os import PathLike
from typing import NoReturn

from gametree.errors import InputError, quoted
from gametree.rules import Bids, Rules
from solver.core.locks import Lock, Locks
from solver.core.turns import BidTurn
from solver.forehead.bidders import BlindBids
from solver.habits.bid_tables import tabulate_bids
from solver.habits.conditions import OF_EARLIER_BIDS
from solver.habits.given import HabitLike
from solver.habits.habit import HabitPolicy, Reading
from solver.habits.locking import check_size
from solver.habits.reading import read_habits


def _refuse(name: object = None) -> NoReturn:
    """Without a name, it is a learned habit."""
    habit = "A learned habit" if name is None else f"The habit {quoted(str(name))}"
    raise InputError(
        f"{habit} goes by the seat's own card, which it cannot see in a forehead hand. Try a "
        "habit that does not, such as coin, zero or max."
    )


def _refuse_to_learn(path: str | PathLike[str], player: str | None, rules: Rules) -> NoReturn:
    _refuse(path)


def _by_own_card(turn: BidTurn) -> dict[int, Fraction]:
    """Stands in for the solver's bid. A shift by a trick leaves no trace of it, and so passes."""
    return {turn.hand[0].rank % 2: Fraction(1)}


def _lock(rules: Rules, seat: int, habit: HabitPolicy) -> Lock:
    notes = list(dict.fromkeys(habit.notes))
    if not habit.bidding:
        return Lock(habit.name, note="With one card there is no choice of play to lock.")
    check_size(rules, seat)
    listens = any(
        not part.clauses or any(OF_EARLIER_BIDS.keys() & it.conditions for it in part.clauses)
        for part in habit.bidding
    )

    def ask(turn: BidTurn) -> dict[int, Fraction]:
        chances = habit.chances(turn.info_set)
        return {bid: chances[bid] for bid in turn.legal if bid in chances}

    table = tabulate_bids(rules, seat, ask, lambda bids: bids if listens else ())
    return Lock(habit.name, *table, note=" ".join(notes))


def forehead_locks(rules: Rules, given: Mapping[int, HabitLike] | None) -> dict[int, Lock]:
    """By seat, from 0."""
    reading = Reading(rules, _refuse_to_learn, _by_own_card, lambda _: _refuse())
    habits = read_habits(given, reading)
    locks = {seat: _lock(rules, seat, habit) for seat, habit in habits.items()}
    blind_bids(rules, locks)
    return locks


def blind_bids(rules: Rules, locks: Locks) -> BlindBids:
    chances: dict[Bids, Fraction] = {}
    for seat, lock in locks.items():
        if lock.bids is not None:
            if (lock.bids != lock.bids[:, :1]).any():
                _refuse(lock.name)
            ones = (lock.mixes[mix][1] for mix in lock.bids[:, 0])
            chances.update(zip(rules.bid_histories(seat), ones, strict=True))
    return chances


def playable_habits(rules: Rules, habits: Mapping[int, HabitLike]) -> Mapping[int, HabitLike]:
    """In a whole game, a player whose habit needs its own card bids this hand as the bot does."""
    if not rules.is_forehead:
        return habits
    kept = {}
    for seat, habit in habits.items():
        with suppress(InputError):
            forehead_locks(rules, {seat: habit})
            kept[seat] = habit
    return kept
