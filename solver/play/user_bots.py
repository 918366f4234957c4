"""A bot that a user wrote in Python: how it is loaded, and how its answers are checked."""

import atexit
import gc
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

from gametree.cards import Card
from gametree.errors import InputError, quoted
from gametree.game.standings import Standings
from gametree.hand import Action, InfoSet, check_action
from gametree.parsing import parse_card
from solver.core.policy import Policy
from solver.core.turns import BotTurn, bot_turn
from solver.runtime.scope import check_cancelled

DEFAULT_FUNCTION = "bot"
_FILE = re.compile(r"(?P<path>.+?\.py)(?::(?P<name>[^/\\]*))?", re.IGNORECASE | re.DOTALL)
_module_numbers = count()


BotFunction = Callable[[BotTurn], Action | str]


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


def _action(answer: object, turn: BotTurn) -> Action:
    if turn.is_bidding and isinstance(answer, Integral) and not isinstance(answer, bool):
        return int(answer)
    if not turn.is_bidding and isinstance(answer, Card | str):
        return parse_card(answer)
    raise InputError(f"It must return a {'bid' if turn.is_bidding else 'card'} from turn.legal.")


@dataclass(frozen=True)
class UserBot(Policy):
    name: str
    function: BotFunction
    standings: Standings | None = None

    def chances(self, turn: InfoSet, seed: int = 0) -> dict[Action, float]:
        shown = bot_turn(turn, seed, self.standings)
        with _user_code(lambda: f"The bot {self.name} ({shown}) failed"):
            answer = self.function(shown)
        try:
            check_action(turn, action := _action(answer, shown))
        except InputError as error:
            raise InputError(
                f"The bot {self.name} ({shown}) returned {quoted(answer)}. {error}"
            ) from None
        return {action: 1.0}
