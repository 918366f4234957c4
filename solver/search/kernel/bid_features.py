"""What the bidding network is shown. `survey` must have run."""

from math import sqrt

from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import (
    NONE,
    SUIT_COUNT,
    Record,
)
from solver.search.kernel.instructions import put
from solver.search.kernel.position import (
    suit_cards,
)
from solver.search.kernel.survey import (
    cards_above,
    put_traits,
    squashed,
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
def _put_shape(table: Record, desk: Record, hand: int, start: int) -> int:
    tops = guarded = doubletons = 0
    trumps_height = trumps_stuck = top_length = bare = low_trumps = 0.0
    for suit in range(SUIT_COUNT):
        held = hand & suit_cards(suit)
        if held & table.trumps:
            while held:
                trumps_height += desk.height[lowest_bit(held)]
                trumps_stuck += desk.stuck[lowest_bit(held)]
                low_trumps += desk.height[lowest_bit(held)] < 0.5
                held &= held - 1
        elif held:
            higher = count_bits(cards_above(desk.unseen, highest_bit(held)))
            tops += higher == 0
            guarded += 0 < higher < min(count_bits(held), 3)
            doubletons += count_bits(held) == 2
            bare += desk.height[lowest_bit(held)] ** 2
            if desk.height[highest_bit(held)] == desk.highest_sides[0]:
                top_length = max(top_length, float(count_bits(held)))
    spread = sqrt(table.cards)
    trumps = hand & table.trumps
    return put(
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
            desk.lowest_sides[0],
            desk.lowest_sides[1],
            desk.likeliest[0],
            desk.likeliest[1],
            desk.variance / spread,
            trumps_stuck,
            low_trumps / 2,
            bare,
            squashed(top_length) / 2,
            desk.sure[highest_bit(trumps)] if trumps else 0.0,
            count_bits(trumps) > 2,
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
            squashed(position.total),
            squashed((position.total - seat * fair) / sqrt(fair + 1)),
            position.total == 0,
            position.total == cards,
            position.total > cards,
            squashed(position.bids[0] - fair) if seat else 0.0,
            squashed(position.bids[seat - 1] - fair) if seat else 0.0,
            squashed(most - fair) if seat else 0.0,
            squashed(bidders),
            squashed(doubles),
        ),
    )
    end = put_traits(desk.bid_inputs, end, table.traits[position.seat])
    end = put_traits(desk.bid_inputs, end, table.company[position.seat])
    aims, desk.heard_most = table.aims[min(cards, 2)], most
    end = put(
        desk.bid_inputs,
        end,
        (
            3 / table.players,
            table.players == 2,
            squashed(table.players / 5),
            1 / cards,
            cards == 2,
            sqrt(cards) / 3,
            squashed(fair) / 2,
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
            squashed(position.bids[seat - 2] - fair) if seat > 1 else 0.0,
            table.together,
            is_contested,
            is_contested and most == 0,
            # How the order of play departs from the order in which the bids are heard.
            0 if is_contested else int(place == 0) - int(seat == 0),
            0 if is_contested else int(place == table.players - 1) - int(seat == table.players - 1),
            ((position.seat if is_contested else place) - seat) / table.players,
        ),
    )
    to_come = (table.players - 1 - seat) * fair
    put(
        desk.bid_inputs,
        _put_shape(table, desk, hand, end),
        (
            seat > 0 and position.bids[0] == 0,
            seat > 0 and position.bids[seat - 1] == 0,
            position.total == cards - 1,
            position.total == cards - 2,
            squashed(position.total + desk.likely_sum + to_come - cards) / 2,
        ),
    )
