"""Which card to try first. This decides the speed of the search, and never its answer.

A card scores the sum of the weights of its features, less its rank.
"""

from enum import IntEnum

from solver.bridge.kernel.state import (
    CHAIN,
    NO_CARD,
    RANKS,
    SUIT,
    Record,
    hand_at,
    suit_cards,
    suit_of,
    trumps_over,
)
from solver.bridge.kernel.tricks import winning_card
from solver.runtime.bits import count_bits, highest_bit, lowest_bit
from solver.runtime.compiling import compiled, inlined


class Feature(IntEnum):
    # Of the suit led. The first four count once for each card held in it.
    OWN_LENGTH = 0
    LEFT_LENGTH = 1
    PARTNER_LENGTH = 2
    RIGHT_LENGTH = 3
    LEFT_DISCARDS = 4
    RIGHT_DISCARDS = 5
    LEFT_RUFFS = 6
    RIGHT_RUFFS = 7
    PARTNER_RUFFS = 8
    TRUMP_LEAD = 9
    SINGLETON_WITH_TRUMPS = 10
    THROUGH_STRENGTH = 11
    INTO_STRENGTH = 12
    TOP_TWO_OURS = 13
    KILLER_SUIT = 14
    # Of the card led.
    MASTER = 15
    LOW_TO_MASTER = 16
    LOWEST = 17
    TOP_OF_SEQUENCE = 18
    KILLER = 19
    HINT = 20
    # Of a later card. A sure card beats whatever the next opponent can play.
    SURE_SECOND = 21
    SURE_LATER = 22
    COVER_SECOND = 23
    COVER_THIRD = 24
    OVERTAKE = 25
    SURE_RUFF = 26
    RISKY_RUFF = 27
    NEEDLESS_RUFF = 28
    UNDER_RUFF = 29
    # Of a card in another suit than the one led.
    DISCARD_LENGTH = 30
    DISCARD_MASTER = 31
    DISCARD_GUARD = 32
    DISCARD_LOWEST = 33
    DISCARD_TO_RUFF = 34
    DISCARD_KILLER_SUIT = 35


@inlined
def _worth(search: Record, feature: Feature, times: int) -> int:
    return search.weights[feature.value] * times


@compiled
def score_leads(search: Record, trick: Record, turn: Record) -> None:
    for index in range(4):
        suit = SUIT << RANKS * index
        cards = turn.untried & suit
        if not cards:
            continue
        own, left = hand_at(trick, 0) & suit, hand_at(trick, 1) & suit
        partner, right = hand_at(trick, 2) & suit, hand_at(trick, 3) & suit
        trumps = trumps_over(search, RANKS * index)
        left_ruffs = left == 0 and hand_at(trick, 1) & trumps != 0
        right_ruffs = right == 0 and hand_at(trick, 3) & trumps != 0
        partner_ruffs = partner == 0 and hand_at(trick, 2) & trumps != 0
        stands = not (left_ruffs or right_ruffs)
        first = 1 << highest_bit(trick.present & suit)
        rest = trick.present & suit ^ first
        top_two = first | 1 << highest_bit(rest) if rest else first
        score = (
            _worth(search, Feature.OWN_LENGTH, count_bits(own))
            + _worth(search, Feature.LEFT_LENGTH, count_bits(left))
            + _worth(search, Feature.PARTNER_LENGTH, count_bits(partner))
            + _worth(search, Feature.RIGHT_LENGTH, count_bits(right))
            + _worth(search, Feature.LEFT_DISCARDS, left == 0 and not left_ruffs)
            + _worth(search, Feature.RIGHT_DISCARDS, right == 0 and not right_ruffs)
            + _worth(search, Feature.LEFT_RUFFS, left_ruffs)
            + _worth(search, Feature.RIGHT_RUFFS, right_ruffs)
            + _worth(search, Feature.PARTNER_RUFFS, partner_ruffs and not right_ruffs)
            + _worth(search, Feature.TRUMP_LEAD, suit == search.trumps)
            + _worth(
                search,
                Feature.SINGLETON_WITH_TRUMPS,
                count_bits(own) == 1 and hand_at(trick, 0) & trumps != 0,
            )
            + _worth(
                search, Feature.THROUGH_STRENGTH, left & top_two != 0 and partner & top_two != 0
            )
            + _worth(search, Feature.INTO_STRENGTH, right & top_two != 0 and count_bits(right) > 1)
            + _worth(search, Feature.TOP_TWO_OURS, (left | right) & top_two == 0)
            + _worth(search, Feature.KILLER_SUIT, suit_of(turn.killer) == index)
        )
        lowest = lowest_bit(cards)
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            is_master = stands and 1 << card > left | right
            turn.scores[card] = (
                score
                + _worth(search, Feature.MASTER, is_master)
                + _worth(
                    search,
                    Feature.LOW_TO_MASTER,
                    stands and card == lowest and partner & first != 0,
                )
                + _worth(search, Feature.LOWEST, card == lowest)
                + _worth(search, Feature.TOP_OF_SEQUENCE, cards == 0 and own << 1 >> card & 1 != 0)
                + _worth(search, Feature.KILLER, card == turn.killer)
                + _worth(search, Feature.HINT, card == trick.hint)
                - (card - RANKS * index)
            )


