"""What the networks are shown: only a position and the hand of the seat to act.

Every input is scaled to lie near -1 to 1, and none names a suit. The trained weights depend on
each of them, so any change here calls for `make model`.
"""

from math import sqrt

from solver.runtime.arrays import Array
from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import NONE, SUIT_COUNT, TRAITS, Record
from solver.search.kernel.instructions import put
from solver.search.kernel.position import (
    barred_leads,
    must_miss,
    next_seat,
    suit_cards,
    suit_of,
    takers,
)


@inlined
def _squashed(number: float) -> float:
    """Nearly unchanged up to 1 either way, and never beyond 3."""
    return number / (1 + abs(number) / 3)


@inlined
def _above(cards: int, card: int) -> int:
    return cards & suit_cards(suit_of(card)) & -(2 << card)


@inlined
def _below(cards: int, card: int) -> int:
    return cards & suit_cards(suit_of(card)) & (1 << card) - 1


@inlined
def _power(base: float, exponent: int) -> float:
    result = 1.0
    for _ in range(exponent):
        result *= base
    return result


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
    safest = next_safest = 1.0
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
            higher = count_bits(_above(unseen, card))
            # Each card held above this one can draw out a higher card.
            threats = max(higher * in_play - 0.5 * count_bits(cards), 0.25 * higher * in_play)
            likely = unruffed / (1 + threats * (0.5 if is_trump else 1 + threats / (1 + guards)))
            desk.sure[card], desk.likely[card] = all_miss[higher] * unruffed, likely
            desk.height[card] = (length - higher + 0.5) * step
            can_duck = 1.0 - one_misses[length - higher] + one_misses[length] - must_ruff
            desk.stuck[card] = stuck = _power(can_duck, rivals)
            safest, next_safest = min(safest, stuck), min(next_safest, max(safest, stuck))
            sure = desk.sure[card]
            surest, next_surest = max(surest, sure), max(next_surest, min(surest, sure))
            stuck_sum += stuck
            sure_sum += sure
            likely_sum += likely
            height_sum += desk.height[card]
            guards += 1
    desk.sure_sum, desk.likely_sum, desk.height_sum = sure_sum, likely_sum, height_sum
    desk.stuck_sum, desk.safest[0], desk.safest[1] = stuck_sum, safest, next_safest
    desk.surest[0], desk.surest[1] = surest, next_surest


@inlined
def _need(position: Record, seat: int) -> int:
    return position.bids[seat] - position.won[seat]


@inlined
def _put_traits(inputs: Array, start: int, traits: Array) -> int:
    for trait in range(TRAITS):
        inputs[start + trait] = traits[trait]
    return start + TRAITS


@inlined
def _put_rival(table: Record, desk: Record, position: Record, start: int, steps: int) -> int:
    """The seat so many `steps` to the left."""
    seat = position.seat + steps
    seat -= table.players if seat >= table.players else 0
    need, is_live = _need(position, seat), not must_miss(position, seat)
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
            _squashed(position.bids[seat] - table.cards / table.players) / 2,
            0.0 if lacks_trumps or not table.trumps else _squashed(position.bids[seat] - shown) / 2,
            min(shown, 4) / 2,
            lacks_trumps,
            steps + position.place >= table.players,  # it has played to this trick
        ),
    )


