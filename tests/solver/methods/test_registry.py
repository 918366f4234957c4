"""A new method or objective needs no edit outside its own code."""

from fractions import Fraction

import pytest

import cutthroat as ct
from gametree.objective import OBJECTIVES, Objective
from solver.methods import registry
from solver.methods.one_card.method import OneCardCfr
from solver.methods.two_card.method import TwoCardCfr
from tests.support.reference import evaluate
from tests.support.storage import forbid_solving


class Renamed(OneCardCfr):
    name, title = "renamed", "a new method"


def test_a_new_method_is_chosen_reported_cached_and_restored(monkeypatch, command, tmp_path):
    monkeypatch.setattr(registry, "METHODS", [*registry.METHODS, Renamed()])
    status, out, _ = command("solve -n 3 --method renamed --save", tmp_path / "saved")
    assert status == 0 and "found by a new method" in " ".join(out.split())
    monkeypatch.setattr(Renamed, "solve", None)
    cached = ct.solve(ct.Rules(3), method="renamed")
    assert cached.values == ct.load(tmp_path / "saved").values and cached.method == "renamed"


def test_a_new_version_of_a_method_is_never_served_an_old_answer(monkeypatch):
    ct.solve(rules := ct.Rules(2, 2, ranks=3))
    forbid_solving(monkeypatch)
    ct.solve(rules)
    monkeypatch.setattr(TwoCardCfr, "version", TwoCardCfr.version + 1)
    with pytest.raises(pytest.fail.Exception, match="solved again"):
        ct.solve(rules)


class Envy(Objective):
    name = unit = meaning = "envy"

    def payoffs(self, scores):
        return tuple(score - (sum(scores) - score) / 5 for score in scores)


class Capped(Objective):
    name = unit = meaning = "capped"

    def payoffs(self, scores):
        return tuple(min(score, Fraction(5)) for score in scores)


@pytest.mark.parametrize(
    ("objective", "rules"),
    [
        (Envy(), ct.Rules(3, suits=3, ranks=3)),
        (Envy(), ct.Rules(2, 2, suits=3, ranks=3)),
        (Capped(), ct.Rules(3, suits=3, ranks=3)),
        (Capped(), ct.Rules(2, 2, suits=3, ranks=3)),
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_new_objective_is_certified_and_saved(monkeypatch, tmp_path, objective, rules):
    monkeypatch.setitem(OBJECTIVES, objective.name, objective)
    ct.solve(rules, objective.name).save(tmp_path / "saved")
    solution = ct.load(tmp_path / "saved")
    slow = evaluate(rules, solution.chances, objective)
    assert solution.values == pytest.approx(list(slow.values), abs=1e-9)
    assert solution.gains == pytest.approx(list(slow.gains), abs=1e-9)
    assert solution.values != pytest.approx(ct.solve(rules).values, abs=0.05)


def test_code_that_adds_up_seats_refuses_an_objective_that_does_not():
    with pytest.raises(ct.InputError, match="only for points or margin"):
        ct.solve(ct.Rules(5, 2), Capped())


def test_a_misspelt_objective_is_refused():
    with pytest.raises(ct.InputError, match="Did you mean 'points'"):
        ct.Rules(2).payoffs([0, 0], [1, 0], "pionts")
