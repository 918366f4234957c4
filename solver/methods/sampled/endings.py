"""How a hand can still end for a seat that is choosing its first card. Compiled.

The seat compares playing `card` with playing `other`, while every other seat holds and plays the
same cards in both cases. An *ending* says which tricks the seat then wins, in the bits of
`game.ENDINGS`. The search for hidden cards that give an ending is exact: it tries one of each set
of cards that play alike in the few places that decide a trick, and counts cards for the rest.

Sets of cards are masks, with a bit for each card's number.
"""

from typing import NamedTuple

from solver.methods.sampled.game import (
    ENDINGS,
    FIRST_NOW,
    FIRST_OTHERWISE,
    IS_OVERTAKEN,
    LAST_NOW,
    LAST_OTHERWISE,
    NONE,
    FirstTrick,
    Guard,
)
from solver.runtime.arrays import Array
from solver.runtime.bits import count_bits, highest_bit
from solver.runtime.compiling import compiled, entry_point, inlined

_NO_CARD = 1 << 60  # a set of one card that is in no suit, for a place that needs no card
_EVERY_ENDING = (1 << len(ENDINGS)) - 1
_LAST_TRICKS = 1 | 1 << LAST_NOW | 1 << LAST_OTHERWISE | 1 << LAST_NOW + LAST_OTHERWISE

# The suit led, and every other set whose cards may matter: two cards in the same sets play alike.
Marks = tuple[int, int, int, int, int, int, int]


class _Places(NamedTuple):
    """The other seats, by the hidden cards that they still need."""

    locked: int  # 1 for a leader whose trump lead proves that it kept a trump
    void: int  # seats that did not follow suit
    free: int  # the rest that have played
    later: int  # seats that are still to play


@inlined
def _top(cards: int) -> int:
    """The highest card, as a set. Of cards that play alike, it is the least use elsewhere."""
    return 1 << highest_bit(cards)


@inlined
def _unlike(cards: int, marks: Marks) -> int:
    """Those that do not play as the highest does."""
    top, unlike = _top(cards), 0
    for mark in marks:
        unlike |= ~mark if top & mark else mark
    return cards & unlike


@inlined
def _go_round(led: int, kept: int, played: int, placed: int, places: _Places) -> bool:
    """Whether the seats can all keep cards of `kept` and play cards of `played`, by Hall's theorem.

    Some seat must keep each of the cards `placed`, which are in neither set.
    """
    placed_led, placed_off = count_bits(placed & led), count_bits(placed & ~led)
    keeping = places.void + places.free + places.later - placed_led - placed_off
    if not 0 <= keeping <= min(count_bits(kept), count_bits(kept | played) - places.later):
        return False
    for following in range(places.later, -1, -1):
        discarding = places.later - following
        void = max(places.void + discarding - placed_off, 0)
        if (
            placed_led <= places.free + following
            and following <= count_bits(played & led)
            and discarding <= count_bits(played & ~led)
            and void <= count_bits(kept & ~led)
            and void + discarding <= count_bits((kept | played) & ~led)
            and keeping + following <= count_bits(kept | played & led)
            and keeping + discarding <= count_bits(kept | played & ~led)
        ):
            return True
    return False


@compiled
def _can_deal(
    marks: Marks, kept: int, played: int, needs: tuple[int, int], held: int, places: _Places
) -> bool:
    """As `_go_round`, where for each of `needs` a seat keeps one of its cards.

    `held` is the card that a seat is already known to keep, and includes _NO_CARD.
    """
    trumps = kept & marks[0] if places.locked else _NO_CARD
    while trumps:
        trump, trumps = _top(trumps), _unlike(trumps, marks)
        firsts = _NO_CARD if needs[0] & (held | trump) else needs[0] & kept & ~trump
        while firsts:
            first, firsts = _top(firsts), _unlike(firsts, marks)
            used = trump | first
            seconds = _NO_CARD if needs[1] & (held | used) else needs[1] & kept & ~used
            while seconds:
                second, seconds = _top(seconds), _unlike(seconds, marks)
                rest, placed = ~(used | second), (first | second) & ~_NO_CARD
                if _go_round(marks[0], kept & rest, played & rest, placed, places):
                    return True
    return False


