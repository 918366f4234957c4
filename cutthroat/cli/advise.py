"""`cutthroat advise`"""

from typing import Annotated

from typer import Option

from cutthroat.cli import options
from cutthroat.cli.output import show, terminal_work
from gametree.errors import InputError
from gametree.parsing import parse_cards
from gametree.rules import Rules
from gametree.situation import read_info_set
from reports.advice import advice_document
from reports.estimated_advice import estimate_document
from solver.core.solution import Solution
from solver.engine.adviser import Adviser
from solver.habits.reading import parse_habit_flags


@options.with_flag_group
def advise(
    flags: options.RuleFlags,
    aim: options.ObjectiveFlags,
    hand: Annotated[str, Option(metavar="CARDS", help='The cards you still hold, as in "AS 5H".')],
    bids: options.Bids = None,
    played: options.Played = None,
    habits: options.Habits = None,
    target: options.Target = None,
    method: Annotated[
        str,
        Option(metavar="NAME", help="auto (exact if that is quick or cached), exact or estimate."),
    ] = "auto",
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    format: options.Format = "table",
    max_time: options.MaxTime = None,
    no_cache: options.NoCache = False,
) -> int:
    """The best bid or card in one situation, for any table and hand size."""
    settings, held = flags.settings(), len(parse_cards(hand))
    if not held:
        raise InputError('Give the cards that you still hold, as in --hand "AS 5H".')
    tricks_over = len(parse_cards(played)) // Rules(settings["players"]).players
    settings["cards"] = held + tricks_over if flags.cards is None else flags.cards
    try:
        rules = Rules(**settings)
        info = read_info_set(rules, hand, bids, played)
    except InputError as error:
        if not played or flags.cards is not None:
            raise
        raise InputError(
            f"{error} (Read as a {settings['cards']}-card hand: --hand is the cards still held.)"
        ) from None
    by_seat = parse_habit_flags(habits or [], rules.players)
    with terminal_work(no_cache, max_time) as runner:
        adviser = Adviser(rules, aim.chosen(flags, rules), by_seat, runner, method, target)
        advice, source = adviser.advise(info, seed, effort), adviser.source
    if isinstance(source, Solution):
        return show(advice_document(source, info, advice), format, source)
    return show(estimate_document(source, info, advice, seed, effort), format)
