"""Legal cards, the winner of a trick, and the step from one trick to the next."""

from solver.bridge.kernel.state import (
    CHAIN,
    RANKS,
    SUIT,
    Record,
    from_top_to,
    hand_at,
    seat_of,
    suit_cards,
    suit_of,
    trumps_over,
)
from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, inlined

# West's spades follow from the other lengths, which leaves their four bits for the leader.
LENGTH_BITS = 60


@inlined
def legal_cards(search: Record, trick: Record, place: int) -> int:
    hand = hand_at(trick, place)
    for earlier in range(place if search.family == CHAIN else min(place, 1)):
        if hand & suit_cards(trick.cards[earlier]):
            return hand & suit_cards(trick.cards[earlier])
    return hand


@inlined
def _on_table(trick: Record, count: int) -> int:
    cards = 0
    for place in range(count):
        cards |= 1 << trick.cards[place]
    return cards


@inlined
def _ranks_from(card: int, rank: int) -> int:
    """The cards of `card`'s suit from `rank` up, where a two is 0."""
    return (SUIT >> rank << rank) << RANKS * suit_of(card)


@compiled
def _chain_winner(search: Record, trick: Record, count: int) -> tuple[int, int]:
    """Also the ranks that settled each comparison with the cap."""
    unjudged, best, decisive = _on_table(trick, count), -1, 0
    for place in range(count):
        suit = suit_cards(trick.cards[place])
        if not unjudged & suit:
            continue
        top = highest_bit(unjudged & suit)
        unjudged &= ~suit
        if best < 0 or not search.gaps_matter:
            best = top
        elif best % RANKS - top % RANKS > search.cap:
            decisive |= from_top_to(best) | _ranks_from(top, best % RANKS - search.cap)
        elif best % RANKS <= search.cap:  # even a two would trump it
            decisive |= _ranks_from(best, search.cap + 1)
            best = top
        else:
            decisive |= from_top_to(top) | _ranks_from(best, top % RANKS + search.cap + 1)
            best = top
    return best, decisive


@inlined
def winning_card(search: Record, trick: Record, count: int) -> int:
    """Among the first `count` cards."""
    if search.family == CHAIN:
        return _chain_winner(search, trick, count)[0]
    table, lead = _on_table(trick, count), trick.cards[0]
    ruffs = table & trumps_over(search, lead)
    return highest_bit(ruffs if ruffs else table & suit_cards(lead))


@compiled
def judge(search: Record, trick: Record) -> None:
    """Sets the winner of a full trick, and the decisive cards."""
    if search.family == CHAIN:
        trick.winner, trick.decisive = _chain_winner(search, trick, 4)
    else:
        trick.winner, trick.decisive = winning_card(search, trick, 4), 0
    if count_bits(_on_table(trick, 4) & suit_cards(trick.winner)) > 1:
        trick.decisive |= from_top_to(trick.winner)


@inlined
def length_unit(seat: int, card: int) -> int:
    return (1 << 4 * (4 * seat + suit_of(card))) & (1 << LENGTH_BITS) - 1


@inlined
def close_gap(trick: Record, card: int) -> None:
    """Moves up the cards below one that is gone."""
    below, gone = suit_cards(card) & (1 << card) - 1, 1 << card
    staying = ~(below | gone)
    trick.present = trick.present & staying | (trick.present & below) << 1
    trick.east_west = trick.east_west & staying | (trick.east_west & below) << 1
    trick.south_west = trick.south_west & staying | (trick.south_west & below) << 1


@inlined
def sort_into_hands(trick: Record) -> None:
    trick.hands[0] = trick.present & ~(trick.east_west | trick.south_west)
    trick.hands[1] = trick.east_west & ~trick.south_west
    trick.hands[2] = trick.south_west & ~trick.east_west
    trick.hands[3] = trick.east_west & trick.south_west


@compiled
def advance(search: Record, trick: Record, following: Record) -> None:
    """Sets up the trick after a full one."""
    judge(search, trick)
    following.leader = seat_of(trick, trick.winner)
    following.left = trick.left - 1
    following.need = trick.need - 1 + (following.leader & 1)
    following.lengths = trick.lengths
    for place in range(4):
        following.lengths -= length_unit(trick.leader + place & 3, trick.cards[place])
    gone = _on_table(trick, 4)
    following.present = trick.present & ~gone
    following.east_west = trick.east_west & ~gone
    following.south_west = trick.south_west & ~gone
    while gone and not search.gaps_matter:
        close_gap(following, lowest_bit(gone))
        gone &= gone - 1
    sort_into_hands(following)


@inlined
def relevant_before(search: Record, trick: Record, relevant: int, outcome: int) -> int:
    """Carries the relevant cards of the next trick back over this one."""
    if search.gaps_matter:
        return relevant | trick.decisive
    gone = _on_table(trick, 4)
    while gone:
        card = highest_bit(gone)
        gone ^= 1 << card
        if relevant >> card & 1:
            relevant |= (relevant & suit_cards(card)) >> 1
    seat = seat_of(trick, trick.winner)
    if trick.decisive and outcome == seat & 1:
        # The winner's side fails, and its card stood for all that touch it from below.
        others = ~trick.hands[seat] & (1 << trick.winner) - 1
        return relevant | suit_cards(trick.winner) & -(1 << highest_bit(others) + 1)
    return relevant | trick.decisive
