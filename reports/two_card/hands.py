"""Kinds of two-card hand, and grids of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gametree.cards import ALL_TRUMP, RANK_LETTERS, SUIT_NAMES, SUITS
from gametree.rules import Rules
from gametree.symmetry import (
    ONE_TRUMP,
    SUITED,
    TWO_TRUMPS,
    UNSUITED,
    Hand,
    kind_of,
    tells_suits_apart,
)
from gametree.tricks import ruffing_suit
from reports.document import Block, Cell, Table
from solver.runtime.arrays import Number

KIND_NAMES = {
    TWO_TRUMPS: "two trumps",
    ONE_TRUMP: "one trump",
    SUITED: "suited",
    UNSUITED: "unsuited",
}
# Under All-Trump: whether or not one card's suit ruffs the other's.
ADJACENT, OPPOSITE = "adjacent suits", "opposite suits"
ADJACENT_KEY = "Two suits are adjacent if one ruffs (trumps) the other, as spades ruff hearts."
_BY_RANK = "rows are the higher card, columns the lower"
FEW_MARK = "?"  # on an estimate's choice that too few deals reached
CLEAR = 0.95  # a choice made at least this often is shown as the choice


class Holding(NamedTuple):
    """The hands that share a grid."""

    order: tuple[int, ...]
    name: str
    axes: str


Grids = dict[Holding, dict[tuple[int, int], Cell]]  # by the ranks of (row, column)


def by_suits(first: str, second: str) -> Holding:
    one, other = SUIT_NAMES[first][:-1], SUIT_NAMES[second][:-1]
    order = SUITS.index(first), SUITS.index(second)
    if first == second:
        return Holding(order, f"two {one}s", _BY_RANK)
    return Holding(order, f"a {one} and a {other}", f"rows are the {one}, columns the {other}")


def place_of(rules: Rules, hand: Hand) -> tuple[Holding, tuple[int, int]]:
    """The grid of a class's hand, and the ranks of its row and column there."""
    row, column = hand
    kind = kind_of(rules, hand)
    holding = Holding((kind,), KIND_NAMES[kind], _BY_RANK)
    if kind == ONE_TRUMP:
        holding = holding._replace(axes="rows are the trump, columns the other card")
    elif tells_suits_apart(rules):
        row, column = sorted(hand, key=lambda card: SUITS.index(card.suit))
        holding = by_suits(row.suit, column.suit)
    elif rules.trump == ALL_TRUMP and kind == UNSUITED:
        if column.suit == ruffing_suit(ALL_TRUMP, row.suit):
            row, column = column, row
        holding = holding._replace(name=OPPOSITE)
        if row.suit == ruffing_suit(ALL_TRUMP, column.suit):
            holding = Holding(
                (ONE_TRUMP,), ADJACENT, "rows are the ruffing suit, columns the other"
            )
    return holding, (row.rank, column.rank)


def choice_cell(choice: object, tone: int, chance: Number) -> Cell:
    is_mixed = bool(chance < CLEAR)
    return Cell(f"{choice}{'*' * is_mixed}", tone, is_mixed)


def with_holding(holding: Holding) -> str:
    """The opening of a sentence about such a hand."""
    is_adjective = holding.name in (KIND_NAMES[SUITED], KIND_NAMES[UNSUITED])
    return f"With {holding.name}{' cards' * is_adjective}"


def grid(holding: Holding, cells: Mapping[tuple[int, int], Cell], by_tone: Sequence[str]) -> Block:
    """Ranks run from high to low. If every hand does alike, `by_tone` says so in words instead."""
    name, looks = holding.name.capitalize(), {(cell.tone, cell.faint) for cell in cells.values()}
    marks = {FEW_MARK in cell.text for cell in cells.values()}
    for tone, words in enumerate(by_tone):
        if looks == {(tone, False)} and len(marks) == 1:
            return f"{with_holding(holding)}, {words}{f' ({FEW_MARK})' * any(marks)}."
    rows, columns = (sorted({key[axis] for key in cells}, reverse=True) for axis in (0, 1))
    body = [
        [Cell(RANK_LETTERS[row]), *(cells.get((row, column), Cell("")) for column in columns)]
        for row in rows
    ]
    heads = ["", *(RANK_LETTERS[column] for column in columns)]
    return Table(f"{name} ({holding.axes})", heads, body, compact=True)


def mixed_key(grids: Grids, noun: str) -> list[str]:
    is_mixed = any(cell.faint for cells in grids.values() for cell in cells.values())
    key = f"A star marks a mixed choice, where the commonest {noun} is shown."
    return [f"{key} Use --format csv to see the chances."] * is_mixed
