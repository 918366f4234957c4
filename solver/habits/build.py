"""From the habits that a user gives, by seat, to the locks that solvers read."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from numbers import Integral
from os import PathLike

from gametree.errors import InputError, TooLargeError, quoted
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.core.locks import Lock
from solver.core.solution import Solution
from solver.habits.drafts import Draft, Setting, joined
from solver.habits.functions import bidding_function, playing_function
from solver.habits.play_tables import PlayTable
from solver.habits.syntax import read_file, read_text_habit
from solver.habits.turns import Habit, HabitLike

MAX_PLAYERS = 16
MAX_CARDS = 2
MAX_BID_ENTRIES = 4_000_000  # runs of earlier bids times classes of hand, for one seat
DEALER = -1  # the last seat, at a table of any size

_SEAT_WORDS = {"dealer": DEALER, "last": DEALER, "leader": 1, "first": 1}


def _read_seat(seat: object) -> int:
    if isinstance(seat, Integral) and not isinstance(seat, bool):
        return int(seat)
    word = seat.strip().lower() if isinstance(seat, str) else ""
    if match := re.fullmatch(r"(?:seat\s*)?([0-9]{1,4})", word):
        return int(match[1])
    if word not in _SEAT_WORDS:
        raise InputError(f"{quoted(seat)} is not a seat. Give a number from 1, or dealer.")
    return _SEAT_WORDS[word]


def _given_twice(seat: int) -> InputError:
    who = "The dealer" if seat == DEALER else f"Seat {seat}"
    return InputError(f"{who} is given two habits. Join bids to play as in trump+greedy.")


def parse_habit_flags(flags: Sequence[str], players: int | None = None) -> dict[int, str]:
    """From `1=coin`, `2,3=trump` or `dealer=zero`. Without `players`, the dealer is DEALER."""
    habits: dict[int, str] = {}
    for flag in flags:
        seats, equals, habit = flag.partition("=")
        if not (equals and seats.strip() and habit.strip()):
            raise InputError(f"Give a habit as SEAT=HABIT, such as 1=coin, not {quoted(flag)}.")
        for word in seats.split(","):
            seat = _read_seat(word) if players is None else _seat_at_table(word, players)
            if seat in habits:
                raise _given_twice(seat)
            habits[seat] = habit.strip()
    return habits


def _seat_at_table(given: object, players: int) -> int:
    seat = _read_seat(given)
    if seat != DEALER and not 1 <= seat <= players:
        raise InputError(f"There is no seat {seat} for a habit: seats run from 1 to {players}.")
    return players if seat == DEALER else seat


def _check_size(rules: Rules, seat: int) -> None:
    if rules.players > MAX_PLAYERS or rules.cards > MAX_CARDS:
        raise TooLargeError(
            f"Habits are tabulated for at most {MAX_PLAYERS} players and {MAX_CARDS} cards each, "
            f"not {rules.players} players and {rules.cards}. Use fewer players or cards."
        )
    entries = (rules.cards + 1) ** seat * len(hand_classes(rules))
    if entries > MAX_BID_ENTRIES:
        raise TooLargeError(
            f"A habit in seat {seat + 1} has {entries:,} situations to bid in, and the limit is "
            f"{MAX_BID_ENTRIES:,}. Use fewer players or cards."
        )


def _read_parts(habit: Habit, setting: Setting) -> Draft:
    bidder = player = None
    if habit.bid is not None:
        bidder = _read(habit.bid, setting).without_play()
        if not bidder.bids:
            raise InputError(f"{quoted(bidder.name)} is given for bids, but is a habit of play.")
    if callable(habit.play):
        player = playing_function(habit.play, setting)
    elif habit.play is not None:
        player = _read(habit.play, setting).without_bids()
        if not player.play:
            raise InputError(f"{quoted(player.name)} is given for play, but is a habit of bidding.")
    draft = joined(bidder, player) if bidder and player else bidder or player
    if draft is None:
        raise InputError("A Habit needs bid=, play= or both.")
    return replace(draft, name=str(habit.name or draft.name))


def _read(habit: HabitLike, setting: Setting) -> Draft:
    if isinstance(habit, str):
        return read_text_habit(habit, setting)
    if isinstance(habit, PathLike):
        return read_file(habit, setting)
    if isinstance(habit, Habit):
        return _read_parts(habit, setting)
    if callable(habit):
        return bidding_function(habit, setting)
    raise InputError(f"{quoted(habit)} is not a habit. Give a name, a path, a function or a Habit.")


def _lock(draft: Draft, play: PlayTable | None) -> Lock:
    notes = list(dict.fromkeys(draft.notes))
    if draft.play and play is None:
        notes.append("With one card there is no choice of play to lock.")
    bids, mixes = draft.bids() if draft.bids else (None, ())
    return Lock(draft.name, bids, mixes, play, " ".join(notes))


def _by_seat(rules: Rules, habits: Mapping[int, HabitLike] | None) -> dict[int, HabitLike]:
    """Takes seats from 1 and returns them from 0, in order."""
    if not isinstance(habits, Mapping | None):
        raise InputError(f"Give habits by seat, as in {{1: 'coin'}}, not {quoted(habits)}.")
    by_seat: dict[int, HabitLike] = {}
    for given, habit in (habits or {}).items():
        seat = _seat_at_table(given, rules.players) - 1
        if seat in by_seat:
            raise _given_twice(seat + 1)
        by_seat[seat] = habit
    return {seat: by_seat[seat] for seat in sorted(by_seat)}


def build_locks(
    rules: Rules, habits: Mapping[int, HabitLike] | None, equilibrium: Callable[[], Solution]
) -> dict[int, Lock]:
    """By seat, from 0.

    `equilibrium` is called at most once: for a learned habit, after all input has been checked.
    """
    by_seat, solved = _by_seat(rules, habits), cache(equilibrium)
    for seat in by_seat:
        _check_size(rules, seat)
    drafts = {seat: _read(habit, Setting(rules, seat, solved)) for seat, habit in by_seat.items()}
    plays = {seat: draft.play() for seat, draft in drafts.items() if draft.play and rules.cards > 1}
    return {seat: _lock(draft, plays.get(seat)) for seat, draft in drafts.items()}


def describe_habits(rules: Rules, habits: Mapping[int, HabitLike] | None) -> dict[int, Draft]:
    """By seat, from 0, for a hand of any size. Only the drafts' parts may be used."""
    by_seat = _by_seat(rules, habits)
    return {seat: _read(habit, Setting(rules, seat, None)) for seat, habit in by_seat.items()}


def check_habit(rules: Rules, habit: HabitLike) -> str:
    """Its name, as reports show it."""
    return describe_habits(rules, {1: habit})[0].name
