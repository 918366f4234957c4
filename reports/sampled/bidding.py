"""Sampled bidding: how often each bid is made, and with which hands."""

from gametree.cards import spell
from gametree.rules import Bids
from gametree.symmetry import hand_classes, kind_of
from reports.document import Block, Cell, Record, Table
from reports.sampled.hands import kind_grids
from reports.two_card import common
from reports.two_card.hands import KIND_NAMES
from reports.words import share
from solver.core.solution import Solution
from solver.methods.sampled.game import BIDS
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.sampled.tables import context_examples, context_of

_RARE = 0.001  # of hands: such a situation has had too few deals for its grids to be sure
# By row of `tables.CROWDS`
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


def _context_words(bids: Bids) -> list[str]:
    """Seat 1's bid, and the rest."""
    rest = _CROWD_NAMES[context_of(bids) // BIDS] if bids[1:] else ""
    return [str(bids[0]) if bids else "", rest]


def _arises(solution: Solution, bids: Bids) -> float:
    rates = sampled_strategy(solution).frequencies.bids[len(bids), context_of(bids)]
    return min(float(rates.sum()), 1.0)  # the chances summed are float32


def shares_by_seat(solution: Solution) -> Table:
    bids, made = sampled_strategy(solution).frequencies
    title = "How often each seat bids, as sampled"
    return common.shares_table(solution, title, bids.sum(axis=1), made)


def shares_by_context(solution: Solution, seat: int) -> tuple[Table, Bids]:
    """The table, and a run of earlier bids from its commonest row."""
    examples, rows = context_examples(seat), []
    for context, bids in sorted(examples.items(), key=lambda item: (item[1][:1], item[0])):
        rates = sampled_strategy(solution).frequencies.bids[seat, context]
        if arises := rates.sum():
            legal = solution.rules.legal_bids(bids)
            shares = [share(r / arises) if bid in legal else "hook" for bid, r in enumerate(rates)]
            rows.append([*_context_words(bids), share(arises), *shares])
    note = "Rows that no sampled deal reached are left out. The grids below are for the commonest "
    note += "row; --bids opens any other."
    columns = ["Seat 1 bid", "The others bid", "Arises", *common.BID_COLUMNS]
    table = Table(f"How often seat {seat + 1} bids, as sampled", columns, rows, "llrrrr", note)
    return table, max(examples.values(), key=lambda bids: _arises(solution, bids))


def _remarks(solution: Solution, bids: Bids) -> list[Block]:
    remarks = common.bid_limits(solution, bids)
    if bids and not common.has_bid_habit(solution, len(bids)):
        (opening, rest), arises = _context_words(bids), _arises(solution, bids)
        others = f"; the others, {rest}" if rest else ""
        remarks.append(
            f"The seat sees these bids as: seat 1 bid {opening}{others}. "
            f"That arose in {share(arises) if arises else 'none'} of the sampled hands"
            + (", so these grids are rough." if arises < _RARE else ".")
        )
    return [" ".join(remarks)] if remarks else []


def grids(solution: Solution, bids: Bids) -> list[Block]:
    rules, chances = solution.rules, sampled_strategy(solution).bid_chances(bids).T
    cells: dict[tuple[int, str], dict[tuple[int, int], Cell]] = {}
    for hand, mix in zip(hand_classes(rules).hands, chances, strict=True):
        kind, cell = kind_of(rules, hand), common.bid_cell(mix)
        cells.setdefault((kind, KIND_NAMES[kind]), {})[hand[0].rank, hand[1].rank] = cell
    return [
        common.bid_heading(bids),
        *_remarks(solution, bids),
        *kind_grids(cells, lambda _, cell: f"always bid {cell.text}"),
    ]


def records(solution: Solution, bids: Bids) -> list[Record]:
    """A row for each class of hand. The earlier bids stand for all that the seat sees alike."""
    rules, classes = solution.rules, hand_classes(solution.rules)
    chances, (opening, rest) = sampled_strategy(solution).bid_chances(bids), _context_words(bids)
    situation: Record = {
        "seat": len(bids) + 1,
        "earlier_bids": " ".join(map(str, bids)),
        "seen_as": f"{opening}; {rest}".strip("; "),
        "arises": _arises(solution, bids),
    }
    return [
        {
            **situation,
            "hand": spell(hand),
            "kind": KIND_NAMES[kind_of(rules, hand)],
            "twins": twins,
            **{f"bid_{bid}": chance for bid, chance in enumerate(mix)},
        }
        for hand, twins, mix in zip(classes.hands, classes.sizes, chances.T.tolist(), strict=True)
    ]


def seat_records(solution: Solution, seat: int) -> list[Record]:
    """Every situation that a sampled deal reached."""
    runs = sorted(bids for bids in context_examples(seat).values() if _arises(solution, bids))
    return [record for bids in runs for record in records(solution, bids)]
