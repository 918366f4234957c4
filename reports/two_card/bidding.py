"""Two-card bidding: how often each bid is made, and with which hands."""

import math

import numpy as np

from gametree.cards import spell
from gametree.rules import Bids
from gametree.symmetry import hand_classes
from reports.document import Block, Cell, Record, Table
from reports.two_card import common
from reports.two_card.hands import ADJACENT, CLEAR, Holding, grid, place_of
from reports.words import OFF_PATH, share, spell_bids
from solver.core.solution import Solution
from solver.methods.two_card.strategy import two_card_strategy
from solver.runtime.arrays import Array


def bid_rates(solution: Solution, bids: Bids) -> Array:
    """[bid]: the chance per hand of these earlier bids and then that one."""
    strategy = two_card_strategy(solution)
    return strategy.bid_chances(bids) @ strategy.hand_reach(bids)


def seat_rates(solution: Solution, seat: int) -> Array:
    """[bid]: the chance per hand that the seat makes that bid."""
    runs = solution.rules.bid_histories(seat)
    return np.sum([bid_rates(solution, bids) for bids in runs], axis=0)


def shares_by_seat(solution: Solution) -> Table:
    seats = range(solution.rules.players)
    rates = [seat_rates(solution, seat) for seat in seats]
    made = map(two_card_strategy(solution).made_chance, seats)
    return common.shares_table(solution, "How often each seat bids", rates, made)


def shares_by_history(solution: Solution, seat: int) -> tuple[Table, Bids]:
    """The table, and the commonest run of earlier bids."""
    rules = solution.rules
    rates = {bids: bid_rates(solution, bids) for bids in rules.bid_histories(seat)}
    rows = []
    for bids, rate in rates.items():
        arises, legal = rate.sum(), rules.legal_bids(bids)
        shares = [
            "hook" if bid not in legal else share(rate[bid] / arises) if arises else "-"
            for bid in range(len(rate))
        ]
        rows.append([spell_bids(bids), share(arises) if arises else "off path", *shares])
    note = "The grids below are for the commonest row; --bids opens any other."
    columns = ["Earlier bids", "Arises", *common.BID_COLUMNS]
    table = Table(f"How often seat {seat + 1} bids", columns, rows, "lrrrr", note)
    return table, max(rates, key=lambda bids: rates[bids].sum())


def grids(solution: Solution, bids: Bids) -> list[Block]:
    rules = solution.rules
    chances = two_card_strategy(solution).bid_chances(bids)
    by_holding: dict[Holding, dict[tuple[int, int], Cell]] = {}
    for hand, column in zip(hand_classes(rules).hands, chances.T, strict=True):
        holding, ranks = place_of(rules, hand)
        by_holding.setdefault(holding, {})[ranks] = common.bid_cell(column)
    blocks: list[Block] = []
    for holding, cells in sorted(by_holding.items()):
        name, shown = holding.name.capitalize(), set(cells.values())
        if len(shown) == 1 and not (only := shown.pop()).faint:
            blocks.append(f"{name}: always bid {only.text}.")
        else:
            blocks.append(grid(f"{name} ({holding.axes})", cells))
    if any(holding.name == ADJACENT for holding in by_holding):
        blocks.append("Adjacent: one card's suit ruffs the other's, as spades ruff hearts.")
    if (chances.max(axis=0) < CLEAR).any():
        blocks.append("* mixed: the commonest bid is shown; --format csv has the chances.")
    return [common.bid_heading(bids), *_remarks(solution, bids), *blocks]


def _remarks(solution: Solution, bids: Bids) -> list[Block]:
    remarks = []
    if bids and (arises := bid_rates(solution, bids).sum()):
        remarks.append(f"This arises in {share(arises)} of hands.")
    elif bids:
        remarks.append(OFF_PATH)
    remarks += common.bid_limits(solution, bids)
    return [" ".join(remarks)] if remarks else []


def records(solution: Solution, bids: Bids) -> list[Record]:
    """A row for each class: "hand" stands for its "twins", which differ only in suit names."""
    rules, strategy, classes = (
        solution.rules,
        two_card_strategy(solution),
        hand_classes(solution.rules),
    )
    chances, values = strategy.bid_chances(bids).T.tolist(), strategy.bid_values(bids).T.tolist()
    reach = strategy.hand_reach(bids).tolist()
    return [
        {
            "seat": len(bids) + 1,
            "earlier_bids": " ".join(map(str, bids)),
            "hand": spell(hand),
            "kind": place_of(rules, hand)[0].name,
            "twins": classes.sizes[index],
            **{f"bid_{bid}": chance for bid, chance in enumerate(chances[index])},
            **{f"value_{bid}": None if math.isnan(v) else v for bid, v in enumerate(values[index])},
            "reach": reach[index],
        }
        for index, hand in enumerate(classes.hands)
    ]
