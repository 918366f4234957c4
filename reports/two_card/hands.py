"""Kinds of two-card hand, and grids of them."""

from collections.abc import Mapping

from gametree.cards import RANK_LETTERS
from gametree.rules import Rules
from gametree.symmetry import Hand
from reports.document import Cell, Table
from solver.two_card.kernel.data import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED

KINDS = {TWO_TRUMPS: "two trumps", ONE_TRUMP: "one trump", SUITED: "suited", UNSUITED: "unsuited"}
CLEAR = 0.95  # a choice made at least this often is shown as the choice


def kind_of(rules: Rules, hand: Hand) -> int:
    trumps = sum(card.suit == rules.trump for card in hand)
    if trumps:
        return TWO_TRUMPS if trumps == 2 else ONE_TRUMP
    return SUITED if hand[0].suit == hand[1].suit else UNSUITED


def grid(title: str, cells: Mapping[tuple[int, int], Cell]) -> Table:
    """`cells` are by the ranks of (row, column); both run from high to low."""
    rows, columns = (sorted({key[axis] for key in cells}, reverse=True) for axis in (0, 1))
    body = [
        [Cell(RANK_LETTERS[row]), *(cells.get((row, column), Cell("")) for column in columns)]
        for row in rows
    ]
    return Table(title, ["", *(RANK_LETTERS[column] for column in columns)], body, compact=True)
