"""`respond`: what changes, and what it is worth."""

import csv
import io
import runpy
from fractions import Fraction
from functools import cache

import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from reports.changes import changes
from reports.formats import FORMATS
from tests.support.paths import ROOT
from tests.support.reference import evaluate

EXAMPLES = ROOT / "examples" / "habits"


@pytest.mark.parametrize(
    ("habit", "values"),
    [
        ("1=trump", [3.86204, 4.69474, 4.76540, 2.05249]),
        ("1=coin", [2.68025, 4.60198, 4.70115, 2.72888]),
        ("2=trump", [3.86536, 4.59866, 4.77089, 2.17150]),
    ],
)
def test_the_others_adapt_to_the_known_values(command, habit, values):
    answer = command(f"respond -n 4 --habit {habit} --format json").json
    assert answer["values"] == pytest.approx(values, abs=1e-5)
    assert (answer["nash_conv"], answer["certified"]) == (0, True)


def test_a_habit_costs_its_owner_and_is_no_part_of_nash_conv(command):
    answer = command("respond -n 3 --habit 1=coin --format json").json
    assert (answer["gains_exact"], answer["nash_conv_exact"]) == (["3257/3900", "0", "0"], "0")


def test_changes_are_the_new_cut_offs_and_how_often_they_bite():
    response = ct.respond(ct.Rules(3), {1: "coin"}, seat=2)
    (change,) = changes(response)
    assert change[2:6] == ("1", "", "trump 4 or higher", "any trump")
    assert change.how_often == pytest.approx(1 / 2 * 2 / 52)  # a 1, then the trump 2 or 3


def test_it_says_when_nothing_changes(command):
    assert "Nothing changes, so seat 1 " in command("respond -n 4 --habit 3=coin --seat 1").out
    assert "Nothing changes for seats 1 and 2" in command("respond -n 4 --habit 3=coin").out


@pytest.mark.parametrize("objective", ["points", "margin"])
@pytest.mark.slow
def test_with_the_others_fixed_only_the_responder_moves(objective):
    rules = ct.Rules(4, ranks=3)
    response = ct.respond(rules, {1: "coin"}, 3, "fixed", objective=objective)
    solution, usual = response.solution, response.equilibrium
    for card in rules.deck:
        for bids in [*rules.bid_histories(1), *rules.bid_histories(3)]:
            assert solution.policy(card, bids) == usual.policy(card, bids)
    assert evaluate(rules, solution.strategy.policy, objective).gains[2] < 1e-9

    def alone(info):
        return (solution if info.history.seat == 2 else usual).strategy.policy(info)

    loss = usual.values[2] - evaluate(rules, alone, objective).values[2]
    assert loss > 0.001 and response.cost_if_wrong[3] == pytest.approx(loss)
    assert isinstance(response.cost_if_wrong[3], Fraction) == (objective == "points")


@pytest.mark.slow
def test_changes_of_play_are_counted_as_deal_by_deal():
    rules = ct.Rules(2, 2, "S", 3, 4)
    response = ct.respond(rules, {1: "random"}, 2, "fixed")
    new, old = response.solution.strategy, response.equilibrium.strategy
    action_values, total = cache(evaluate(rules, new.policy).action_values), 0.0
    pairs = [(a, b) for a in rules.deck for b in rules.deck if a != b]
    for bids in rules.bid_histories(2):
        for led, kept in pairs:
            history = History(rules, bids, (led,))
            for hand in (h for h in pairs if h[0] < h[1] and not {led, kept} & set(h)):
                info = InfoSet(history, hand)
                if len(info.legal_actions) == 2:
                    values = list(action_values(info).values())
                    moved = abs(new.policy(info)[hand[0]] - old.policy(info)[hand[0]])
                    reach = new.own_reach(history, 0, (kept,)) * new.own_reach(history, 1, hand)
                    total += reach * moved * (abs(values[0] - values[1]) > 0.01)
    counted = sum(change.how_often for change in changes(response) if change.stage == "play")
    assert total > 0 and counted == pytest.approx(total / (66 * 45), abs=1e-4)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("table", ["-n 3", "-n 2 --cards 2 --ranks 4"])
def test_a_name_stays_text(command, tmp_path, table, format):
    name, cards = "=[bold]<b>\\x_%|", "AS" if table == "-n 3" else "AS KH"
    sheet = tmp_path / "seen.csv"
    sheet.write_text(f"player,seat,cards,earlier bids,bid\n{name},1,{cards},,0\n")
    status, out, _ = command(f"respond {table} --format {format} --habit", f"1={sheet}")
    assert status == 0
    if format == "csv":
        cells = [cell for row in csv.reader(io.StringIO(out)) for cell in row]
        assert any(name in cell for cell in cells) and not any(c.startswith("=") for c in cells)
    else:
        assert (name in out) == (format == "table") and "bold" in out
        assert "1 row" in " ".join(out.split())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "no habit"),
        ("--habit 1=coin --others fixed", "which seat"),
        ("--habit 1=coin --seat 1", "nothing to choose"),
        ("--habit 1=coin --seat 9", "no seat 9"),
        ("--habit 1=coin --others fix", "Did you mean 'fixed'"),
        ("--habit 1=coyn", "coin"),
    ],
)
def test_bad_requests_are_refused(command, flags, cause):
    status, out, err = command(f"respond -n 4 {flags}")
    assert (status, out) == (2, "") and cause in err


def test_the_python_example_runs(capsys):
    runpy.run_path(str(EXAMPLES / "copycat.py"), run_name="__main__")
    assert capsys.readouterr().out


def test_adjusting_earns_only_the_part_that_the_habit_does_not_hand_over():
    response = ct.respond(rules := ct.Rules(3, ranks=4), {1: "coin"}, 2, "fixed")

    def unadjusted(info):
        chosen = response.equilibrium if info.history.seat == 1 else response.solution
        return chosen.strategy.policy(info)

    earns = response.solution.values[1] - evaluate(rules, unadjusted).values[1]
    assert earns > 0.01 and response.adjusting_earns == {2: pytest.approx(earns)}
