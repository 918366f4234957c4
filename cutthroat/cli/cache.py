"""`cutthroat cache`"""

from typing import Annotated

from typer import Argument, Context, Option

from cutthroat.cli import options
from cutthroat.cli.output import show
from gametree.errors import InputError, unknown
from reports.cache import cache_document
from solver.storage import listing
from solver.storage.cache import usual_folder

_ACTIONS = ("list", "clear")


def cache(
    context: Context,
    action: Annotated[str, Argument(metavar="[list|clear]", show_default=False)] = "list",
    clear: Annotated[bool, Option("--clear", help="Empty the cache, as clear does.")] = False,
    format: options.Format = "table",
) -> int:
    """List or clear the stored solutions and checkpoints."""
    if action not in _ACTIONS:
        raise unknown("action", action, _ACTIONS)
    source = context.get_parameter_source("action")
    if clear and action == "list" and source and source.name == "COMMANDLINE":
        raise InputError("Both list and --clear were given. Give one of the two.")
    clears = clear or action == "clear"
    folder = usual_folder()
    entries = (listing.clear if clears else listing.entries)(folder)
    return show(cache_document(folder, entries, clears), format)
