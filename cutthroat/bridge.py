"""Bridge with all four hands visible, All-Trump included. See docs/bridge.md.

A deal is a PBN string, a seat is N, E, S or W, and cards come out as rank then suit. `progress` is
called with notes for the user.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from gametree.bridge import scoring
from gametree.bridge.auction import DENOMINATIONS, final_contract, parse_contract
from gametree.bridge.deals import FULL_HAND, SEATS, parse_deal, parse_seat
from gametree.bridge.play import Position
from gametree.bridge.strains import ITERATIONS, parse_strain
from gametree.errors import InputError, quoted, whole_number
from gametree.parsing import CardsLike, parse_cards
from solver.bridge import par as tables
from solver.bridge import questions
from solver.engine.session import Session, working
from solver.runtime.events import Listener

__all__ = ["Analysis", "Par", "Play", "auction", "defend", "par", "score", "solve", "table"]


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


def _opening(deal: str, strain: str, leader: str, cap: int | None) -> Position:
    return Position.opening(parse_deal(deal), parse_strain(strain, cap), parse_seat(leader))


def _tricks(count: object) -> int:
    return whole_number("A side's tricks", count, 0, FULL_HAND)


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
    all_trump: str = "AT3",
    *,
    cap: int | None = None,
    progress: Listener | None = None,
    session: Session | None = None,
) -> dict[str, dict[str, int]]:
    """The declarer's tricks, as in `table(deal)["AT"]["S"]`."""
    hands, iteration = parse_deal(deal), parse_strain(all_trump, cap)
    if iteration.name not in ITERATIONS:
        raise InputError(f"all_trump is AT1, AT2 or AT3, not {quoted(all_trump)}.")
    with working(session, progress=progress):
        return tables.by_seat(tables.trick_table(questions.open_hands(), hands, iteration))


def par(
    table: Mapping[str, Mapping[str, int]],
    dealer: str = "N",
    vulnerable: str = "none",
    *,
    at_value: int = scoring.AT_VALUE,
) -> Par:
    """Of a whole deal's `table`. A strain that it leaves out is not bid."""
    scoring.check_at_value(at_value)
    try:
        tricks = {name: [_tricks(row[seat]) for seat in SEATS] for name, row in table.items()}
    except (AttributeError, LookupError, TypeError):
        tricks = {}
    if not tricks or not set(tricks) <= set(DENOMINATIONS):
        raise InputError("par needs tricks by strain and then by declarer, as table() gives them.")
    vulnerability = scoring.parse_vulnerability(vulnerable)
    found = tables.par(tricks, parse_seat(dealer), vulnerability, at_value)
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
    if vulnerable not in (True, False):
        raise InputError(f"vulnerable is true or false, not {quoted(vulnerable)}.")
    return scoring.score(parse_contract(contract, 0), _tricks(tricks), vulnerable, at_value)
