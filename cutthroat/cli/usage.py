"""What is said about a command or a flag that is misspelt, or is given twice."""

from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from cutthroat.cli.output import note
from gametree.errors import closest, unknown


class CommandGroup(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            raise unknown("command", args[0], self.commands)
        return super().resolve_command(ctx, args)


class Subcommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            *_, given = self.make_parser(ctx).parse_args(list(args))
        except typer.TyperException as error:
            _keep_likely_flag(error)
            raise
        for flag, count in Counter(given).items():
            if count > 1 and not flag.multiple:
                name = "/".join([flag.opts[-1], *flag.secondary_opts])
                note(f"{name} is given {count} times, and only the last counts.")
        return super().parse_args(ctx, args)


def _keep_likely_flag(error: Any) -> None:
    """Typer offers any flag that shares a few letters, and counts the dashes among those."""
    if offered := getattr(error, "possibilities", None):
        close = closest(error.option_name.lstrip("-"), [flag.lstrip("-") for flag in offered])
        error.possibilities = [flag for flag in offered if flag.lstrip("-") == close]
