"""Two-card bidding: how often each bid is made, and with which hands."""

from collections.abc import Callable

from gametree.cards import spell
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand, hand_classes
from reports.certificate import seat_table
from reports.document import Block, Heading, Record, Table
from reports.habits import ruling_habit
from reports.two_card.hands import (
    ADJACENT,
    ADJACENT_KEY,
    Grids,
    choice_cell,
    grid,
    mixed_key,
    place_of,
)
from reports.two_card.sampling import deals_record, few_deals_key, marked, seen_as, seen_in_words
from reports.words import OFF_PATH, after_bids, share, spaced, spell_bids
from solver.analysis.bid_rates import bid_rates, distinct_runs, made_rate, run_rate, seat_rates
from solver.core.solution import Solution
from solver.methods.sampled.game import BIDS
from solver.methods.sampled.strategy import sampled_strategy
from solver.methods.sampled.tables import context_of

_COLUMNS = ["Bids 0", "Bids 1", "Bids 2"]


def shown_runs(solution: Solution, seat: int) -> list[Bids]:
    """An estimate knows nothing of the earlier bids that no sampled deal reached."""
    runs = distinct_runs(solution, seat)
    return runs if solution.certified else [bids for bids in runs if run_rate(solution, bids)]


def shares_by_seat(solution: Solution) -> Table:
    seats = range(solution.rules.players)
    rates = [[*seat_rates(solution, seat), made_rate(solution, seat)] for seat in seats]
    title = "How often each seat bids" + ", as sampled" * (not solution.certified)
    return seat_table(solution, title, [*_COLUMNS, "Makes its bid"], (map(share, r) for r in rates))


def _shares(solution: Solution, bids: Bids) -> list[str]:
    arises, legal = run_rate(solution, bids), solution.rules.legal_bids(bids)
    shares = [
        "barred" if bid not in legal else share(rate / arises) if arises else "-"
        for bid, rate in enumerate(bid_rates(solution, bids))
    ]
    return [share(arises) if arises else "never", *shares]


def seat_blocks(solution: Solution, seat: int) -> list[Block]:
    """How often the seat bids after each run of earlier bids, and its grids for the commonest."""
    runs, title = shown_runs(solution, seat), f"How often seat {seat + 1} bids"
    commonest = grids(solution, max(runs, key=lambda bids: run_rate(solution, bids)))
    note = "The bids below are for the commonest row. Use --bids to see any other."
    if solution.certified:
        heads, labels = ["Earlier bids"], {bids: [spell_bids(bids)] for bids in runs}
    else:
        runs.sort(key=lambda bids: (bids[:1], context_of(bids)))
        heads, labels = ["Seat 1 bid", "The others bid"], {bids: seen_as(bids) for bids in runs}
        title += ", as sampled"
        note = f"Rows that no sampled deal reached are left out. {note}"
    rows = [[*labels[bids], *_shares(solution, bids)] for bids in runs]
    table = Table(title, [*heads, "Arises", *_COLUMNS], rows, "l" * len(heads) + "rrrr", note)
    return [table, *commonest] if seat else commonest


def _remarks(solution: Solution, bids: Bids) -> list[Block]:
    arises, legal, remarks = run_rate(solution, bids), solution.rules.legal_bids(bids), []
    if bids and solution.certified:
        remarks.append(
            f"This situation arises in {share(arises)} of hands." if arises else OFF_PATH
        )
    remarks += [f"The hook bars a bid of {bid}." for bid in range(BIDS) if bid not in legal]
    if habit := ruling_habit(solution, len(bids), is_bidding=True):
        remarks.append(f'These bids come from the habit "{habit}".')
    elif bids and not solution.certified:
        remarks.append(
            f"In this estimate, the seat knows only that {seen_in_words(bids)}. "
            f"That arose in {share(arises) if arises else 'none'} of the sampled hands."
        )
    return [" ".join(remarks)] if remarks else []


def grids(solution: Solution, bids: Bids) -> list[Block]:
    rules, chances = solution.rules, solution.strategy.bid_chances(bids)
    cells: Grids = {}
    hands = hand_classes(rules).hands
    counts = (
        [None] * len(hands) if solution.certified else sampled_strategy(solution).bid_deals(bids)
    )
    for hand, deals, *mix in zip(hands, counts, *chances, strict=True):
        (holding, ranks), bid = place_of(rules, hand), mix.index(max(mix))
        cells.setdefault(holding, {})[ranks] = marked(choice_cell(bid, bid, max(mix)), deals)
    key = []
    if any(holding.name == ADJACENT for holding in cells):
        key.append(ADJACENT_KEY)
    key += mixed_key(cells, "bid" if solution.certified else "choice")
    key += few_deals_key(solution, cells, len(bids), is_bidding=True)
    after = f" {after_bids(bids)}" if bids else ""
    return [
        Heading(f"What seat {len(bids) + 1} bids{after}"),
        *_remarks(solution, bids),
        *(grid(h, cells[h], [f"always bid {bid}" for bid in range(BIDS)]) for h in sorted(cells)),
        *key,
    ]


def _grid_name(rules: Rules, hand: Hand) -> str:
    return place_of(rules, hand)[0].name


def records(
    solution: Solution, bids: Bids, kind: Callable[[Rules, Hand], str] = _grid_name
) -> list[Record]:
    """A row for each class: "hand" stands for its "twins", which differ only in suit names."""
    strategy, classes = solution.strategy, hand_classes(solution.rules)
    heard = solution.rules.heard(bids)
    situation: Record = {"seat": len(bids) + 1, "earlier_bids": spaced(heard)}
    by_class = {f"bid_{bid}": row for bid, row in enumerate(strategy.bid_chances(bids))}
    if solution.certified:
        by_class |= {f"value_{bid}": row for bid, row in enumerate(strategy.bid_values(bids))}
        by_class["reach"] = strategy.hand_reach(bids)
    else:
        seen = "; ".join(filter(None, seen_as(bids)))
        situation |= {"seen_as": seen, "arises": run_rate(solution, bids)}
    rows = [
        {
            **situation,
            "hand": spell(hand),
            "kind": kind(solution.rules, hand),
            "twins": classes.sizes[index],
            **{name: float(row[index]) for name, row in by_class.items()},
        }
        for index, hand in enumerate(classes.hands)
    ]
    if solution.certified:
        return rows
    counts = sampled_strategy(solution).bid_deals(bids)
    return [row | deals_record(deals) for row, deals in zip(rows, counts, strict=True)]
