"""The deal-by-deal evaluator, against independent values and games small enough for a pencil."""

import pytest
from pytest import approx

from gametree.parsing import parse_cards
from gametree.rules import Rules
from gametree.situation import read_info_set
from tests.support.reference import evaluate, random_policy

THREE_SPADES = Rules(2, suits=1, ranks=3)


def bids_one_with_the_ace(info):
    if info.history.bids:
        return random_policy(info)
    return {int(info.hand == parse_cards("AS")): 1}


@pytest.mark.slow
def test_random_play_matches_independent_values():
    result = evaluate(Rules(3, cards=2, ranks=3), random_policy)
    assert result.values == approx([1.9389430, 1.8638618, 1.7632701], abs=1e-7)
    assert result.gains == approx([1.8579004, 2.4648629, 1.8507831], abs=1e-7)


def test_one_card_equilibrium_on_the_full_deck():
    def policy(info):
        # Seat 1 bids 1 unless a side card is low; the hook then fixes the dealer's bid.
        if info.history.bids:
            return random_policy(info)
        (card,) = info.hand
        beaten = 39 + card.rank - 2 if card.suit == "S" else 26 + card.rank - 2
        return {int(6 * beaten > 5 * (51 - beaten)): 1}

    result = evaluate(Rules(2), policy)
    assert result.values == approx([141 / 34, 63 / 34])
    assert result.gains == approx([0, 0])


def test_a_game_of_three_cards_by_hand():
    result = evaluate(THREE_SPADES, bids_one_with_the_ace)
    assert result.values == approx([(6 + 2.5 + 5) / 3, 2.5 / 3])
    assert result.gains == approx([0.5 / 3, 0])  # the king should bid 1
    king = read_info_set(THREE_SPADES, "KS", [], [])
    assert result.action_values(king) == approx({0: 2.5, 1: 3})
    assert result.made(king) == approx({0: 0.5, 1: 0.5})
    assert result.beliefs(read_info_set(THREE_SPADES, "KS", [0], [])) == {0: {parse_cards("QS"): 1}}
    with pytest.raises(LookupError):
        result.action_values(read_info_set(THREE_SPADES, "AS", [1], []))


def test_margin_is_zero_sum():
    result = evaluate(THREE_SPADES, bids_one_with_the_ace, "margin")
    assert result.values == approx([11 / 3, -11 / 3])


def test_locks_limit_the_free_gains():
    rules = Rules(2, cards=2, suits=2, ranks=3)
    both, bids, play, neither = (
        evaluate(rules, random_policy, locked={0: parts})
        for parts in [(True, True), (True, False), (False, True), (False, False)]
    )
    assert both.gains == neither.gains == neither.free_gains
    assert both.free_gains == [0, both.gains[1]]
    assert 0.01 < bids.free_gains[0] < both.gains[0] - 0.01
    assert 0.01 < play.free_gains[0] < both.gains[0] - 0.01


@pytest.mark.slow
def test_play_situations():
    rules = Rules(3, cards=2, suits=3, ranks=3)
    result = evaluate(rules, random_policy)
    keep_the_ace = read_info_set(rules, "AS QH", [0, 1, 0], "KD")
    assert result.action_values(keep_the_ace)[parse_cards("QH")[0]] == approx(6)
    assert result.made(keep_the_ace)[parse_cards("QH")[0]] == approx(1)
    beliefs = result.beliefs(read_info_set(rules, "AS KS", [0, 1, 0], "KH QD"))
    assert {card.suit for (card,) in beliefs[1]} == {"S", "D"}  # it showed out of hearts
    assert [sum(chances.values()) for chances in beliefs.values()] == approx([1, 1])
