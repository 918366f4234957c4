"""Reads the habits that a user gives by seat, in whatever form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from numbers import Integral
from os import PathLike
from typing import NoReturn

from gametree.errors import InputError, quoted
from gametree.hand import Action
from gametree.rules import Rules
from solver.core.policy import Policy
from solver.core.solution import Solution
from solver.core.turns import BidTurn, PlayTurn
from solver.habits.chances import read_chances
from solver.habits.conditions import OF_EARLIER_BIDS
from solver.habits.evidence import Watched
from solver.habits.functions import bidding_function, playing_function
from solver.habits.given import Habit, HabitLike
from solver.habits.habit import HabitPolicy, Part, Reading, joined
from solver.habits.portraits import learned_from_games
from solver.habits.syntax import UnknownHabit, read_file, read_text_habit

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
        raise InputError(
            f"There is no seat {quoted(seat)} for a habit: seats run from 1 to {players}."
        )
    return players if seat == DEALER else seat


def _bidding_as(policy: Policy) -> HabitPolicy:
    def ask(turn: BidTurn) -> dict[Action, Fraction]:
        return read_chances(policy.chances(turn.info_set).items())

    return HabitPolicy(type(policy).__name__.lower(), bidding=(Part(ask),))


def _cannot_follow(_: PlayTurn) -> NoReturn:
    raise InputError(
        "A solution's play goes by the whole history, which an estimate cannot follow. Use method "
        "exact, or lock its bids alone, with Habit(bid=solution)."
    )


def _acting_as(solution: Solution, rules: Rules) -> HabitPolicy:
    solution.check_fits(rules)
    playing = (Part(_cannot_follow, solution=solution),) * (rules.cards > 1)
    return replace(_bidding_as(solution), playing=playing)


def _read_parts(habit: Habit, reading: Reading) -> HabitPolicy:
    bidder = player = None
    if habit.bid is not None:
        bidder = replace(read_habit(habit.bid, reading, bids_only=True), playing=())
        if not bidder.bidding:
            raise InputError(f"{quoted(bidder.name)} is given for bids, but is a habit of play.")
    if callable(habit.play):
        player = playing_function(habit.play)
    elif habit.play is not None:
        player = replace(read_habit(habit.play, reading), bidding=())
        if not player.playing:
            raise InputError(f"{quoted(player.name)} is given for play, but is a habit of bidding.")
    whole = joined(bidder, player) if bidder and player else bidder or player
    if whole is None:
        raise InputError("A Habit needs bid=, play= or both.")
    return replace(whole, name=str(habit.name or whole.name))


def read_habit(habit: HabitLike, reading: Reading, bids_only: bool = False) -> HabitPolicy:
    if isinstance(habit, str):
        return read_text_habit(habit, reading)
    if isinstance(habit, PathLike):
        return read_file(habit, reading)
    if isinstance(habit, Habit):
        return _read_parts(habit, reading)
    if isinstance(habit, Watched):
        return learned_from_games(habit.evidence, reading)
    if isinstance(habit, Solution):
        return _acting_as(habit, reading.rules)
    if isinstance(habit, Policy):
        if reading.rules.cards > 1 and not bids_only:
            raise InputError(
                "A policy's play may depend on more than a habit can see. Lock its bids alone, "
                "with Habit(bid=policy)."
            )
        return _bidding_as(habit)
    if callable(habit):
        return bidding_function(habit)
    raise UnknownHabit(
        f"{quoted(habit)} is not a habit. Give a name, a path, a function or a Habit."
    )


def _by_seat(rules: Rules, habits: Mapping[int, HabitLike] | None) -> dict[int, HabitLike]:
    if not isinstance(habits, Mapping | None):
        raise InputError(f"Give habits by seat, as in {{1: 'coin'}}, not {quoted(habits)}.")
    by_seat: dict[int, HabitLike] = {}
    for given, habit in (habits or {}).items():
        seat = _seat_at_table(given, rules.players) - 1
        if seat in by_seat:
            raise _given_twice(seat + 1)
        by_seat[seat] = habit
    return {seat: by_seat[seat] for seat in sorted(by_seat)}


def _check_hears_no_bids(habit: HabitPolicy) -> None:
    keys = (key for part in habit.bidding for rule in part.clauses for key in rule.conditions)
    if key := next(filter(OF_EARLIER_BIDS.__contains__, keys), None):
        raise InputError(
            f"The habit {quoted(habit.name)} goes by {key}, but all bid at once, so no seat hears "
            "an earlier bid. Leave out the rules that use it."
        )


def read_habits(habits: Mapping[int, HabitLike] | None, reading: Reading) -> dict[int, HabitPolicy]:
    """Takes seats from 1 and returns them from 0, in order."""
    read = {
        seat: read_habit(each, reading) for seat, each in _by_seat(reading.rules, habits).items()
    }
    for habit in read.values() if reading.rules.bids_together else ():
        _check_hears_no_bids(habit)
    return read
