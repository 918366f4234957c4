"""The `cutthroat` command: one module for each subcommand."""

import functools
import sys
from importlib import import_module
from typing import Annotated

import typer

import cutthroat
from cutthroat.cli import collector
from cutthroat.cli.ending import exit_status
from cutthroat.cli.usage import CommandGroup, Subcommand

_COMMANDS = [
    "solve", "respond", "advise", "explain", "match", "grade", "play", "score", "review",
    "learn", "report", "export", "normal-form", "show", "cache", "bridge", "serve",
]  # fmt: skip


@functools.cache
def _app(*names: str) -> typer.Typer:
    app = typer.Typer(
        cls=CommandGroup,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_top)
    for name in (name.replace("-", "_") for name in names):
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, "app"):  # it has subcommands of its own
            for command in module.app.registered_commands:
                command.cls = Subcommand
            app.add_typer(module.app, name=name, cls=CommandGroup)
        else:
            app.command(cls=Subcommand)(getattr(module, name))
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

    def command() -> int:
        app = _app(arguments[0]) if arguments and arguments[0] in _COMMANDS else _app(*_COMMANDS)
        return int(app(arguments, prog_name="cutthroat", standalone_mode=False) or 0)

    return exit_status(command)


def main() -> None:
    with collector.held():
        sys.exit(run(sys.argv[1:]))