@inlined
def _rival(
    guard: Guard, trick: FirstTrick, led: int, overtaking: int, later: int
) -> tuple[int, _Places]:
    """What the seat's rival for the first trick may keep, and the places of the other seats.

    The rival is the later seat that plays `overtaking`, or else the seat that is winning.
    """
    locked = int(trick.seat > 0 and led == guard.trumps and not guard.free_lead)
    void = count_bits(trick.seen & ~led)
    free = trick.seat - void - locked
    if overtaking != _NO_CARD:
        return guard.cards & (-1 if overtaking & led else ~led), _Places(
            locked, void, free, later - 1
        )
    if trick.seat == 0:
        return _NO_CARD, _Places(locked, void, free, later)
    if locked and trick.winner == 0:
        return led, _Places(0, void, free, later)
    if not 1 << trick.winning & led:
        return guard.cards & ~led, _Places(locked, void - 1, free, later)
    return guard.cards, _Places(locked, void, free - 1, later)


@compiled
def find_ending(guard: Guard, trick: FirstTrick, card: int, other: int, wanted: int) -> int:
    """One of the endings in the mask `wanted` that some hidden cards give, or NONE."""
    unseen = guard.cards & ~(trick.seen | 1 << card | 1 << other)
    led, later = (
        guard.suit_cards[trick.lead if trick.seat else card],
        guard.players - 1 - trick.seat,
    )
    takers = guard.beaters[trick.winning] if trick.seat else led | guard.trumps
    suit, other_suit = guard.suit_cards[card], guard.suit_cards[other]
    beaters, other_beaters = guard.beaters[card], guard.beaters[other]
    marks = led, guard.trumps, takers, suit, other_suit, beaters, other_beaters
    threats = takers & beaters if 1 << card & takers else takers
    other_threats = takers & other_beaters if 1 << other & takers else takers
    overtakers = _NO_CARD | (unseen & (threats | other_threats) if later else 0)
    while overtakers:
        overtaking, overtakers = _top(overtakers), _unlike(overtakers, marks)
        first = 1 << card & takers != 0 and not overtaking & threats
        other_first = 1 << other & takers != 0 and not overtaking & other_threats
        start = FIRST_NOW * first + FIRST_OTHERWISE * other_first
        played = unseen & ~(threats | other_threats)
        if overtaking != _NO_CARD:
            start += IS_OVERTAKEN
            played = unseen & ~overtaking & ~guard.beaters[highest_bit(overtaking)]
        keepable, places = _rival(guard, trick, led, overtaking, later)
        keepable &= unseen & ~overtaking | _NO_CARD
        while keepable and wanted >> start & _LAST_TRICKS:
            held, keepable = _top(keepable), _unlike(keepable, marks)
            # A side card wins the last trick only if its suit is led.
            counts = first or other_suit == guard.trumps or held & other_suit != 0
            other_counts = other_first or suit == guard.trumps or held & suit != 0
            for last in range(2 if counts and not held & other_beaters else 1):
                for other_last in range(2 if other_counts and not held & beaters else 1):
                    ending = start + LAST_NOW * last + LAST_OTHERWISE * other_last
                    if not wanted >> ending & 1:
                        continue
                    barred = other_beaters * last | beaters * other_last
                    needs = (
                        other_beaters if counts and not last else _NO_CARD,
                        beaters if other_counts and not other_last else _NO_CARD,
                    )
                    kept = unseen & ~(overtaking | held | barred)
                    if _can_deal(marks, kept, played & ~held, needs, held | _NO_CARD, places):
                        return ending
    return NONE


@entry_point()
def list_endings(guard: Guard, hands: Array, endings: Array) -> None:
    """Fills `endings[hand, lead + 1]` with masks, for seat 2 or (lead NONE) for the leader.

    `hands` is [hand, (card, other)]. Whether the card may be played is not asked.
    """
    for place in range(len(hands)):
        card, other = hands[place, 0], hands[place, 1]
        unseen = guard.cards & ~(1 << card | 1 << other)
        for lead in range(NONE, endings.shape[1] - 1):
            seen = 0 if lead == NONE else 1 << lead
            trick = FirstTrick(int(lead != NONE), lead, NONE, lead, 0, 0, 0, seen)
            while not seen & ~unseen:
                wanted = _EVERY_ENDING & ~endings[place, lead + 1]
                ending = find_ending(guard, trick, card, other, wanted)
                if ending == NONE:
                    break
                endings[place, lead + 1] |= 1 << ending
