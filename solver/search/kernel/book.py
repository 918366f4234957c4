"""Looks up the bids of a solved hand. `solver.search.books` says which hands have one."""

from solver.runtime.bits import highest_bit, lowest_bit
from solver.runtime.compiling import inlined
from solver.search.kernel.data import BOOK_SURE, NONE, STRENGTHS, SUIT_BITS, TRAITS, Record
from solver.search.kernel.position import suit_of


@inlined
def has_book(table: Record, seat: int) -> bool:
    """A known habit changes the game."""
    if table.book == NONE:
        return False
    traits = 0.0
    for trait in range(TRAITS):
        traits += table.traits[seat, trait] + table.company[seat, trait]
    return traits == 0


@inlined
def _strength(table: Record, card: int) -> int:
    return card % SUIT_BITS + 13 * (table.trumps >> card & 1)


@inlined
def book_chance(table: Record, knowledge: Record, position: Record, hand: int, bid: int) -> float:
    """The layout is that of `books.book_of`."""
    one, other, page = lowest_bit(hand), highest_bit(hand), 0
    for seat in range(position.seat):
        page = (table.cards + 1) * page + 1 + position.bids[seat]
    strengths = _strength(table, one), _strength(table, other)
    high, low = max(strengths), min(strengths)
    first, second = (high, low) if suit_of(one) == suit_of(other) else (low, high)
    line = STRENGTHS * page + first
    line = STRENGTHS * line + second if table.cards > 1 else line
    return knowledge.books[table.book, line, bid] / BOOK_SURE
