"""The search itself. Its stack is explicit, so that a call can stop and the next go on."""

from solver.bridge.kernel.ordering import score_leads, score_replies, take_best
from solver.bridge.kernel.state import (
    DECK,
    MISSED,
    REACHED,
    TWOS,
    UNKNOWN,
    Record,
    hand_at,
    seat_of,
    suit_cards,
)
from solver.bridge.kernel.sure_tricks import sure_outcome
from solver.bridge.kernel.table import Memo, look_up, store
from solver.bridge.kernel.tricks import (
    advance,
    close_gap,
    judge,
    legal_cards,
    length_unit,
    relevant_before,
    sort_into_hands,
)
from solver.runtime.arrays import Array
from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, entry_point, inlined


@compiled
def _begin(search: Record, trick: Record) -> None:
    """Completes the first trick's record. Doing so twice changes nothing."""
    gaps = 0 if search.gaps_matter else DECK & ~trick.present
    while gaps:
        gap = lowest_bit(gaps)
        gaps &= gaps - 1
        close_gap(trick, gap)
        for place in range(search.given):
            card = trick.cards[place]
            trick.cards[place] += card < gap and suit_cards(card) == suit_cards(gap)
    sort_into_hands(trick)
    cards, trick.lengths = trick.present, 0
    while cards:
        card = highest_bit(cards)
        cards ^= 1 << card
        trick.lengths += length_unit(seat_of(trick, card), card)


@inlined
def _known_outcome(search: Record, trick: Record, table: Memo) -> tuple[int, int]:
    if not 0 < trick.need <= trick.left:
        return REACHED if trick.need <= 0 else MISSED, 0
    if trick.left == 1:
        for place in range(4):
            trick.cards[place] = lowest_bit(hand_at(trick, place))
        judge(search, trick)
        return MISSED if seat_of(trick, trick.winner) & 1 else REACHED, trick.decisive
    outcome, relevant = sure_outcome(search, trick)
    if outcome != UNKNOWN:
        return outcome, relevant
    return look_up(search, trick, table)


@inlined
def _open_turn(search: Record, trick: Record, turn: Record, depth: int) -> None:
    place = depth & 3
    cards = legal_cards(search, trick, place)
    if depth < search.given:
        cards = 1 << trick.cards[place]
    elif not search.gaps_matter:
        cards &= ~((cards & ~TWOS) >> 1)  # of touching cards, only the highest
    turn.untried, turn.relevant = cards, 0
    if count_bits(cards) > 1:
        if place:
            score_replies(search, trick, turn, place)
        else:
            score_leads(search, trick, turn)


@entry_point("the bridge solver")
def walk(searches: Array, tricks: Array, turns: Array, table: Memo, budget: int) -> int:
    """The outcome, or UNKNOWN after `budget` nodes: then a second call goes on from there."""
    search = searches[0]
    depth = search.depth
    if depth == 0:
        _begin(search, tricks[0])
    for node in range(budget):
        trick, turn = tricks[depth >> 2], turns[depth]
        outcome, relevant = UNKNOWN, 0
        if depth & 3 == 0 and depth >= search.given:
            outcome, relevant = _known_outcome(search, trick, table)
        if outcome == UNKNOWN:
            _open_turn(search, trick, turn, depth)
        while outcome != UNKNOWN:
            if depth == 0:
                search.depth = 0
                search.nodes += node + 1
                return outcome
            depth -= 1
            trick, turn, place = tricks[depth >> 2], turns[depth], depth & 3
            card = trick.cards[place]
            if place == 3:
                relevant = relevant_before(search, trick, relevant, outcome)
            if outcome != trick.leader + place & 1:  # the card did what its side wanted
                turn.killer = card
            else:
                if not relevant >> card & 1:  # the other small cards would fail in the same way
                    turn.untried &= relevant | ~suit_cards(card)
                relevant = turn.relevant = turn.relevant | relevant
                if turn.untried:
                    break
            if place == 0 and depth >= search.given:
                store(search, trick, table, outcome, relevant)
        trick.cards[depth & 3] = take_best(turn)
        if depth & 3 == 3:
            advance(search, trick, tricks[(depth >> 2) + 1])
        depth += 1
    search.depth = depth
    search.nodes += budget
    return UNKNOWN
