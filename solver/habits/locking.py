"""Tabulates habits as the locks that the methods read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import comb
from typing import Any

import numpy as np

from gametree.cards import SUIT_NAMES
from gametree.errors import InputError, TooLargeError, blaming
from gametree.explicit.size import is_solvable
from gametree.rules import Bids, Rules
from gametree.symmetry import by_strength, hand_classes
from solver.core.locks import Lock
from solver.core.solution import Solution
from solver.core.turns import BidTurn, PlayTurn
from solver.habits.bid_tables import BidTable, bids_of, blend_bids, tabulate_bids
from solver.habits.chances import evenly
from solver.habits.conditions import OF_EARLIER_BIDS
from solver.habits.evidence import BidModel
from solver.habits.given import HabitLike
from solver.habits.habit import Part, Reading
from solver.habits.learning import learned_near
from solver.habits.move_tables import situation_count, tabulate_moves, unlike_twin
from solver.habits.named import Style
from solver.habits.play_tables import PlayTable, PlayTabulator
from solver.habits.reading import read_habits

MAX_PLAYERS = 16
MAX_CARDS = 2
MAX_BID_ENTRIES = 9_000_000  # runs of earlier bids times classes of hand, for one seat
MAX_CALLS = 2_000_000  # of a function
_ADVICE = (
    "The solver treats side suits alike, so a habit must too. To break a tie or to act at random, "
    "return chances."
)


def check_size(rules: Rules, seat: int) -> None:
    if rules.players > MAX_PLAYERS or (rules.cards > MAX_CARDS and not is_solvable(rules)):
        raise TooLargeError(
            f"Habits are tabulated for at most {MAX_PLAYERS} players and {MAX_CARDS} cards each, "
            f"or more cards on a small deck, not {rules.players} players and {rules.cards}. Use "
            "fewer players or cards."
        )
    entries = (rules.cards + 1) ** seat * len(hand_classes(rules))
    if entries > MAX_BID_ENTRIES:
        raise TooLargeError(
            f"A habit in seat {seat + 1} has {entries:,} situations to bid in, and the limit is "
            f"{MAX_BID_ENTRIES:,}. Use fewer players or cards."
        )


def _check_calls(calls: int) -> None:
    if calls > MAX_CALLS:
        raise TooLargeError(
            f"A function would be called {calls:,} times here, and the limit is {MAX_CALLS:,}. "
            "Write the habit as a TOML file."
        )


def _asking_all_twins(part: Part, rules: Rules, seat: int) -> Callable[[BidTurn], Any]:
    """Nothing is known of a function, so every real hand is put to it."""
    _check_calls((rules.cards + 1) ** seat * comb(len(rules.deck), rules.cards))
    classes = hand_classes(rules)
    twins = {
        by_strength(rules, hand): [by_strength(rules, twin) for twin in hands]
        for hand, hands in zip(classes.hands, classes.twins, strict=True)
    }

    def ask(turn: BidTurn) -> Mapping[int, Fraction]:
        chances = part.ask(turn)
        for hand in twins[turn.hand]:
            if part.ask(twin := BidTurn(rules, turn.seat, hand, turn.bids)) != chances:
                if hand == turn.hand:
                    raise InputError(f"It answers in two ways for {turn}. {_ADVICE}")
                raise InputError(
                    f"It tells side suits apart: it bids one way for {turn}, and another for "
                    f"{twin}. {_ADVICE}"
                )
        return chances

    return ask


def _bid_table(part: Part, rules: Rules, seat: int) -> BidTable:
    conditions = (item for clause in part.clauses for item in clause.conditions.items())
    on_bids = [holds for key, holds in conditions if key in OF_EARLIER_BIDS]

    def noticed(bids: Bids) -> tuple[bool, ...]:
        return tuple(holds(BidTurn(rules, seat + 1, (), bids)) for holds in on_bids)

    with blaming(part.culprit):
        if part.follows_solver:
            return tabulate_bids(rules, seat, part.ask, lambda bids: bids)
        if part.clauses:
            return tabulate_bids(rules, seat, part.ask, noticed)
        return tabulate_bids(rules, seat, _asking_all_twins(part, rules, seat), lambda bids: bids)


@lru_cache(maxsize=2)
def _style_table(rules: Rules, style: Style) -> PlayTable:
    """Shared by all seats, which a style does not tell apart."""
    return PlayTabulator(rules, seat=0).symmetric(lambda turn: evenly(style.actions(turn)))


def _move_table(part: Part, rules: Rules, seat: int, notices_bid: bool) -> PlayTable:
    if part.clauses:
        return tabulate_moves(rules, seat, part.ask, notices_bid)
    _check_calls(situation_count(rules, seat))

    def ask(turn: PlayTurn) -> Mapping[Any, Fraction]:
        if twin := unlike_twin(part.ask, turn, chances := part.ask(turn)):
            raise InputError(
                f"It tells side suits apart: it plays one way for {turn}, and another for "
                f"{twin if twin != turn else 'the same turn if two suits change names'}. {_ADVICE}"
            )
        return chances

    return tabulate_moves(rules, seat, ask, notices_bid=True)


def _play_table(part: Part, rules: Rules, seat: int) -> PlayTable:
    tabulator, keys = PlayTabulator(rules, seat), {k for c in part.clauses for k in c.conditions}
    with blaming(part.culprit):
        if rules.cards > MAX_CARDS:
            return _move_table(part, rules, seat, notices_bid="own_bid" in keys)
        if part.clauses and not keys and len(styles := part.clauses[0].styles) == 1:
            return _style_table(rules, *styles)
        if part.clauses:
            return tabulator.symmetric(part.ask, notices_bid="own_bid" in keys)
        if found := tabulator.asymmetry(table := tabulator.in_full(part.ask)):
            one, other, turn = found
            raise InputError(
                f"It tells side suits apart: for {turn}, it plays differently if "
                f"{SUIT_NAMES[other]} take the place of {SUIT_NAMES[one]}. {_ADVICE}"
            )
    return table


def _blended(
    parts: Sequence[Part], asked: Sequence[BidTable | None], rules: Rules, seat: int
) -> BidTable:
    """`asked` has the table of each part that needs no equilibrium."""
    blend, so_far = None, Fraction(0)
    for part, table in zip(parts, asked, strict=True):
        table = table or (part.table(seat) if part.table else _bid_table(part, rules, seat))
        so_far += part.share
        blend = blend_bids(table, blend, part.share / so_far) if blend and so_far else table
    assert blend is not None
    return blend


def build_locks(
    rules: Rules,
    given: Mapping[int, HabitLike] | None,
    equilibrium: Callable[[], Solution],
    model: BidModel | None = None,
) -> dict[int, Lock]:
    """By seat, from 0.

    `equilibrium` is called at most once: for a habit that builds on it, after checking the rest.
    `model` is needed to learn from whole games.
    """
    solved = cache(equilibrium)
    habits = read_habits(
        given, Reading(rules, partial(learned_near, solved), bids_of(solved), model)
    )
    asked, plays, locks = {}, {}, {}
    for seat in habits:
        check_size(rules, seat)
    for seat, habit in habits.items():
        asked[seat] = [
            None if p.table or p.follows_solver else _bid_table(p, rules, seat)
            for p in habit.bidding
        ]
        if habit.playing and rules.cards > 1 and not habit.playing[0].solution:
            tables = [float(p.share) * _play_table(p, rules, seat) for p in habit.playing]
            plays[seat] = np.sum(tables, axis=0)
    for seat, habit in habits.items():
        notes = list(
            dict.fromkeys([*habit.notes, *(p.remark() for p in habit.bidding if p.remark)])
        )
        if habit.playing and rules.cards == 1:
            notes.append("With one card there is no choice of play to lock.")
        bids, mixes = (
            _blended(habit.bidding, asked[seat], rules, seat) if habit.bidding else (None, ())
        )
        locks[seat] = Lock(habit.name, bids, mixes, plays.get(seat), " ".join(notes))
        if player := habit.playing and habit.playing[0].solution:
            locks[seat] = replace(locks[seat], player=player, followed=player.digest)
    return locks
