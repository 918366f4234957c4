"""`cutthroat match`"""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Option

from cutthroat.cli import options
from cutthroat.cli.output import show, terminal_session
from cutthroat.cli.play_options import BOTS_HELP, GameFlags, Hands, HideHabits, game_rules
from cutthroat.games import match as play_match
from gametree.objective import parse_objective
from reports.game.match import match_document
from solver.play.lineup import split_bots


@options.with_flag_group
def match(
    flags: GameFlags,
    bots: Annotated[list[str], Option(metavar="LIST", help=f"One for each seat: {BOTS_HELP}")],
    games: Annotated[int, Option(metavar="N", help="Games, counting each rotation.")] = 100,
    hands: Hands = None,
    seed: options.Seed = 0,
    effort: Annotated[float, Option(metavar="X", help="Scales the bots' thinking time.")] = 1.0,
    hide_habits: HideHabits = False,
    objective: options.GameObjective = "points",
    format: options.Format = "table",
) -> int:
    """Whole games between bots, on the same deals with rotated seats."""
    named, aim = split_bots(bots), parse_objective(objective or "points")
    game = game_rules(flags, hands, len(named) if len(named) > 1 else None)
    # What a user's bot prints must not mix with the results.
    with terminal_session() as session, redirect_stdout(sys.stderr):
        result = play_match(
            game, named, games, seed,
            effort=effort, objective=aim, hide_habits=hide_habits, session=session,
        )  # fmt: skip
    return show(match_document(result, aim, effort, hide_habits), format)
