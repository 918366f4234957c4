"""`cutthroat score`"""

from typing import Annotated

from typer import Argument, Option

from cutthroat import games
from cutthroat.cli import options
from cutthroat.cli.output import note, show, terminal_session
from cutthroat.cli.sheet_options import ScoreFlags, SheetFlags
from reports.game.scorecard import problem_lines, scorecard_document


@options.with_flag_group
def score(
    file: Annotated[
        str,
        Argument(metavar="FILE", help="A score sheet in CSV or TOML (see docs/score-sheets.md)."),
    ],
    flags: ScoreFlags,
    sheet: SheetFlags,
    no_chances: Annotated[
        bool, Option("--no-chances", help="Skip the estimate of each player's chance of winning.")
    ] = False,
    format: options.Format = "table",
    no_cache: options.NoCache = False,
) -> int:
    """Add up a score sheet, and say what comes next.

    The sheet needs only each player's bids and tricks. A hand that cannot be right is named, and
    the rest are still scored.
    """
    given = flags.given() | sheet.given()
    with terminal_session(no_cache) as session:
        card = games.score(file, chances=not no_chances, session=session, **given)
    for line in problem_lines(card.problems) if format == "csv" else ():
        note(line)
    return show(scorecard_document(card), format)
