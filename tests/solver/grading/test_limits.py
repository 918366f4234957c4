"""What cannot be graded exactly, bad answers, and the command."""

import csv
import io
import random
import re
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

import cutthroat as ct
from solver.engine.session import working
from solver.grading import pace
from tests.solver.grading.test_exact import first, uniform
from tests.support.paths import ROOT

COUNTER = ROOT / "examples/bots/counter.py"
_PRIVATE, _CALLS = random.Random(1), count()


def shrugs_off_errors(turn):
    try:
        return turn.random.choice(turn.legal)
    except Exception:
        return turn.legal[0]


@pytest.mark.parametrize(
    ("bot", "sign"),
    [
        (shrugs_off_errors, "uses turn.random"),
        (lambda turn: turn.legal[-(turn.seat == 3 and turn.random.random() < 1e-9)], "turn.random"),
        (lambda turn: turn.legal[-(random.random() < 1e-9)], "draws numbers"),
        (lambda turn: _PRIVATE.choice(turn.legal), "two answers"),
        (lambda turn: turn.legal[-(next(_CALLS) % 37 == 0)], "two answers"),
    ],
)
def test_a_draw_is_never_graded_exactly(bot, sign):
    with pytest.raises(ct.InputError, match=f"acts at random: .*{sign}.*lower bound"):
        ct.exploitability(ct.Rules(3), bot, method="exact")


@pytest.mark.slow
def test_a_lower_bound_is_labelled_and_holds():
    rules, notes = ct.Rules(2, 2, ranks=5), []
    exact = ct.exploitability(rules, uniform)
    found = ct.exploitability(rules, shrugs_off_errors, effort=0.5, progress=notes.append)
    assert not found.certified and found.deals == 1000 and "lower bound" in repr(found)
    assert "acts at random" in found.notes[0] and any("lower bound" in str(it) for it in notes)
    errors = np.array([found.value_errors, found.gain_errors])
    assert (abs(np.subtract(found.values, exact.values)) < 3 * errors[0]).all()
    assert (np.subtract(found.gains, exact.gains) < 3 * errors[1]).all()
    assert (np.array(found.gains) > np.array(exact.gains) / 2).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "policy", "why"),
    [
        (ct.Rules(3, 3), "trump+greedy", "too large"),
        (ct.Rules(5, forehead=True), "coin", "too large"),
        (ct.Rules(4, 2), first, "one turn at a time"),
        (ct.Rules(2, 2), "solver", "sampling deals"),
        (ct.Rules(2, 2), ["random", "easy"], "sampling deals"),
    ],
)
def test_past_the_limits_there_is_a_bound_or_a_refusal(rules, policy, why):
    with pytest.raises(ct.InputError, match=why):
        ct.exploitability(rules, policy, method="exact")
    found = ct.exploitability(rules, policy, effort=0.001)
    assert not found.certified and why in found.notes[0] and found.mistakes == []


def batched(answer):
    return ct.Batched(lambda batch: answer)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda turn: {0: 0.6, 1: 0.6}, "seat 1 holding 2S.*add up to 1.2"),
        (lambda turn: {0: -1, 1: 2}, "-1 is not a chance"),
        (lambda turn: {0: float("nan"), 1: 1}, "nan is not a chance"),
        (lambda turn: {0: 0.5, 1: 0.5}, "hook bars the dealer"),
        (lambda turn: None, "must return a bid"),
        (lambda turn: 1 / 0, "line .* ZeroDivisionError"),
        (batched([0.5, 0.5]), "seat 2 .* batch.legal"),
        (batched([0.5, np.nan]), "must add up to 1"),
        (batched(np.ones((3, 7))), r"shape \(3, 7\).*\(1, 52, 2\)"),
        (batched("bid"), "returned 'bid'"),
        (["coin"] * 3, "one each for 2, not 3"),
        ([], "not 0"),
        ("missing.solution", "Cannot read"),
        (ct.solve(ct.Rules(3)), "is for 3 players"),
    ],
)
def test_a_bad_policy_is_named(policy, message):
    with pytest.raises(ct.InputError, match=message):
        ct.exploitability(ct.Rules(2), policy)