@compiled
def describe_turn(table: Record, desk: Record, position: Record, hand: int) -> None:
    seat, left, later = position.seat, position.left, table.players - 1 - position.place
    need, aims = _need(position, seat), table.aims[position.bids[seat]]
    wanted = eager = eager_later = wanted_later = lost = keen = 0
    other = seat
    for step in range(table.players - 1):
        other = next_seat(table, other)
        wish = _need(position, other)
        lost += must_miss(position, other)
        if 0 < wish <= left:
            keen |= 1 << other
            wanted += wish
            eager += 1
            wanted_later += wish * (step < later)
            eager_later += step < later
    desk.keen, is_following = keen, position.place > 0
    winners_need = _need(position, position.winner) if is_following else NONE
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
            _squashed(need - desk.likely_sum),
            _squashed(need - desk.sure_sum),
            _squashed(desk.sure_sum),
            desk.height_sum / left,
            count_bits(hand & table.trumps) / left,
            _squashed(count_bits(desk.unseen & table.trumps) * desk.in_play / left),
            2 / left,
            left / 13,
            3 / table.players,
            desk.in_play,
            not is_following,
            later == 0,
            later / table.players,
            behind / table.players,
            suit_cards(position.led) & table.trumps != 0,
            _squashed(wanted + max(need, 0) - left),
            eager / table.players,
            _squashed(eager_later),
            _squashed(wanted_later / left),
            winners_need == 0,
            winners_need == 1,
            winners_need > 1,
            winners_need == left,
        ),
    )
    end = put(desk.turn_inputs, end, (table.trumps != 0, table.is_all_trump, table.rivalry > 0))
    is_restricted = barred_leads(table, position) != 0
    end = put(desk.turn_inputs, end, (is_restricted, aims[0], 3 * aims[1], 3 * aims[2]))
    end = _put_traits(desk.turn_inputs, end, table.company[seat])
    for steps in (1, min(2, table.players - 1), table.players - 1):
        end = _put_rival(table, desk, position, end, steps)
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
            _squashed(need - desk.stuck_sum) / 2,
            desk.safest[0],
            desk.surest[0],
            suits / 2 - 1,
            is_following and suit_of(position.winning) != position.led,
            _squashed(position.total - table.cards) / 2,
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
    higher, pressed, ducked, expected = count_bits(_above(desk.unseen, card)), 1.0, 1.0, 1.0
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
        zeal = (1 - greedy - high - low - random) * (_need(position, other) > 0)
        expected *= 1 - must - (can - must) * (zeal + high + (greedy + random) / 2)
    return pressed, ducked, expected


@compiled
def describe_card(
    table: Record, knowledge: Record, desk: Record, position: Record, hand: int, card: int
) -> None:
    suit, winners = suit_of(card), takers(table, position)
    over, under = _above(hand, card), _below(hand, card)
    wins, others = winners >> card & 1, over | under
    pressed = ducked = expected = 0.0
    if wins:
        pressed, ducked, expected = _holding_chances(table, knowledge, desk, position, card)
    need = _need(position, position.seat)
    short = _squashed(need - expected - desk.likely_sum + desk.likely[card])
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
            count_bits(_above(desk.unseen, card)) / 8,
            count_bits(_below(desk.unseen, card)) / 8,
            _squashed(desk.outstanding[suit] * desk.in_play / (table.players - 1)) / 2,
            _squashed(count_bits(others)) / 2,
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
            _squashed(need - expected - desk.stuck_sum + desk.stuck[card]) / 2,
            _squashed(need - expected - desk.sure_sum + desk.sure[card]) / 2,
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


@inlined
def _ranked(first: float, second: float, third: float, new: float) -> tuple[float, float, float]:
    """The largest three, in order."""
    return max(first, new), max(second, min(first, new)), max(third, min(second, new))


@compiled
def _describe_hand(table: Record, desk: Record, hand: int) -> int:
    cards, trumps = table.cards, hand & table.trumps
    trump_1 = trump_2 = trump_3 = side_1 = side_2 = side_3 = 0.0  # heights
    floor_1 = floor_2 = floor_3 = 0.0  # the heights of side suits' lowest cards
    trumps_sure = trumps_likely = ruffs = 0.0
    voids = singletons = longest = 0
    for suit in range(SUIT_COUNT):
        held = hand & suit_cards(suit)
        length, ruffer = count_bits(held), table.ruffer[suit]
        if suit_cards(suit) & table.deck & ~table.trumps:
            voids += length == 0
            singletons += length == 1
            longest = max(longest, length)
            spare = max(desk.outstanding[suit] * desk.in_play / (table.players - 1) - length, 0.0)
            ruffs += min(spare, float(count_bits(hand & suit_cards(ruffer))))
            if held:
                lowest = desk.height[lowest_bit(held)]
                floor_1, floor_2, floor_3 = _ranked(floor_1, floor_2, floor_3, lowest)
        while held:
            card = lowest_bit(held)
            held &= held - 1
            if trumps >> card & 1:
                trump_1, trump_2, trump_3 = _ranked(trump_1, trump_2, trump_3, desk.height[card])
                trumps_sure += desk.sure[card]
                trumps_likely += desk.likely[card]
            else:
                side_1, side_2, side_3 = _ranked(side_1, side_2, side_3, desk.height[card])
    spread, fair = sqrt(cards), cards / table.players
    return put(
        desk.bid_inputs,
        0,
        (
            desk.sure_sum / spread,
            (desk.likely_sum - fair) / spread,
            trumps_sure / spread,
            trumps_likely / spread,
            (2 * desk.height_sum - cards) / spread,
            (count_bits(trumps) - cards / 4) / spread if table.trumps else 0.0,
            trumps != 0,
            count_bits(trumps) > 1,
            trumps == hand,
            trump_1,
            trump_2,
            trump_3,
            desk.height[lowest_bit(trumps)] if trumps else 0.0,
            side_1,
            side_2,
            side_3,
            floor_1,
            floor_2,
            floor_3,
            voids / 2,
            singletons / 2,
            longest / cards,
            ruffs / spread,
        ),
    )


