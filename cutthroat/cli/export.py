"""`cutthroat export`"""

import sys
from typing import Annotated

from typer import Option

from cutthroat.cli import options
from cutthroat.cli.output import note, ready_objective
from gametree.files.saving import write_lines
from reports.export import KINDS, choose_kind, export_lines


@options.with_flag_group
def export(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    kind: Annotated[
        str | None,
        Option("--as", metavar="KIND", help=f"{', '.join(KINDS)}. Default: the suffix of --out."),
    ] = None,
    out: Annotated[str | None, Option(metavar="FILE", help="Default: stdout.")] = None,
) -> int:
    """The whole tree of a small game, for other programs or as a picture."""
    kind = choose_kind(kind, out)
    rules = flags.rules()
    lines = export_lines(rules, ready_objective(rules, aim.chosen(flags, rules)), kind)
    if out in (None, "-"):
        sys.stdout.writelines(lines)
    else:
        write_lines(str(out), lines)
        note(f"Saved the tree to {out}.")
    return 0
