"""`cutthroat show`"""

from typing import Annotated

from typer import Argument

from cutthroat.cli import options, output
from reports.focus import read_focus
from reports.solution import solution_document
from solver.storage.solutions import load


def show(
    file: Annotated[str, Argument(metavar="FILE", help="A file that solve --save wrote.")],
    seat: options.Seat = None,
    bids: options.Bids = None,
    played: options.Played = None,
    format: options.Format = "table",
) -> int:
    """Print the tables of a saved solution."""
    solution = load(file)
    focus = read_focus(solution.rules, seat, bids, played)
    with output.terminal_work():  # a dealer's play may have to be worked out
        return output.show(solution_document(solution, focus), format, solution)
