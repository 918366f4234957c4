"""The rules of a hand: the rulebook's examples, scoring, and what holds for any random hand."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gametree.cards import NO_TRUMP, SUITS
from gametree.errors import InputError
from gametree.hand import History, State
from gametree.parsing import parse_card, parse_cards
from gametree.rules import Rules
from gametree.schedule import game_schedule
from gametree.situation import read_info_set

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def dealt(rules, bids, *hands):
    return State(History(rules, bids), tuple(map(parse_cards, hands)))


def after(state, cards):
    for card in parse_cards(cards):
        state = state.after(card)
    return state


@pytest.mark.parametrize(("fourth", "barred"), [(5, {1}), (6, {0}), (7, set())])
def test_the_hook_with_five_players_and_ten_cards(fourth, barred):
    assert set(Rules(5, 10).legal_bids((3, 1, 0, fourth))) == set(range(11)) - barred


def test_the_hook_binds_only_the_dealer_and_can_be_dropped():
    assert Rules(3).legal_bids((1,)) == Rules(3, hook=False).legal_bids((1, 0)) == (0, 1)
    assert list(Rules(2).bid_histories(2)) == [(0, 0), (1, 1)]


@pytest.mark.parametrize(("last", "winner"), [("5S", 2), ("TC", 0)])
def test_the_example_trick(last, winner):
    state = dealt(Rules(3, 2), (0, 0, 1), "7D QS", "3H 2D", "5S TC")
    assert state.info_set.legal_actions == parse_cards("7D")
    assert after(state, "7D").info_set.legal_actions == parse_cards("2D")
    assert set(after(state, "7D 2D").info_set.legal_actions) == set(parse_cards("5S TC"))
    assert after(state, f"7D 2D {last}").history.seat == winner


def test_illegal_moves_name_their_rule():
    state = dealt(Rules(3, 2), (0, 0, 1), "7D QS", "3H 2D", "5S TC")
    for cards, rule in [("QS", "trump may be led"), ("7D 3H", "follow suit"), ("AH", "not hold")]:
        with pytest.raises(InputError, match=rule):
            after(state, cards)
    for bid, rule in [(0, "hook"), (2, "from 0 to 1")]:
        with pytest.raises(InputError, match=rule):
            dealt(Rules(2), (1,), "AS", "KS").after(bid)


def test_a_ruff_frees_trump_leads():
    state = dealt(Rules(2, 3), (0, 0), "AH KH 2S", "3S 4S 2C")
    assert set(after(state, "AH 3S").info_set.legal_actions) == set(parse_cards("4S 2C"))
    assert after(state, "AH 2C").info_set.legal_actions == parse_cards("KH")
    assert len(dealt(Rules(2, 2, free_lead=True), (0, 0), "AH 2S", "").info_set.legal_actions) == 2


@pytest.mark.parametrize(
    ("trump", "trick", "winner"),
    [("S", "KH AH 2S 3S", 3), ("NT", "KH AH 2S AS", 1), ("S", "2H AD AC", 0), ("D", "3D AS 2D", 0)],
)
def test_who_wins_a_trick(trump, trick, winner):
    assert Rules(4, trump=trump).trick_winner(parse_cards(trick)) == winner


def test_a_whole_game():
    schedule = game_schedule(10)
    assert [cards for cards, _ in schedule] == [5, 4, 3, 2, 1, 2, 3, 4, 5]
    assert [trump for _, trump in schedule[:6]] == ["S", "H", "C", "D", "NT", "S"]
    assert [n for n in range(2, 11) if (1, NO_TRUMP) in game_schedule(n)] == [5, 9, 10]


def test_small_decks_and_the_turned_card():
    assert set(Rules(2, suits=2, ranks=2).deck) == set(parse_cards("AS KS AH KH"))
    rules = Rules(3, turned="7h")
    assert (rules.trump, len(rules.deck)) == ("H", 51) and parse_card("7H") not in rules.deck


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players": 1}, "number of players"),
        ({"players": 2.5}, "number of players"),
        ({"cards": True}, "number of cards"),
        ({"cards": 14}, "need 56 cards"),
        ({"cards": 13, "turned": "2S"}, "deck has 51"),
        ({"suits": 5}, "number of suits"),
        ({"hook": "no"}, "true or false"),
        ({"trump": "C", "suits": 3}, "cannot be clubs"),
        ({"turned": "2S", "ranks": 3}, "2S is not in"),
        ({"turned": "2H", "trump": "NT"}, "makes hearts trump"),
        ({"turned": "KH", "trump": "S"}, "makes hearts trump, but spades trump was asked for"),
    ],
)
def test_impossible_tables(fields, cause):
    with pytest.raises(InputError, match=cause):
        Rules(**{"players": 4} | fields)


@pytest.mark.parametrize(
    ("scoring", "table"),
    [
        ("cutthroat", [[5, 0, 0], [0, 6, 0], [0, 0, 7]]),
        ("Tricks-Plus-10", [[10, 1, 2], [0, 11, 2], [0, 1, 12]]),
        ("ten-plus-bid", [[10, 0, 0], [0, 11, 0], [0, 0, 12]]),
        ("miss-penalty", [[10, -1, -2], [-1, 11, -1], [-2, -1, 12]]),
        ("7 + bid", [[7, 0, 0], [0, 8, 0], [0, 0, 9]]),
        ("cards + bid^2; -miss / 2", [[2, -0.5, -1], [-0.5, 3, -0.5], [-1, -0.5, 6]]),
        ("10+(bid+1)^2", [[11, 0, 0], [0, 14, 0], [0, 0, 19]]),
        ("2^bid; -miss^2", [[1, -1, -4], [-1, 2, -1], [-4, -1, 4]]),
        (
            "10 + 2 × bid²; \N{MINUS SIGN}miss ÷ 2",
            [[10, -0.5, -1], [-0.5, 12, -0.5], [-1, -0.5, 18]],
        ),
        ("tricks - 1", [[-1, 0, 0], [0, 0, 0], [0, 0, 1]]),
        ("bid - miss", [[0, 0, 0], [0, 1, 0], [0, 0, 2]]),
        (lambda bid, tricks: 10 * bid + tricks, [[0, 1, 2], [10, 11, 12], [20, 21, 22]]),
        (np.arange(16).reshape(4, 4), [[0, 1, 2], [4, 5, 6], [8, 9, 10]]),
    ],
)
def test_scoring(scoring, table):
    rules = Rules(2, 2, scoring=scoring)
    assert [list(row) for row in rules.scores] == table
    assert Rules.from_json(rules.to_json()) == rules


def test_decimal_scores_are_exact():
    assert Rules(2, scoring="0.1").scores[0][0] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("scoring", "cause"),
    [
        ("cuthroat", "Did you mean 'cutthroat'"),
        ("5 + bids", "Did you mean 'bid'"),
        ("5 +", "Cannot read"),
        ("", "Cannot read"),
        ("abs(bid)", "Cannot read"),
        ("10if bid else 5", "Cannot read"),
        ("9**9**9", "power in the scoring is too large"),
        ("((((bid+9)^9)^9)^9)^9", "power in the scoring is too large"),
        ("bid^0.5", "must be a whole number"),
        ("bid^-1", "divides by zero"),
        ("1+" * 100 + "1", "limit is 200 characters"),
        ("1 / bid", "divides by zero"),
        ("1e9", "between"),
        ([[5, 0]], "a row for each bid"),
        ([b"500", b"060", b"007"], "a row for each bid"),
        ([[5, 0], [0, float("nan")]], "finite"),
        ([[5, 0], [0, "6"]], "not a number"),
        (None, "scoring table"),
    ],
)
def test_bad_scoring(scoring, cause, recwarn):
    with pytest.raises(InputError, match=cause):
        Rules(2, scoring=scoring)
    assert not recwarn.list


def test_margin_subtracts_the_mean_of_the_others():
    assert Rules(3).payoffs((1, 0, 1), (1, 0, 0)) == (6, 5, 0)
    assert Rules(3).payoffs((1, 0, 1), (1, 0, 0), "margin") == (3.5, 2, -5.5)


@st.composite
def random_hands(draw):
    """Every state of one hand played at random, at any table."""
    suits, ranks = draw(st.integers(1, 4)), draw(st.integers(2, 13))
    players = draw(st.integers(2, suits * ranks) | st.integers(2, min(5, suits * ranks)))
    cards = draw(st.integers(1, suits * ranks // players))
    trump = draw(st.sampled_from([*SUITS[:suits], NO_TRUMP]))
    rules = Rules(players, cards, trump, suits, ranks)
    random = draw(st.randoms(use_true_random=True))
    deck = random.sample(rules.deck, players * cards)
    states = [State(History(rules), tuple(tuple(deck[s::players]) for s in range(players)))]
    while not states[-1].history.is_over:
        states.append(states[-1].after(random.choice(states[-1].info_set.legal_actions)))
    return rules, states


@seeded
@given(random_hands())
@pytest.mark.slow
def test_tricks_add_up_and_bids_do_not(hand):
    rules, (*_, end) = hand
    assert sum(end.history.tricks_won) == rules.cards != sum(end.history.bids)
    assert not any(end.hands)
    assert sum(end.payoffs("margin")) == 0
    assert 0 in end.payoffs()  # the hook makes somebody miss


@seeded
@given(random_hands())
def test_every_trick_obeys_the_rules(hand):
    rules, states = hand
    played, leader = states[-1].history.played, 0
    for start in range(0, len(played), rules.players):
        trick = played[start : start + rules.players]
        hands = states[rules.players + start].hands
        in_turn = hands[leader:] + hands[:leader]
        for card, held in zip(trick, in_turn, strict=True):
            assert card in held
            assert card.suit == trick[0].suit or trick[0].suit not in {c.suit for c in held}
        if trick[0].suit == rules.trump and rules.trump not in {c.suit for c in played[:start]}:
            assert {card.suit for card in hands[leader]} == {rules.trump}
        best = max(trick, key=lambda c: (c.suit == rules.trump, c.suit == trick[0].suit, c.rank))
        leader = (leader + trick.index(best)) % rules.players
        assert states[-1].history.leaders[start // rules.players + 1] == leader


@seeded
@given(random_hands(), st.randoms(use_true_random=True))
def test_no_seat_sees_a_hidden_card(hand, random):
    rules, states = hand
    state = random.choice(states[:-1])
    history, seat = state.history, state.history.seat
    unseen = [card for card in rules.deck if card not in (*history.played, *state.hands[seat])]
    random.shuffle(unseen)
    redealt = tuple(
        held[::-1] if other == seat else tuple(unseen.pop() for _ in held)
        for other, held in enumerate(state.hands)
    )
    assert State(history, redealt).info_set == state.info_set
    assert read_info_set(rules, state.info_set.hand, history.bids, history.played) == state.info_set


def test_a_formula_may_end_in_a_comment():
    assert Rules(2, scoring="0xa + bid  # our 2nd rule").scores == ((10, 0), (0, 11))
