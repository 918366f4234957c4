"""`cutthroat review`"""

from typing import Annotated

from typer import Argument, Option

from cutthroat import games
from cutthroat.cli import options
from cutthroat.cli.output import note, show, terminal_session
from gametree.errors import InputError
from gametree.files.saving import check_writable
from gametree.game.files import read_game
from gametree.objective import parse_objective
from reports.game.fortunes import plot_kind, save_plot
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
    objective: options.GameObjective = None,
    plot: Annotated[
        str | None,
        Option(metavar="FILE", help="For win: draw the chances in an .svg, .png or .pdf file."),
    ] = None,
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    format: options.Format = "table",
    no_cache: options.NoCache = False,
) -> int:
    """The decisions of a game that cost most, with the better moves."""
    if plot is not None:
        plot_kind(plot)
        check_writable(plot)
        if not parse_objective(objective or read_game(file).objective).is_chance:
            raise InputError("--plot draws the chances of winning. Add --objective win.")
    with terminal_session(no_cache) as session:
        found = games.review(
            file, player, top, objective=objective, seed=seed, effort=effort, session=session
        )
    if plot is not None and found.chances:
        save_plot(found.chances, plot)
        note(f"Saved the plot to {plot}.")
    inputs = {"file": file, "top": top, "seed": seed, "effort": effort}
    return show(review_document(found, inputs), format)
