"""`cutthroat cache`"""

from typing import Annotated

from typer import Argument, Option

from cutthroat.cli import options
from cutthroat.cli.output import show
from gametree.errors import unknown
from reports.cache import cache_document
from solver.storage import cache as stored

_ACTIONS = ("list", "clear")


def cache(
    action: Annotated[str, Argument(metavar="[list|clear]", show_default=False)] = "list",
    clear: Annotated[bool, Option("--clear", help="The same as clear.")] = False,
    format: options.Format = "table",
) -> int:
    """Lists or clears the stored solutions and checkpoints."""
    if action not in _ACTIONS:
        raise unknown("action", action, _ACTIONS)
    clears = clear or action == "clear"
    entries = stored.clear() if clears else stored.entries()
    return show(cache_document(stored.cache_folder(), entries, clears), format)
