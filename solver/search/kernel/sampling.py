"""Draws the hidden hands, in proportion to the chance that each seat would have acted as it did.

That chance is a product with a factor for each seat's hand, so a Metropolis chain that moves a few
cards at a time needs to weigh only the hands that change. `actions` is every bid and card so far.
"""

from math import inf, log

from solver.runtime.arrays import Array
from solver.runtime.bits import count_bits, lowest_bit, random_below, random_share
from solver.runtime.compiling import compiled, inlined, spliced
from solver.search.kernel.book import has_book
from solver.search.kernel.data import PAST, SUIT_COUNT, Context, Record
from solver.search.kernel.playing import has_habit, weigh
from solver.search.kernel.policy import prefer
from solver.search.kernel.position import (
    act,
    any_of,
    begin,
    is_bidding,
    legal_actions,
    possible_cards,
    suit_cards,
)

# Real players stray from the instant policy, so what they do is read with some doubt.
_BID_DOUBT, _CARD_DOUBT = 0.04, 0.03  # in `table.unit`; compare BID_SOFTNESS
_BID_SLIP, _CARD_SLIP = 0.01, 0.06  # the share of choices made at random
_BOOK_DOUBT = 0.05  # the share of bids that are made as if there were no book
# The log chance of an action that a habit never takes. It dwarfs all others, so a chain that has
# found deals which fit never leaves them.
MISFIT = -1e6
# In moves for each hidden card: the longest search for such a deal, and the burn-in.
_SEARCH_SWEEPS, _FORGETTING_SWEEPS = 150, 8
_MOST_REDRAWN = 4


@inlined
def replay(context: Context, actions: Array) -> Record:
    """Fills in the position before each action, and gives the one after them all."""
    table, positions = context.table, context.positions
    begin(table, positions[PAST])
    positions[PAST].seat = context.desk.first_bidder
    for step in range(len(actions)):
        positions[PAST + step + 1] = positions[PAST + step]
        act(table, positions[PAST + step + 1], actions[step])
    return positions[PAST + len(actions)]


@inlined
def _misfit_distance(context: Context, position: Record, options: int, action: int) -> int:
    """A near miss of a habit's bid counts for less, which guides the chain toward a fit."""
    nearest = context.table.cards if is_bidding(context.table, position) else 1
    while options:
        if context.desk.chances[lowest_bit(options)] > 0:
            nearest = min(nearest, abs(lowest_bit(options) - action))
        options &= options - 1
    return nearest


@compiled
def log_chance(context: Context, actions: Array, seat: int, hand: int, floor: float) -> float:
    """That a seat which still holds `hand` would have acted as it did.

    The sum only falls, so it stops short once it is below `floor`.
    """
    table, desk, total = context.table, context.desk, 0.0
    for step in range(len(actions) - 1, -1, -1):
        position, action = context.positions[PAST + step], actions[step]
        if total < floor:
            break
        if position.seat != seat:
            continue
        bidding, by_habit = is_bidding(table, position), has_habit(table, position)
        hand |= 0 if bidding else 1 << action
        options = legal_actions(table, position, hand)
        if not options & options - 1:
            continue
        weigh(context, position, hand, options, by_habit)
        if not by_habit:
            usual, slip = desk.chances[action], _BID_SLIP if bidding else _CARD_SLIP
            prefer(desk, options, _BID_DOUBT if bidding else _CARD_DOUBT)
            chance = (1 - slip) * desk.chances[action] + slip / count_bits(options)
            is_known = bidding and has_book(table, seat)
            total += log(usual + _BOOK_DOUBT * (chance - usual) if is_known else chance)
        elif desk.chances[action] > 0:
            total += log(desk.chances[action])
        else:
            total += MISFIT * _misfit_distance(context, position, options, action)
    return total


@inlined
def _holder(chain: Record, card: int) -> int:
    holder = 0
    while not chain.hands[holder] & card:
        holder += 1
    return holder


@spliced
def _redraw(context: Context, chain: Record, now: Record, seat: int) -> int:
    """Offers a seat some cards of the stock for as many of its own. It costs no more to weigh than
    a single swap, and takes the chain much further."""
    held, pool = chain.hands[seat], chain.hands[context.table.players] & possible_cards(now, seat)
    most = min(count_bits(held), count_bits(pool), _MOST_REDRAWN)
    if not most:
        return 0
    for _ in range(1 + random_below(chain.random, most)):
        given, taken = any_of(chain.random, held), any_of(chain.random, pool)
        held, pool = held ^ given, pool ^ taken
        context.desk.hands[seat] ^= given | taken
    return 1 << seat


