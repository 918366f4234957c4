"""`cutthroat normal-form`"""

from cutthroat.cli import options
from cutthroat.cli.output import ready_objective, show
from reports.normal_form import normal_form_document
from solver.analysis.normal_form import solve_normal_form


@options.with_flag_group
def normal_form(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    format: options.Format = "table",
) -> int:
    """A tiny two-player, one-card game as a matrix, with its equilibria."""
    rules = flags.rules()
    form = solve_normal_form(rules, ready_objective(rules, aim.chosen(flags, rules)))
    return show(normal_form_document(form), format)