@inlined
def _after_best_try(search: Record, hand: int, lead: int, winning: int) -> int:
    """The winning card once `hand` has tried to beat it. In a chain this is only a guess."""
    cards = hand & suit_cards(lead)
    if not cards:
        cards = hand & trumps_over(search, lead)
        if cards and not cards & suit_cards(winning):
            return highest_bit(cards)
    cards &= suit_cards(winning)
    return max(winning, highest_bit(cards))


@inlined
def _discard_score(search: Record, trick: Record, turn: Record, place: int, card: int) -> int:
    suit, hand = suit_cards(card), hand_at(trick, place)
    own, length = hand & suit, count_bits(hand & suit)
    left, right = hand_at(trick, place + 1) & suit, hand_at(trick, place + 3) & suit
    higher = count_bits((left | right) >> highest_bit(own))
    is_guard = length == higher + 1 and length <= max(count_bits(left), count_bits(right))
    return (
        _worth(search, Feature.DISCARD_LENGTH, length)
        + _worth(search, Feature.DISCARD_MASTER, 1 << card > left | right)
        + _worth(search, Feature.DISCARD_GUARD, is_guard)
        + _worth(search, Feature.DISCARD_LOWEST, card == lowest_bit(turn.untried & suit))
        + _worth(
            search, Feature.DISCARD_TO_RUFF, length == 1 and hand & trumps_over(search, card) != 0
        )
        + _worth(search, Feature.DISCARD_KILLER_SUIT, suit_of(turn.killer) == suit_of(card))
    )


@compiled
def score_replies(search: Record, trick: Record, turn: Record, place: int) -> None:
    lead, winning = trick.cards[0], winning_card(search, trick, place)
    trumps = trumps_over(search, lead)
    opponent = hand_at(trick, place + 1) if place < 3 else 0
    threat = _after_best_try(search, opponent, lead, winning)
    if place == 1:
        is_ours = _after_best_try(search, hand_at(trick, 3), lead, threat) != threat
    else:
        is_ours = threat == trick.cards[place - 2]
    cards = turn.untried
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        trick.cards[place] = card
        takes = winning_card(search, trick, place + 1) == card
        is_sure = takes and _after_best_try(search, opponent, lead, card) == card
        score, feature = RANKS * suit_of(card) - card, Feature.UNDER_RUFF
        is_ruff = trumps >> card & 1 != 0
        if suit_of(card) != suit_of(lead) and (search.family == CHAIN or not is_ruff):
            score += _discard_score(search, trick, turn, place, card)
        if takes and is_ours:
            feature = Feature.NEEDLESS_RUFF if is_ruff else Feature.OVERTAKE
        elif takes and is_ruff:
            feature = Feature.SURE_RUFF if is_sure else Feature.RISKY_RUFF
        elif is_sure:
            feature = Feature.SURE_SECOND if place == 1 else Feature.SURE_LATER
        elif takes:
            feature = Feature.COVER_SECOND if place == 1 else Feature.COVER_THIRD
        turn.scores[card] = score + _worth(search, feature, takes or is_ruff)


@inlined
def take_best(turn: Record) -> int:
    cards, best = turn.untried, NO_CARD
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        if best == NO_CARD or turn.scores[card] > turn.scores[best]:
            best = card
    turn.untried ^= 1 << best
    return best
