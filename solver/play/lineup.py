"""Who sits at the table: the solver's bot, habits and users' own bots, as they are named."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gametree.errors import InputError, Phrase, quoted, short_text
from gametree.rules import Rules
from solver.core.policy import Policy
from solver.core.solution import Solution
from solver.habits.evidence import Watched
from solver.habits.game_files import matching_files
from solver.habits.given import Habit, HabitLike
from solver.habits.named import SHIFT
from solver.habits.reading import read_habit
from solver.habits.syntax import UnknownHabit
from solver.play.slips import SLIP_CHANCES
from solver.play.user_bots import Batched, BotFunction, UserBot, load_bot, names_python_file
from solver.runtime.events import Adjusted
from solver.runtime.scope import report
from solver.storage.solutions import names_solution, opened

SOLVER, WINNER = "solver", "winner"
BOT_NAMES = (SOLVER, WINNER, *SLIP_CHANCES)
BotLike = str | os.PathLike[str] | Habit | BotFunction | Batched | Policy | Watched

_PERCENTAGE = re.compile(r"([0-9]+(?:\.[0-9]+)?)\s*%")
_FILE_TERM = re.compile(  # of a habit such as 80%ann.toml,zero+greedy
    r"(?P<lead>(?:^|[+,])\s*(?:[\d./]+\s*%[\s:]*|(?:otherwise|else)[\s:]+)?)"
    r"(?P<path>[^+,]*?\.(?:toml|csv|tsv|txt))(?=\s*(?:[:+,]|$))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Bot:
    """With neither a habit nor a policy of its own, it is the solver's."""

    name: str
    habit: HabitLike | None = None
    policy: Policy | None = None
    plays_to_win: bool = False  # whatever the table's objective
    slip_chance: float = 0.0  # at each decision


def is_habit(text: str) -> bool:
    if names_solution(text):
        return False
    return text.strip().lower() not in BOT_NAMES and not names_python_file(text)


def check_habit(rules: Rules, habit: HabitLike) -> str:
    """For a hand of any size. Returns its name, as reports show it."""
    from solver.search.learning import reading_for_any_hand  # loads numba

    return read_habit(habit, reading_for_any_hand(rules)).name


def _is_open_mixture(text: str) -> bool:
    """Whether the last term has a percentage, and the mixture is still short of 100%."""
    mixture = SHIFT.sub(SOLVER, text).rpartition("+")[2]
    total = sum(map(float, _PERCENTAGE.findall(mixture)))
    return "%" in mixture.rpartition(",")[2] and total < 100 - 1e-9


def split_bots(lists: Iterable[str]) -> list[str]:
    """Splits each list at its commas, but for those inside a mixture such as 80%trump,zero."""
    bots: list[str] = []
    for text in lists:
        start = len(bots)
        for piece in [text] if os.path.isfile(text) else text.split(","):
            last = bots[-1] if len(bots) > start else ""
            short_text(max(last, piece, key=len))
            if last.count('"') % 2 or (_is_open_mixture(last) and is_habit(piece)):
                bots[-1] += f",{piece}"
            elif piece.strip():
                bots.append(piece.strip())
    return bots


def anchored(text: str, folder: str = "") -> str:
    """With the full path of each habit's file found in `folder`, so as to serve from any other."""

    def is_file(path: str) -> bool:
        with suppress(InputError):  # a pattern that matches nothing
            first = matching_files(os.path.join(folder, path))[0]
            return bool(os.path.splitext(path)[1]) and os.path.isfile(first)
        return False

    def in_full(path: str) -> str:
        return os.path.abspath(os.path.join(folder, path)) if is_file(path) else path

    if not (is_habit(short_text(text)) or names_solution(text)):
        return text
    for file in text, text.rpartition(":")[0]:  # whatever signs its path holds; or hands.csv:Ann
        if is_file(file):
            text = in_full(file) + text.removeprefix(file)
            break
    return _FILE_TERM.sub(lambda term: term["lead"] + in_full(term["path"]), text)


def _solution_bot(name: str, solution: Solution, hand_rules: Sequence[Rules]) -> Bot:
    """It must suit some hand."""
    if not (suited := hand_rules.count(solution.rules)):
        alike = (rules for rules in hand_rules if rules.cards == solution.rules.cards)
        solution.check_fits(next(alike, hand_rules[0]))
    if suited < len(hand_rules):
        note = (
            f"The bot {name} is a solution for {suited} of the {len(hand_rules)} hands "
            f"({solution.rules.describe()}). In the others it plays as {SOLVER} does."
        )
        report(Adjusted(note))
    return Bot(name, policy=solution)


def read_bot(given: Any, hand_rules: Iterable[Rules]) -> Bot:
    """A habit must suit every hand, so that no game stops half-way."""
    text = short_text(os.fspath(given)) if isinstance(given, str | os.PathLike) else None
    if isinstance(given := opened(given), Solution):
        return _solution_bot(os.path.basename(text or "solution").strip(), given, list(hand_rules))
    if text is not None and names_python_file(text):
        name = os.path.basename(text.strip())
        return Bot(name, policy=UserBot(name, load_bot(text)))
    if text is not None and not is_habit(text):
        name = text.strip().lower()
        return Bot(name, plays_to_win=name == WINNER, slip_chance=SLIP_CHANCES.get(name, 0.0))
    if callable(given):
        name = getattr(given, "__name__", type(given).__name__)
        return Bot(name, policy=UserBot(name, given))
    if isinstance(given, Policy):
        return Bot(type(given).__name__.lower(), policy=given)
    try:
        names = [check_habit(rules, given) for rules in dict.fromkeys(hand_rules)]
    except UnknownHabit as error:
        others = f"A bot may also be {', '.join(BOT_NAMES)}, or a Python file such as my_bot.py."
        raise InputError(error.message + Phrase(f" {others}")) from None
    return Bot(names[0], habit=given)


def read_bots(given: str | Sequence[BotLike], count: int, hand_rules: Sequence[Rules]) -> list[Bot]:
    bots = split_bots([given]) if isinstance(given, str) else given
    if not isinstance(bots, Sequence):
        raise InputError(
            f"Give the bots as a list, as in ['solver', 'random'], not {quoted(bots)}."
        )
    if len(bots) != count:
        found = f": {' | '.join(map(quoted, bots[:12]))}" if bots else ""
        has_mixture = any(isinstance(bot, str) and "%" in bot for bot in bots)
        hint = " To keep a mixture apart from the next bot, repeat --bots." * has_mixture
        raise InputError(f"The table needs {count} bots, and was given {len(bots)}{found}.{hint}")
    return [read_bot(bot, hand_rules) for bot in bots]