@compiled
def _put_shape(table: Record, desk: Record, hand: int, start: int) -> None:
    tops = guarded = doubletons = 0
    trumps_height = 0.0
    for suit in range(SUIT_COUNT):
        held = hand & suit_cards(suit)
        if held & table.trumps:
            while held:
                trumps_height += desk.height[lowest_bit(held)]
                held &= held - 1
        elif held:
            higher = count_bits(_above(desk.unseen, highest_bit(held)))
            tops += higher == 0
            guarded += 0 < higher < min(count_bits(held), 3)
            doubletons += count_bits(held) == 2
    spread = sqrt(table.cards)
    put(
        desk.bid_inputs,
        start,
        (
            desk.stuck_sum / spread,
            desk.safest[0],
            desk.safest[1],
            desk.surest[0],
            desk.surest[1],
            trumps_height / spread,
            tops / 2,
            guarded / 2,
            doubletons / 2,
        ),
    )


@compiled
def describe_bid(table: Record, desk: Record, position: Record, hand: int) -> None:
    cards, fair = table.cards, table.cards / table.players
    seat = 0 if table.together else position.seat  # one that has heard no bids bids as the first
    bidders = doubles = most = 0
    for earlier in range(seat):
        bidders += position.bids[earlier] > 0
        doubles += position.bids[earlier] > 1
        most = max(most, position.bids[earlier])
    end = put(
        desk.bid_inputs,
        _describe_hand(table, desk, hand),
        (
            seat == 0,
            seat == 1,
            seat == table.players - 2,
            seat == table.players - 1,
            seat / table.players,
            _squashed(position.total),
            _squashed((position.total - seat * fair) / sqrt(fair + 1)),
            position.total == 0,
            position.total == cards,
            position.total > cards,
            _squashed(position.bids[0] - fair) if seat else 0.0,
            _squashed(position.bids[seat - 1] - fair) if seat else 0.0,
            _squashed(most - fair) if seat else 0.0,
            _squashed(bidders),
            _squashed(doubles),
        ),
    )
    end = _put_traits(desk.bid_inputs, end, table.traits[position.seat])
    end = _put_traits(desk.bid_inputs, end, table.company[position.seat])
    aims, desk.heard_most = table.aims[min(cards, 2)], most
    end = put(
        desk.bid_inputs,
        end,
        (
            3 / table.players,
            table.players == 2,
            _squashed(table.players / 5),
            1 / cards,
            cards == 2,
            sqrt(cards) / 3,
            _squashed(fair) / 2,
            desk.in_play,
            table.trumps != 0,
            table.is_all_trump,
            table.hook,
            table.free_lead,
            table.rivalry > 0,
            aims[0],
            3 * table.aims[0, 1],
            3 * aims[2],
        ),
    )
    is_contested = table.first_leader == NONE
    place = (position.seat - table.first_leader) % table.players  # in the first trick
    end = put(
        desk.bid_inputs,
        end,
        (
            _squashed(position.bids[seat - 2] - fair) if seat > 1 else 0.0,
            table.together,
            is_contested,
            is_contested and most == 0,
            # How the order of play departs from the order in which the bids are heard.
            0 if is_contested else int(place == 0) - int(seat == 0),
            0 if is_contested else int(place == table.players - 1) - int(seat == table.players - 1),
            ((position.seat if is_contested else place) - seat) / table.players,
        ),
    )
    _put_shape(table, desk, hand, end)
