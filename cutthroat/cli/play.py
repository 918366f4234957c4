"""`cutthroat play`"""

import secrets
from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from cutthroat.cli import options
from cutthroat.cli.play_dialogue import Dialogue
from cutthroat.cli.play_options import BOTS_HELP, GameFlags, Hands, HideHabits, game_rules
from gametree.errors import InputError, blaming, quoted
from gametree.game.files import in_game_file
from gametree.game.players import read_names
from gametree.game.records import PlaySettings
from gametree.objective import parse_objective
from solver.play.lineup import SOLVER, anchored, split_bots
from solver.play.saving import GameFile, open_game
from solver.play.sitting import BotError, Sitting, new_game, with_bots
from solver.play.user_bots import names_python_file
from solver.storage.cache import usual_folder


def _resumed(file: str, bots: list[str]) -> Sitting:
    record = open_game(file)
    with blaming(in_game_file(file)):
        if record.play is None or record.you is None:
            raise InputError("Only a game that play saved can go on. Try cutthroat review.")
        programs = [] if bots else list(filter(names_python_file, record.bots.values()))
        if programs:  # the file may be a stranger's
            raise InputError(
                f"The bot {quoted(programs[0])} is a program, which is run only if you name it. "
                "Give --bots again."
            )
        try:
            return Sitting(with_bots(record, bots) if bots else record, usual_folder())
        except BotError as error:
            hint = "" if bots else " To go on against others, give --bots."
            raise InputError(f"{error}{hint}") from None


def _people(names: str | None) -> Sequence[str]:
    """Text without a comma is one name, whatever spaces it has."""
    if names is None:
        return ()
    return read_names(text) if "," in (text := names.strip(", ")) else [text]


@options.with_flag_group
def play(
    flags: GameFlags,
    file: Annotated[
        str | None, Argument(metavar="[GAME_FILE]", help="A saved game to go on with.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        Option(
            metavar="LIST",
            help="Name one bot for all the other seats, or one for each, starting on your "
            f"left. {BOTS_HELP}",
        ),
    ] = None,
    seat: Annotated[
        int | None, Option(metavar="N", help="Your seat in the first hand. The default is 1.")
    ] = None,
    names: Annotated[
        str | None,
        Option(
            "--names",
            "--name",
            metavar="LIST",
            help="Your name, or every name with commas between: yours, then the bots' from your "
            "left.",
        ),
    ] = None,
    hands: Hands = None,
    save: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Where to save the game. The default is cutthroat-game-N.toml."
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed gives the same deals.")
    ] = None,
    effort: Annotated[
        float | None,
        Option(metavar="X", help="Multiply the thinking time of bots and hints by this."),
    ] = None,
    hide_habits: HideHabits = False,
    objective: options.GameObjective = None,
) -> int:
    """Play a game against the bots.

    The game is saved after every move. It deals the hands of the standard game, unless your
    flags or rules file choose others.
    """
    named = list(map(anchored, split_bots(bots or [])))
    if file is not None:
        fixed = (*vars(flags).values(), seat, names, hands, save, seed, effort, objective)
        if hide_habits or any(value is not None for value in fixed):
            raise InputError(
                "A saved game keeps its rules and settings, and takes no flag but --bots. To name "
                "the file of a new game, use --save."
            )
        saved = GameFile(file)
        return Dialogue(_resumed(file, named), saved).run()
    people = _people(names)
    players = len(people) if people[1:] else len(named) + 1 if named[1:] else None
    game = game_rules(flags, hands, players)
    seed = secrets.randbits(32) if seed is None else seed
    settings = PlaySettings(seed, 1.0 if effort is None else effort, hide_habits)
    seat, aim = 1 if seat is None else seat, parse_objective(objective or "points")
    record = new_game(game, seat, named or [SOLVER], aim, settings, people)
    sitting = Sitting(record, usual_folder())
    return Dialogue(sitting, GameFile.new(save)).run()