@pytest.mark.slow
@pytest.mark.parametrize(
    "card",
    [
        lambda turn: turn.hand[0],
        lambda turn: dict.fromkeys(turn.hand, 1 / len(turn.hand)),
        lambda turn: dict.fromkeys(turn.legal, 0.6),
    ],
)
def test_a_bad_card_is_refused_on_the_quick_path_too(card):
    rules = ct.Rules(2, 3, suits=2, ranks=3)
    with pytest.raises(ct.InputError, match="returned"):
        ct.exploitability(rules, lambda turn: first(turn) if turn.is_bidding else card(turn))


@pytest.mark.slow
def test_a_bot_may_reuse_its_dict_and_spell_its_cards():
    kept = {}

    def thrifty(turn):
        kept.clear()
        kept[turn.legal[0] if turn.is_bidding else str(turn.legal[-turn.bids[0] % 2])] = 1
        return kept

    def plain(turn):
        return uniform(turn) if turn.is_bidding else turn.legal[-turn.bids[0] % 2]

    def mixed(turn):
        return uniform(turn) if turn.is_bidding else thrifty(turn)

    rules = ct.Rules(2, 2, suits=2, ranks=3)
    assert ct.exploitability(rules, mixed).gains == ct.exploitability(rules, plain).gains


def test_a_bot_sees_the_standings():
    seen = set()
    ct.exploitability(ct.Rules(2), lambda t: seen.add(t.scores) or first(t), ct.Win([3, 9]))
    assert seen == {(3, 9)}


def test_grading_can_be_cancelled():
    session, calls = ct.Session(), []

    def bot(turn):
        calls.append(session.cancel())
        return first(turn)

    with pytest.raises(ct.Cancelled):
        ct.exploitability(ct.Rules(4), bot, session=session)
    assert len(calls) <= 2 * 52


def test_the_command_in_every_format(command):
    line = "grade -n 3 --top 2 --bots", f"{COUNTER},coin,solver"
    data = command(*line, "--format", "json").json
    found = ct.exploitability(ct.Rules(3), [COUNTER, "coin", "solver"], top=2)
    assert data["certified"] and (data["gains"], data["values"]) == (found.gains, found.values)
    assert [it["best"] for it in data["mistakes"]] == [it.best for it in found.mistakes]
    rows = list(csv.DictReader(io.StringIO(command(*line, "--format", "csv").out)))
    assert [float(row["gain"]) for row in rows[:3]] == found.gains and len(rows) == 5
    for format in "table", "markdown", "latex":
        printed = command(*line, "--format", format).out
        assert "exact" in printed and f"{found.nash_conv:.3f}" in printed


@pytest.mark.slow
def test_the_command_labels_a_bound(command):
    line = "grade -n 3 --bots coin --method estimate --effort 0.1 --objective win --scores 1,2,3"
    assert "lower bound" in command(line).out and "± 0.00" not in command(line).out
    data = command(line, "--format", "json").json
    assert not data["certified"] and data["deals"] == 200 and data["nash_conv_error"] > 0


@pytest.mark.slow
def test_the_manuals_examples_run():
    page = (ROOT / "docs/grading.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(example, names)
    assert names["grade"].certified and isinstance(names["bot"], ct.Batched)


def test_a_pause_to_compile_does_not_spoil_the_forecast(monkeypatch):
    clock, events = iter([0, 30, *range(31, 40)]), []
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=clock.__next__))
    with working(None, progress=events.append):
        timer = pace.Pace("grading")
        for hundredths in range(1, 11):
            timer.reached(hundredths / 100)
    assert events[-1].seconds_left == pytest.approx(90)
    assert ["2 minutes" in it for it in events if isinstance(it, str)] == [True]
