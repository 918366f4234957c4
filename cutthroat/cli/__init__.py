"""The `cutthroat` command: one module for each subcommand, and one place for errors."""

import os
import sys
from typing import Annotated

import typer

import cutthroat
from cutthroat.cli import (
    advise,
    bridge,
    cache,
    export,
    match,
    normal_form,
    play,
    report,
    respond,
    review,
    show,
    solve,
)
from cutthroat.cli.output import BAD_INPUT, INTERRUPTED, note
from gametree.errors import InputError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    solve.solve,
    respond.respond,
    advise.advise,
    match.match,
    play.play,
    review.review,
    report.report,
    export.export,
    normal_form.normal_form,
    show.show,
    cache.cache,
):
    app.command()(_command)
app.add_typer(bridge.app, name="bridge")


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Certified equilibria for Cutthroat, an exact-bid card game. Try: cutthroat solve -n 4"""
    if version or context.invoked_subcommand is None:
        print(f"cutthroat {cutthroat.__version__}" if version else context.get_help())
        raise typer.Exit


def run(arguments: list[str]) -> int:
    """Returns the exit status."""
    try:
        status = app(arguments, prog_name="cutthroat", standalone_mode=False) or 0
        sys.stdout.flush()
    except InputError as error:
        note(f"Error: {error}")
        return BAD_INPUT
    except typer.TyperException as error:
        note(f"Error: {error.format_message().rstrip('.')}. See --help.")
        return BAD_INPUT
    except MemoryError:
        note("Error: this machine ran out of memory. Try fewer players, or a smaller deck.")
        return BAD_INPUT
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    if status == INTERRUPTED:
        note("Stopped.")
    return int(status)


def main() -> None:
    sys.exit(run(sys.argv[1:]))
