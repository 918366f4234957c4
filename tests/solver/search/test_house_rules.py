"""Estimates under the rules that change who leads and which bids are heard."""

import json

import pytest

import cutthroat as ct
from cutthroat.cli import run
from gametree.situation import read_info_set
from solver.core.solution import public_action
from solver.habits.reading import read_habit
from solver.search.learning import reading_for_any_hand
from solver.search.model import Model
from tests.support.whole_tree import SeatValues

HABIT = "70%trump,coin+60%greedy,random"
each_rule = pytest.mark.parametrize(
    "house",
    [
        {"first_lead": "dealer"},
        {"first_lead": "highest-bid"},
        {"bidding": "together"},
        {"bidding": "together", "first_lead": "highest-bid"},
        {"hook_from": 3},
    ],
    ids=str,
)


def table_of_habits(house):
    """The estimator, and the slow evaluator of seat 2, where every seat has a mixed habit."""
    rules = ct.Rules(3, 2, suits=3, ranks=2, **house)
    habit = read_habit(HABIT, reading_for_any_hand(rules))

    def chances(turn):
        given = habit.chances(turn)
        return {action: float(given.get(action, 0)) for action in turn.legal_actions}

    model = Model(rules, habits=dict.fromkeys((1, 2, 3), HABIT))
    return model, SeatValues(rules, chances, "points", 1, keeps_play=True)


@each_rule
@pytest.mark.slow
def test_estimates_agree_with_following_every_deal(house):
    model, slow = table_of_habits(house)
    scores = model.scores(100_000, seed=1)[:, 1]
    assert scores.mean() == pytest.approx(slow.value, abs=4 * scores.std() / len(scores) ** 0.5)
    bidding = read_info_set(model.rules, "KS AH", "1", None)
    playing = next(it for it in slow.worths if it.history.bids == (0, 1, 2) and it.hand[1:])
    for turn in bidding, playing:
        advice = model.advise(turn, seed=0, effort=0.1)
        for action, worth in slow.worths[turn].items():
            named = public_action(action)
            assert advice.values[named] == pytest.approx(worth, abs=4 * advice.errors[named] + 1e-9)


def test_advice_where_all_bid_at_once_shows_no_bid(capsys):
    def answer(command, *flags):
        table = ["-n", "3", "--bidding", "together", "--hand", "AS KD 4H", "--effort", "0.02"]
        assert run([command, *table, *flags]) == 0
        return capsys.readouterr().out

    shown = json.loads(answer("advise", "--seat", "3", "--format", "json"))
    assert (shown["seat"], shown["bids"]) == (3, [])
    assert answer("advise", "--bids", "3,3") == answer("advise", "--seat", "3")
    assert "has heard no bid" in answer("advise", "--seat", "2")
    assert "All bid at once, so nothing is known" in answer("explain", "--seat", "2")


def test_a_habit_cannot_go_by_bids_that_it_has_not_heard(tmp_path):
    path = tmp_path / "copy.toml"
    path.write_text('[[rule]]\nlast_bid = 0\nbid = 1\n[[rule]]\nbid = "zero"\n')
    with pytest.raises(ct.InputError, match="goes by last_bid, but all bid at once"):
        ct.advise(ct.Rules(3, 3, bidding="together"), "AS KD 4H", habits={2: path})
