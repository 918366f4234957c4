"""The conversation of `cutthroat play`: what is shown, and what is made of each line typed."""

import shlex
import shutil
import sys
import textwrap
from contextlib import suppress

from cutthroat.cli.output import note, terminal_work
from gametree.errors import InputError, closest, quoted
from gametree.game.files import game_text
from gametree.game.rules import rotated
from gametree.hand import YOU, Action, InfoSet, check_action
from gametree.parsing import parse_bids, parse_card
from reports.document import Document, Table
from reports.explanation.explaining import explanation_of
from reports.explanation.steps import numbered
from reports.formats import render
from reports.formats.text import encodable, printable
from reports.game import commentary
from reports.words import listed
from solver.play.saving import GameFile
from solver.play.sitting import Sitting
from solver.play.user_bots import names_python_file

_HELP = (
    "Type a bid such as 2, a card such as AS, 10h or queen of clubs, or a command:",
    "  hint    shows the best move, from what you can see",
    "  why     gives the reasons for that move",
    "  undo    takes back your last choice",
    "  score   shows the score sheet",
    "  tricks  shows this hand so far",
    "  rules   says how this hand is played and scored",
    "  quit    saves the game and stops",
)
_COMMANDS = {
    **dict.fromkeys(["hint", "h"], "hint"),
    **dict.fromkeys(["why", "w", "explain"], "why"),
    **dict.fromkeys(["undo", "u", "back"], "undo"),
    **dict.fromkeys(["score", "scores", "s"], "score"),
    **dict.fromkeys(["tricks", "t", "hand", "cards"], "tricks"),
    **dict.fromkeys(["rules", "r"], "rules"),
    **dict.fromkeys(["help", "?"], "help"),
    **dict.fromkeys(["quit", "q", "exit", "save"], "quit"),
}


def _say(*lines: str, wrap: bool = True) -> None:
    """A command to be copied must not `wrap`."""
    width = shutil.get_terminal_size().columns
    for line in map(printable, lines):
        text = textwrap.fill(line, width, break_on_hyphens=False) if wrap else line
        print(encodable(text, sys.stdout), flush=True)


def _show(title: str, table: Table) -> None:
    _say("")
    render(Document(title, lambda: [table], list, dict), "table", sys.stdout)


def _read_action(text: str, info: InfoSet) -> Action:
    if not text and len(info.legal_actions) == 1:
        return info.legal_actions[0]
    if not text:
        raise InputError(f"Type a {'bid' if info.history.is_bidding else 'card'}, or help.")
    if close := closest(text, [word for word in _COMMANDS if word[1:]]):
        raise InputError(f"Did you mean {close}?")
    words = text.split(maxsplit=1)
    text = words[-1] if words[0].lower() in ("bid", "play", "lead") else text
    if not info.history.is_bidding:
        return parse_card(text)
    with suppress(ValueError):  # not a bid, or more than one
        (bid,) = parse_bids(text)
        return bid
    raise InputError(f"{quoted(text)} is not a bid. Type the number of tricks that you will take.")


