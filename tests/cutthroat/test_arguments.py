"""Arguments and flags of the wrong kind, or at odds with each other, are never misread."""

import json
import pickle
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

import cutthroat as ct
from cutthroat import bridge
from gametree.errors import closest
from gametree.parsing import parse_card, parse_cards

THREE, TWO_CARDS = ct.Rules(3), ct.Rules(3, 2)
HUGE = 10**5000
REFUSED = [
    (lambda: ct.advise(THREE, "AS", {1: 0}), "bids as a list, in order, not as a table"),
    (lambda: ct.explain(THREE, "AS", {1, 0}), "bids as a list, because a set has no order"),
    (lambda: ct.advise(THREE, "AS", b"\1"), "is not a bid"),
    (lambda: ct.advise(THREE, "AS", count()), "limit is 1,000 items"),
    (lambda: ct.advise(THREE, "AS", [HUGE]), "<a huge int> is not a bid"),
    (lambda: ct.advise(THREE, {"AS": 1}), "cards as a list"),
    (lambda: ct.advise(THREE, "AS", "0,0,0", {"KD", "2D"}), "a set has no order"),
    (lambda: ct.solve(THREE).policy("AS", {1: 0, 2: 0}), "not as a table"),
    (lambda: ct.solve(THREE, cache="my-folder"), "cache must be True or False"),
    (lambda: ct.solve(THREE, lambda scores: frozenset([1, 2, 3])), "must return a list"),
    (lambda: ct.solve(THREE, habits={HUGE: "coin"}), "no seat <a huge int>"),
    (lambda: ct.match(THREE, "zero,zero,zero", hide_habits="no"), "must be True or False"),
    (lambda: bridge.score("3NT", 9, np.ones(2)), "vulnerable must be True or False"),
    (lambda: ct.Win(frozenset([40, 45, 44])), "a set has no order"),
    (lambda: ct.Win([0, 0], {2, 3}), "a set has no order"),
    (lambda: ct.Win([0, 0], [2, 3], {"H": 1}), "not as a table"),
    (lambda: ct.Rules(HUGE), "number of players .* <a huge int>"),
    (lambda: ct.Rules(3, trump=HUGE), "is not a trump"),
    (lambda: ct.Rules(3, trump="spades", turned="KH"), "Give one of the two"),
    (lambda: replace(ct.Rules(3, trump="S"), turned="KH"), "Give one of the two"),
    (lambda: ct.GameRules(3, cards=5, hand_sizes="3..1"), "Both hand_sizes and cards"),
    (lambda: ct.GameRules(3, trump="H", trumps="S C"), "Both trumps and trump"),
    (lambda: ct.GameRules(3, hand_sizes=range(1, 10**12)), "limit is 1,000 items"),
    (lambda: ct.GameRules(3, trumps=None), "Leave trumps out"),
    (lambda: ct.respond(THREE, {1: "coin"}, np.array([2, 3])), "There is no seat"),
    (lambda: ct.respond(THREE, np.array(["coin", "zero"])), "Give habits by seat"),
    (lambda: ct.GameRules(3, trumps=["H", "", "S"]), "One of the trumps is blank"),
    (lambda: ct.GameRules(3, cards=1).deal(0, -1), "hand's number"),
    (lambda: THREE.payoffs([-1, 0, 0], [1, 0, 0]), "bids must be .* from 0 to 1, not -1"),
    (lambda: THREE.payoffs([2, 0, 0], [1, 0, 0]), "not 2"),
    (lambda: THREE.payoffs([1.0, 0, 0], [1, 0, 0]), "not 1.0"),
    (lambda: THREE.payoffs([True, 0, 0], [1, 0, 0]), "not True"),
    (lambda: THREE.payoffs([1, 0, 0], [-1, 1, 1]), "tricks must be"),
    (lambda: THREE.payoffs([1, 0, 0], [1, 1, 0]), "add up to 2 in a hand of 1"),
    (lambda: THREE.payoffs([1, 0], [1, 0]), "each of the 3 players"),
    (lambda: TWO_CARDS.payoffs({0: 2, 1: 0, 2: 1}, [2, 0, 0]), "not as a table"),
    (lambda: THREE.legal_bids({1: 0, 2: 0}), "not as a table"),
    (lambda: THREE.legal_bids((1, -1)), "not -1"),
    (lambda: list(THREE.bid_histories(-1)), "number of bids"),
    (lambda: THREE.legal_cards(parse_cards("AS"), "NT"), "The suit led is"),
    (lambda: THREE.trick_winner({"AS", "KS"}), "a set has no order"),
    (lambda: THREE.trick_winner([]), "no winner"),
]


