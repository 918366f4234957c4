"""What the reports of certified and of sampled two-card solutions say alike."""

from collections.abc import Iterable

from gametree.cards import spell
from gametree.hand import History
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand
from reports.certificate import seat_name
from reports.document import Cell, Heading, Record, Table
from reports.two_card.hands import CLEAR
from reports.words import share, spell_bids
from solver.core.solution import Solution
from solver.runtime.arrays import Array

BID_COLUMNS = ["Bids 0", "Bids 1", "Bids 2"]


def shares_table(
    solution: Solution, title: str, rates: Iterable[Array], made: Iterable[float]
) -> Table:
    """By seat: the chance of each bid, and of making it."""
    rows = [
        [seat_name(solution, seat), *map(share, by_bid), share(makes)]
        for seat, (by_bid, makes) in enumerate(zip(rates, made, strict=True))
    ]
    return Table(title, ["Seat", *BID_COLUMNS, "Makes its bid"], rows, "lrrrr")


def bid_cell(chances: Array) -> Cell:
    bid, is_mixed = int(chances.argmax()), bool(chances.max() < CLEAR)
    return Cell(f"{bid}{'*' * is_mixed}", bid, is_mixed)


def card_cell(names: tuple[object, object], first_chance: float) -> Cell:
    """`names` are of a hand's two cards."""
    place, is_mixed = int(first_chance < 0.5), max(first_chance, 1 - first_chance) < CLEAR
    return Cell(f"{names[place]}{'*' * is_mixed}", 1 - place, is_mixed)


def bid_heading(bids: Bids) -> Heading:
    after = f" after {spell_bids(bids)}" if bids else ""
    return Heading(f"What seat {len(bids) + 1} bids{after}")


def play_heading(history: History) -> Heading:
    verb = f"plays to {spell(history.played)}" if history.played else "leads"
    return Heading(f"What seat {history.seat + 1} {verb}, after bids of {spell_bids(history.bids)}")


def has_bid_habit(solution: Solution, seat: int) -> bool:
    return seat in solution.job.locks and solution.job.locks[seat].bids is not None


def bid_limits(solution: Solution, bids: Bids) -> list[str]:
    """Sentences on what the hook and a habit leave the next seat."""
    rules, seat = solution.rules, len(bids)
    barred = set(range(rules.cards + 1)) - set(rules.legal_bids(bids))
    remarks = [f"The hook bars a bid of {bid}." for bid in barred]
    if has_bid_habit(solution, seat):
        remarks.append(f"These bids are the seat's habit: {solution.job.locks[seat].name}.")
    return remarks


def play_limits(solution: Solution, seat: int) -> list[str]:
    lock = solution.job.locks.get(seat)
    if lock is None or lock.play is None:
        return []
    return [f"This play is the seat's habit: {lock.name}."]


def play_record(history: History, hand: Hand, first_chance: float) -> Record:
    return {
        "seat": history.seat + 1,
        "bids": " ".join(map(str, history.bids)),
        "played": spell(history.played),
        "first_card": str(hand[0]),
        "second_card": str(hand[1]),
        "play_first": first_chance,
        "play_second": 1 - first_chance,
    }


def further(rules: Rules, bids: Bids, seat_shows: str) -> str:
    """How to see the rest. `bids` are an example of everyone's."""
    spelled = spell_bids(bids)
    return (
        "Open any situation by adding flags:\n"
        f"  --seat 2  (that seat's {seat_shows})\n"
        "  --bids 1  (the next seat's grids)\n"
        f"  --bids {spelled}  (the lead, hand by hand)\n"
        f"  --bids {spelled} --played {rules.deck[-1]}  (how to follow that card)"
    )
