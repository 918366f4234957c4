"""Equilibria from nashpy, checked deal by deal and against the other solvers."""

import json
import shlex
from fractions import Fraction

import nashpy
import numpy as np
import pytest

import cutthroat as ct
from cutthroat.cli import run
from reports.formats import FORMATS
from solver.analysis import normal_form
from solver.analysis.normal_form import solve_normal_form
from tests.support.reference import evaluate

MIXED = ct.Rules(2, suits=1, ranks=4, hook=False)  # under margin, both seats must mix
COMMAND = shlex.split("normal-form -n 2 --suits 1 --ranks 4 --no-hook --objective margin")
GAMES = [
    MIXED,
    ct.Rules(2, ranks=3),
    ct.Rules(2, trump="AT", ranks=4, hook=False),
    ct.Rules(2, trump="AT", suits=3, ranks=2),
    ct.Rules(2, trump="NT", ranks=4, hook=False),
    ct.Rules(2, suits=3, ranks=2, hook=False, scoring="miss-penalty"),
    ct.Rules(2, suits=2, ranks=3, turned="KH", hook=False, scoring="tricks-plus-10"),
]


def policy_of(matrix, equilibrium):
    ones = {
        (situation.bids, (card,)): chance
        for seat, mix in enumerate(equilibrium.mixes)
        for situation, chance in zip(
            matrix.situations[seat], matrix.chances_of_one(seat, mix), strict=True
        )
        for card in situation.cards
    }

    def policy(info):
        one = ones[info.history.bids, info.hand]
        return {bid: one if bid else 1 - one for bid in info.legal_actions}

    return policy


@pytest.mark.parametrize("objective", ["points", "margin"])
@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.slow
def test_equilibria_hold_and_the_solvers_agree(rules, objective):
    form = solve_normal_form(rules, objective)
    assert form.equilibria
    for equilibrium in form.equilibria:
        found = evaluate(rules, policy_of(form.matrix, equilibrium), objective)
        assert found.values == pytest.approx(equilibrium.values)
        assert found.gains == pytest.approx([0, 0], abs=1e-12)
    values = list(form.equilibria[0].values)
    trained = ct.solve(rules, objective, method="cfr", target=1e-4, cache=False)
    assert trained.reached_target
    assert trained.values == pytest.approx(values, abs=trained.target)
    if objective == "points":
        assert ct.solve(rules, method="exact").values == values
    else:
        assert ct.solve(rules, objective, method="lp", cache=False).values == pytest.approx(values)


def test_the_full_deck_without_trump():
    (equilibrium,) = solve_normal_form(ct.Rules(2, trump="NT")).equilibria
    assert equilibrium.values == (Fraction(90, 17), Fraction(12, 17))


def test_a_tie_that_matters_to_the_rival_gives_two_equilibria():
    form = solve_normal_form(ct.Rules(2, suits=1, ranks=4, hook=False, scoring="1 + bid"))
    first, second = zip(*(equilibrium.values for equilibrium in form.equilibria), strict=True)
    assert len(set(first)) == 1 < len(set(second))


def test_a_game_of_nothing_but_ties():
    (equilibrium,) = solve_normal_form(ct.Rules(2, ranks=2, hook=False, scoring="0")).equilibria
    assert equilibrium.values == (0, 0)


def test_a_wrong_answer_from_nashpy_is_dropped(monkeypatch, capsys):
    wrong = np.array([0.5, 0.5]), np.array([0.5, 0.5])
    monkeypatch.setattr(nashpy.Game, "support_enumeration", lambda game: [wrong])
    form = solve_normal_form(MIXED, "margin")
    assert form.method == "linear programming"
    assert [each.values[0] for each in form.equilibria] == [Fraction(-7, 9)]
    monkeypatch.setattr(nashpy.Game, "linear_program", lambda game: wrong)
    assert run(COMMAND) == 0
    assert "No equilibrium" in capsys.readouterr().out


def test_too_many_tied_plans_are_refused(monkeypatch):
    monkeypatch.setattr(normal_form, "MAX_ENUMERATED", 1)
    with pytest.raises(ct.TooLargeError, match="Ties leave"):
        solve_normal_form(MIXED)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_shows_the_value(format, capsys):
    assert run([*COMMAND, "--format", format]) == 0
    assert ("-0.77777" if format == "csv" else "7/9") in capsys.readouterr().out


def test_json_mixes_fit_its_matrix(capsys):
    run([*COMMAND, "--format", "json"])
    data = json.loads(capsys.readouterr().out)
    (equilibrium,) = data["equilibria"]
    rows, columns = ([equilibrium["chances"][name] for name in own] for own in data["plans"])
    values = np.einsum("r,c,rcs->s", rows, columns, data["payoffs"])
    assert values == pytest.approx(equilibrium["values"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [("-n 3", "two players"), ("-n 2 --cards 2", "one card"), ("-n 2", "67,108,864 by 1 plans")],
)
def test_refusals(flags, message, capsys):
    assert run(["normal-form", *flags.split()]) == 2
    assert message in capsys.readouterr().err
