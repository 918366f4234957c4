"""`cutthroat export`"""

import sys
from typing import Annotated

from typer import Option

from cutthroat.cli import options
from cutthroat.cli.output import note, ready_objective
from gametree.files.saving import write_lines
from reports.export import KINDS, choose_kind, export_lines
from reports.words import either


@options.with_flag_group
def export(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    kind: Annotated[
        str | None,
        Option(
            "--as",
            metavar="KIND",
            help=f"The kind of file: {either(KINDS)}. By default the ending of --out decides.",
        ),
    ] = None,
    out: Annotated[
        str | None,
        Option(metavar="FILE", help="The file to write. By default the tree is printed."),
    ] = None,
) -> int:
    """Write out the whole tree of a small game.

    The tree can be a file for another program, or a picture.
    """
    kind = choose_kind(kind, out)
    rules = flags.rules()
    lines = export_lines(rules, ready_objective(rules, aim.chosen(flags, rules)), kind)
    if out in (None, "-"):
        sys.stdout.writelines(lines)
    else:
        write_lines(str(out), lines)
        note(f"Saved the tree to {out}.")
    return 0