@pytest.mark.parametrize(("call", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_wrong_kind_of_argument_is_named(call, cause):
    with pytest.raises(ct.InputError, match=cause):
        call()


@pytest.mark.parametrize(
    "bids", [lambda: iter([1, 0]), lambda: np.array([1, 0]), {"Ann": 1, "Bob": 0}.values]
)
def test_any_ordered_collection_is_a_list(bids):
    assert ct.solve(THREE, cache=0).policy({"AS"}, bids()) == {1: 1}
    assert THREE.legal_bids(bids()) == (1,)


def test_a_hand_may_be_a_set():
    with pytest.raises(ct.InputError, match=r"the hand given has 2 \(AS KS\)"):
        ct.advise(THREE, {"KS", "AS"})


def test_the_rules_read_cards_and_suits_as_they_are_typed():
    assert TWO_CARDS.legal_cards(["AS", "2h"], "hearts") == parse_cards("2H")
    assert THREE.trick_winner("KD 2S AD") == 1
    assert THREE.beats("AH", parse_card("KH")) and not THREE.beats("AH", "2S", "h")
    assert THREE.payoffs(np.array([1, 0, 1]), [True, False, False]) == (6, 5, 0)
    THREE.check_in_deck("as")


def test_only_the_default_trump_gives_way_to_a_turned_card():
    for usual in THREE, pickle.loads(pickle.dumps(THREE)):
        assert replace(usual, turned="KH") == ct.Rules(3, trump="H", turned="KH")
    assert ct.Rules(3, trump="S") == THREE and type(THREE.to_json()["trump"]) is str
    assert ct.Rules.from_json(json.loads(json.dumps(THREE.to_json()))) == THREE


@pytest.mark.parametrize("key", ["kitty", "partners", "misdeal", "rounds", "bonus"])
def test_an_unrelated_key_gets_no_suggestion(key):
    with pytest.raises(ct.InputError, match=f"Unknown key '{key}'. Choose from"):
        ct.load_rules("cutthroat", players=3, **{key: True})


def test_a_word_that_only_looks_alike_gets_no_suggestion():
    assert closest("forehead", ["free_lead"]) is None
    assert closest("free_laed", ["free_lead"]) == "free_lead"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve -n 3 --kitty", "No such option: --kitty. See"),
        ("solve -n 3 --trmup H", "(Possible options: --trump)"),
        ("bridge solve --wizards", "No such option: --wizards. See"),
        ("slove", "Did you mean 'solve'?"),
        ("shuffle", "Unknown command 'shuffle'. Choose from"),
        ("bridge slove", "Did you mean 'solve'?"),
        ("cache list --clear", "Both list and --clear"),
        ("solve -n 3 --trump S --turned KH", "Give one of the two"),
        (f"match -n 3 --bots {'1' * 3000},zero", "limit is 2,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_command_lines(command, line, message):
    status, _, err = command(line)
    assert status == 2 and message in err


def test_a_flag_given_twice_says_which_counts(command):
    twice = command("advise -n 3 --hand 9S --bids 1 --bids 0")
    assert "--bids is given 2 times, and only the last counts." in twice.err
    assert twice.out == command("advise -n 3 --hand 9S --bids 0").out
    assert "times" not in command("solve -n 3 --habit 1=coin --habit 2=zero").err


@pytest.mark.slow
def test_an_estimate_says_that_it_has_no_target():
    notes = []
    ct.advise(THREE, "AS", method="estimate", target=0.1, effort=0.001, progress=notes.append)
    assert sum("no target" in str(note) for note in notes) == 1
