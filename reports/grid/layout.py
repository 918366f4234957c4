"""Where each hand of one or two cards goes in a grid, and what it is called there."""

import re
from collections.abc import Sequence
from typing import Any

from gametree.cards import ALL_TRUMP, RANK_LETTERS, SUIT_NAMES, SUITS, Card
from gametree.rules import Rules
from gametree.symmetry import Hand
from reports.two_card.hands import Holding, by_suits, place_of

_TEN = re.compile(rf"\bT(?=[{SUITS}]\b)")
_ONE_ROW = 0


def rank_label(rank: int) -> str:
    return RANK_LETTERS[rank].replace("T", "10")


def card_label(card: Card) -> str:
    return rank_label(card.rank) + card.suit


def with_tens(text: str) -> str:
    """Writes TS as 10S, as a ten is 10 wherever it stands without its suit."""
    return _TEN.sub("10", text)


def _one_card(rules: Rules, card: Card, names_suits: bool) -> Holding:
    is_side = card.suit != rules.trump
    if names_suits:
        name = SUIT_NAMES[card.suit] + " (trump)" * (not is_side)
        return Holding((is_side, SUITS.index(card.suit)), name, "")
    side = "side suits" if rules.has_trump_suit else "any suit"
    return Holding((is_side,), side if is_side else "trumps", "")


def _place(rules: Rules, hand: Hand, names_suits: bool) -> tuple[Holding, int, int]:
    """The panel, and the ranks of the row and the column."""
    if len(hand) == 1:
        return _one_card(rules, hand[0], names_suits), _ONE_ROW, hand[0].rank
    if names_suits:
        return by_suits(hand[0].suit, hand[1].suit), hand[0].rank, hand[1].rank
    holding, ranks = place_of(rules, hand)
    return holding, *ranks


def grid_layout(rules: Rules, hands: Sequence[Hand], names_suits: bool = False) -> dict[str, Any]:
    """Panels of indexes into `hands`, with None for a gap. Ranks run from high to low.

    Before the play, each hand stands for its twins. With `names_suits`, each pair of suits has a
    panel, and a hand's first card gives its row.
    """
    if rules.cards == 1 and rules.trump == ALL_TRUMP:
        names_suits |= len({hand[0].suit for hand in hands}) > 1
    labels, by_holding = [], dict[Holding, dict[tuple[int, int], int]]()
    for index, hand in enumerate(hands):
        holding, row, column = _place(rules, hand, names_suits)
        by_holding.setdefault(holding, {})[row, column] = index
        labels.append(" ".join(rank_label(rank) for rank in (row, column) if rank != _ONE_ROW))
    panels = []
    for holding, cells in sorted(by_holding.items()):
        rows, columns = (sorted({key[axis] for key in cells}, reverse=True) for axis in (0, 1))
        body = [[cells.get((row, column)) for column in columns] for row in rows]
        panels.append({"title": holding.name.capitalize(), "axes": holding.axes, "rows": body})
    names = [" ".join(map(card_label, hand)) for hand in hands]
    return {"hands": names, "labels": labels, "panels": panels}
