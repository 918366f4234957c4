"""`cutthroat grade`"""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Option

from cutthroat.cli import options
from cutthroat.cli.output import show, terminal_session
from cutthroat.grading import exploitability
from reports.grade import grade_document
from solver.play.lineup import split_bots


@options.with_flag_group
def grade(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    bots: Annotated[
        list[str],
        Option(
            metavar="LIST",
            help="The policy to grade: one for all the seats, or one for each with commas "
            "between. Give your own bot.py, a saved solution, a habit such as trump+greedy, "
            "instant, or a bot such as solver.",
        ),
    ],
    method: Annotated[
        str,
        Option(
            metavar="NAME",
            help="Use exact, or estimate for a sampled lower bound. With auto, the grade is "
            "exact wherever it can be.",
        ),
    ] = "auto",
    top: Annotated[
        int, Option(metavar="N", help="List this many of the costliest bids, and as many cards.")
    ] = 5,
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    format: options.Format = "table",
    no_cache: options.NoCache = False,
) -> int:
    """Show how much a best reply gains against a bot."""
    rules = flags.rules()
    # What a user's bot prints must not mix with the results.
    with terminal_session(no_cache) as session, redirect_stdout(sys.stderr):
        found = exploitability(
            rules, split_bots(bots), aim.chosen(flags, rules),
            method=method, top=top, seed=seed, effort=effort, session=session,
        )  # fmt: skip
    return show(grade_document(found), format)
