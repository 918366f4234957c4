"""The `cutthroat` command: one module for each subcommand, and one place for errors."""

import functools
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

import cutthroat
from cutthroat.cli import collector
from cutthroat.cli.output import BAD_INPUT, INTERRUPTED, note
from gametree.errors import InputError

_COMMANDS = [
    "solve", "respond", "advise", "explain", "match", "play", "review", "report", "export",
    "normal-form", "show", "cache", "bridge",
]  # fmt: skip


@functools.cache
def _app(*names: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_top)
    for name in (name.replace("-", "_") for name in names):
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, "app"):  # it has subcommands of its own
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def __getattr__(name: str) -> typer.Typer:
    """`app` has every command. `run` loads only the one asked for, so that it starts sooner."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _app(*_COMMANDS)


def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Work out how to bid and play in Cutthroat, an exact-bid card game.

    To start, try: cutthroat solve -n 4
    """
    if version or context.invoked_subcommand is None:
        print(f"cutthroat {cutthroat.__version__}" if version else context.get_help())
        raise typer.Exit


def run(arguments: list[str]) -> int:
    """Returns the exit status."""
    try:
        app = _app(arguments[0]) if arguments and arguments[0] in _COMMANDS else _app(*_COMMANDS)
        status = app(arguments, prog_name="cutthroat", standalone_mode=False) or 0
        sys.stdout.flush()
    except InputError as error:
        note(f"Error: {error}")
        return BAD_INPUT
    except typer.TyperException as error:
        message = error.format_message().rstrip(".")
        note(f"Error: {message}{'' if message.endswith('?') else '.'} See --help.")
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
    with collector.held():
        sys.exit(run(sys.argv[1:]))
