"""All-Trump in the exact solvers: its rules, its symmetry, and agreement with the reference."""

from fractions import Fraction
from itertools import combinations, permutations
from math import perm

import pytest

import cutthroat as ct
from gametree.cards import Card
from gametree.errors import InputError
from gametree.hand import History
from gametree.parsing import parse_cards
from gametree.symmetry import hand_classes
from gametree.tricks import ruffing_suit
from reports.two_card.hands import place_of
from tests.support.reference import evaluate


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


def test_the_leaders_chance_with_one_card_each():
    """With four players nobody bids 1, so seat 1 scores 5 unless its own card wins."""
    rules = ct.Rules(4, trump="AT")
    harmless = range(26, 39)  # by the lead's rank: two whole suits, and the lower cards of its own
    wins = Fraction(sum(perm(cards, 3) for cards in harmless), 13 * perm(51, 3))
    assert ct.solve(rules).values[0] == 5 * (1 - wins)


@pytest.mark.parametrize("suits", [3, 4])
@pytest.mark.slow
def test_a_response_to_habits_agrees_with_the_reference_and_is_saved(suits, tmp_path):
    rules = ct.Rules(3, 2, trump="AT", suits=suits, ranks=2)
    ct.respond(rules, {1: "coin+highest", 3: "duck"}).solution.save(tmp_path / "saved")
    solution = ct.load(tmp_path / "saved")
    slow = evaluate(rules, solution.strategy.policy, locked={0: (True, True), 2: (False, True)})
    assert solution.values == pytest.approx(slow.values, abs=1e-10)
    assert solution.gains == pytest.approx(slow.gains, abs=1e-10)
    assert sum(slow.free_gains) <= solution.target


@pytest.mark.parametrize(
    ("habit", "played", "card"),
    [("highest", "QH", "JS"), ("lowest", "QH", "AD"), ("duck", "QH", "AD"), ("lowest", "QC", "JS")],
)
@pytest.mark.slow
def test_habits_know_the_tricks_own_trump(habit, played, card):
    solution = ct.solve(ct.Rules(2, 2, trump="AT", ranks=4), habits={2: habit})
    assert solution.policy("JS AD", [1, 0], played)[card] == 1


def test_a_habit_may_know_the_cycle_but_not_a_suit():
    def ruffing_suit_first(turn):
        for card, other in permutations(turn.hand):
            if card.suit == ruffing_suit("AT", other.suit):
                return card
        return dict.fromkeys(turn.hand, 0.5)

    def spades_first(turn):
        return max(turn.hand, key=lambda card: (card.suit == "S", card))

    rules = ct.Rules(2, 2, trump="AT", ranks=2)
    solution = ct.solve(rules, habits={1: ct.Habit(play=ruffing_suit_first)})
    assert solution.policy("AS KC", [1, 0]) == {"AS": 0, "KC": 1}
    with pytest.raises(InputError, match="suits apart"):
        ct.solve(rules, habits={1: ct.Habit(play=spades_first)})


@pytest.mark.parametrize("suits", [1, 2, 3, 4])
def test_every_class_has_a_cell_of_its_own(suits):
    rules = ct.Rules(2, 2, trump="AT", suits=suits, ranks=4)
    hands = hand_classes(rules).hands
    assert len({place_of(rules, hand) for hand in hands}) == len(hands)


def test_the_grid_of_adjacent_suits_has_the_ruffing_card_down():
    rules = ct.Rules(2, 2, trump="AT")
    for hand in ("AS 2C", "2S AH"):
        holding, ranks = place_of(rules, parse_cards(hand))
        assert (holding.name, ranks) == ("adjacent suits", (2, 14))


@pytest.mark.parametrize(("played", "hands"), [("", 18), ("--played KH", 55)])
@pytest.mark.slow
def test_the_play_table_lists_each_set_of_twins_once(command, played, hands):
    listed = command(f"solve -n 2 --cards 2 --trump AT --ranks 3 --bids 1,0 {played} --format json")
    rules = ct.Rules(2, 2, trump="AT", ranks=3)
    solution, history = ct.solve(rules), History(rules, (1, 0), parse_cards(played[9:]))
    assert len(listed.json["strategy"]) == hands
    for row in listed.json["strategy"]:
        policy = solution.policy([row["first_card"], row["second_card"]], "1,0", history.played)
        assert policy.get(row["first_card"], 0) == row["play_first"]


def test_a_deck_with_a_gap_in_the_cycle_names_its_suits(command):
    assert "any spade" in command("solve -n 3 --trump AT --suits 3 --ranks 4").out
    assert (
        "two hearts" in command("solve -n 2 --cards 2 --trump AT --suits 2 --ranks 3").out.lower()
    )


@pytest.mark.parametrize(("lead", "ruffs", "loses"), [("KH", "2S", "AD"), ("KC", "2D", "AS")])
@pytest.mark.slow
def test_advice_ruffs_with_the_next_suit(command, lead, ruffs, loses):
    """A bid of 2 can be made only by ruffing the first trick."""
    line = f"advise -n 2 --cards 2 --trump AT --bids 1,2 --played {lead} --format json"
    chances = command(line, "--hand", f"{ruffs} {loses}").json["make_chances"]
    assert chances[loses] == 0 < chances[ruffs]
