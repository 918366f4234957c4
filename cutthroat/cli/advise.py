"""`cutthroat advise`"""

from typing import Annotated

from typer import Option

from cutthroat import api
from cutthroat.cli import options
from cutthroat.cli.output import show, showing_progress
from gametree.errors import InputError
from gametree.parsing import parse_cards
from gametree.rules import Rules
from gametree.situation import read_info_set
from reports.advice import advice_document
from solver import advice
from solver.habits.build import parse_habit_flags
from solver.limits import check_table


@options.with_rule_flags
def advise(
    flags: options.RuleFlags,
    hand: Annotated[str, Option(metavar="CARDS", help='The cards you still hold, as in "AS 5H".')],
    bids: options.Bids = None,
    played: options.Played = None,
    habits: options.Habits = None,
    objective: options.Objective = "points",
    target: options.Target = None,
    format: options.Format = "table",
    max_time: options.MaxTime = None,
    no_cache: options.NoCache = False,
) -> int:
    """The best bid or card in one situation."""
    settings, held = flags.settings(), len(parse_cards(hand))
    if not held:
        raise InputError('Give the cards that you still hold, as in --hand "AS 5H".')
    tricks_over = len(parse_cards(played)) // Rules(settings["players"]).players
    settings["cards"] = held + tricks_over if flags.cards is None else flags.cards
    try:
        rules = Rules(**settings)
        info = read_info_set(rules, hand, bids, played)
        check_table(rules)
    except InputError as error:
        if not played or flags.cards is not None:
            raise
        raise InputError(
            f"{error} (Read as a {settings['cards']}-card hand: --hand is the cards still held.)"
        ) from None
    by_seat = parse_habit_flags(habits or [], rules.players)
    with showing_progress() as listener:
        solution = api.solve(
            rules, objective, by_seat, target,
            cache=not no_cache, max_time=max_time, progress=listener,
        )  # fmt: skip
    return show(advice_document(solution, info, advice.advise(solution, info)), format, solution)
