"""Reads a habit from text.

habit   = mixture ["+" mixture]
mixture = term | percent term {"," percent term} ["," ["otherwise"] term]
term    = name | "solver" ("+" | "-") tricks | "from:" cut-off
        | path (".toml" | ".csv") [":" player]
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gametree.errors import InputError, Phrase, quoted, short_text, unknown
from solver.habits.chances import percent, read_chance
from solver.habits.clauses import Clause
from solver.habits.game_files import evidence_from_files, holds_games
from solver.habits.habit import HabitPolicy, Part, Reading, joined, mixed
from solver.habits.named import BID_STYLES, PLAY_STYLES, SHIFT, SHIFT_NAMES, bid_style, play_style
from solver.habits.portraits import learned_from_games
from solver.habits.rule_files import read_rule_file

NAMES = tuple(BID_STYLES | PLAY_STYLES)

_MAX_TERMS = 12
_SHEET_SUFFIXES = (".csv", ".tsv", ".txt")
_SHEET = "|".join(map(re.escape, _SHEET_SUFFIXES))
_TERM = re.compile(
    rf"""
    \s*+ (?: (?P<share>[\d./]+\s*%) [\s:]*+ | (?:otherwise|else) [\s:]++ )?
    (?: (?P<word>{SHIFT.pattern}|[\w\s:-]*?)  # first, or a path would swallow earlier terms
      | (?P<file>(?:(?!{_SHEET}).)*?\.toml | .*?(?:{_SHEET}))
        (?: : (?: "(?P<quoted>.*?)" | (?P<player>[^+,]*?) ) )?
      | (?P<other>[^+,]*?)
    ) \s* (?P<next>[+,]|\Z)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EXAMPLES = "coin, trump+greedy, from:trump-9, 80%trump,coin, ann.toml or hands.csv:Ann"


class UnknownHabit(InputError):
    """The text or the value is no kind of habit, so it may have been meant as something else."""


class _Term(NamedTuple):
    share: Fraction | None
    habit: HabitPolicy


def _built_in(text: str, reading: Reading) -> HabitPolicy:
    rules = reading.rules
    styles = bid_style(rules, text), play_style(text)
    if not (style := styles[0] or styles[1]):
        refusal = unknown("habit", text, (*NAMES, *SHIFT_NAMES))
        raise UnknownHabit(refusal.message + Phrase(f" Other forms: {_EXAMPLES}."))
    has_nothing_to_count = not rules.has_trump_suit and "trump" in style.name
    notes = (f"Without trump, {style.name} finds no trick to bid.",) * has_nothing_to_count
    bidding, playing = (
        Part.of(Clause({each: Fraction(1)}), usual=reading.usual) if each else () for each in styles
    )
    return HabitPolicy(style.name, bidding, playing, notes)


def read_file(
    path: str | PathLike[str], reading: Reading, player: str | None = None
) -> HabitPolicy:
    suffix = Path(path).suffix.lower()
    if suffix not in (".toml", *_SHEET_SUFFIXES):
        raise InputError(
            f"{quoted(os.fspath(path))} is not a habit. A habit's file ends in .toml (rules or a "
            "game) or .csv (hands seen or a score sheet); from a spreadsheet, save as CSV."
        )
    if holds_games(path):
        return learned_from_games(evidence_from_files(path, player, reading.rules), reading)
    if suffix in _SHEET_SUFFIXES:
        return reading.learn(path, player, reading.rules)
    habit = read_rule_file(path, reading)
    if player is not None:
        raise InputError(
            f"{quoted(os.fspath(path))} has a habit's rules and no players, so leave out "
            f"{quoted(f':{player}')}."
        )
    return habit


def _read_term(match: re.Match[str], reading: Reading) -> _Term:
    share = read_chance(match["share"]) if match["share"] else None
    if match["file"]:
        player = (match["quoted"] or match["player"] or "").strip() or None
        return _Term(share, read_file(match["file"], reading, player))
    if "." in (match["other"] or ""):
        return _Term(share, read_file(match["other"], reading))
    if not (word := (match["word"] or match["other"] or "").strip()):
        raise InputError(f"A habit is missing from {quoted(match.string)}. Try {_EXAMPLES}.")
    return _Term(share, _built_in(word, reading))


def _mixture(terms: Sequence[_Term], reading: Reading) -> HabitPolicy:
    """What the percentages leave goes to a last term without one, or else to random choices."""
    shares = [term.share for term in terms if term.share is not None]
    if len(terms) == 1 and not shares:
        return terms[0].habit
    if any(term.share is None for term in terms[:-1]):
        raise InputError(
            "In a mixture every habit but the last needs a percentage, as in 80%trump,coin. "
            "Join bids to play with +, as in trump+greedy."
        )
    habits, total = [term.habit for term in terms], sum(shares, Fraction(0))
    if total > 1 or (total < 1 and len(shares) == len(terms) > 1):
        raise InputError(f"The percentages of the mixture add up to {percent(total)}, not 100%.")
    if len(shares) == len(terms) and total < 1:
        habits.append(_built_in("random" if habits[0].playing else "coin", reading))
    names = [f"{percent(share)} {d.name}" for share, d in zip(shares, habits, strict=False)]
    names += [f"otherwise {habit.name}" for habit in habits[len(shares) :]]
    return mixed(", ".join(names), list(zip(habits, [*shares, 1 - total], strict=False)))


def _yielding(habit: HabitPolicy, others: Sequence[HabitPolicy]) -> HabitPolicy:
    """In `trump+random`, random takes only the part that is left."""
    rivals = [other for other in others if other is not habit]
    if habit.name != "random" or any(rival.bidding and rival.playing for rival in rivals):
        return habit
    if any(rival.bidding for rival in rivals):
        return replace(habit, bidding=())
    return replace(habit, playing=()) if rivals else habit


def read_text_habit(text: str, reading: Reading) -> HabitPolicy:
    if Path(short_text(text)).suffix and os.path.isfile(text):  # whatever signs its path holds
        return read_file(text, reading)
    groups: list[list[_Term]] = [[]]
    position = 0
    for _ in range(_MAX_TERMS):
        match = _TERM.match(text, position)
        assert match, "the last alternative takes any text"
        groups[-1].append(_read_term(match, reading))
        if not match["next"]:
            habits = [_mixture(terms, reading) for terms in groups]
            return reduce(joined, (_yielding(habit, habits) for habit in habits))
        if match["next"] == "+":
            groups.append([])
        position = match.end()
    raise InputError(f"A habit may combine at most {_MAX_TERMS} others.")
