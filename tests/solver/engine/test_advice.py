"""`advise`, on situations where card programs have gone wrong."""

from fractions import Fraction

import pytest

import cutthroat as ct

THREE = ct.Rules(3, 2)
SMALL = ct.Rules(3, 2, ranks=3)


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """One cache for the module, so that the full deck is solved once."""
    monkeypatch.setenv("CUTTHROAT_CACHE", str(tmp_path_factory.getbasetemp() / "advice"))


@pytest.mark.slow
def test_the_hook_does_not_push_the_dealer_to_a_hopeless_bid():
    advice = ct.advise(THREE, "AS 2H", bids=[1, 0])
    assert (advice.seat, advice.best, advice.values[0]) == (3, [2], 0)
    assert ct.solve(THREE).policy("AS 2H", bids=[1, 0], played=[]) == {0: 0.0, 2: 1.0}


def test_a_winner_is_not_cashed_too_early():
    advice = ct.advise(THREE, "AS 5H", bids=[0, 1, 0], played=["KD"])
    assert (advice.best, advice.values["5H"], advice.make_chances["5H"]) == (["5H"], 6, 1)
    assert ct.solve(THREE).policy("AS 5H", [0, 1, 0], ["KD"]) == {"AS": 0.0, "5H": 1.0}


@pytest.mark.parametrize("bids", ["0,0,0", "1,0,0", "2,2,2"])
def test_a_shown_void_is_remembered(bids):
    advice = ct.advise(THREE, "9C 4C", bids, "5H 7D")
    assert not any("H" in hand for hand in advice.beliefs[2])
    assert [sum(hands.values()) for hands in advice.beliefs.values()] == pytest.approx([1, 1])


@pytest.mark.slow
def test_a_trump_lead_proves_a_second_trump():
    assert all("S" in hand for hand in ct.advise(THREE, "9C 4C", "1,0,0", "5S").beliefs[1])


@pytest.mark.slow
def test_a_tie_never_prefers_a_dominated_card():
    """Seat 2 has bid 0 and ducks either way, so it should shed the higher heart."""
    habits = {1: "trump", 3: "trump"}  # then the dealer, with two trumps, takes both tricks
    for hand in ("3H KH", "KH 3H"):
        advice = ct.advise(THREE, hand, "1,0,2", "AH", habits)
        assert advice.best == ["KH", "3H"] and advice.tie


def test_off_the_path_there_is_still_an_answer():
    advice = ct.advise(ct.Rules(5), "AS", bids=[1, 1, 1, 1])
    assert (advice.best, advice.values[1], advice.off_path) == ([1], 6, True)
    never_made = ct.advise(SMALL, "AS KS", bids=[2], habits={1: "zero"})
    assert (never_made.best, never_made.values[2], never_made.off_path) == ([2], 7, True)


def test_a_bid_that_my_own_cards_rule_out_is_off_path():
    advice = ct.advise(SMALL, "AS KS", bids=[2], habits={1: "trump"})
    assert advice.off_path and advice.best == [2]
    assert advice.values[2] == pytest.approx(7)
    assert not ct.advise(SMALL, "AS KH", bids=[2], habits={1: "trump"}).off_path


def test_a_tie_is_shown_exactly(command):
    advice = ct.advise(ct.Rules(3, scoring="7 + bid"), "JH")
    assert advice.tie and advice.values == {0: Fraction(56, 15), 1: Fraction(56, 15)}
    assert "tie" in command("advise -n 3 --hand JH --scoring 7+bid").out


def test_forced_moves_are_marked(command):
    assert ct.advise(THREE, "AS 5H", "0,1,0", "KH").forced
    assert "The hook forces the dealer to bid 0" in command("advise -n 3 --hand AS --bids 0,0").out


def test_the_command_works_out_the_hand_size(command):
    answer = command("advise -n 3 --hand AS --bids 0,1,0 --played KD5H2D --format json").json
    assert answer["rules"]["cards"] == 2 and answer["seat"] == 1
    answer = command("advise -n 3 --bids 0,1,0 --played KD --format json --hand", "a♠, 5h").json
    assert (answer["seat"], answer["best"], answer["values"]["5H"]) == (2, ["5H"], 6)
    assert answer["off_path"] in (True, False) and answer["hand"] == ["AS", "5H"]


@pytest.mark.parametrize(
    ("flags", "rule"),
    [
        ("--hand AS5H --bids 0,1,1", "hook"),
        ("--hand AS5H --bids 3", "bids run from 0 to 2"),
        ("--hand AS5H --bids 0,1,0 --played AS", "both in the hand and"),
        ("--hand 5H --bids 0,1,0 --played KS2D3D", "a trump may be led only"),
        ("--hand 5H --bids 0,1,0 --played 2H3S4H", "must follow suit"),
        ("--hand AS5H --bids 0 --played KD", "after all 3 bids"),
        ("--hand ASAS", "given twice"),
        ("--hand AS --cards 2", "holds 2 cards"),
        ("--hand ASKSQS --method exact", "too large"),
    ],
)
def test_an_impossible_situation_names_the_rule(command, flags, rule):
    status, out, err = command(f"advise -n 3 {flags}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert rule in err


def test_off_path_values_are_possible_and_their_ties_show():
    advice = ct.advise(ct.Rules(3, 2, ranks=2), "KS AS", "2,2,2", "AD")
    assert advice.off_path and advice.tie and advice.values == {"KS": 7, "AS": 7}


def test_it_says_whose_action_was_off_the_path(command):
    out = command("advise -n 3 --ranks 3 --hand ASKS --bids 2 --habit 1=zero").out
    assert "seat 1 never bids 2" in " ".join(out.split())


def test_rare_situations_do_not_keep_what_they_learned_early():
    advice = ct.advise(ct.Rules(2, 2), "8S AH", "0,1", "AD")
    kept = sum(advice.policy[card] * value for card, value in advice.values.items())
    assert advice.off_path and max(advice.values.values()) - kept < 0.05


def test_it_says_when_the_solution_itself_would_choose_worse(command):
    """One iteration leaves a rough solution, and the values do not depend on its choice."""
    rough = command("advise -n 2 --hand 9S8H --max-time 1e-9 --no-cache")
    assert rough.status == 3 and "go by the figures" in " ".join(rough.out.split())
    assert "go by" not in " ".join(command("advise -n 2 --hand ASKS").out.split())
