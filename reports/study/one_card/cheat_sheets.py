"""One printable page of one-card rules for a table size."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from gametree.cards import NO_TRUMP
from gametree.rules import Rules
from gametree.schedule import game_schedule
from reports.study.content import Chapter, NamedTable, Part, table
from reports.study.one_card.cut_offs import LEGEND, name_cut_off
from reports.study.one_card.games import TRUMPS, by_trump
from reports.study.phrases import runs, seat_words, small
from reports.study.sources import Sources
from reports.words import spell_bids
from solver.analysis.cut_offs.simple_rules import SeatRules, simple_rules

_COUNTS = ("No 1 yet", "One 1", "Two 1s", "Three or more")


def sheet(sources: Sources, players: int) -> Chapter:
    name, tables, every = f"one-card-sheet-{players}", [], list[SeatRules]()
    for title, trump in TRUMPS.items():
        solution = sources.solve(Rules(players, trump=trump))
        by_seat = {seat: simple_rules(solution, seat) for seat in range(1, players + 1)}
        tables.append(_table(name, title, solution.rules, by_seat))
        every += by_seat.values()
    is_plain = dict(game_schedule(players))[1] == NO_TRUMP
    is_split = any(len({line.ones for line in own.lines}) < len(own.lines) for own in every)
    parts: list[Part] = [
        "Find your seat, and count the bids of 1 before you. Bid 1 with the cards shown, and "
        "otherwise 0. "
        + "“By 2–3” applies if the first 1 was bid by seat 2 or 3. "
        * is_split
        + f"In a whole game of Cutthroat for {players}, this hand is played "
        f"{'without' if is_plain else 'with'} trump.",
        *tables,
        LEGEND,
        "Both figures compare this sheet with the seat's best bids, against equilibrium opponents, "
        "and are computed exactly. Cost is the average, in points per hand. Worst loss is the most "
        "points lost with any one card, after any run of bids that can arise. " + verdict(every),
    ]
    return Chapter(name, f"Cheat sheet: one card, {players} players", parts, is_sheet=True)


def verdict(seats: Iterable[SeatRules]) -> str:
    if worst := max(own.worst_loss for own in seats):
        return f"The worst loss on this sheet is {small(worst)}."
    return "This sheet is exact: it always gives a best bid."


def _table(name: str, title: str, rules: Rules, by_seat: Mapping[int, SeatRules]) -> NamedTable:
    counts = _COUNTS[: rules.players]

    def cells(seat: int) -> list[str]:
        own = by_seat[seat]
        words = (_cell(rules, seat, ones, own) for ones in range(len(counts)))
        return [*words, small(own.cost), small(own.worst_loss)]

    rows = [[runs(seats), *row] for row, seats in groupby(range(1, rules.players), cells)]
    rows.append(["Dealer", *cells(rules.players)])
    note = " ".join(
        f"Exception for {seat_words(rules, len(bids))} after {spell_bids(bids)}: "
        f"{name_cut_off(rules, cut_off)}."
        for own in by_seat.values()
        for bids, cut_off in own.exceptions.items()
    )
    columns, align = ["Seat", *counts, "Cost", "Worst loss"], "l" * (len(counts) + 1) + "rr"
    return table(by_trump(name, title), f"{title}: bid 1 with", columns, rows, align, note)


def _cell(rules: Rules, seat: int, ones: int, own: SeatRules) -> str:
    if ones >= seat:
        return "–"
    lines = [(it.firsts, name_cut_off(rules, it.cut_off)) for it in own.lines if it.ones == ones]
    if not lines:
        return f"must bid {rules.legal_bids([1] * ones + [0] * (seat - 1 - ones))[0]}"
    if len(lines) == 1:
        return lines[0][1]
    return "; ".join(f"by {_span(firsts)}: {cards}" for firsts, cards in lines)


def _span(seats: range) -> str:
    return f"{seats[0]}–{seats[-1]}" if seats[1:] else str(seats[0])
