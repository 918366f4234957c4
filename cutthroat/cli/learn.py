"""`cutthroat learn`"""

from typing import Annotated

from typer import Argument, Option

from cutthroat import games
from cutthroat.cli import options
from cutthroat.cli.output import show, terminal_session
from cutthroat.cli.sheet_options import ScoreFlags, SheetFlags
from reports.game.learning import learned_document
from solver.habits.game_files import matching_files


@options.with_flag_group
def learn(
    files: Annotated[
        list[str],
        Argument(metavar="FILE...", help="Saved games, or score sheets in CSV or TOML."),
    ],
    flags: ScoreFlags,
    sheet: SheetFlags,
    player: Annotated[str | None, Option(metavar="NAME", help="Describe only this player.")] = None,
    format: options.Format = "table",
) -> int:
    """Say how each player's bids differ from the solver's.

    To use what was learned, give FILE:NAME wherever a habit or a bot is asked for.
    """
    paths = [path for pattern in files for path in matching_files(pattern)]
    with terminal_session() as session:
        habits = games.learn(paths, player, session=session, **flags.given() | sheet.given())
    return show(learned_document(habits, paths), format)