class Dialogue:
    def __init__(self, sitting: Sitting, file: GameFile) -> None:
        self._sitting, self._file = sitting, file
        self._is_saved = True

    def run(self) -> int:
        sitting = self._sitting
        try:
            if not sitting.is_over:
                self._save()
                self._welcome()
            while not sitting.is_over and (action := self._next_action()) is not None:
                self._make(action)
        finally:  # Ctrl-C, or a fault in a user's bot
            self._farewell()
        return 0

    def _welcome(self) -> None:
        sitting, names = self._sitting, self._sitting.record.names
        own, others = names[sitting.you], rotated(range(len(names)), sitting.you)[1:]
        bots = listed([f"{names[p]} ({sitting.table.bots[p].name})" for p in others])
        _say(
            f"Cutthroat: {sitting.game.describe()}.",
            f"You are {own}. " * (own != YOU) + f"Starting on your left, you play against {bots}.",
        )
        _say(f"The game is saved to {self._file.path} after every move.", "", *_HELP)
        if sitting.number:
            _show("Score sheet", commentary.score_sheet(sitting.record))
        self._tell_hand()

    def _farewell(self) -> None:
        sitting, path = self._sitting, shlex.quote(str(self._file.path))
        if not self._is_saved:
            self._save()
        if sitting.is_over:
            if sitting.number:
                _show("Final scores", commentary.score_sheet(sitting.record))
            _say("", commentary.outcome(sitting.record))
        if not self._is_saved:
            _say("", "The latest moves could not be saved.")
        elif sitting.is_over:
            _say(f"To see what cost you most, run: cutthroat review {path}", wrap=False)
        else:
            seats = rotated(range(sitting.game.players), sitting.you)[1:]
            bots = [sitting.record.bots[player] for player in seats]
            flags = [f" --bots {shlex.quote(bot)}" for bot in bots]
            again = "".join(flags) if any(map(names_python_file, bots)) else ""
            _say("", f"The game is saved. To go on, run: cutthroat play {path}{again}", wrap=False)

    def _tell_hand(self) -> None:
        sitting = self._sitting
        record, number = sitting.record, sitting.number
        _say("", commentary.hand_heading(record, number, len(sitting.game.schedule)))
        _say(*commentary.moves(record, number, 0))

    def _make(self, action: Action) -> None:
        sitting = self._sitting
        number, told = sitting.number, len(sitting.hand.actions)
        was_saved, self._is_saved = self._is_saved, False
        sitting.move(action)
        self._save(warn=was_saved)
        _say(*commentary.moves(sitting.record, number, told))
        if sitting.record.hands[number].history.is_over:
            with terminal_work():
                is_open = sitting.objective.is_chance and not sitting.is_over
                chances = sitting.chances(number) if is_open else None
            result = commentary.hand_result(sitting.record, number, chances)
            _show(f"After hand {number + 1}", result)
            if not sitting.is_over:
                self._tell_hand()

    def _save(self, warn: bool = False) -> None:
        """A full disk does not end the game: the next move tries again."""
        path = self._file.path
        try:
            self._file.write(game_text(self._sitting.record))
            self._is_saved = True
        except InputError as error:
            if warn or self._is_saved:
                note(f"{error} The game goes on, and saving is tried after each move.")
            self._is_saved = False
        if self._file.path != path:
            note(f"Something else changed {path}, so this game goes on in {self._file.path}.")

    def _next_action(self) -> Action | None:
        """None if the person leaves."""
        if self._sitting.player != self._sitting.you:
            with terminal_work():
                return self._sitting.bot_action()
        _say(self._cards())
        while True:
            text = self._ask(info := self._sitting.state.info_set)
            if (command := _COMMANDS.get(text.lower())) == "quit":
                return None
            try:
                if not command:
                    check_action(info, action := _read_action(text, info), YOU)
                    return action
                self._obey(command)
                _say("", self._cards())
            except InputError as error:
                _say(str(error))

    def _cards(self) -> str:
        return commentary.your_cards(self._sitting.record, self._sitting.state.info_set)

    def _undo(self) -> None:
        was_saved = self._is_saved
        taken_back = self._sitting.undo()
        self._is_saved = False
        self._save(warn=was_saved)
        _say(commentary.undone(taken_back))
        self._tell_hand()

    def _ask(self, info: InfoSet) -> str:
        try:
            text = input(f"{commentary.prompt(info)}> ")
        except UnicodeDecodeError:
            text = "\N{REPLACEMENT CHARACTER}"
        except EOFError:
            _say("")
            return "quit"
        if not sys.stdin.isatty():  # nothing echoed the line
            _say(text)
        return text.strip()

    def _obey(self, command: str) -> None:
        record = self._sitting.record
        if command == "hint":
            with terminal_work() as runner:
                advice = self._sitting.hint(runner).advice
            _show(*commentary.hint(advice, self._sitting.objective))
        elif command == "why":
            self._say_why()
        elif command == "undo":
            self._undo()
        elif command == "score":
            _show("Score sheet", commentary.score_sheet(record))
        elif command == "tricks":
            self._tell_hand()
        elif command == "rules":
            _say(*commentary.rules_in_short(self._sitting.state.history.rules))
        else:
            _say(*_HELP)

    def _say_why(self) -> None:
        sitting = self._sitting
        with terminal_work() as runner:
            steps = explanation_of(sitting.hint(runner)).steps
        seats = commentary.seat_key(sitting.record, sitting.number)
        _say("")
        render(Document("Why", lambda: [seats, *numbered(steps)], list, dict), "table", sys.stdout)
