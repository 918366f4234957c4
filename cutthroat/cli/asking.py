"""What `advise` and `explain` share: their flags, and the reading of a situation."""

from collections.abc import Callable
from typing import Annotated

from typer import Context, Option

from cutthroat.cli import options
from cutthroat.cli.asking_in_game import GameFileFlags
from cutthroat.cli.output import show, terminal_work
from cutthroat.cli.seeing import Seen, cards_in_view
from gametree.errors import InputError
from gametree.game.turns import no_cards_held
from gametree.hand import InfoSet
from gametree.parsing import parse_cards
from gametree.rules import Rules
from gametree.situation import read_info_set
from reports.document import Document
from solver.core.solution import Solution
from solver.engine.adviser import Adviser, Consultation
from solver.habits.reading import parse_habit_flags
from solver.play.counsel import adviser_for


def _read_situation(
    flags: options.RuleFlags,
    hand: str | None,
    seen: str | None,
    bids: str | None,
    played: str | None,
    seat: int | None,
) -> InfoSet:
    settings, held = flags.chosen(), len(parse_cards(hand)) if seen is None else 1
    if not held and not settings.get("forehead"):
        raise no_cards_held()
    tricks_over = len(parse_cards(played)) // Rules(settings["players"]).players
    settings = flags.settings(max(held, 1) + tricks_over if flags.cards is None else flags.cards)
    try:
        rules = Rules(**settings)
        return read_info_set(rules, cards_in_view(rules, hand, seen), bids, played, seat)
    except InputError as error:
        if not played or seen or flags.cards is not None:
            raise
        raise InputError(
            f"{error} (Read as a {settings['cards']}-card hand: --hand is the cards still held.)"
        ) from None


def about_a_situation(answer: Callable[[Consultation], Document]) -> Callable[..., int]:
    """Makes a command, with the name and help of `answer`, that prints what that returns."""

    def command(
        context: Context,
        flags: options.RuleFlags,
        aim: options.ObjectiveFlags,
        in_game: GameFileFlags,
        hand: Annotated[
            str | None, Option(metavar="CARDS", help='The cards you still hold, as in "AS 5H".')
        ] = None,
        seen: Seen = None,
        bids: options.Bids = None,
        played: options.Played = None,
        seat: Annotated[
            int | None,
            Option(
                metavar="N",
                help="Your seat. It is needed only where all bid at once, and is 1 by default.",
            ),
        ] = None,
        habits: options.Habits = None,
        target: options.Target = None,
        method: Annotated[
            str,
            Option(
                metavar="NAME",
                help="How to find the answer: exact, estimate, or auto, which is exact when that"
                " is quick or already cached.",
            ),
        ] = "auto",
        seed: options.Seed = 0,
        effort: options.Effort = 1.0,
        format: options.Format = "table",
        max_time: options.MaxTime = None,
        no_cache: options.NoCache = False,
    ) -> int:
        with terminal_work(no_cache, max_time) as runner:
            turn = in_game.turn(flags, aim, hand, seen, bids, played, seat)
            info = turn.info if turn else _read_situation(flags, hand, seen, bids, played, seat)
            rules = info.history.rules
            by_seat = parse_habit_flags(habits or [], rules.players)
            if turn:
                source = context.get_parameter_source("objective")
                objective = None if source and source.name == "DEFAULT" else aim.objective
                adviser = adviser_for(turn, objective, by_seat, runner, method, target)
            else:
                adviser = Adviser(rules, aim.chosen(flags, rules), by_seat, runner, method, target)
            asked = adviser.consult(info, seed, effort)
            document = answer(asked)
        return show(document, format, *[asked.source] if isinstance(asked.source, Solution) else [])

    command.__name__, command.__doc__ = answer.__name__, answer.__doc__
    return options.with_flag_group(command)
