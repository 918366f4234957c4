"""The course of a hand, on masks. The tests hold it to `gametree.hand`."""

from solver.runtime.arrays import Array
from solver.runtime.bits import count_bits, lowest_bit, random_below
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import DEUCES, NONE, SUIT_BITS, SUIT_COUNT, SUIT_MASK, Record


@inlined
def suit_of(card: int) -> int:
    return card >> 4


@inlined
def suit_cards(suit: int) -> int:
    return 0 if suit == NONE else SUIT_MASK << SUIT_BITS * suit


@inlined
def is_bidding(table: Record, position: Record) -> bool:
    return position.bid_count < table.players


@inlined
def next_seat(table: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0


@inlined
def barred_leads(table: Record, position: Record) -> int:
    """The cards that may be led only from a hand of nothing else."""
    return 0 if table.free_lead or position.fallen & table.trumps else table.trumps


@inlined
def takers(table: Record, position: Record) -> int:
    """The cards that would hold the trick so far."""
    return table.beaters[position.led, position.winning] if position.place else table.deck


@inlined
def legal_actions(table: Record, position: Record, hand: int) -> int:
    if is_bidding(table, position):
        bids = (2 << table.cards) - 1
        if table.hook and position.seat == table.players - 1 and position.total <= table.cards:
            bids ^= 1 << table.cards - position.total
        return bids
    preferred = suit_cards(position.led) if position.place else ~barred_leads(table, position)
    return hand & preferred if hand & preferred else hand


@compiled
def begin(table: Record, position: Record) -> None:
    position.seat = position.bid_count = position.total = position.place = 0
    position.fallen = position.seen = 0
    position.led = position.winning = position.winner = NONE
    position.left = table.cards
    for suit in range(SUIT_COUNT):
        position.lacks[suit] = 0
    for seat in range(table.players):
        position.bids[seat] = position.won[seat] = position.trumps_played[seat] = 0
        position.unlikely[seat] = position.ranks_played[seat] = 0


@inlined
def highest_bidder(position: Record, bidders: int) -> int:
    """Among the first `bidders` seats. Of equal bids, the first counts."""
    highest = 0
    for seat in range(bidders):
        highest = seat if position.bids[seat] > position.bids[highest] else highest
    return highest


@inlined
def _bid(table: Record, position: Record, seat: int, bid: int) -> None:
    position.bid_count += 1
    if table.together:
        position.sealed[seat] = bid
    else:
        position.bids[seat] = bid
        position.total += bid
    if is_bidding(table, position):
        return
    for other in range(table.players if table.together else 0):
        position.bids[other] = position.sealed[other]
        position.total += position.sealed[other]
    is_fixed = table.first_leader != NONE
    position.seat = table.first_leader if is_fixed else highest_bidder(position, table.players)


@inlined
def _passed_over(table: Record, position: Record, seat: int, card: int) -> int:
    """The cards that a seat with its need of tricks would usually prefer to the one it plays."""
    need, suit = position.bids[seat] - position.won[seat], suit_cards(suit_of(card))
    if must_miss(position, seat):
        return 0
    if not position.place:
        return 0 if need else suit & (1 << card) - 1
    winners = takers(table, position)
    allowed = suit if suit_of(card) == position.led else table.deck
    if not winners >> card & 1:
        higher = DEUCES * (SUIT_MASK & -(2 << card % SUIT_BITS))
        return allowed & (winners if need else higher & ~winners)
    if not need:
        return allowed & ~winners
    return suit & winners & (1 << card) - 1 if position.place == table.players - 1 else 0


@compiled
def act(table: Record, position: Record, action: int) -> None:
    seat = position.seat
    position.seat = next_seat(table, seat)
    if is_bidding(table, position):
        _bid(table, position, seat, action)
        return
    suit = suit_of(action)
    position.unlikely[seat] |= _passed_over(table, position, seat, action)
    position.ranks_played[seat] += action % SUIT_BITS
    if takers(table, position) >> action & 1:
        position.winning, position.winner = action, seat
    if not position.place:
        position.led = suit
        if barred_leads(table, position) >> action & 1:
            for side in range(SUIT_COUNT):
                position.lacks[side] |= int(side != suit) << seat
    elif suit != position.led:
        position.lacks[position.led] |= 1 << seat
    position.seen |= 1 << action
    position.trumps_played[seat] += table.trumps >> action & 1
    position.place += 1
    if position.place == table.players:
        position.won[position.winner] += 1
        position.seat, position.fallen = position.winner, position.seen
        position.led = position.winning = position.winner = NONE
        position.place = 0
        position.left -= 1


@inlined
def must_miss(position: Record, seat: int) -> bool:
    """Once the bids are in."""
    return not 0 <= position.bids[seat] - position.won[seat] <= position.left


@inlined
def others_mean(table: Record, position: Record, seat: int) -> float:
    """Of their scores, once the hand is over."""
    total = 0.0
    for other in range(table.players):
        total += table.scores[position.bids[other], position.won[other]] * (other != seat)
    return total / (table.players - 1)


@inlined
def payoff(table: Record, position: Record, seat: int) -> float:
    own = table.scores[position.bids[seat], position.won[seat]]
    if not table.rivalry:
        return own
    total = 0.0
    for other in range(table.players):
        total += table.scores[position.bids[other], position.won[other]]
    return own - table.rivalry * (total - own)


@inlined
def possible_cards(position: Record, holder: int) -> int:
    """The cards of every suit that a seat may still hold. The stock lacks nothing."""
    cards = 0
    for suit in range(SUIT_COUNT):
        cards |= 0 if position.lacks[suit] >> holder & 1 else suit_cards(suit)
    return cards


@compiled
def any_of(random: Array, cards: int) -> int:
    """One of the cards, at random, as a mask."""
    for _ in range(random_below(random, count_bits(cards))):
        cards &= cards - 1
    return 1 << lowest_bit(cards)


@compiled
def deal(table: Record, random: Array, stock: int, hands: Array, seats: int) -> None:
    """Gives each of the `seats` a whole hand from the stock."""
    for seat in range(table.players):
        if seats >> seat & 1:
            hands[seat] = 0
            for _ in range(table.cards):
                card = any_of(random, stock)
                hands[seat] |= card
                stock ^= card
