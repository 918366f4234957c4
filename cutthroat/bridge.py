"""Bridge with all four hands visible, All-Trump included. See docs/bridge.md.

A deal is a PBN string, a LIN string or a hand viewer's link. A seat is N, E, S or W, and cards come
out as rank then suit. `progress` is called with notes for the user.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Literal

from gametree.bridge import boards, scoring
from gametree.bridge.auction import DENOMINATIONS, final_contract, parse_contract
from gametree.bridge.deals import FULL_HAND, SEATS, parse_seat
from gametree.bridge.entries import Skip
from gametree.bridge.files import read_boards, read_deal
from gametree.bridge.play import Position
from gametree.bridge.strains import ITERATIONS, Strain, parse_strain
from gametree.errors import InputError, quoted, switch, whole_number
from gametree.parsing import CardsLike, parse_cards
from solver.bridge import par as tables
from solver.bridge import questions
from solver.engine.session import Session, working
from solver.runtime.events import Listener

__all__ = [
    "Analysis", "Board", "Par", "Play", "Reading", "Skip",
    "auction", "defend", "par", "read", "score", "solve", "table",
]  # fmt: skip


@dataclass(frozen=True)
class Analysis:
    ns_tricks: int  # over the whole deal, with those already won
    values: dict[str, int]  # `ns_tricks` after each legal card
    best: list[str]
    line: list[str]  # one best play of all the cards left


@dataclass(frozen=True)
class Play:
    seat: str
    card: str
    rule: str
    ns_tricks: int  # over the whole deal, with best play after this card
    lost: int  # tricks that the card cost its own side


@dataclass(frozen=True)
class Par:
    ns_score: int
    contracts: list[str]  # as in "3AT+1 by NS" or "4SX-2 by E"; empty if all should pass


@dataclass(frozen=True)
class Board:
    name: str | None  # its number in the file
    deal: str
    dealer: str
    vulnerable: str
    contract: str | None
    declarer: str | None
    strain: str | None  # an end position has a strain and a leader, but no contract
    leader: str | None
    played: list[str]
    notes: list[str]  # what was assumed in reading it


@dataclass(frozen=True)
class Reading:
    boards: list[Board]
    skipped: list[Skip]


def _board(board: boards.Board, all_trump: Strain) -> Board:
    contract, opening = board.contract, board.opening(all_trump)
    return Board(
        name=board.name or None,
        deal=str(board.deal),
        dealer=SEATS[board.dealer],
        vulnerable=scoring.vulnerability_name(board.vulnerability),
        contract=contract.name if contract else None,
        declarer=SEATS[contract.declarer] if contract else None,
        strain=opening.strain.name if opening else None,
        leader=SEATS[opening.leader] if opening else None,
        played=[str(card) for card in board.record],
        notes=list(board.notes),
    )


def _iteration(all_trump: str, cap: int | None) -> Strain:
    iteration = parse_strain(all_trump, cap)
    if iteration.name not in ITERATIONS:
        raise InputError(f"all_trump is AT1, AT2 or AT3, not {quoted(all_trump)}.")
    return iteration


def _opening(deal: str, strain: str, leader: str, cap: int | None) -> Position:
    return Position.opening(read_deal(deal), parse_strain(strain, cap), parse_seat(leader))


def _tricks(count: object) -> int:
    return whole_number("A side's tricks", count, 0, FULL_HAND)


def read(
    source: str | PathLike[str],
    board: int | str | None = None,
    *,
    all_trump: str = "AT3",
    cap: int | None = None,
) -> Reading:
    """The boards of a file, of PBN or LIN text, or of a link, and all that had to be skipped."""
    if not isinstance(source, str | PathLike):
        raise InputError(f"read needs a path, some text or a link, not {quoted(source)}.")
    iteration = _iteration(all_trump, cap)
    found = read_boards(source, iteration, None if board is None else str(board))
    return Reading([_board(each, iteration) for each in found.boards], found.skipped)


def solve(
    deal: str,
    strain: str,
    leader: str,
    played: CardsLike | None = None,
    *,
    cap: int | None = None,
    progress: Listener | None = None,
    session: Session | None = None,
) -> Analysis:
    """Best play after the cards `played`, which the deal still includes."""
    position = _opening(deal, strain, leader, cap).after(parse_cards(played))
    with working(session, progress=progress):
        solved = questions.solve(questions.open_hands(), position)
    values = {str(card): value for card, value in solved.values.items()}
    line = [str(move.card) for move in solved.line]
    return Analysis(solved.ns_tricks, values, [str(card) for card in solved.best], line)


def defend(
    deal: str,
    strain: str,
    leader: str,
    played: CardsLike | None = None,
    *,
    greedy: str | None = None,
    record: CardsLike | None = None,
    cap: int | None = None,
    progress: Listener | None = None,
    session: Session | None = None,
) -> list[Play]:
    """Every card, when the leader's side is greedy, or only the seat that `greedy` names.

    The other seats keep to `record` for as long as the play does, and otherwise play best.
    """
    opening = _opening(deal, strain, leader, cap)
    given, kept = (opening.after(parse_cards(cards)).played for cards in (played, record))
    seats = questions.greedy_seats(opening, greedy)
    with working(session, progress=progress):
        moves = questions.defend(questions.open_hands(), opening, seats, given, kept).moves
    return [Play(SEATS[m.before.seat], str(m.card), m.rule, m.ns_tricks, m.lost) for m in moves]


def table(
    deal: str,
    all_trump: str | Literal[False] = "AT3",
    *,
    cap: int | None = None,
    progress: Listener | None = None,
    session: Session | None = None,
) -> dict[str, dict[str, int]]:
    """The declarer's tricks, as in `table(deal)["AT"]["S"]`. `all_trump=False` leaves AT out."""
    if all_trump is False and cap is not None:
        raise InputError("Only AT2 has a cap, and all_trump is False.")
    hands, iteration = read_deal(deal), None if all_trump is False else _iteration(all_trump, cap)
    with working(session, progress=progress):
        return tables.by_seat(tables.trick_table(questions.open_hands(), hands, iteration))


