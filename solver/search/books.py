"""Opening books: how the certified strategies bid in the small hands where self-play strays.

With two cards and trump, self-play settles on conventions of its own. With one card, it bids too
cautiously from the lead. With a book, the instant policy bids and reads bids as `solve`
does.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path

import numpy as np

from gametree.cards import NO_TRUMP
from gametree.files.saving import replacing
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.core.strategy import Strategy
from solver.runtime.arrays import Array
from solver.search.kernel.data import BOOK_SHAPE, BOOK_SURE, NONE, STRENGTHS

BOOKS_FILE = Path(__file__).with_name("books.npz")
GAMES = [Rules(players, 2) for players in (2, 3, 4)]
GAMES += [Rules(players, 1, trump) for trump in (NO_TRUMP, "S") for players in range(2, 11)]


@cache
def read_books() -> Array:
    """[place in GAMES, line, bid]"""
    with np.load(BOOKS_FILE) as file:
        return file["books"]


def write_books(books: Sequence[Array]) -> None:
    with replacing(BOOKS_FILE) as file:
        np.savez_compressed(file, allow_pickle=False, books=books)


def book_number(rules: Rules) -> int:
    """Any trump suit will do, and so will a house rule that touches only other hand sizes."""
    for number, game in enumerate(GAMES):
        if (game.players, game.cards) == (rules.players, rules.cards):
            trump = rules.trump if rules.has_trump_suit and game.has_trump_suit else game.trump
            hook_from = min(rules.hook_from, game.cards)
            alike = replace(game, trump=trump, hook_from=hook_from, forehead=rules.forehead)
            if rules == alike:
                return number
    return NONE


def book_of(rules: Rules, strategy: Strategy) -> Array:
    """[line, bid]. Each run of earlier bids has a page, with a line for each hand."""
    book, lines = np.zeros(BOOK_SHAPE, np.uint8), []
    for hand in hand_classes(rules).hands:
        strengths = [card.rank - 2 + 13 * (card.suit == rules.trump) for card in hand]
        low, high = min(strengths), max(strengths)
        first, second = (high, low) if hand[0].suit == hand[-1].suit else (low, high)
        lines.append(STRENGTHS * first + second if rules.cards > 1 else first)
    for bids in (bids for seat in range(rules.players) for bids in rules.bid_histories(seat)):
        page = reduce(lambda page, bid: (rules.cards + 1) * page + 1 + bid, bids, 0)
        places = page * STRENGTHS**rules.cards + np.array(lines)
        # Rounding the running totals makes each line add up.
        totals = np.round(BOOK_SURE * np.array(strategy.bid_chances(bids), float).cumsum(axis=0))
        book[places, : rules.cards + 1] = np.diff(totals, axis=0, prepend=0).T
    return book
