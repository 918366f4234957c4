"""Tables and explanations where seat 1 may not lead, or no bid is heard."""

import csv
import io
import json
from fractions import Fraction

import pytest

import cutthroat as ct
from tests.support.paths import DATA

TOGETHER, HIGHEST = "-n 3 --bidding together", "-n 3 --trump NT --first-lead highest-bid"


def words(result):
    assert result.status == 0, result.err
    return " ".join(result.out.split())


@pytest.mark.parametrize(
    "line",
    [
        f"solve {TOGETHER}",
        f"solve {TOGETHER} --seat 3",
        f"solve {TOGETHER} --seat 3 --first-lead highest-bid --objective margin",
        pytest.param(f"solve {TOGETHER} --cards 2 --ranks 2 --seat 3", marks=pytest.mark.slow),
    ],
)
def test_no_table_speaks_of_bids_that_nobody_heard(command, line):
    text = words(command(line)).lower()
    assert not any(it in text for it in ("0,0", "earlier bids", "bidding first", "--bids"))
    rows = csv.DictReader(io.StringIO(command(f"{line} --format csv").out))
    assert {row["earlier_bids"] for row in rows} == {""}


def test_earlier_bids_cannot_be_asked_for_when_all_bid_at_once(command):
    result = command(f"solve {TOGETHER} --bids 1")
    assert result.status == 2 and "--seat 2" in result.err


def test_a_response_names_no_earlier_bids(command):
    line = f"respond {HIGHEST} --bidding together --habit 1=zero --format json"
    changes = json.loads(command(line).out)["changes"]
    assert changes and {change["bids"] for change in changes} == {"none"}


def test_the_chance_of_the_trick_goes_by_the_bid_until_the_leader_is_known(command):
    assert "Wins after 0 Wins after 1" in words(command(f"solve {HIGHEST} --bids 0"))
    assert "Wins trick" in words(command(f"solve {HIGHEST} --bids 1"))
    *_, ace = json.loads(command(f"solve {HIGHEST} --bids 0 --format json").out)["strategy"]
    assert ace["wins_after_1"] == ace["wins_trick"] == 1  # it leads
    assert ace["wins_after_0"] < 0.3


@pytest.mark.parametrize("form", ["markdown", "latex"])
def test_other_formats_say_who_leads(command, form):
    assert "first seat to bid 1 leads" in words(command(f"solve {HIGHEST} --format {form}"))


def test_a_derivation_uses_the_real_leader():
    rules = ct.Rules(3, trump="NT", first_lead="dealer", bidding="together")
    follower, leader = (ct.explain(rules, "KH", seat=seat) for seat in (1, 3))
    assert follower.chance == Fraction(11, 51) * Fraction(49, 50)
    assert "if seat 3 leads any of 11 cards" in follower.steps[0].text
    assert leader.chance == Fraction(49, 51) and "that is you" in leader.steps[0].text


def test_there_is_no_derivation_while_the_leader_is_unknown():
    rules = ct.Rules(3, trump="NT", first_lead="highest-bid")
    unknown, known = (ct.explain(rules, "KH", bids, effort=0.1) for bids in ([0], [0, 1]))
    assert unknown.chance is None and "leader is not yet known" in unknown.steps[1].text
    assert float(known.chance) == pytest.approx(known.advice.make_chances[1])
    assert "that is seat 2" in known.steps[0].text


def test_a_plan_of_the_normal_form_names_its_cards_and_no_unheard_bid(command):
    found = command("normal-form -n 2 --suits 2 --ranks 2 --bidding together --format json").json
    assert found["plans"] == [{"A1": "KS AS"}, {"B1": "KS AS"}]


@pytest.mark.parametrize(
    "table",
    [
        f"{HIGHEST} --habit 1=zero",
        pytest.param("-n 2 --cards 2 --suits 2 --ranks 3 --habit 1=max", marks=pytest.mark.slow),
    ],
)
def test_changed_bids_have_no_column_for_bids_that_nobody_heard(command, table):
    text = words(command(f"respond {table} --bidding together"))
    assert "Seat Used to bid 1 with" in text or "Seat Holding Before" in text
    assert "--bids" not in text


@pytest.mark.parametrize("flag", ["--hook", "--hook-from 2"])
def test_a_hook_is_not_dropped_in_silence(command, flag):
    result = command(f"solve {TOGETHER} {flag}")
    assert f"{flag.split()[0]} has no effect" in result.err and "hook" not in words(result)
    assert "no effect" not in command(f"solve -n 3 {flag}").err


@pytest.mark.slow
def test_the_rules_and_the_habits_read_as_separate_clauses(command):
    table = "-n 2 --cards 2 --suits 2 --ranks 2 --first-lead dealer --no-cache"
    assert "the dealer leads, with habits, on " in command(f"solve {table} --habit 1=max").err


def test_a_forehead_explanation_gives_a_chance_for_each_bid_that_may_lead():
    rules = ct.Rules(3, suits=2, ranks=3, forehead=True, first_lead="highest-bid")
    text = " ".join(step.text for step in ct.explain(rules, "AS KS").steps)
    assert "chance of the trick is 0% if you bid 0, and 0% if you bid 1." in text


def test_a_learned_habit_is_refused_in_a_forehead_hand(command):
    result = command("solve -n 3 --forehead --habit", f"1={DATA}/typed/score-sheet.csv:Ann")
    assert result.status == 2 and "A learned habit goes by the seat's own card" in result.err
