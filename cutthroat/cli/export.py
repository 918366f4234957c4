"""`cutthroat export`"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from typer import Option

from cutthroat import api
from cutthroat.cli import options
from cutthroat.cli.output import exit_status, note, ready_objective, terminal_session, terminal_work
from gametree.errors import InputError
from gametree.files.saving import check_writable, write_lines
from gametree.rules import Rules
from gametree.symmetry import suit_symmetries
from reports.certificate import verdict
from reports.export import KINDS, POLICY, check_export, choose_kind, export_lines
from reports.export.policy import policy_lines
from reports.words import either
from solver.core.solution import Solution
from solver.habits.reading import parse_habit_flags
from solver.storage.solutions import load


@dataclass(frozen=True)
class PolicyFlags:
    solution: Annotated[
        str | None,
        Option(metavar="FILE", help="Write the policy of a file that solve --save wrote."),
    ] = None
    habit: options.Habits = None
    target: options.Target = None
    method: Annotated[
        str | None, Option(metavar="NAME", help="How to solve for a policy, as for solve.")
    ] = None
    no_cache: options.NoCache = False


def _flags_given(*groups: object) -> list[str]:
    return [
        f"--{'rules' if name == 'source' else name.replace('_', '-')}"
        for group in groups
        for name, value in vars(group).items()
        if value not in (getattr(type(group), name), [])
    ]


def _check(rules: Rules, kind: str, merge_suits: bool, out: str | None) -> None:
    check_export(rules, kind, merge_suits)
    if out is not None:
        check_writable(out)
    if merge_suits and len(suit_symmetries(rules)) == 1:
        note("No two suits are equivalent in this game, so there is nothing to merge.")


def _write(what: str, lines: Iterable[str], out: str | None) -> None:
    if out is None:
        sys.stdout.writelines(lines)
    else:
        write_lines(out, lines)
        note(f"Saved the {what} to {out}.")


def _write_policy(solution: Solution, merge_suits: bool, out: str | None) -> int:
    note(verdict(solution, "This policy"))
    with terminal_work():
        _write(POLICY, policy_lines(solution, merge_suits), out)
    return exit_status(solution)


@options.with_flag_group
def export(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    asked: PolicyFlags,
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
        Option(metavar="FILE", help="The file to write. By default it is printed."),
    ] = None,
    merge_suits: Annotated[
        bool,
        Option(
            "--merge-suits",
            help="In efg or policy, write only once what differs only in the names of equivalent "
            "suits, so that larger games fit.",
        ),
    ] = False,
) -> int:
    """Write out the whole tree of a small game, or a solution's policy.

    The tree can be a file for another program, or a picture. The policy is a CSV file with a row
    for each situation.
    """
    kind, out = choose_kind(kind, out), None if out == "-" else out
    if kind != POLICY and (given := _flags_given(asked)):
        raise InputError(f"{given[0]} matters only with --as {POLICY}. Add that, or leave it out.")
    if asked.solution is not None:
        if given := _flags_given(asked, flags, aim)[1:]:
            raise InputError(f"A saved solution has its own game and policy. Leave out {given[0]}.")
        solution = load(asked.solution)
        _check(solution.rules, kind, merge_suits, out)
        return _write_policy(solution, merge_suits, out)
    objective = aim.chosen(flags, rules := flags.rules())
    _check(rules, kind, merge_suits, out)
    if kind != POLICY:
        _write(
            "tree", export_lines(rules, ready_objective(rules, objective), kind, merge_suits), out
        )
        return 0
    habits, method = parse_habit_flags(asked.habit or [], rules.players), asked.method or "auto"
    with terminal_session(asked.no_cache) as session:
        solution = api.solve(rules, objective, habits, asked.target, method, session=session)
    return _write_policy(solution, merge_suits, out)
