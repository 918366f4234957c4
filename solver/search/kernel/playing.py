"""Plays a deal to its end. Each seat is shown its own hand and the position, and no more."""

from solver.runtime.bits import lowest_bit, random_share
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import Context, Record
from solver.search.kernel.habits import habit_rows, weigh_by_habit
from solver.search.kernel.policy import weigh_bids, weigh_cards
from solver.search.kernel.position import act, is_bidding, legal_actions, must_miss


@inlined
def has_habit(table: Record, position: Record) -> bool:
    first, end = habit_rows(table, position)
    return end > first


@compiled
def weigh(context: Context, position: Record, hand: int, options: int, by_habit: bool) -> None:
    table, knowledge, desk = context.table, context.knowledge, context.desk
    if not options & options - 1:
        desk.chances[lowest_bit(options)] = 1.0
    elif by_habit:
        weigh_by_habit(context, position, hand, options)
    elif is_bidding(table, position):
        weigh_bids(table, knowledge, desk, position, hand, options)
    else:
        weigh_cards(table, knowledge, desk, position, hand, options)


@inlined
def draw(desk: Record, options: int) -> int:
    """An action by `desk.chances`. It always takes one random number, to keep trials in step."""
    share, action = random_share(desk.random), lowest_bit(options)
    while options and share > 0:
        if desk.chances[lowest_bit(options)] > 0:  # rounding must not reach an unwanted action
            action = lowest_bit(options)
            share -= desk.chances[action]
        options &= options - 1
    return action


@compiled
def play_out(context: Context, position: Record) -> None:
    """`desk.hands` may still list cards that have been played. See also `desk.watched`."""
    table, desk = context.table, context.desk
    while position.left:
        seat = position.seat
        hand = desk.hands[seat] & ~position.seen
        options = legal_actions(table, position, hand)
        weigh(context, position, hand, options, has_habit(table, position))
        act(table, position, draw(desk, options))
        is_new_trick = position.fallen and not position.place
        if desk.watched and is_new_trick and must_miss(position, lowest_bit(desk.watched)):
            break
    desk.spent += 1 + table.players // 2
