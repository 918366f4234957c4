"""The plain facts that the play network is shown. `survey` must have run."""

from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import NEIGHBOURS, NONE, SUIT_COUNT, Record
from solver.search.kernel.instructions import put
from solver.search.kernel.position import (
    barred_leads,
    must_miss,
    next_seat,
    suit_cards,
    suit_of,
    takers,
)
from solver.search.kernel.survey import (
    cards_above,
    cards_below,
    need_of,
    neighbour,
    put_traits,
    squashed,
)


@inlined
def _put_rival(table: Record, desk: Record, position: Record, start: int, number: int) -> int:
    steps, seat = neighbour(table, position, number)
    need, is_live = need_of(position, seat), not must_miss(position, seat)
    lacks_trumps = (
        table.trumps != 0 and position.lacks[suit_of(lowest_bit(table.trumps))] >> seat & 1 != 0
    )
    shown = position.trumps_played[seat]
    return put(
        desk.turn_inputs,
        start,
        (
            need == 0,
            need == 1,
            need / position.left * is_live,
            not is_live,
            squashed(position.bids[seat] - table.cards / table.players) / 2,
            0.0 if lacks_trumps or not table.trumps else squashed(position.bids[seat] - shown) / 2,
            min(shown, 4) / 2,
            lacks_trumps,
            steps + position.place >= table.players,  # it has played to this trick
        ),
    )


@compiled
def describe_turn(table: Record, desk: Record, position: Record, hand: int) -> None:
    seat, left, later = position.seat, position.left, table.players - 1 - position.place
    need, aims = need_of(position, seat), table.aims[position.bids[seat]]
    wanted = eager = eager_later = wanted_later = lost = keen = 0
    other = seat
    for step in range(table.players - 1):
        other = next_seat(table, other)
        wish = need_of(position, other)
        lost += must_miss(position, other)
        if 0 < wish <= left:
            keen |= 1 << other
            wanted += wish
            eager += 1
            wanted_later += wish * (step < later)
            eager_later += step < later
    desk.keen, is_following = keen, position.place > 0
    winners_need = need_of(position, position.winner) if is_following else NONE
    behind = (seat - position.winner) % table.players if is_following else 0
    end = put(
        desk.turn_inputs,
        0,
        (
            need == 0,
            need < 0,
            need > left,
            need == left,
            need == 1,
            min(max(need / left, 0.0), 1.0),
            squashed(need - desk.likely_sum),
            squashed(need - desk.sure_sum),
            squashed(desk.sure_sum),
            desk.height_sum / left,
            count_bits(hand & table.trumps) / left,
            squashed(count_bits(desk.unseen & table.trumps) * desk.in_play / left),
            2 / left,
            left / 13,
            3 / table.players,
            desk.in_play,
            not is_following,
            later == 0,
            later / table.players,
            behind / table.players,
            suit_cards(position.led) & table.trumps != 0,
            squashed(wanted + max(need, 0) - left),
            eager / table.players,
            squashed(eager_later),
            squashed(wanted_later / left),
            winners_need == 0,
            winners_need == 1,
            winners_need > 1,
            winners_need == left,
        ),
    )
    end = put(desk.turn_inputs, end, (table.trumps != 0, table.is_all_trump, table.rivalry > 0))
    is_restricted = barred_leads(table, position) != 0
    end = put(desk.turn_inputs, end, (is_restricted, aims[0], 3 * aims[1], 3 * aims[2]))
    end = put_traits(desk.turn_inputs, end, table.company[seat])
    for number in range(NEIGHBOURS):
        end = _put_rival(table, desk, position, end, number)
    trumps, suits = hand & table.trumps, 0
    for suit in range(SUIT_COUNT):
        suits += hand & suit_cards(suit) != 0
    put(
        desk.turn_inputs,
        end,
        (
            desk.height[highest_bit(trumps)] if trumps else 0.0,
            desk.height[lowest_bit(trumps)] if trumps else 0.0,
            desk.stuck_sum / left,
            squashed(need - desk.stuck_sum) / 2,
            desk.safest[0],
            desk.surest[0],
            suits / 2 - 1,
            is_following and suit_of(position.winning) != position.led,
            squashed(position.total - table.cards) / 2,
            2 * lost / table.players,
            left == 2,
            left == 3,
        ),
    )


