"""A bot that a user wrote in Python: what it is shown, and how its answers are checked."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from itertools import count
from numbers import Integral
from random import Random

from gametree.cards import Card, spell
from gametree.errors import InputError, quoted
from gametree.hand import Action, InfoSet, check_action
from gametree.parsing import parse_card
from gametree.rules import Bids, Rules
from gametree.symmetry import by_strength

DEFAULT_FUNCTION = "bot"
_FILE = re.compile(r"(?P<path>.+?\.py)(?::(?P<name>[^/\\]*))?", re.IGNORECASE | re.DOTALL)
_module_numbers = count()


@dataclass(frozen=True)
class BotTurn:
    """All that the seat to act knows. A card has a `rank` from 2 to 14 and a `suit` letter."""

    rules: Rules
    seat: int  # from 1
    hand: tuple[Card, ...]  # the cards still held: trumps first, then by falling rank
    legal: tuple[Action, ...]  # bids or cards
    bids: Bids  # so far, seat 1 first
    played: tuple[Card, ...]  # every card so far, in order
    played_by: tuple[int, ...]  # the seat that played each
    trick: tuple[Card, ...]  # the cards of the trick in progress
    tricks_won: tuple[int, ...]  # seat 1 first
    random: Random  # seeded, so that a match can be repeated

    @property
    def is_bidding(self) -> bool:
        return len(self.bids) < self.rules.players

    def __str__(self) -> str:
        bids = f", bids {','.join(map(str, self.bids))}" if self.bids else ""
        trick = f", trick {spell(self.trick)}" if self.trick else ""
        return f"seat {self.seat} holding {spell(self.hand)}{bids}{trick}"


BotFunction = Callable[[BotTurn], Action | str]


def names_python_file(text: str) -> bool:
    return _FILE.fullmatch(text.strip()) is not None


@contextmanager
def _user_code(failure: Callable[[], str]) -> Iterator[None]:
    """Turns whatever the code raises into one message, which names the last line of the user's."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [f for f in frames if f.filename != __file__ and f.filename[0] != "<"]
        theirs = [f for f in theirs if not f.filename.endswith("contextlib.py")]
        own_file = [frame for frame in theirs if frame.filename == theirs[0].filename]
        place = "".join(
            f" at line {frame.lineno} of {os.path.basename(frame.filename)}"
            for frame in own_file[-1:]
        )
        raise InputError(f"{failure()}{place}: {type(error).__name__}: {error}") from error


def load_bot(text: str) -> BotFunction:
    """From `file.py`, whose function is called `bot`, or from `file.py:name`."""
    match = _FILE.fullmatch(text.strip())
    assert match
    path, name = (
        os.path.abspath(os.path.expanduser(match["path"])),
        (match["name"] or DEFAULT_FUNCTION).strip(),
    )
    if not os.path.isfile(path):
        raise InputError(f"The bot's file {match['path']!r} does not exist.")
    loader = SourceFileLoader(f"cutthroat_bot_{next(_module_numbers)}", path)
    spec = spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[loader.name] = module_from_spec(spec)  # where dataclasses look for it
    if (folder := os.path.dirname(path)) not in sys.path:
        sys.path.append(folder)  # for the bot's own modules, which must not hide any of ours
    with _user_code(lambda: f"The bot's file {match['path']!r} failed to load"):
        exec(loader.source_to_code(loader.get_data(path), path), vars(module))
    if not callable(function := getattr(module, name, None)):
        raise InputError(
            f"The file {match['path']!r} has no function {quoted(name)}. Define bot(turn), or "
            "name another as in my_bot.py:careful."
        )
    return function


def _turn(info: InfoSet, seed: int) -> BotTurn:
    history = info.history
    hand = by_strength(history.rules, info.hand)
    seats = tuple(play.seat + 1 for play in history.plays)
    return BotTurn(
        history.rules, history.seat + 1, hand, history.legal_actions(hand), history.bids,
        history.played, seats, history.trick, history.tricks_won, Random(seed),
    )  # fmt: skip


def _action(answer: object, turn: BotTurn) -> Action:
    if turn.is_bidding and isinstance(answer, Integral) and not isinstance(answer, bool):
        return int(answer)
    if not turn.is_bidding and isinstance(answer, Card | str):
        return parse_card(answer)
    raise InputError(f"It must return a {'bid' if turn.is_bidding else 'card'} from turn.legal.")


def ask(function: BotFunction, name: str, info: InfoSet, seed: int) -> Action:
    turn = _turn(info, seed)
    with _user_code(lambda: f"The bot {name} ({turn}) failed"):
        answer = function(turn)
    try:
        check_action(info, action := _action(answer, turn))
    except InputError as error:
        raise InputError(f"The bot {name} ({turn}) returned {quoted(answer)}. {error}") from None
    return action