def par(
    table: Mapping[str, Mapping[str, int]],
    dealer: str = "N",
    vulnerable: str = "none",
    *,
    at_value: int = scoring.AT_VALUE,
    all_trump: bool = True,
) -> Par:
    """Of a whole deal's `table`. Nobody bids a strain that it lacks, nor AT without `all_trump`."""
    scoring.check_at_value(at_value)
    try:
        tricks = {name: [_tricks(row[seat]) for seat in SEATS] for name, row in table.items()}
    except (AttributeError, LookupError, TypeError):
        tricks = {}
    biddable = tricks if switch("all_trump", all_trump) else tables.ordinary(tricks)
    if not biddable or not set(tricks) <= set(DENOMINATIONS):
        raise InputError("par needs tricks by strain and then by declarer, as table() gives them.")
    vulnerability = scoring.parse_vulnerability(vulnerable)
    found = tables.par(biddable, parse_seat(dealer), vulnerability, at_value)
    return Par(found.ns_score, [str(contract) for contract in found.contracts])


def auction(calls: str | Iterable[str], dealer: str = "N") -> tuple[str, str] | None:
    """The contract and its declarer, as in `("3ATX", "S")`. None if all four pass."""
    contract = final_contract(calls, parse_seat(dealer))
    return (contract.name, SEATS[contract.declarer]) if contract else None


def score(
    contract: str, tricks: int, vulnerable: bool = False, *, at_value: int = scoring.AT_VALUE
) -> int:
    """The duplicate score of the declarer's side, which took `tricks`."""
    scoring.check_at_value(at_value)
    vulnerable = switch("vulnerable", vulnerable)
    return scoring.score(parse_contract(contract, 0), _tricks(tricks), vulnerable, at_value)
