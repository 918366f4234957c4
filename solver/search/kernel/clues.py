"""The rest of what the play network is shown: what the others' cards so far suggest that they hold,
and what a card would leave in the hand. `survey` must have run."""

from solver.runtime.arrays import Array
from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import (
    DEUCES,
    NEIGHBOURS,
    NONE,
    PLAIN_CARD_INPUTS,
    PLAIN_TURN_INPUTS,
    SUIT_MASK,
    Record,
)
from solver.search.kernel.instructions import put
from solver.search.kernel.position import barred_leads, possible_cards, suit_cards, suit_of, takers
from solver.search.kernel.survey import cards_above, cards_below, need_of, neighbour, squashed

_HONOURS = DEUCES * (SUIT_MASK & -(1 << 8))  # tens and above


@inlined
def _put_neighbour(table: Record, desk: Record, position: Record, start: int, number: int) -> int:
    steps, seat = neighbour(table, position, number)
    possible = desk.unseen & possible_cards(position, seat)
    plausible = possible & ~position.unlikely[seat]
    if count_bits(plausible) <= position.left:  # so it can hardly have played as was supposed
        plausible = possible
    desk.plausible[number] = plausible
    share, need = 1 / max(count_bits(plausible), 1), need_of(position, seat)
    played = table.cards - position.left + (steps + position.place >= table.players)
    return put(
        desk.turn_inputs,
        start,
        (
            position.winner == seat,
            3 * share * count_bits(plausible & table.trumps),
            2 * share * count_bits(plausible & _HONOURS),
            count_bits(plausible) / max(count_bits(desk.unseen), 1),
            position.place > 0 and position.lacks[position.led] >> seat & 1 != 0,
            squashed((position.ranks_played[seat] - 6 * played) / 6) / 2,
            position.bids[seat] == 0,
            need == 2,
            need == position.left,
        ),
    )


@compiled
def add_turn_clues(table: Record, desk: Record, position: Record, hand: int) -> None:
    end, trumps, winners = PLAIN_TURN_INPUTS, hand & table.trumps, takers(table, position)
    for number in range(NEIGHBOURS):
        end = _put_neighbour(table, desk, position, end, number)
    beaters = winners & desk.unseen if position.place else 0
    put(
        desk.turn_inputs,
        end,
        (
            count_bits(beaters & suit_cards(position.led)) / 6,
            count_bits(beaters & table.trumps) / 8,
            squashed(count_bits(trumps)) / 2,
            desk.variance,
            position.left == 4,
        ),
    )


@inlined
def _replies(
    table: Record, knowledge: Record, pool: int, left: int, card: int
) -> tuple[float, float, float]:
    """That a hand from the `pool` can beat the card if it is led, that it must, and that it lacks
    the suit."""
    count, suit = count_bits(pool), suit_of(card)
    misses = knowledge.misses[count, min(left, count)]
    length, covers = count_bits(pool & suit_cards(suit)), count_bits(cards_above(pool, card))
    ruffs = count_bits(pool & suit_cards(table.ruffer[suit]))
    can = 1.0 - misses[covers] + misses[length] - misses[length + ruffs]
    must = 1.0 * misses[length - covers] - misses[length] + misses[count - ruffs]
    return can, must, 1.0 * misses[length]


@inlined
def _without(pair: Array, value: float) -> float:
    """The first of a `survey`'s pair, once a card of this value has gone."""
    return pair[1 if value == pair[0] else 0]


@compiled
def add_card_clues(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, card: int
) -> None:
    end, if_led, in_trick, gift = PLAIN_CARD_INPUTS, 1.0, 1.0, 0.0
    for number in range(NEIGHBOURS):
        steps, seat = neighbour(table, position, number)
        can, must, void = _replies(table, knowledge, desk.plausible[number], position.left, card)
        end = put(desk.card_inputs, end, (can, must, void))
        if number < table.players - 1:  # at a small table, a seat is shown twice
            is_keen, is_later = desk.keen >> seat & 1, steps + position.place < table.players
            beats = can if is_keen else must
            gift += in_trick * beats * is_later * (2 * is_keen - 1)
            if_led, in_trick = if_led * (1 - beats), in_trick * (1 - beats * is_later)
    is_trump, wins = table.trumps >> card & 1, takers(table, position) >> card & 1
    trumps, height = hand & table.trumps & ~(1 << card), NONE if is_trump else desk.height[card]
    over, under = cards_above(hand, card), cards_below(hand, card)
    gap_over = cards_above(desk.unseen, card) & ((1 << lowest_bit(over)) - 1 if over else -1)
    gap_under = cards_below(desk.unseen, card) & -(1 << highest_bit(under) + 1)
    need = need_of(position, position.seat)
    put(
        desk.card_inputs,
        end,
        (
            if_led,
            in_trick * wins,
            gift * wins,
            in_trick * wins * (need == 0),
            in_trick * wins * (need == 1),
            desk.height[highest_bit(trumps)] if trumps else 0.0,
            desk.height[lowest_bit(trumps)] if trumps else 0.0,
            trumps != 0,
            _without(desk.highest_sides, height),
            _without(desk.lowest_sides, height),
            _without(desk.likeliest, desk.likely[card]),
            barred_leads(table, position) >> card & 1,
            min(count_bits(gap_over), 4) / 4,
            min(count_bits(gap_under), 4) / 4,
            abs(squashed(need - in_trick * wins - desk.likely_sum + desk.likely[card])),
        ),
    )
