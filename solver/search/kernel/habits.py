"""Habits, run from their clauses. The tests hold each to its definition in `solver.habits`."""

from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, inlined
from solver.search.kernel.data import (
    ABSENT,
    ASK,
    ASKED,
    CUT_OFF,
    DEUCES,
    FIXED,
    GREEDY,
    HIGHEST,
    LOWEST,
    NONE,
    SHIFTED,
    SUIT_BITS,
    SUIT_COUNT,
    SUIT_MASK,
    UNIFORM,
    Context,
    Record,
)
from solver.search.kernel.instructions import call_python, put
from solver.search.kernel.policy import weigh_bids
from solver.search.kernel.position import is_bidding, suit_cards, suit_of, takers

_ASKING_COST = 1500  # in `desk.spent`; it holds the interpreter's lock, so threads do not help


@inlined
def _ranks(cards: int) -> int:
    return (
        cards | cards >> SUIT_BITS | cards >> 2 * SUIT_BITS | cards >> 3 * SUIT_BITS
    ) & SUIT_MASK


@compiled
def _lowest(cards: int) -> int:
    return cards & DEUCES << lowest_bit(_ranks(cards)) if cards else 0


@compiled
def _highest(cards: int) -> int:
    return cards & DEUCES << highest_bit(_ranks(cards)) if cards else 0


@inlined
def _or_else(cards: int, otherwise: int) -> int:
    return cards if cards else otherwise


@inlined
def _rank(cards: int) -> int:
    """Of cards that share one."""
    return lowest_bit(_ranks(cards)) + 2 if cards else ABSENT


@compiled
def _masters(table: Record, position: Record, hand: int) -> int:
    masters, rivals = 0, table.deck & ~position.fallen & ~hand
    for suit in range(SUIT_COUNT):
        top = highest_bit(rivals & suit_cards(suit))
        masters |= hand & suit_cards(suit) & -(1 << top + 1)
    return masters


@inlined
def _trumps(table: Record, position: Record) -> int:
    """Under All-Trump there are none until a card is led."""
    return suit_cards(table.ruffer[position.led]) if position.place else table.trumps


@compiled
def _cards(table: Record, position: Record, hand: int, options: int, style: int) -> int:
    """The cards among which a style of play splits evenly."""
    trumps = _trumps(table, position)
    winners, thrown = (
        options & takers(table, position),
        _lowest(_or_else(options & ~trumps, options)),
    )
    if style == LOWEST:
        return thrown
    if style != GREEDY:
        among = options if style == HIGHEST else options & ~winners
        return _or_else(_highest(_or_else(among & trumps, among)), thrown)
    masters = _masters(table, position, hand) & winners
    if not position.place or options & suit_cards(position.led):
        return _or_else(_highest(masters), thrown)
    return _or_else(_lowest(winners), thrown)


@compiled
def _note_facts(table: Record, desk: Record, position: Record, hand: int, options: int) -> None:
    """In the order of FACTS."""
    trumps, seat = hand & _trumps(table, position), position.seat
    sides = hand & ~trumps
    put(
        desk.facts,
        0,
        (
            count_bits(trumps),
            _rank(_highest(trumps)),
            _rank(_lowest(trumps)),
            _rank(_highest(sides)),
            _rank(_lowest(sides)),
            hand & ~suit_cards(suit_of(lowest_bit(hand))) == 0,
            min(position.total, ABSENT - 1),
            position.bids[seat - 1] if seat else ABSENT,
            position.bids[seat],
            (1 if suit_cards(position.led) & table.trumps else 2) if position.place else 0,
            options & takers(table, position) != 0,
        ),
    )


@inlined
def _fits(table: Record, desk: Record, position: Record, clause: Record) -> bool:
    for fact in range(len(desk.facts)):
        if not clause.allowed[fact] >> desk.facts[fact] & 1:
            return False
    if clause.earlier == NONE:
        return True
    earlier = 0
    for seat in range(position.bid_count):
        earlier = earlier * (table.cards + 1) + position.bids[seat]
    return earlier == clause.earlier


@inlined
def _nearest(table: Record, options: int, wish: int) -> int:
    """The hook moves a bid down if it can."""
    wish = min(max(wish, 0), table.cards)
    return wish if options >> wish & 1 else wish - 1 if wish else 1


@compiled
def _add_clause(
    context: Context, position: Record, hand: int, options: int, clause: Record
) -> None:
    table, desk, style = context.table, context.desk, clause.style
    if style == ASK or style == SHIFTED:  # noqa: SIM109
        if style == ASK:
            context.positions[ASKED] = position
            desk.asked_hand = hand
            call_python(desk.callback, clause.part)
            desk.spent += _ASKING_COST
        else:
            weigh_bids(table, context.knowledge, desk, position, hand, options)
        rest = options
        while rest:
            action = lowest_bit(rest)
            rest &= rest - 1
            moved = action if style == ASK else _nearest(table, options, action + clause.argument)
            desk.blend[moved] += clause.share * desk.chances[action]
        return
    if style == UNIFORM:
        chosen = options
    elif style == FIXED:
        chosen = 1 << _nearest(table, options, clause.argument)
    elif style == CUT_OFF:  # the argument is the cards that count
        chosen = 1 << _nearest(table, options, count_bits(hand & clause.argument))
    else:
        chosen = _cards(table, position, hand, options, style)
    share = clause.share / count_bits(chosen)
    while chosen:
        desk.blend[lowest_bit(chosen)] += share
        chosen &= chosen - 1


@inlined
def habit_rows(table: Record, position: Record) -> tuple[int, int]:
    """The clauses that lock this decision, as a range."""
    rows = table.clauses[position.seat, 0 if is_bidding(table, position) else 1]
    return rows[0], rows[1]


@compiled
def weigh_by_habit(context: Context, position: Record, hand: int, options: int) -> None:
    table, desk = context.table, context.desk
    for action in range(len(desk.blend)):
        desk.blend[action] = 0.0
    _note_facts(table, desk, position, hand, options)
    first, end = habit_rows(table, position)
    part = rule = NONE  # the latest part to have found its rule
    for row in range(first, end):
        clause = context.clauses[row]
        if clause.part != part and _fits(table, desk, position, clause):
            part, rule = clause.part, clause.rule
        if clause.part == part and clause.rule == rule:
            _add_clause(context, position, hand, options, clause)
    while options:
        desk.chances[lowest_bit(options)] = desk.blend[lowest_bit(options)]
        options &= options - 1
    desk.spent += 2 + (end - first) // 8
