"""What an estimate's tables say of its sample: what a seat saw, and where few deals came."""

from gametree.rules import Bids
from reports.document import Cell, Record
from reports.two_card.hands import FEW_MARK, Grids
from reports.words import spaced
from solver.core.solution import Solution
from solver.methods.sampled.game import BIDS
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.sampled.tables import FEW_DEALS, context_of

# By row of `sampled.tables.CROWDS`
_CROWD_NAMES = (
    "all 0",
    "one 1",
    "two 1s",
    "three or more 1s",
    "one 2",
    "one 2, one 1",
    "one 2, two or more 1s",
    "two or more 2s",
)
_FEW_KEY = (
    f"A question mark means that fewer than {FEW_DEALS} sampled deals reached the choice, so it "
    "rests mostly on similar hands and bids. Use advise to estimate any one hand afresh."
)
_NO_COUNTS = (
    "This file was saved without counts of its deals, so the choices that too few deals reached "
    "cannot be marked. Solve again to mark them."
)


def seen_as(bids: Bids) -> list[str]:
    """What a seat sees in an estimate: seat 1's bid, and the rest."""
    return [spaced(bids[:1]), _CROWD_NAMES[context_of(bids) // BIDS] if bids[1:] else ""]


def seen_in_words(bids: Bids) -> str:
    first, rest = seen_as(bids)
    others = "all bid 0" if rest == _CROWD_NAMES[0] else f"bid {rest.replace(',', ' and')}"
    return f"seat 1 bid {first}" + f" and the others {others}" * bool(rest)


def deals_record(deals: int | None) -> Record:
    return {"deals": deals, "too_few_deals": None if deals is None else deals < FEW_DEALS}


def marked(cell: Cell, deals: int | None) -> Cell:
    return cell._replace(text=cell.text + FEW_MARK * bool(deals_record(deals)["too_few_deals"]))


def few_deals_key(solution: Solution, grids: Grids, seat: int, is_bidding: bool) -> list[str]:
    if solution.certified or solution.job.locks_part(seat, is_bidding):
        return []
    if not sampled_strategy(solution).safeguards:
        return [_NO_COUNTS]
    return [_FEW_KEY] * any(FEW_MARK in c.text for cells in grids.values() for c in cells.values())
