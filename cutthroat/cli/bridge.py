"""`cutthroat bridge solve` and `cutthroat bridge defend`"""

from dataclasses import dataclass
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from cutthroat.cli import options
from cutthroat.cli.output import note, show, terminal_work
from gametree.bridge.boards import naming_board
from gametree.bridge.entries import BOARD, Skip
from gametree.bridge.files import Reading, read_boards
from gametree.bridge.play import Position
from gametree.bridge.scoring import AT_VALUE
from gametree.bridge.settings import Settings, Setup
from gametree.bridge.strains import parse_strain
from gametree.errors import InputError
from gametree.parsing import parse_cards
from reports.bridge.boards import boards_document
from reports.bridge.defending import defence_section
from reports.bridge.positions import solved_section, table_section
from solver.bridge import questions
from solver.bridge.par import trick_table
from solver.runtime.scope import counting

DealText = Annotated[
    str,
    Argument(
        metavar="DEAL",
        help='A PBN deal such as "N:AK.2.. Q3.A.. ...", a PBN or LIN file, pasted PBN or LIN, or '
        "a hand viewer's link.",
    ),
]


@dataclass(frozen=True)
class BoardFlags(Settings):
    strain: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="The strain: C, D, H, S, NT, or one of the All-Trump rules AT1, AT2 and "
            "AT3. Plain AT means AT3.",
        ),
    ] = None
    cap: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Under AT2, how many ranks a trump may be below the card that it beats. "
            "The default is 5.",
        ),
    ] = None
    leader: Annotated[str | None, Option(metavar="SEAT", help="Who leads first: N, E, S or W.")] = (
        None
    )
    declarer: Annotated[
        str | None, Option(metavar="SEAT", help="The declarer, who sits on the leader's right.")
    ] = None
    contract: Annotated[
        str | None,
        Option(
            metavar="BID", help="The contract, as in 3AT or 4SX. With it, the score is shown too."
        ),
    ] = None
    auction: Annotated[
        str | None,
        Option(metavar="CALLS", help='The calls, starting with the dealer, as in "1NT P 3AT AP".'),
    ] = None
    dealer: Annotated[
        str | None, Option(metavar="SEAT", help="Who calls first. The default is N.")
    ] = None
    vulnerable: Annotated[
        str | None,
        Option(metavar="WHO", help="Who is vulnerable: none (the default), NS, EW or both."),
    ] = None
    at_value: Annotated[int, Option(metavar="N", help="The points for each All-Trump trick.")] = (
        AT_VALUE
    )
    board: Annotated[str | None, Option(metavar="N", help="Use only this board of a file.")] = None


app = Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _bridge(context: Context) -> None:
    """Analyse bridge deals with all four hands visible.

    A deal can be played in any of the five usual strains, or in All-Trump.
    """
    if context.invoked_subcommand is None:
        print(context.get_help())
        raise Exit


def _reading(deal: str, flags: BoardFlags, as_recorded: bool) -> Reading:
    reading = read_boards(deal, flags.all_trump, flags.board, needs_play=as_recorded)
    for skip in reading.skipped:
        note(str(skip))
    return reading


def _opening(setup: Setup, settings: Settings) -> Position:
    if setup.opening is not None:
        return setup.opening
    if settings.strain is None:
        raise InputError("Say what is played, as in --strain AT --leader W.")
    raise InputError("Say who leads, as in --leader W.")


def _setups(reading: Reading, flags: BoardFlags, as_recorded: bool) -> list[Setup]:
    setups = []
    for board in reading.boards:
        with naming_board(board.name):
            setups.append(flags.apply(board))
    if as_recorded and not any(setup.board.record for setup in setups):
        raise InputError("--as-recorded needs a file's play, in the contract that is asked about.")
    return setups


@app.command()
@options.with_flag_group
def solve(
    flags: BoardFlags,
    deal: DealText,
    played: options.Played = None,
    as_recorded: Annotated[
        bool, Option("--as-recorded", help="Start where a file's play ends.")
    ] = False,
    table: Annotated[
        bool,
        Option(
            "--table",
            "--par",
            help="Also show the tricks for every strain and declarer, and the par score.",
        ),
    ] = False,
    no_all_trump: Annotated[
        bool,
        Option(
            "--no-all-trump",
            help="Leave All-Trump out of the table and the par, as in ordinary bridge.",
        ),
    ] = False,
    format: options.Format = "table",
) -> int:
    """Find the best play of a deal.

    This shows the tricks that each side takes, the value of each card and a best line. If no
    strain is given, it shows the tricks for every strain and declarer, and the par score.
    """
    if played is not None and as_recorded:
        raise InputError("Give --played or --as-recorded, not both.")
    asked: list[tuple[Setup, Position | None]] = []
    reading = _reading(deal, flags, as_recorded)
    setups = _setups(reading, flags, as_recorded)
    all_trump = None if no_all_trump else flags.all_trump
    # With no leader, a strain can still name the table's All-Trump rule.
    may_lack_lead = (
        flags.strain is None or table and parse_strain(flags.strain, flags.cap) == all_trump
    )
    may_lack_lead |= any(setup.opening for setup in setups)
    for setup in setups:
        with naming_board(setup.board.name):
            if setup.opening is None and may_lack_lead and played is None:
                asked.append((setup, None))
            else:
                cards = setup.board.record if as_recorded else parse_cards(played)
                asked.append((setup, _opening(setup, flags).after(cards)))
    answers = []
    with terminal_work():
        solver = questions.open_hands()
        for setup, position in counting("solving boards", asked):
            sections = []
            if position is not None:
                sections.append(solved_section(setup, questions.solve(solver, position)))
            if table or position is None:
                tricks = trick_table(solver, setup.board.deal, all_trump)
                sections.append(table_section(setup, tricks))
            answers.append((setup, sections))
    return show(boards_document("Bridge with open hands", reading, answers), format)


@app.command()
@options.with_flag_group
def defend(
    flags: BoardFlags,
    deal: DealText,
    greedy: Annotated[
        str | None,
        Option(metavar="SEAT", help="Make only this defender greedy. By default both are."),
    ] = None,
    played: options.Played = None,
    record: Annotated[
        str | None,
        Option(
            metavar="CARDS",
            help="The cards of a whole play, which the other seats keep to while they can.",
        ),
    ] = None,
    as_recorded: Annotated[
        bool, Option("--as-recorded", help="Take that record from the file.")
    ] = False,
    format: options.Format = "table",
) -> int:
    """Show what greedy defenders lose against best play."""
    if record is not None and as_recorded:
        raise InputError("Give --record or --as-recorded, not both.")
    reading = _reading(deal, flags, as_recorded)
    asked, setups = [], _setups(reading, flags, as_recorded)
    any_contract = any(setup.opening for setup in setups)
    for setup in setups:
        if setup.opening is None and any_contract:
            skip = Skip(BOARD, setup.board.name, setup.board.line, "It has no contract.")
            reading.skipped.append(skip)
            note(str(skip))
            continue
        with naming_board(setup.board.name):
            opening = _opening(setup, flags)
            given = opening.after(parse_cards(played)).played
            kept = opening.after(setup.board.record if as_recorded else parse_cards(record)).played
            asked.append((setup, opening, questions.greedy_seats(opening, greedy), given, kept))
    answers = []
    with terminal_work():
        solver = questions.open_hands()
        for setup, opening, seats, given, kept in counting("solving boards", asked):
            defended = questions.defend(solver, opening, seats, given, kept)
            answers.append((setup, [defence_section(setup, seats, defended)]))
    return show(boards_document("The greedy defence", reading, answers), format)
