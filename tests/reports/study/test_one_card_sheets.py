"""The one-card cheat sheets, read as printed and priced by the adviser."""

import re
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

import cutthroat as ct
from gametree.symmetry import hand_classes
from reports.study.content import NamedTable
from reports.study.one_card.cheat_sheets import sheet, verdict
from reports.study.one_card.games import TABLE_SIZES
from reports.study.sources import Sources
from solver.analysis.cut_offs.simple_rules import SeatRules
from solver.analysis.cut_offs.turns import ladder_cards
from tests.support.sheets import RANKS

SOURCES = Sources(quick=True, cache=None)
# Players. At larger tables advice is slow, so it is asked about one run of bids for each line, with
# the cards on either side of the cut-off. The solution's own values still cover every case.
FULLY_ADVISED = 4
SIZES = [pytest.param(size, marks=[pytest.mark.slow] * (size > 6)) for size in TABLE_SIZES]


@cache
def printed(players, trump):
    tables = [part.table for part in sheet(SOURCES, players).parts if isinstance(part, NamedTable)]
    return tables[trump == "NT"]


def row_for(table, rules, seat):
    def covers(label):
        numbers = list(map(int, re.findall(r"\d+", label))) or [rules.players]
        return numbers[0] <= seat <= numbers[-1]

    (row,) = (row for row in table.rows if covers(row[0]))
    return dict(zip(table.columns, row, strict=True))


def line_for(table, row, bids):
    """Where the reader looks, and the words there that apply."""
    if exception := re.search(rf"after {','.join(map(str, bids))}: (.+?)\.", table.note):
        return bids, exception[1]
    column = ("No 1 yet", "One 1", "Two 1s", "Three or more")[min(sum(bids), 3)]
    parts = re.findall(r"by (\d+)(?:–(\d+))?: ([^;]+)", row[column])
    if not parts:
        return column, row[column]
    (words,) = (words for a, b, words in parts if int(a) <= bids.index(1) + 1 <= int(b or a))
    return column, words


def bid_by(words, rules, card):
    is_trump = card.suit == rules.trump
    plain = {"never": 0, "any card": 1, "any trump": is_trump, "must bid 0": 0, "must bid 1": 1}
    if words in plain:
        return int(plain[words])
    kind, rank = re.fullmatch(r"(trump |side |)(\w+)\+?", words).groups()
    return int((is_trump, card.rank) >= (kind == "trump ", RANKS[rank]))


@pytest.mark.parametrize("trump", ["S", "NT"])
@pytest.mark.parametrize("players", SIZES)
@pytest.mark.slow
def test_every_printed_line_gives_a_best_bid(players, trump):
    rules = ct.Rules(players, trump=trump)
    strategy, table = SOURCES.solve(rules).strategy, printed(players, trump)
    cards, lines = [card for (card,) in hand_classes(rules).hands], {}
    for seat in range(1, players + 1):
        row = row_for(table, rules, seat)
        assert row["Cost"] == row["Worst loss"] == "0"
        for bids in rules.bid_histories(seat - 1):
            line, values = line_for(table, row, bids), strategy.bid_values(bids)
            lines.setdefault((row["Seat"], *line), []).append(bids)
            for kind, reach in enumerate(strategy.hand_reach(bids)):
                bid, legal = bid_by(line[1], rules, cards[kind]), rules.legal_bids(bids)
                assert bid in legal
                assert not reach or values[bid][kind] == max(values[it][kind] for it in legal)
    for (*_, words), runs in lines.items():
        asked = ladder_cards(rules)
        if players > FULLY_ADVISED:
            arising = [bids for bids in runs if any(strategy.hand_reach(bids))]
            runs = [Random(players).choice(arising or runs)]
            zeros = [card for card in asked if not bid_by(words, rules, card)]
            asked = asked[max(len(zeros) - 1, 0) : len(zeros) + 1]
        for bids, card in product(runs, asked):
            advice = ct.advise(rules, str(card), bids)
            assert advice.off_path or bid_by(words, rules, card) in advice.best


def test_a_sheet_shows_the_known_cut_offs_and_the_trump_of_the_real_hand():
    assert printed(4, "S").rows == [
        ["1", "trump 3+", "–", "–", "–", "0", "0"],
        ["2", "any trump", "trump 10+", "–", "–", "0", "0"],
        ["3", "any trump", "trump 9+", "trump K+", "–", "0", "0"],
        ["Dealer", "must bid 0", "must bid 1", "trump Q+", "trump A", "0", "0"],
    ]
    assert printed(4, "S").note == "Exception for the dealer after 1,1,0: trump K+."
    three, five = sheet(SOURCES, 3), sheet(SOURCES, 5)
    assert "played with trump" in three.parts[0] and "played without trump" in five.parts[0]
    assert "“By" not in three.parts[0] and "“By" in five.parts[0]


def test_only_a_sheet_that_loses_nothing_is_called_exact():
    best = SeatRules([], {}, 0, 0)
    assert "is exact" in verdict([best])
    dear = best._replace(worst_loss=Fraction(3, 10))
    assert verdict([best, dear]).endswith("is 0.3000.")
