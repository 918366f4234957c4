"""The transposition table: bounds on North-South's tricks, for whole families of positions.

A slot stands for a leader and the sixteen suit lengths, and owns a run of entries that doubles
when full. The table never grows: when a shelf's slots or entries run out, a new era empties it.
Long positions are few and costly, so they have a shelf of their own.
"""

import numpy as np

from solver.bridge.kernel.state import (
    CARD_BITS,
    MISSED,
    NO_CARD,
    RANKS,
    REACHED,
    TWOS,
    UNKNOWN,
    Record,
)
from solver.bridge.kernel.tricks import LENGTH_BITS
from solver.runtime.arrays import Array
from solver.runtime.compiling import compiled, inlined

SHELF = np.dtype([(name, np.int64) for name in ("era", "slots_used", "entries_used")])
SLOT = np.dtype(
    [("key", np.int64), ("honours", np.int64)]
    + [(name, np.int32) for name in ("era", "start", "count", "room")]
)
# Above its cards, `east_west` holds the bound and its outcome, and `south_west` the lead.
ENTRY = np.dtype([(name, np.int64) for name in ("relevant", "east_west", "south_west", "present")])

Memo = tuple[Array, Array, Array]  # shelves, slots and entries, each by shelf

_FIRST_ROOM, _MOST_ROOM = 2, 1024
# Where gaps matter few positions share an entry, so the high cards left also choose the slot.
_HONOURS = TWOS * (0b1111 << RANKS - 4)
_PRIME, _MIX = 2**31 - 1, 0x5BD1E995


@inlined
def _shelf(search: Record, trick: Record) -> int:
    return 1 if trick.left >= search.many_tricks else 0


@inlined
def _slot(search: Record, trick: Record, shelf: Record, slots: Array) -> Record:
    """The position's slot, or the empty one that it would take."""
    key = trick.lengths | trick.leader << LENGTH_BITS
    honours = trick.present & _HONOURS if search.gaps_matter else 0
    place = (key ^ honours) % _PRIME * _MIX >> 24
    while True:
        slot = slots[place & len(slots) - 1]
        if slot.era != shelf.era:
            slot.key, slot.honours, slot.count, slot.room = key, honours, 0, 0
            return slot
        if slot.key == key and slot.honours == honours:
            return slot
        place += 1


@compiled
def look_up(search: Record, trick: Record, table: Memo) -> tuple[int, int]:
    """The outcome and its relevant cards. A match with too weak a bound still leaves a hint."""
    which = _shelf(search, trick)
    shelf, slots, entries = table[0][which], table[1][which], table[2][which]
    slot = _slot(search, trick, shelf, slots)
    east_west, south_west, present = trick.east_west, trick.south_west, trick.present
    run = entries[slot.start : slot.start + slot.count]
    trick.hint = NO_CARD
    for place in range(len(run) - 1, -1, -1):
        entry = run[place]
        moved = entry.east_west ^ east_west | entry.south_west ^ south_west
        if (moved | entry.present ^ present) & entry.relevant:
            continue
        outcome, need = entry.east_west >> CARD_BITS & 1, entry.east_west >> CARD_BITS + 1
        if outcome == REACHED and need >= trick.need or outcome == MISSED and need <= trick.need:
            relevant = entry.relevant
            _swap(entry, run[(place + len(run)) // 2])  # towards the end, where the scan starts
            return outcome, relevant
        if trick.hint == NO_CARD:
            trick.hint = entry.south_west >> CARD_BITS
    return UNKNOWN, 0


@inlined
def _swap(one: Record, other: Record) -> None:
    one.relevant, other.relevant = other.relevant, one.relevant
    one.east_west, other.east_west = other.east_west, one.east_west
    one.south_west, other.south_west = other.south_west, one.south_west
    one.present, other.present = other.present, one.present


@compiled
def store(search: Record, trick: Record, table: Memo, outcome: int, relevant: int) -> None:
    which = _shelf(search, trick)
    shelf, slots, entries = table[0][which], table[1][which], table[2][which]
    if shelf.entries_used + _MOST_ROOM > len(entries) or 4 * shelf.slots_used > 3 * len(slots):
        shelf.era, shelf.slots_used, shelf.entries_used = shelf.era + 1, 0, 0
    slot = _slot(search, trick, shelf, slots)
    if slot.era != shelf.era:
        slot.era = shelf.era
        shelf.slots_used += 1
    if slot.count == slot.room:
        _make_room(shelf, slot, entries)
    entry = entries[slot.start + slot.count]
    slot.count += 1
    lead = NO_CARD if outcome == trick.leader & 1 else trick.cards[0]
    entry.relevant, entry.present = relevant, trick.present
    entry.east_west = trick.east_west | (2 * trick.need + outcome) << CARD_BITS
    entry.south_west = trick.south_west | lead << CARD_BITS


@inlined
def _make_room(shelf: Record, slot: Record, entries: Array) -> None:
    """Moves the run to twice the room, or at the limit drops its less used half."""
    source = slot.start
    if slot.room == _MOST_ROOM:
        slot.count //= 2
        source += slot.count
    else:
        slot.start, slot.room = shelf.entries_used, max(2 * slot.room, _FIRST_ROOM)
        shelf.entries_used += slot.room
    for place in range(slot.count):
        _swap(entries[slot.start + place], entries[source + place])
