"""The rules that change who leads, when the hook applies, what a seat sees, and the scores."""

from collections import Counter

import pytest

import cutthroat as ct
from gametree.explicit.size import most_endings
from gametree.explicit.walk import Choice, End, walk
from gametree.hand import History, State
from gametree.parsing import parse_cards
from gametree.situation import read_info_set
from solver.core.turns import bot_turn, habit_turn
from tests.support.reference import all_deals

RESHAPED = [
    {"first_lead": "dealer"},
    {"first_lead": "highest-bid"},
    {"bidding": "together"},
    {"bidding": "together", "first_lead": "highest-bid"},
    {"forehead": True},
    {"hook_from": 2},
]


def dealt(rules, *hands):
    return State(History(rules), tuple(map(parse_cards, hands)))


@pytest.mark.parametrize(
    ("first_lead", "bids", "seat"),
    [
        ("left", (0, 2, 1), 0),
        ("dealer", (0, 2, 1), 2),
        ("highest-bid", (0, 2, 1), 1),
        ("Highest bid", (0, 2, 2), 1),
        ("highest_bid", (0, 0, 0), 0),
    ],
)
def test_who_leads(first_lead, bids, seat):
    assert History(ct.Rules(3, 2, first_lead=first_lead), bids).seat == seat


def test_a_trick_is_counted_from_its_leader():
    rules = ct.Rules(3, 1, "NT", first_lead="dealer")
    assert History(rules, (0, 0, 0), parse_cards("2H AS KD")).tricks_won == (0, 0, 1)


def test_the_hook_starts_at_a_hand_size():
    assert ct.Rules(2, 1, hook_from=2).legal_bids([1]) == (0, 1)
    assert ct.Rules(2, 2, hook_from=2).legal_bids([1]) == (0, 2)


def test_bids_made_together_have_no_hook_and_are_hidden_until_all_are_in():
    start = dealt(ct.Rules(3, 2, bidding="together"), "AS 2H", "KS 3H", "QS 4H")
    dealer = start.after(2).after(0).info_set
    assert dealer == start.after(1).after(1).info_set
    assert dealer.legal_actions == (0, 1, 2)
    for turn in bot_turn(dealer, 0), habit_turn(dealer):
        assert (turn.seat, turn.bids) == (3, ())
    assert habit_turn(dealer).info_set.history == dealer.history
    assert bot_turn(start.after(2).after(0).after(1).info_set, 0).bids == (2, 0, 1)


def test_a_seat_is_named_where_bids_do_not_show_it():
    together = ct.Rules(3, bidding="together")
    by_seat = read_info_set(together, "AS", None, None, 3)
    assert by_seat == read_info_set(together, "AS", "1,0", None)
    with pytest.raises(ct.InputError, match="it is seat 2 that is to act"):
        read_info_set(ct.Rules(3), "AS", "1", None, 3)


def test_a_forehead_hand_shows_every_card_but_ones_own():
    turn = bot_turn(dealt(ct.Rules(3, forehead=True), "2H", "KS", "AD").after(0).info_set, 0)
    assert (turn.hand, turn.seen) == ((), parse_cards("2H AD"))
    longer = dealt(ct.Rules(2, 2, forehead=True), "2H 3H", "KS AS")
    assert longer.info_set.hand == parse_cards("2H 3H")


@pytest.mark.parametrize("cards", [1, 2])
@pytest.mark.parametrize("house", RESHAPED, ids=str)
def test_the_exported_tree_is_the_one_that_states_follow(house, cards):
    rules = ct.Rules(4 - cards, cards, suits=2, ranks=2, **house)
    ends, sets = Counter(), Counter()
    states = [State(History(rules), deal) for deal in all_deals(rules.deck, rules.players, cards)]
    while states:
        history = (state := states.pop()).history
        if history.is_over:
            ends[End(history.bids, history.played, history.tricks_won)] += 1
            continue
        legal = state.info_set.legal_actions
        sets[state.info_set] += history.is_bidding or len(legal) > 1
        states += map(state.after, legal)
    nodes = list(walk(rules))
    assert Counter(node for node in nodes if isinstance(node, End)) == ends
    labels = Counter(node.label for node in nodes if isinstance(node, Choice))
    assert sorted(labels.values()) == sorted(filter(None, sets.values()))
    assert cards > 1 or most_endings(rules) == ends.total()


@pytest.mark.parametrize("house", RESHAPED, ids=str)
def test_each_rule_is_described_and_survives_json(house):
    rules = ct.Rules(3, **house)
    assert ct.Rules.from_json(rules.to_json()) == rules != ct.Rules(3)
    assert rules.describe() != ct.Rules(3).describe()
    game = ct.GameRules(3, hand_sizes="1..2", **house)
    assert all(getattr(hand, key) == house[key] for hand in game.hand_rules for key in house)
    assert game.to_json().items() >= house.items()


@pytest.mark.parametrize(
    ("house", "cause"),
    [
        ({"first_lead": "highest"}, "Did you mean 'highest-bid'"),
        ({"first_lead": 2}, "Choose from: left, dealer, highest-bid"),
        ({"bidding": True}, "Choose from: in-turn, together"),
        ({"hook_from": 0}, "hook_from must be a whole number"),
        ({"forehead": "yes"}, "forehead is true or false"),
        ({"scoring": "5 if cards > 1 else zero"}, "'zero'"),
        ({"scoring": "5 if cards < 3 else bonus"}, "'bonus'"),
        ({"scoring": "5 if cards < 3 else bid.real"}, "Cannot read the scoring"),
        ({"scoring": "5 if bid in 3 else 1"}, "Cannot read the scoring"),
        ({"scoring": "5 if bid == 0"}, "Cannot read the scoring"),
    ],
)
def test_a_bad_rule_is_named(house, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.Rules(3, 2, **house)


@pytest.mark.parametrize(
    ("scoring", "table"),
    [
        ("5 + cards if bid == 0 else 10 + bid; 0", [[7, 0, 0], [0, 11, 0], [0, 0, 12]]),
        ("5 IF bid = 0 ELSE 10", [[5, 0, 0], [0, 10, 0], [0, 0, 10]]),
        ("10; over - 2 * under", [[10, 1, 2], [-2, 10, 1], [-4, -2, 10]]),
        ("9; tricks if over else -1", [[9, 1, 2], [-1, 9, 2], [-1, -1, 9]]),
        ("1 + 5 * (0 < bid ≤ 1)", [[1, 0, 0], [0, 6, 0], [0, 0, 1]]),
        ("3 if not bid or bid >= 2 and tricks != 0 else 4", [[3, 0, 0], [0, 4, 0], [0, 0, 3]]),
        ("bid if bid else cards", [[2, 0, 0], [0, 1, 0], [0, 0, 2]]),
        ("6 / bid if bid else 1", [[1, 0, 0], [0, 6, 0], [0, 0, 3]]),
        ("wizard", [[20, -10, -20], [-10, 30, -10], [-20, -10, 40]]),
        ("contract-whist", [[10, 1, 2], [0, 11, 2], [0, 1, 12]]),
    ],
)
def test_formulas_with_conditions(scoring, table):
    assert list(map(list, ct.Rules(2, 2, scoring=scoring).scores)) == table
