"""Takes many deals through one bid, or through the whole play, with the search's policy. Compiled.

`unaware` is the table with no habits. `aware` holds the habits, and its instant policy is told
what kinds they are. Each seat is shown only its own hand and the position.
"""

from math import inf
from typing import NamedTuple

from solver.analysis.responding.results import CARD_ROWS, FOLLOWING, NEEDING, STRONGER
from solver.runtime.arrays import Array
from solver.runtime.bits import lowest_bit
from solver.runtime.compiling import entry_point, inlined, spliced
from solver.search.kernel.data import BID_WIDTH, NONE, SUIT_BITS, TRIAL, Context, Record
from solver.search.kernel.playing import draw, has_habit, weigh
from solver.search.kernel.position import act, begin, legal_actions

PLAYED, FORGONE, ROW = LOGGED = range(3)  # the last two are NONE where the usual card was played


class Batch(NamedTuple):
    hands: Array  # [deal, seat]
    bids: Array  # [deal, seat], as far as they have been made
    has_habits: bool


class Weighed(NamedTuple):
    """What the seat to bid makes of each deal. A habit fills only the chances."""

    chances: Array  # [deal, bid]
    worth: Array  # [deal, bid], and minus infinity for a barred bid
    hidden: Array  # [deal, unit]: the bidding network's last hidden layer


class CardPlay(NamedTuple):
    streams: Array  # [deal]: its luck
    offered: Array  # [seat]: a mask of the rows of changes to look out for
    taken: Array  # [seat]: and of those to make
    tricks: Array  # [deal, seat]
    arose: Array  # [deal, seat]: the offered rows that came up
    log: Array  # [deal, card, LOGGED]


@spliced
def _weigh_bid(
    context: Context, position: Record, hand: int, by_habit: bool, out: Weighed, deal: int
) -> None:
    desk, options = context.desk, legal_actions(context.table, position, hand)
    desk.worth[lowest_bit(options)] = 0.0  # a forced bid is not weighed
    weigh(context, position, hand, options, by_habit)
    for bid in range(context.table.cards + 1):
        out.chances[deal, bid] = desk.chances[bid] if options >> bid & 1 else 0.0
        out.worth[deal, bid] = desk.worth[bid] if options >> bid & 1 else -inf
    for unit in range(BID_WIDTH):
        out.hidden[deal, unit] = desk.bid_hidden_1[unit]


@inlined
def _favourite(desk: Record, options: int) -> int:
    best = lowest_bit(options)
    while options:
        card = lowest_bit(options)
        best = card if desk.chances[card] > desk.chances[best] else best
        options &= options - 1
    return best


@inlined
def _strength(table: Record, position: Record, card: int) -> int:
    """Trumps come above all other cards. Under All-Trump they depend on the lead."""
    is_trump = table.trumps >> card & 1
    if position.place and table.ruffer[position.led] == card // SUIT_BITS:
        is_trump = 1
    return card % SUIT_BITS + SUIT_BITS * is_trump


@inlined
def _row(table: Record, position: Record, usual: int, new: int) -> int:
    step = _strength(table, position, new) - _strength(table, position, usual)
    needs_more = position.bids[position.seat] > position.won[position.seat]
    row = STRONGER * (step > 0) + NEEDING * needs_more + FOLLOWING * (position.place > 0)
    return row if step else CARD_ROWS


@spliced
def _play_cards(unaware: Context, aware: Context, batch: Batch, play: CardPlay, deal: int) -> None:
    table, position, luck = unaware.table, unaware.positions[TRIAL], play.streams[deal]
    for step in range(table.players * table.cards):
        seat = position.seat
        hand = batch.hands[deal, seat] & ~position.seen
        options = legal_actions(table, position, hand)
        by_habit = batch.has_habits and has_habit(aware.table, position)
        context = aware if by_habit else unaware
        weigh(context, position, hand, options, by_habit)
        context.desk.random[0] = luck
        card = draw(context.desk, options)
        luck = context.desk.random[0]
        play.log[deal, step, FORGONE] = play.log[deal, step, ROW] = NONE
        if play.offered[seat] and not by_habit and options & options - 1:
            weigh(aware, position, hand, options, False)
            new = _favourite(aware.desk, options)
            row = _row(table, position, card, new)
            if new != _favourite(unaware.desk, options) and play.offered[seat] >> row & 1:
                play.arose[deal, seat] |= 1 << row
                if play.taken[seat] >> row & 1:
                    play.log[deal, step, FORGONE], play.log[deal, step, ROW] = card, row
                    card = new
        play.log[deal, step, PLAYED] = card
        act(table, position, card)
    for seat in range(table.players):
        play.tricks[deal, seat] = position.won[seat]


@entry_point("the comparison of hands")
def advance(
    unaware: Context, aware: Context, batch: Batch, seat: int, out: Weighed, play: CardPlay
) -> None:
    """Fills `out` for that seat's bid. For the seat after the dealer, it fills `play` instead.

    The two share one entry point, so that the policy is compiled once.
    """
    table, position = unaware.table, unaware.positions[TRIAL]
    for deal in range(len(batch.hands)):
        begin(table, position)
        for earlier in range(seat):
            act(table, position, batch.bids[deal, earlier])
        if seat == table.players:
            _play_cards(unaware, aware, batch, play, deal)
        else:
            by_habit = batch.has_habits and has_habit(aware.table, position)
            context = aware if by_habit else unaware
            _weigh_bid(context, position, batch.hands[deal, seat], by_habit, out, deal)
