"""`cutthroat review`"""

from typing import Annotated

from typer import Argument, Option

from cutthroat import games
from cutthroat.cli import options
from cutthroat.cli.output import show, terminal_session
from reports.game.review import review_document


def review(
    file: Annotated[
        str, Argument(metavar="GAME_FILE", help="Saved by play, or typed: see docs/files.md.")
    ],
    player: Annotated[
        str | None,
        Option(metavar="NAME", help="Whose decisions, or all. Default: yours, if the file says."),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="The most decisions to list.")] = 10,
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    format: options.Format = "table",
    no_cache: options.NoCache = False,
) -> int:
    """The decisions of a game that cost most, with the better moves."""
    with terminal_session(no_cache) as session:
        found = games.review(file, player, top, seed=seed, effort=effort, session=session)
    inputs = {"file": file, "top": top, "seed": seed, "effort": effort}
    return show(review_document(found, inputs), format)
