"""`advise` beyond exact reach, as users meet it."""

import csv
import io

import pytest

import cutthroat as ct
from reports.formats import FORMATS
from tests.support.paths import ROOT

EXAMPLES = ROOT / "examples" / "habits"
FIVE = ct.Rules(4, 5)
HAND = "AS 7S KH 4D 2C"
QUICK = "advise -n 4 --hand AS7SKH4D2C --effort 0.01"


def test_the_same_seed_gives_the_same_advice_on_any_number_of_threads(monkeypatch):
    def advice(threads, seed, hand=HAND):
        monkeypatch.setenv("CUTTHROAT_THREADS", str(threads))
        return ct.advise(FIVE, hand, "1,2", seed=seed, effort=0.02)

    assert advice(1, 7) == advice(3, 7, "2C 4D KH 7S AS")
    assert advice(1, 7).values != advice(1, 8).values


@pytest.mark.slow
def test_effort_scales_the_samples():
    less, more = (ct.advise(FIVE, HAND, "1,2,0,1", "QD", effort=e) for e in (0.03, 0.3))
    assert less.is_estimate and more.deals / less.deals == pytest.approx(10, rel=0.3)
    assert more.errors["4D"] < less.errors["4D"] / 1.5


def test_an_estimate_gets_the_known_traps_right():
    settings = {"method": "estimate", "effort": 0.02}
    hooked = ct.advise(ct.Rules(3, 2), "AS 2H", "1,0", **settings)
    assert hooked.best == [2] and hooked.values[0] == 0
    cashing = ct.advise(ct.Rules(3, 2), "AS 5H", "0,1,0", "KD", **settings)
    assert cashing.best == ["5H"] and cashing.values["5H"] == 6 and cashing.make_chances["5H"] == 1


def test_only_a_best_action_can_be_without_error():
    advice = ct.advise(ct.Rules(3, 2), "AS KS", method="estimate", effort=0.02)
    assert advice.best == [2] and advice.errors[2] == 0
    assert advice.values[0] == 0 < advice.errors[0] < 0.1 * advice.values[2]


def test_touching_cards_tie():
    advice = ct.advise(FIVE, "KH QH TH 4D 2C", "1,2,0,1", "3H", effort=0.02)
    assert advice.values["KH"] == advice.values["QH"] != advice.values["TH"]


def test_scoring_changes_the_advice():
    def best(scoring):
        return ct.advise(ct.Rules(4, 5, scoring=scoring), HAND, effort=0.03).best[0]

    assert best("1 + 10 * bid^4; 0") > best("cutthroat")


@pytest.mark.parametrize(
    "rules", [ct.Rules(2, 26), ct.Rules(10, 5, "NT"), ct.Rules(20), ct.Rules(6, 2, "AT")], ids=str
)
@pytest.mark.slow
def test_every_table_gets_an_answer(rules):
    advice = ct.advise(rules, rules.deck[::2][: rules.cards], objective="margin", effort=0.1)
    assert advice.is_estimate and list(advice.values) == list(range(rules.cards + 1))
    assert advice.loss_errors[advice.best[0]] == 0 < advice.errors[advice.best[0]]


def test_quick_tables_are_answered_exactly():
    advice = ct.advise(ct.Rules(4), "AS", seed=3, effort=2)
    assert not advice.is_estimate and advice.errors is None and advice.values[1] == 6


def test_a_slow_solve_gives_way_to_an_estimate_until_it_is_cached(command, monkeypatch):
    monkeypatch.setattr("solver.engine.adviser._QUICK_SECONDS", 0)
    line = "advise -n 2 --ranks 3 --hand ASKH --effort 0.01 --format json"
    before = command(line)
    assert before.json["is_estimate"] and "--method exact" in before.err
    assert not command(f"{line} --target 0.5 --no-cache").json["is_estimate"]
    exact = command(f"{line} --method exact").json
    assert command(line).json == exact and exact["solution"]["certified"]
    assert command(f"{line} --no-cache").json["is_estimate"]
    assert command(f"{line} --habit 2=coin").json["is_estimate"]
    command(f"{line} --habit 2=coin --method exact")
    assert not command(f"{line} --habit 2=coin").json["is_estimate"]
    # A program that reads exact advice finds all its keys in an estimate.
    assert set(exact) <= set(before.json)
    assert {"values", "gains", "nash_conv", "certified"} <= set(before.json["solution"])
    assert before.json["solution"]["certified"] is False


def test_four_players_with_two_cards_are_not_kept_waiting(command):
    status, out, err = command("advise -n 4 --hand ASKH --effort 0.01")
    assert status == 0 and "an estimate" in out and "minutes" in err


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_errors(command, format):
    status, out, _ = command(f"{QUICK} --bids 1 --habit 2=trump --format {format}")
    errors = ct.advise(FIVE, HAND, "1", habits={2: "trump"}, effort=0.01).errors
    assert status == 0
    if format == "csv":
        assert [float(row["error"]) for row in csv.DictReader(io.StringIO(out))] == [
            *errors.values()
        ]
    else:
        assert (
            "estimate" in out and (repr if format == "json" else "{:.2f}".format)(errors[1]) in out
        )


def test_a_learned_habit_carries_over_to_a_larger_hand(tmp_path):
    rows = [f"Zed,1,AS KS QS {rank}S AH,,0" for rank in "23456789TJ"] * 20
    (path := tmp_path / "zed.csv").write_text(
        "\n".join(["player,seat,cards,earlier bids,bid", *rows])
    )
    advice = ct.advise(FIVE, "AS KS QS AH AD", habits={1: path}, effort=0.005)
    assert advice.policy[0] > 0.85 and advice.best[0] >= 3


@pytest.mark.parametrize("habit", ["cautious.toml", "ducker.toml", "made_up_hands.csv:Ann"])
def test_the_example_habits_work_in_a_larger_hand(command, habit):
    outcome = command(f"{QUICK} --bids 0 --format json --habit", f"1,3={EXAMPLES / habit}")
    assert outcome.status == 0 and set(outcome.json["habits"]) == {"1", "3"}


@pytest.mark.parametrize(
    ("habit", "message"),
    [
        (lambda turn: 1 / 0, "ZeroDivisionError"),
        (lambda turn: 9, "bids run from 0 to 5"),
        (ct.Habit(play=lambda turn: turn.hand[0]), "not among `turn.legal`"),
        ('[[rule]]\ntrumps = "1+"\nbid = 1', "No rule says what to bid"),
        ("[[rule]]\nbid = 7", "Rule 1: It bids 7"),
    ],
)
def test_a_fault_in_a_habit_comes_out_of_the_search(habit, message, tmp_path):
    if isinstance(habit, str):
        (tmp_path / "habit.toml").write_text(habit)
        habit = tmp_path / "habit.toml"
    with pytest.raises(ct.InputError, match=message):
        ct.advise(FIVE, HAND, habits={3: habit}, effort=0.05)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--effort 0", "effort"),
        ("--effort nan", "effort"),
        ("--seed -1", "seed"),
        ("--method fast", "Unknown method"),
        ("--method exact", "too large for exact advice. Try method estimate"),
        ("--target -1", "target"),
        ("--habit 9=coin", "no seat 9"),
        ("--objective fun", "objective"),
    ],
)
def test_bad_settings_are_named(command, flags, cause):
    status, out, err = command(f"{QUICK.partition(' --effort')[0]} {flags}")
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
