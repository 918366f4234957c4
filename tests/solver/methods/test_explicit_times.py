"""What the explicit method says of its time. Only its own work moves the clock."""

import re

import pytest

import cutthroat as ct
from cutthroat import Rules
from gametree.explicit import play_tree
from solver.core import tree_listing
from solver.habits import move_tables
from solver.methods.explicit import size
from solver.methods.explicit.passes import Passes
from solver.runtime.events import Overrun, Progress, Starting
from tests.support.clock import Clock

NINE = Rules(2, 3, suits=3, ranks=3)
PASS_SECONDS = 0.02


@pytest.fixture
def clock(monkeypatch):
    tree_listing.listed_trees.cache_clear()
    return Clock(monkeypatch)


def forecasts(clock):
    """In seconds."""
    notes = (note for _, note in clock.heard(Starting))
    return [int(it) for note in notes for it in re.findall(r"about (\d+) seconds in all", note)]


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (NINE, {"objective": "margin"}),
        (Rules(2, 3, "AT", ranks=2), {"objective": "margin"}),
        (Rules(2, 3, "AT", suits=3, ranks=3), {}),
        (NINE, {"iterations": 300}),
    ],
)
def test_every_forecast_is_within_a_factor_of_two(rules, settings, clock):
    clock.price(Passes, "run", PASS_SECONDS)
    ct.solve(rules, progress=clock.hear, **settings)
    assert 1 <= len(forecasts(clock)) <= 2
    assert all(0.5 <= seconds / clock.now <= 2 for seconds in forecasts(clock))


def test_a_quick_solve_makes_no_forecast(clock):
    clock.price(Passes, "run", PASS_SECONDS)
    ct.solve(NINE, progress=clock.hear)
    ((_, note),) = clock.notes
    assert note.startswith("Solving") and "needs" not in note


def test_a_solve_that_slows_down_says_so_and_its_progress_never_goes_back(clock):
    done = []

    def hear(event):
        clock.hear(event)
        if isinstance(event, Progress):
            done.append(event.done)
            clock.now += PASS_SECONDS * (1 if len(done) < 120 else 15)

    ct.solve(NINE, "margin", progress=hear)
    first, *_, last = forecasts(clock)
    assert first < clock.now / 2 < last and done == sorted(done) and done[-1] > 0.5


def test_a_forecast_is_never_past_the_time_limit(clock):
    clock.price(Passes, "run", PASS_SECONDS)
    assert ct.solve(NINE, "margin", max_time=4, progress=clock.hear).stopped == "time"
    assert forecasts(clock) == [4]


@pytest.mark.parametrize("others", ["adapt", "fixed"])
def test_a_response_keeps_its_limit_or_says_so_at_once(others, clock, monkeypatch):
    clock.price(Passes, "run", 1)
    monkeypatch.setattr(size, "rough_step_seconds", lambda job: 2)
    monkeypatch.setattr(size, "step_seconds", lambda job: 2)
    for limit in 2, 8, 15, 20, 30, 45, 60:
        clock.now, clock.notes = 0.0, []
        settings = {"objective": "margin", "seat": 2, "others": others, "max_time": limit}
        ct.respond(NINE, {1: "coin"}, cache=False, progress=clock.hear, **settings)
        warned = [when for when, _ in clock.heard(Overrun)]
        assert clock.now <= 1.1 * limit or warned == [0], limit
        assert limit < 45 or warned != [0], limit


@pytest.mark.parametrize("habits", [None, {1: "greedy"}], ids=["a cached solution", "a habit"])
def test_a_listing_that_comes_before_the_solve_is_foretold(habits, clock, monkeypatch):
    ct.solve(NINE)
    play_tree.play_trees.cache_clear()
    tree_listing.listed_trees.cache_clear()
    clock.price(play_tree.PlayTree, "__init__", 9)
    monkeypatch.setattr(tree_listing, "listing_seconds", lambda rules: 9)
    ct.solve(NINE, habits=habits, max_time=5, progress=clock.hear)
    ((when, note),) = clock.heard(Overrun)
    assert when == 0 and "cannot be met, as listing the game" in note


def test_a_habit_of_play_that_is_slow_to_tabulate_is_foretold(clock, monkeypatch):
    monkeypatch.setattr(move_tables, "_CHOICE_SECONDS", 1)
    ct.solve(NINE, habits={1: "greedy"}, max_time=5, progress=clock.hear)
    ((_, note),) = clock.heard(Overrun)
    assert "cannot be met, as tabulating a habit" in note
