"""`cutthroat review`"""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from cutthroat import games
from cutthroat.cli import options
from cutthroat.cli.output import saving_first, show, terminal_session
from cutthroat.cli.sheet_options import ScoreFlags, SheetFlags
from gametree.errors import InputError
from gametree.files.saving import check_writable
from gametree.game.files import read_score_sheet
from gametree.objective import parse_objective
from reports.game.fortunes import save_plot
from reports.game.review import review_document
from reports.plots import plot_kind


@options.with_flag_group
def review(
    file: Annotated[
        str,
        Argument(
            metavar="GAME_FILE",
            help="A game that play saved, or one that you typed (see docs/files.md).",
        ),
    ],
    flags: ScoreFlags,
    sheet: SheetFlags,
    player: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="The player to review, or all. The default is you, if the file says who you are.",
        ),
    ] = None,
    top: Annotated[int, Option(metavar="N", help="List at most this many decisions.")] = 10,
    objective: options.GameObjective = None,
    plot: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="When playing to win, draw the chances in this .svg, .png or .pdf file.",
        ),
    ] = None,
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    format: options.Format = "table",
    no_cache: options.NoCache = False,
) -> int:
    """List a game's costliest moves, and better ones."""
    if plot is not None:
        plot_kind(plot)
        check_writable(plot)
        if not parse_objective(objective or read_score_sheet(file).objective).is_chance:
            raise InputError("--plot draws the chances of winning. Add --objective win.")
    with terminal_session(no_cache) as session:
        found = games.review(
            file, player, top, objective=objective, seed=seed, effort=effort, session=session,
            **flags.given() | sheet.given(),
        )  # fmt: skip
    inputs = {"file": file, "top": top, "seed": seed, "effort": effort}
    chances = found.chances or {}
    with saving_first("plot", partial(save_plot, chances), plot if chances else None):
        return show(review_document(found, inputs), format)
