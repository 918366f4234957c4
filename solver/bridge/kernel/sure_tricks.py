"""Tricks that a side takes whatever the other does, counted without a search.

Each count comes with the cards that it relies on.
"""

from solver.bridge.kernel.state import (
    CYCLE,
    FIXED,
    RANKS,
    SUIT,
    UNKNOWN,
    Record,
    from_top_to,
    hand_at,
    trumps_over,
)
from solver.runtime.bits import count_bits, highest_bit
from solver.runtime.compiling import compiled, inlined


@inlined
def _masters(holding: int, everyone: int) -> int:
    """How many of a suit's top cards are in one holding."""
    return count_bits(holding >> highest_bit(everyone & ~holding) + 1)


@inlined
def _top(holding: int, count: int) -> int:
    """The suit's ranks, down to the holding's `count`th card."""
    if count <= 0:
        return 0
    for _ in range(count - 1):
        holding ^= 1 << highest_bit(holding)
    return from_top_to(highest_bit(holding))


@inlined
def _run(trick: Record, place: int, suit: int) -> tuple[int, int]:
    """The rounds of a suit that a seat wins from the top, and how many of them rest on rank."""
    holding = hand_at(trick, place) & suit
    masters, longest = _masters(holding, trick.present & suit), 0
    for other in range(1, 4):
        longest = max(longest, count_bits(hand_at(trick, place + other) & suit))
    return (count_bits(holding), longest) if masters >= longest else (masters, masters)


@compiled
def _cashing(search: Record, trick: Record, need: int) -> tuple[bool, int]:
    """In an ordinary strain: the leader's top trumps and side winners, then the partner's."""
    trumps, own, partner = search.trumps, hand_at(trick, 0), hand_at(trick, 2)
    drawn, by_rank = _run(trick, 0, trumps)
    relevant = _top(own & trumps, min(by_rank, need))
    if drawn >= need:
        return True, relevant
    left_ruffs = count_bits(hand_at(trick, 1) & trumps) > drawn
    right_ruffs = count_bits(hand_at(trick, 3) & trumps) > drawn
    # A hand that is left with only trumps has to ruff, and so to take the lead.
    room = count_bits(partner & ~trumps) if count_bits(partner & trumps) > drawn else RANKS
    in_trumps, in_side_suits, has_entry = drawn, 0, False
    for place in (0, 2):
        if place == 2:
            if count_bits(own & trumps) > drawn:
                room = min(room, count_bits(own & ~trumps))
            rounds, by_rank = _run(trick, 2, trumps)
            if by_rank:
                in_trumps, has_entry = rounds, own & trumps != 0
                relevant |= _top(partner & trumps, min(by_rank, need))
        for index in range(4):
            suit = SUIT << RANKS * index
            holding = hand_at(trick, place) & suit
            if suit == trumps or 2 * holding <= trick.present & suit:
                continue
            rounds, by_rank = _run(trick, place, suit)
            if left_ruffs:
                rounds = min(rounds, count_bits(hand_at(trick, 1) & suit))
            if right_ruffs:
                rounds = min(rounds, count_bits(hand_at(trick, 3) & suit))
            rounds = min(rounds, max(need - in_trumps - in_side_suits, 1))
            in_side_suits += rounds
            relevant |= _top(holding, min(by_rank, rounds))
            has_entry |= place == 2 and rounds > 0 and own & suit != 0
            if in_trumps + min(in_side_suits, room) >= need and (place == 0 or has_entry):
                return True, relevant
    return has_entry and in_trumps + min(in_side_suits, room) >= need, relevant


@compiled
def _cashing_all_trump(search: Record, trick: Record, need: int) -> tuple[bool, int]:
    """Top cards to which all four follow: the leader's, then the partner's.

    Nobody has discarded by then, so under AT3 one last suit may run on until it can be ruffed.
    """
    followed, relevant = 0, 0
    for place in (0, 2):
        before, most_extra, extra_relevant = followed, 0, 0
        for index in range(4):
            suit = SUIT << RANKS * index
            holding = hand_at(trick, place) & suit
            if 2 * holding <= trick.present & suit:
                continue
            rounds, by_rank = _run(trick, place, suit)
            trumps, shortest = trumps_over(search, RANKS * index), rounds
            for other in range(1, 4):
                hand = hand_at(trick, place + other)
                length = count_bits(hand & suit)
                shortest = min(shortest, length)
                # The partner ruffs only when left with nothing else, and so takes the lead.
                ruffs = count_bits(hand & ~trumps) < need - 1 if other == 2 else hand & trumps != 0
                if ruffs or search.family != CYCLE:
                    rounds = min(rounds, length)
            relevant |= _top(holding, min(shortest, need - followed))
            followed += shortest
            if followed >= need:
                return True, relevant
            if rounds - shortest > most_extra:
                most_extra, extra_relevant = rounds - shortest, _top(holding, min(by_rank, rounds))
        if followed + most_extra >= need and (place == 0 or followed > before):
            return True, relevant | extra_relevant
    return False, 0


@inlined
def _trump_tricks(holding: int, opposing: int, need: int) -> tuple[bool, int]:
    """Each of a hand's trumps makes a trick for its side, unless a higher one is spent on it."""
    if count_bits(holding) - count_bits(opposing) >= need:
        return True, 0
    counted = 0
    while counted + count_bits(holding) >= need and holding:
        card = highest_bit(holding)
        holding ^= 1 << card
        counted += 1
        if counted - count_bits(opposing >> card) >= need:
            return True, from_top_to(card)
    return False, 0


@compiled
def sure_outcome(search: Record, trick: Record) -> tuple[int, int]:
    """The outcome, if either side's sure tricks settle it, and its relevant cards."""
    side = trick.leader & 1
    need = trick.left - trick.need + 1 if side else trick.need  # by the side on lead
    if search.trumps & trick.present:
        for place in range(4):
            opposing = hand_at(trick, place + 1) | hand_at(trick, place + 3)
            is_sure, relevant = _trump_tricks(
                hand_at(trick, place) & search.trumps,
                opposing & search.trumps,
                trick.left - need + 1 if place & 1 else need,
            )
            if is_sure:
                return side ^ place & 1 ^ 1, relevant
    if search.family == FIXED:
        is_sure, relevant = _cashing(search, trick, need)
    else:
        is_sure, relevant = _cashing_all_trump(search, trick, need)
    return (side ^ 1, relevant) if is_sure else (UNKNOWN, 0)
