"""`cutthroat normal-form`"""

from cutthroat.cli import options
from cutthroat.cli.output import show
from reports.normal_form import normal_form_document
from solver.analysis.normal_form import solve_normal_form


@options.with_flag_group
def normal_form(
    flags: options.RuleFlags,
    objective: options.Objective = "points",
    format: options.Format = "table",
) -> int:
    """A tiny two-player, one-card game as a matrix, with its equilibria."""
    return show(normal_form_document(solve_normal_form(flags.rules(), objective)), format)