@inlined
def _play_traits(table: Record, seat: int) -> tuple[float, float, float, float]:
    traits = table.traits[seat]
    return traits[0], traits[1], traits[2], traits[3]


@inlined
def _holding_chances(
    table: Record, knowledge: Record, desk: Record, position: Record, card: int
) -> tuple[float, float, float]:
    """That the card wins the trick if the later seats all try to beat it, all duck, or each does
    as its bid or its habit suggests."""
    suit, count = suit_of(card), count_bits(desk.unseen)
    led = position.led if position.place else suit
    misses, ruffer = knowledge.misses[count, min(position.left, count)], table.ruffer[led]
    higher, pressed, ducked, expected = count_bits(cards_above(desk.unseen, card)), 1.0, 1.0, 1.0
    other = position.seat
    for _ in range(table.players - 1 - position.place):
        other = next_seat(table, other)
        length = 0 if position.lacks[led] >> other & 1 else desk.outstanding[led]
        covers = higher if suit == led and length else 0
        ruffs = 0
        if ruffer != NONE and not position.lacks[ruffer] >> other & 1:
            ruffs = desk.outstanding[ruffer] if suit == led else higher
        can = 1.0 - misses[covers] + misses[length] - misses[length + ruffs]
        must = 1.0 * misses[length - covers] - misses[length] + misses[count - ruffs]
        pressed *= 1 - can
        ducked *= 1 - must
        greedy, high, low, random = _play_traits(table, other)
        zeal = (1 - greedy - high - low - random) * (need_of(position, other) > 0)
        expected *= 1 - must - (can - must) * (zeal + high + (greedy + random) / 2)
    return pressed, ducked, expected


@compiled
def describe_card(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, card: int
) -> None:
    suit, winners = suit_of(card), takers(table, position)
    over, under = cards_above(hand, card), cards_below(hand, card)
    wins, others = winners >> card & 1, over | under
    pressed = ducked = expected = 0.0
    if wins:
        pressed, ducked, expected = _holding_chances(table, knowledge, desk, position, card)
    need = need_of(position, position.seat)
    short = squashed(need - expected - desk.likely_sum + desk.likely[card])
    end = put(
        desk.card_inputs,
        0,
        (
            wins,
            pressed,
            ducked,
            expected,
            short,
            abs(short),
            table.trumps >> card & 1,
            desk.sure[card],
            desk.likely[card],
            desk.height[card],
            desk.unruffed[suit],
            count_bits(cards_above(desk.unseen, card)) / 8,
            count_bits(cards_below(desk.unseen, card)) / 8,
            squashed(desk.outstanding[suit] * desk.in_play / (table.players - 1)) / 2,
            squashed(count_bits(others)) / 2,
            others == 0,
            over == 0,
            under == 0,
            wins == 1 and under & winners == 0,
            wins == 0 and over & ~winners == 0,
            desk.height[lowest_bit(others)] if others else 0.0,
            desk.height[highest_bit(others)] if others else 0.0,
            (desk.height_sum - desk.height[card]) / max(position.left - 1, 1),
            count_bits(hand & suit_cards(table.ruffer[suit])) / position.left,
        ),
    )
    ruffer, wish = table.ruffer[suit], 1 if need > 0 else -1
    voids = position.lacks[suit] & ~(1 << position.seat)
    ruffers = voids & desk.keen & ~position.lacks[ruffer] if ruffer != NONE else 0
    put(
        desk.card_inputs,
        end,
        (
            desk.stuck[card],
            desk.safest[1 if desk.stuck[card] == desk.safest[0] else 0],  # of the cards left
            desk.surest[1 if desk.sure[card] == desk.surest[0] else 0],
            squashed(need - expected - desk.stuck_sum + desk.stuck[card]) / 2,
            squashed(need - expected - desk.sure_sum + desk.sure[card]) / 2,
            desk.height[lowest_bit(over)] if over else 1.0,
            desk.height[highest_bit(under)] if under else 0.0,
            min(count_bits(voids), 3) / 2,
            ruffers != 0,
            desk.outstanding[suit] == 0,
            min(count_bits(under), 4) / 2,
            position.place > 0 and suit != position.led,
            desk.stuck[lowest_bit(others)] if others else 0.0,
            desk.sure[highest_bit(others)] if others else 0.0,
            wish * expected,
            wish * (desk.height[card] - 0.5),
        ),
    )
