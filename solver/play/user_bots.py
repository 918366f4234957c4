"""A bot that a user wrote in Python: how it is loaded, and how it is asked."""

import atexit
import gc
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from itertools import compress, count
from random import Random
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from gametree.errors import InputError, quoted
from gametree.game.rules import derived_seed
from gametree.game.standings import Standings
from gametree.hand import Action, InfoSet
from solver.core.batches import TurnBatch
from solver.core.policy import Move, Policy, RandomDraw, drawn
from solver.core.turns import BotTurn, bot_turn
from solver.play.answers import plain_row, read_answer, read_batch_answer
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

DEFAULT_FUNCTION = "bot"
_FILE = re.compile(r"(?P<path>.+?\.py)(?::(?P<name>[^/\\]*))?", re.IGNORECASE | re.DOTALL)
_module_numbers = count()
_FILL = vars(BotTurn)["__dict__"].__set__  # sets every field of a frozen turn at once
_NO_ANSWER: Any = object()

BotFunction = Callable[[BotTurn], Action | str | Mapping[Any, Any]]


@dataclass(frozen=True)
class Batched:
    """Marks a bot as one that answers a whole `TurnBatch` at once. Use it as a decorator.

    It returns chances [run, hand, action], or any array that broadcasts to that shape.
    """

    function: Callable[[TurnBatch], ArrayLike]

    def __call__(self, batch: TurnBatch) -> ArrayLike:
        return self.function(batch)

    @property
    def __name__(self) -> str:
        return getattr(self.function, "__name__", type(self.function).__name__)


class _Drew(BaseException):
    """No Exception, so that a bot's own `except Exception` lets it through."""


class _NoDraws(Random):
    """Stands in for `turn.random` where a bot's answers must be its chances, and not a draw."""

    def random(self) -> NoReturn:
        raise _Drew

    def getrandbits(self, k: int, /) -> NoReturn:
        raise _Drew


def names_python_file(text: str) -> bool:
    return _FILE.fullmatch(text.strip()) is not None


@contextmanager
def _user_code(failure: Callable[[], str]) -> Iterator[None]:
    """Turns whatever the code raises into one message, which names the last line of the user's."""
    try:
        yield
    except (Exception, SystemExit) as error:
        check_cancelled()  # the code may have been stopped in a call of its own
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
    atexit.register(gc.unfreeze)  # the command's quick exit would not flush files left open
    with _user_code(lambda: f"The bot's file {match['path']!r} failed to load"):
        exec(loader.source_to_code(loader.get_data(path), path), vars(module))
    if not callable(function := getattr(module, name, None)):
        raise InputError(
            f"The file {match['path']!r} has no function {quoted(name)}. Define bot(turn), or "
            "name another as in my_bot.py:careful."
        )
    return function


@dataclass(frozen=True)
class UserBot(Policy):
    name: str
    function: BotFunction | Batched
    standings: Standings | None = None

    @property
    def answers_in_batches(self) -> bool:
        return isinstance(self.function, Batched)

    def chances(self, turn: InfoSet, seed: int = 0) -> dict[Action, float]:
        if isinstance(self.function, Batched):
            batch = TurnBatch.of(turn)
            return batch.by_action(0, self._ask_batch(self.function, batch)[0, 0])
        shown = bot_turn(turn, seed, self.standings)
        with _user_code(lambda: f"The bot {self.name} ({shown}) failed"):
            answer = self.function(shown)
        return read_answer(self.name, turn, shown, answer)

    def move(self, turn: InfoSet, seed: int) -> Move:
        """Its own draws must not be the ones that then choose among its chances."""
        return drawn(self.chances(turn, seed), derived_seed(seed, "among its chances"))

    def batch_chances(self, batch: TurnBatch, seed: int = 0) -> Array:
        if isinstance(self.function, Batched):
            return self._ask_batch(self.function, batch)
        return self._ask_each(self.function, batch)

    def _ask_batch(self, function: Batched, batch: TurnBatch) -> Array:
        def culprit(run: int = 0, hand: int = 0) -> str:
            return f"The bot {self.name} ({bot_turn(batch.turn(run, hand), 0)})"

        with _user_code(lambda: f"The bot {self.name}, in a batch for seat {batch.seat}, failed"):
            answer = function(batch)
        return read_batch_answer(batch, answer, culprit)

    def _ask_each(self, function: BotFunction, batch: TurnBatch) -> Array:
        """This loop runs tens of millions of times, so it builds and reads turns the quick way."""
        shared = vars(bot_turn(batch.turn(0, 0), 0, self.standings)) | {"random": _NoDraws()}
        heard, new, fill = list(map(batch.rules.heard, batch.runs)), object.__new__, _FILL
        part = "seen" if shared["seen"] else "hand"
        rows, picks = [[0.0] * batch.shape[2]], list[int]()
        by_hand = zip(batch.hands, batch.legal.tolist(), batch.needed.T.tolist(), strict=True)
        for hand, (held, is_legal, is_needed) in enumerate(by_hand):
            actions, last = batch.actions(hand), _NO_ANSWER
            shared[part], shared["legal"] = held, tuple(compress(actions, is_legal))
            for run, shared["bids"] in compress(enumerate(heard), is_needed):  # noqa: B020
                fill(shown := new(BotTurn), shared.copy())
                try:
                    answer: Any = function(shown)
                except _Drew:
                    raise RandomDraw(f"it uses turn.random ({shown})") from None
                except (Exception, SystemExit):
                    with _user_code(lambda: f"The bot {self.name} ({shown}) failed"):  # noqa: B023
                        raise
                if type(answer) is not type(last) or answer != last:
                    if (row := plain_row(answer, actions, shown.legal)) is None:
                        chances = read_answer(self.name, batch.turn(run, hand), shown, answer)
                        row = [chances.get(action, 0.0) for action in actions]
                    rows.append(row)
                    last = answer.copy() if type(answer) is dict else answer
                picks.append(len(rows) - 1)
        answers = np.zeros(batch.shape)
        answers.swapaxes(0, 1)[batch.needed.T] = np.array(rows)[picks]
        return answers
