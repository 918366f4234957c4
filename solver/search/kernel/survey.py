"""What a seat makes of its own cards: the groundwork for all that the networks are shown.

They are shown only a position and the hand of the seat to act. Every input is scaled to lie near -1
to 1, and none names a suit. The trained weights depend on each of them, so any change to one calls
for `make model`.
"""

from solver.runtime.arrays import Array
from solver.runtime.bits import count_bits, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import NEIGHBOURS, NONE, SUIT_COUNT, TRAITS, Record
from solver.search.kernel.position import (
    suit_cards,
    suit_of,
)


@inlined
def squashed(number: float) -> float:
    """Nearly unchanged up to 1 either way, and never beyond 3."""
    return number / (1 + abs(number) / 3)


@inlined
def cards_above(cards: int, card: int) -> int:
    return cards & suit_cards(suit_of(card)) & -(2 << card)


@inlined
def cards_below(cards: int, card: int) -> int:
    return cards & suit_cards(suit_of(card)) & (1 << card) - 1


@inlined
def _power(base: float, exponent: int) -> float:
    result = 1.0
    for _ in range(exponent):
        result *= base
    return result


@inlined
def _top_two(first: float, second: float, new: float) -> tuple[float, float]:
    return max(first, new), max(second, min(first, new))


@inlined
def _bottom_two(first: float, second: float, new: float) -> tuple[float, float]:
    return min(first, new), min(second, max(first, new))


@compiled
def survey(table: Record, knowledge: Record, desk: Record, position: Record, hand: int) -> None:
    """Rates each card held.

    `sure` is the chance that nobody can beat it, `likely` a softer count of the tricks that it is
    worth, and `height` its place among the unseen cards of its suit. `stuck` is the chance that it
    wins if it is led and all the others duck.
    """
    desk.unseen = unseen = table.deck & ~position.seen & ~hand
    count, rivals = count_bits(unseen), table.players - 1
    held = rivals * position.left - position.place
    desk.in_play = in_play = held / max(count, 1)
    one_misses = knowledge.misses[count, min(position.left, count)]
    all_miss = knowledge.misses[count, held]
    for suit in range(SUIT_COUNT):
        desk.outstanding[suit] = count_bits(unseen & suit_cards(suit))
    sure_sum = likely_sum = height_sum = stuck_sum = surest = next_surest = 0.0
    safest = next_safest = lowest = next_lowest = 1.0
    highest = next_highest = likeliest = next_likeliest = variance = 0.0
    for suit in range(SUIT_COUNT):
        cards, length, ruffer = hand & suit_cards(suit), desk.outstanding[suit], table.ruffer[suit]
        if not cards:
            continue
        ruffs = 0.0  # the expected number of seats that could ruff it
        must_ruff = 0.0
        if ruffer != NONE:
            trumps = desk.outstanding[ruffer]
            able = ~position.lacks[ruffer] & (1 << table.players) - 1 & ~(1 << position.seat)
            void = count_bits(able & position.lacks[suit])
            ruffs = (count_bits(able) - void) * (one_misses[length] - one_misses[length + trumps])
            ruffs += 2.0 * void * (1 - one_misses[trumps])
            must_ruff = one_misses[count - trumps]
        desk.unruffed[suit] = unruffed = 1 / (1 + ruffs * (1 + ruffs / 2))
        is_trump, guards, step = cards & table.trumps != 0, 0, 1 / (length + 1)
        while cards:  # from the lowest up
            card = lowest_bit(cards)
            cards &= cards - 1
            higher = count_bits(cards_above(unseen, card))
            # Each card held above this one can draw out a higher card.
            threats = max(higher * in_play - 0.5 * count_bits(cards), 0.25 * higher * in_play)
            likely = unruffed / (1 + threats * (0.5 if is_trump else 1 + threats / (1 + guards)))
            desk.sure[card], desk.likely[card] = all_miss[higher] * unruffed, likely
            desk.height[card] = (length - higher + 0.5) * step
            can_duck = 1.0 - one_misses[length - higher] + one_misses[length] - must_ruff
            desk.stuck[card] = stuck = _power(can_duck, rivals)
            safest, next_safest = _bottom_two(safest, next_safest, stuck)
            sure = desk.sure[card]
            surest, next_surest = _top_two(surest, next_surest, sure)
            likeliest, next_likeliest = _top_two(likeliest, next_likeliest, likely)
            if not is_trump:
                height = desk.height[card]
                lowest, next_lowest = _bottom_two(lowest, next_lowest, height)
                highest, next_highest = _top_two(highest, next_highest, height)
            variance += likely * (1 - likely)
            stuck_sum += stuck
            sure_sum += sure
            likely_sum += likely
            height_sum += desk.height[card]
            guards += 1
    desk.sure_sum, desk.likely_sum, desk.height_sum = sure_sum, likely_sum, height_sum
    desk.stuck_sum, desk.safest[0], desk.safest[1] = stuck_sum, safest, next_safest
    desk.surest[0], desk.surest[1] = surest, next_surest
    desk.lowest_sides[0], desk.lowest_sides[1] = lowest, next_lowest
    desk.highest_sides[0], desk.highest_sides[1] = highest, next_highest
    desk.likeliest[0], desk.likeliest[1], desk.variance = likeliest, next_likeliest, variance


@inlined
def need_of(position: Record, seat: int) -> int:
    return position.bids[seat] - position.won[seat]


@inlined
def put_traits(inputs: Array, start: int, traits: Array) -> int:
    for trait in range(TRAITS):
        inputs[start + trait] = traits[trait]
    return start + TRAITS


@inlined
def neighbour(table: Record, position: Record, number: int) -> tuple[int, int]:
    """The next seat, the one after it, or the one before. Gives its steps to the left, and it."""
    steps = table.players - 1 if number == NEIGHBOURS - 1 else min(number + 1, table.players - 1)
    seat = position.seat + steps
    return steps, seat - table.players if seat >= table.players else seat
