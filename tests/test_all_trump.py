"""All-Trump in the exact solvers: its rules, its symmetry, and agreement with the reference."""

from itertools import combinations

import pytest

import cutthroat as ct
from gametree.cards import Card
from gametree.errors import InputError
from gametree.parsing import parse_cards
from gametree.symmetry import hand_classes


@pytest.mark.parametrize("spelling", ["AT", "at", "all-trump", "All Trump", "AT3"])
def test_spellings(spelling):
    rules = ct.Rules(3, trump=spelling)
    assert rules.trump == "AT"
    assert ct.Rules.from_json(rules.to_json()) == rules


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("7H KH 4S TC", 2), ("7H KH 4C TS", 3), ("AS 2C 3H KD", 1), ("2D AC AS", 0), ("AC 2D 3H", 1)],
)
def test_the_suit_after_the_one_led_ruffs(trick, winner):
    assert ct.Rules(4, trump="AT").trick_winner(parse_cards(trick)) == winner


def test_any_card_may_be_led():
    hand = parse_cards("AS 2H 3D 4C")
    assert ct.Rules(2, 4, trump="AT").legal_cards(hand, None) == hand


def test_a_turned_card_conflicts_unless_the_flag_overrides_a_file():
    with pytest.raises(InputError, match="All-Trump was asked for"):
        ct.Rules(3, trump="AT", turned="7S")
    with pytest.raises(InputError, match="All-Trump was asked for"):
        ct.load_rules("cutthroat", players=3, trump="AT", turned=True)
    assert ct.load_rules("oh-hell", players=3, trump="AT").turned is None


def test_twins_differ_by_a_turn_of_the_whole_cycle():
    rules, turn = ct.Rules(2, 2, trump="AT", ranks=3), dict(zip("CDHS", "DHSC", strict=True))
    classes = hand_classes(rules)
    for hand in combinations(rules.deck, 2):
        twins = set()
        for _ in range(4):
            hand = frozenset(Card(card.rank, turn[card.suit]) for card in hand)
            twins.add(hand)
        assert set(map(frozenset, classes.twins[classes.index(hand)])) == twins
    assert set(hand_classes(ct.Rules(2, 2, trump="AT", suits=3, ranks=3)).sizes) == {1}
