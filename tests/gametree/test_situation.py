"""A typed situation is accepted exactly when some deal leads to it."""

from itertools import combinations, permutations

import pytest

from gametree.errors import InputError
from gametree.hand import History, State
from gametree.parsing import parse_card, parse_cards
from gametree.rules import Rules
from gametree.situation import could_hold, read_history, read_info_set
from tests.support.reference import all_deals

RULES = Rules(3, 2)


@pytest.mark.parametrize(
    ("hand", "bids", "played", "seat"),
    [
        ("AS 2H", None, None, 0),
        ("AS 2H", "1,0", "", 2),
        ("AS 5H", [0, 1, 0], ["KD"], 1),
        ("AS", [0, 1, 0], "KD 2D AD", 2),
        ("AS", [0, 1, 0], "KD 2D AD 3C", 0),
    ],
)
def test_the_seat_to_act(hand, bids, played, seat):
    info = read_info_set(RULES, hand, bids, played)
    assert (info.history.seat, info.hand) == (seat, parse_cards(hand))


@pytest.mark.parametrize(
    ("hand", "bids", "played", "cause"),
    [
        ("AS", "", "", "holds 2 cards, but the hand given has 1"),
        ("AS KS", "0,0,0", "2H 3H 4H", "holds 1 card, but"),
        ("AS KS", "3", "", "Seat 1 cannot bid 3"),
        ("AS KS", "1,0,1", "", "hook bars the dealer from bidding 1"),
        ("AS KS", "0,0,0,0", "", "4 bids were given for 3"),
        ("AS KS", "0,0", "2H", "Play starts after all 3 bids"),
        ("AS KS", "0,0,0", "AS", "AS is both"),
        ("5H", "0,0,0", "2H 3H 2S", "cannot play 2S on hearts while holding 5H"),
        ("5H", "0,0,0", "AS 3S 2S", "cannot lead AS while holding 5H"),
        ("5H", "0,0,0", "2H 2S 3H 4H", "Seat 2 cannot play 2S"),
        ("", "0,0,0", "2H 3H 4H 2C 3C 4C", "hand is over"),
    ],
)
def test_refusals_name_the_rule(hand, bids, played, cause):
    with pytest.raises(InputError, match=cause):
        read_info_set(RULES, hand, bids, played)


def test_cards_outside_the_deck():
    with pytest.raises(InputError, match="7S is the turned-up card"):
        read_info_set(Rules(3, turned="7S"), "7S", [], [])
    with pytest.raises(InputError, match="2H is not in this deck"):
        read_history(Rules(2, ranks=3), [0, 0], "2H")


def test_a_shown_void_is_remembered():
    history = read_history(RULES, "0,0,0", "KH 2C")
    assert [could_hold(history, seat, parse_card("AH")) for seat in range(3)] == [True, False, True]


@pytest.mark.parametrize(
    "rules", [Rules(2, 2, suits=3, ranks=2), Rules(3, 2, suits=2, ranks=3)], ids=Rules.describe
)
def test_accepted_exactly_when_some_deal_leads_there(rules):
    bids, longest, real = (0,) * rules.players, 3, set()

    def visit(state):
        real.add((state.info_set.hand, state.history.played))
        if len(state.history.played) < longest:
            for card in state.info_set.legal_actions:
                visit(state.after(card))

    def is_accepted(hand, played):
        try:
            return bool(read_info_set(rules, hand, bids, played))
        except InputError:
            return False

    for deal in all_deals(rules.deck, rules.players, rules.cards):
        visit(State(History(rules, bids), deal))
    typed = [
        (hand, played)
        for count in range(longest + 1)
        for played in permutations(rules.deck, count)
        for hand in combinations(sorted(set(rules.deck) - set(played)), 2 - count // rules.players)
    ]
    assert {situation for situation in typed if is_accepted(*situation)} == real != set(typed)
