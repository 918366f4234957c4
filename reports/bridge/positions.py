"""A solved position, and the table of strains with its par."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from gametree.bridge.auction import Bid
from gametree.bridge.deals import FULL_HAND, SEAT_NAMES, SEATS, SIDE_NAMES, SIDES, left_of
from gametree.bridge.settings import Setup
from gametree.cards import ALL_TRUMP, spell
from reports.bridge import boards
from reports.bridge.boards import Section
from reports.document import Block, Cell, Record, Table
from reports.words import counted, listed
from solver.bridge.lines import PricedCard
from solver.bridge.par import Par, TrickTable, by_seat, ordinary, par
from solver.bridge.questions import Solved


def _cards_table(solved: Solved) -> Table:
    position, rows = solved.position, []

    def own_tricks(ns_tricks: int) -> int:
        return position.tricks_of(position.seat, ns_tricks)

    for value in sorted(set(solved.values.values()), key=own_tricks, reverse=True):
        cards = spell(card for card in solved.values if solved.values[card] == value)
        lost = own_tricks(solved.ns_tricks) - own_tricks(value)
        verdict = Cell(f"loses {lost}") if lost else Cell("best", 1)
        rows.append([Cell(cards), Cell(str(own_tricks(value))), verdict])
    columns = ["Cards", f"Tricks for {SIDE_NAMES[position.seat % 2]}", "Verdict"]
    return Table(f"{SEAT_NAMES[position.seat]}'s cards", columns, rows, "lrl")


def line_table(title: str, moves: Sequence[PricedCard]) -> Table:
    rows = []
    for number, group in groupby(moves, lambda move: move.before.tricks_over + 1):
        *_, last = group
        after = last.before.play(last.card)
        leader, cards = SEAT_NAMES[last.before.leader], spell([*last.before.trick, last.card])
        tally = f"{after.ns_won}-{number - after.ns_won}"
        rows.append([str(number), leader, cards, SEAT_NAMES[after.leader], tally])
    columns = ["Trick", "Leader", "Cards, from the lead", "Winner", "-".join(SIDES)]
    return Table(title, columns, rows, "rlllr")


def solved_section(setup: Setup, solved: Solved) -> Section:
    assert setup.opening is not None
    position, tricks = solved.position, solved.ns_tricks
    words = boards.opening_words(setup, setup.opening)
    if position.played:
        words += (
            f" After {spell(position.played)}, North-South have "
            f"{counted(position.ns_won, 'trick')} and East-West "
            f"{position.tricks_over - position.ns_won}. The counts below include them."
        )
    verb = "With best play North-South take" if solved.line else "North-South took"
    blocks: list[Block] = [
        words,
        f"{verb} {counted(tricks, 'trick')} and East-West {position.deal.size - tricks}."
        + boards.result_words(setup, position, tricks),
    ]
    if solved.line:
        blocks += [_cards_table(solved), line_table("A best line", solved.line)]
    inputs = boards.opening_data(setup.opening)
    seat = SEATS[position.seat] if solved.line else None
    records: list[Record] = [
        inputs | {"seat": seat, "card": str(card), "ns_tricks": value, "best": value == tricks}
        for card, value in solved.values.items()
    ]
    data = inputs | {
        "played": [str(card) for card in position.played],
        "seat": seat,
        "ns_tricks": tricks,
        "ew_tricks": position.deal.size - tricks,
        "ns_score": boards.ns_score(setup, position, tricks),
        "values": {str(card): value for card, value in solved.values.items()},
        "best": [str(card) for card in solved.best],
        "line": [str(move.card) for move in solved.line],
    }
    return Section(blocks, records or [inputs | {"ns_tricks": tricks}], data)


def _par_words(par: Par) -> str:
    contracts = listed([str(contract) for contract in par.contracts])
    return f"{par.ns_score:+d} to North-South: {contracts or 'all four pass'}"


def table_section(setup: Setup, table: TrickTable) -> Section:
    board, has_all_trump = setup.board, ALL_TRUMP in table
    rows = [[SEAT_NAMES[seat], *(str(t[seat]) for t in table.values())] for seat in (0, 2, 1, 3)]
    note = "The seat on the declarer's left leads."
    note += f" AT is All-Trump, by rule {setup.all_trump}." * has_all_trump
    align = "l" + "r" * len(table)
    blocks: list[Block] = [
        Table("Declarer's tricks with best play", ["Declarer", *table], rows, align, note)
    ]
    data: dict[str, Any] = {
        "all_trump": boards.strain_data(setup.all_trump) if has_all_trump else None,
        "table": by_seat(table),
        "par": None,
        "ordinary_par": None,
    }
    par_record: dict[str, Any] = {}
    if board.deal.size == FULL_HAND:
        ours, usual = (
            par(tricks, board.dealer, board.vulnerability, setup.at_value)
            for tricks in (table, ordinary(table))
        )
        terms = f"{SEAT_NAMES[board.dealer]} deals, {boards.scoring_words(setup)}"
        terms += f", {setup.at_value} a trick in AT" * has_all_trump
        beside = f" In ordinary bridge, without All-Trump, par is {_par_words(usual)}."
        blocks.append(f"Par is {_par_words(ours)} ({terms})." + beside * has_all_trump)
        for key, found in ("par", ours), ("ordinary_par", usual):
            contracts = [str(contract) for contract in found.contracts]
            data[key] = {"ns_score": found.ns_score, "contracts": contracts}
            par_record[f"{key}_ns_score"] = found.ns_score
            par_record[f"{key}_contracts"] = "; ".join(contracts)
    records: list[dict[str, Any]] = [
        boards.strain_data(Bid(1, name).strain(setup.all_trump))
        | {"leader": SEATS[left_of(seat)], "declarer": SEATS[seat], "declarer_tricks": count}
        | par_record
        for name, tricks in table.items()
        for seat, count in enumerate(tricks)
    ]
    return Section(blocks, records, data)