@spliced
def _pass_round(context: Context, chain: Record, now: Record, first: int, seated: int) -> int:
    """Offers to pass cards round two to four holders. Voids can leave no way to swap just two.

    The first holder is a seat, and the rest are found by picking cards from one pool, so that an
    offer and its undoing are equally likely.
    """
    random, hands, stock = chain.random, context.desk.hands, context.table.players
    card, start = first, _holder(chain, first)
    pool, changed = (seated | chain.hands[stock]) & ~chain.hands[start], 1 << start
    if not pool:
        return 0
    for _ in range(1 if random_below(random, 4) else 2 + random_below(random, 2)):
        taken = any_of(random, pool)
        holder = _holder(chain, taken)
        if changed >> holder & 1 or not possible_cards(now, holder) & card:
            return 0
        if holder != stock:
            hands[holder] ^= card | taken
        card, changed = taken, changed | 1 << holder
    hands[start] ^= first | card
    return changed if possible_cards(now, start) & card else 0


@compiled
def move(context: Context, chain: Record, actions: Array) -> None:
    """One step. An offer writes to `desk.hands`, and returns the seats that it changes."""
    table, desk, random = context.table, context.desk, chain.random
    now, hands, stock = context.positions[PAST + len(actions)], desk.hands, context.table.players
    seated = 0
    for seat in range(table.players):
        hands[seat] = chain.hands[seat]
        seated |= hands[seat]
    desk.spent += 1
    card, undealt = any_of(random, seated), count_bits(chain.hands[stock])
    if random_below(random, 2 * undealt + chain.hidden) < 2 * undealt:
        changed = _redraw(context, chain, now, _holder(chain, card))
    else:
        changed = _pass_round(context, chain, now, card, seated)
    floor = log(random_share(random))  # that the new fits must reach together
    for seat in range(table.players):
        floor += chain.fit[seat] if changed >> seat & 1 else 0.0
    for seat in range(table.players):
        if changed >> seat & 1:
            desk.trial_fit[seat] = log_chance(context, actions, seat, hands[seat], floor)
            if desk.trial_fit[seat] < floor:
                return
            floor -= desk.trial_fit[seat]
    if changed:
        chain.hands[stock] |= seated
        for seat in range(table.players):
            chain.hands[seat] = hands[seat]
            chain.hands[stock] &= ~hands[seat]
            if changed >> seat & 1:
                chain.fit[seat] = desk.trial_fit[seat]


@inlined
def _hidden_count(table: Record, now: Record, seat: int) -> int:
    """The cards that the chain holds for a seat. One yet to bid is dealt afresh for each trial."""
    if seat == now.seat or seat >= now.bid_count:
        return 0
    return now.left - ((now.seat - seat) % table.players <= now.place)


@compiled
def _spare_cards(table: Record, now: Record, chain: Record, taker: int) -> int:
    """The stock, less any suits that seats confined to them need in full (Hall's condition)."""
    stock = spare = chain.hands[table.players]
    for suits in range(1, 1 << SUIT_COUNT):
        cards = needed = 0
        for suit in range(SUIT_COUNT):
            cards |= suit_cards(suit) if suits >> suit & 1 else 0
        for seat in range(taker + 1, table.players):
            if not possible_cards(now, seat) & ~cards:
                needed += _hidden_count(table, now, seat)
        if needed >= count_bits(stock & cards):
            spare &= ~cards
    return spare


@inlined
def _misfits(table: Record, chain: Record) -> int:
    count = 0
    for seat in range(table.players):
        count += chain.fit[seat] <= MISFIT
    return count


@compiled
def start(context: Context, chain: Record, actions: Array, hand: int) -> None:
    """Finds any deal that the play allows, and moves on until it has been forgotten."""
    table, now = context.table, context.positions[PAST + len(actions)]
    chain.hands[table.players] = table.deck & ~now.seen & ~hand
    for seat in range(table.players):
        for _ in range(_hidden_count(table, now, seat)):
            card = any_of(
                chain.random, _spare_cards(table, now, chain, seat) & possible_cards(now, seat)
            )
            chain.hands[seat] |= card
            chain.hands[table.players] ^= card
            chain.hidden += 1
        if seat != now.seat:
            chain.fit[seat] = log_chance(context, actions, seat, chain.hands[seat], -inf)
    for _ in range(_SEARCH_SWEEPS * chain.hidden):
        if not _misfits(table, chain):
            break
        move(context, chain, actions)
    for _ in range(_FORGETTING_SWEEPS * chain.hidden):
        move(context, chain, actions)
    chain.misfits = _misfits(table, chain)
