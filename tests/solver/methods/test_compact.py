"""The compact method: against the slow evaluator and float64, and as users meet it."""

import json
from functools import cache

import numpy as np
import pytest

import cutthroat as ct
from gametree.errors import InputError, TooLargeError
from solver.analysis import five_players
from solver.cfr.bidding import bid_tree
from solver.methods.compact import solve, walking
from solver.methods.compact.draft import Draft
from solver.methods.compact.sampling import sampling_job
from solver.methods.registry import make_job
from solver.methods.sampled.validation import exact_certificate
from solver.methods.two_card.certificate import certify_profile
from solver.methods.two_card.rounding import Rounding
from solver.runtime.events import Overrun, Progress, Resuming
from tests.support.reference import evaluate
from tests.support.storage import forbid_solving

SMALL = ct.Rules(3, 2, suits=3, ranks=3)
SPLIT = ct.Rules(3, 2, ranks=7)  # in float32, and in several units
IMPROVED = 0.004  # a target that SPLIT's sampled strategy misses


@cache
def compact(rules, target=None):
    return ct.solve(rules, method="compact", target=target, cache=False)


def saved(solution, folder):
    solution.save(folder / "saved")
    return (folder / "saved").read_bytes()


@pytest.mark.parametrize(
    "rules",
    [
        SMALL,
        ct.Rules(3, 2, "NT", suits=2, ranks=4, hook=False),
        ct.Rules(2, 2, turned="KH", ranks=3),
    ],
    ids=str,
)
@pytest.mark.slow
def test_the_certificate_is_the_slow_evaluators(rules):
    solution = compact(rules, 1e-4)
    slow = evaluate(rules, solution.strategy.policy)
    assert solution.iterations > 1
    assert solution.values == pytest.approx(list(slow.values), abs=1e-9)
    assert solution.gains == pytest.approx(list(slow.gains), abs=1e-9)


@pytest.mark.parametrize("rules", [SPLIT, ct.Rules(5, 2, ranks=3)], ids=str)
@pytest.mark.slow
def test_the_first_certificate_is_the_sampled_strategys(rules):
    """Its mixed choices of a card are rounded to 254ths."""
    effort = sampling_job(make_job(rules, "points", method="compact")).effort
    sampled = exact_certificate(ct.solve(rules, method="sampled", effort=effort))
    found = compact(rules, 100)
    assert found.gains == list(found.strategy.sampled_gains)
    assert found.gains == pytest.approx(sampled.gains, abs=1e-4)


@pytest.mark.parametrize(
    "rules", [SPLIT, ct.Rules(4, 2, ranks=6), ct.Rules(5, 2, suits=2, ranks=6)], ids=str
)
@pytest.mark.slow
def test_float32_errs_by_far_less_than_its_allowance(rules, monkeypatch):
    monkeypatch.setattr("solver.methods.two_card.tuning._SMALL_DECK", 0)
    found = ct.solve(rules, method="compact", target=100)
    exact = certify_profile(found.job, found.strategy.profile)
    allowance = Rounding(found.job, np.float32).of_gains
    errors = np.subtract(found.gains, exact.gains) - allowance
    assert 0 < abs(errors).max() < allowance / 4
    assert found.values == pytest.approx(exact.values, abs=allowance / 4)


@pytest.mark.slow
def test_it_improves_until_no_seat_can_gain_over_the_target():
    solution = compact(SPLIT, IMPROVED)
    assert max(solution.strategy.sampled_gains) > IMPROVED >= max(solution.gains)
    assert solution.reached_target and solution.certified


@pytest.mark.slow
def test_a_killed_solve_resumes_with_the_same_result(monkeypatch, tmp_path):
    class Killed(BaseException):
        pass

    def kill(event):
        if isinstance(event, Progress) and event.stage == "certificate 2" and event.done > 0.4:
            raise Killed

    whole = compact(SPLIT, IMPROVED)
    monkeypatch.setattr(solve, "_CHECKPOINT_SECONDS", -1)
    with pytest.raises(Killed):
        ct.solve(SPLIT, method="compact", target=IMPROVED, progress=kill)
    monkeypatch.setattr(Draft, "copy", lambda *_: pytest.fail("began again"))
    heard, one = [], ct.Session(threads=1)
    resumed = ct.solve(SPLIT, method="compact", target=IMPROVED, progress=heard.append, session=one)
    assert any(isinstance(event, Resuming) and "certificate 2" in event for event in heard)
    assert saved(resumed, tmp_path) == saved(whole, tmp_path)


@pytest.mark.slow
def test_short_stretches_give_the_same_certificate(monkeypatch):
    monkeypatch.setattr(walking, "_STRETCH", 1)
    rules = ct.Rules(4, 2, ranks=3)
    found = ct.solve(rules, method="compact", target=100)
    assert found.gains == pytest.approx(certify_profile(found.job, found.strategy.profile).gains)


@pytest.mark.slow
def test_a_time_limit_ends_it_after_one_certificate():
    heard = []
    found = ct.solve(SPLIT, method="compact", target=1e-4, max_time=1e-3, progress=heard.append)
    assert isinstance(heard[0], Overrun)
    assert (found.stopped, found.iterations) == ("time", 1)


@pytest.mark.slow
def test_the_command_names_its_aim_and_reads_the_cache(command, monkeypatch):
    line = "solve -n 3 --cards 2 --suits 3 --ranks 3 --method compact --target 0.5"
    text = " ".join(command(line).out.split())
    assert "The most that any seat could gain" in text and "meets the target of 0.5" in text
    assert "misses" not in text
    forbid_solving(monkeypatch)
    assert command(f"{line} --bids 0,1,0 --played QH").status == 0
    assert command(f"{line} --format json").json["certified"]


@pytest.mark.parametrize(
    ("rules", "settings", "error"),
    [
        (ct.Rules(3, 1), {}, InputError),
        (ct.Rules(3, 2, "AT"), {}, InputError),
        (SMALL, {"objective": "margin"}, InputError),
        (SMALL, {"habits": {1: "coin"}}, InputError),
        (ct.Rules(6, 2), {}, TooLargeError),
    ],
)
def test_it_declines_what_it_cannot_honour(rules, settings, error):
    with pytest.raises(error, match="compact"):
        ct.solve(rules, method="compact", **settings)


@pytest.mark.slow
def test_the_summary_is_written_from_the_solutions(monkeypatch, tmp_path):
    monkeypatch.setattr(five_players, "GAMES", [SMALL])
    monkeypatch.setattr(five_players, "SUMMARY", tmp_path / "summary.json")
    five_players.main()
    (found,), solution = five_players.summaries().values(), compact(SMALL)
    assert found.values == pytest.approx(solution.values, abs=1e-6)
    assert found.gains == pytest.approx(solution.gains, abs=1e-6)


def test_the_kept_summary_fits_its_games_and_meets_the_aim():
    assert len(json.loads(five_players.SUMMARY.read_text())) == len(five_players.GAMES)
    for rules, found in five_players.summaries().items():
        assert 0 < max(found.gains) <= 0.005
        assert np.sum(found.bid_rates, axis=1) == pytest.approx(np.ones(5), abs=1e-4)
        assert np.shape(found.first_bids) == bid_tree(rules).shape[1:]
        for value, made in zip(found.values, found.made, strict=True):
            assert 5 * made < value < 7 * made  # a made bid scores from 5 to 7
