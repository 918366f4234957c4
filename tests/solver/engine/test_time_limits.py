"""A time limit is kept to within a tenth, or a note says in advance that it will not be.

The clock is false: it moves only when a test, or a piece of work that a test has priced, moves it.
"""

import pytest

import cutthroat as ct
from solver.engine import adviser
from solver.engine.session import working
from solver.methods.lp import solve as lp
from solver.methods.one_card import exact, leaves
from solver.methods.one_card import method as one_card
from solver.methods.registry import make_job
from solver.methods.sampled import solve as sampled
from solver.runtime.events import Overrun, Starting
from solver.runtime.scope import warn_if_late
from solver.runtime.units import duration
from tests.support.clock import Clock


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        (None, []),
        (18.2, []),  # a limit may be passed by a tenth
        (18.1, ["The time limit may not be met, as the nap takes about 10 seconds."]),
        (9, ["The time limit cannot be met, as the nap takes about 10 seconds."]),
    ],
)
def test_the_note_allows_for_a_forecast_that_is_half_the_truth_and_comes_once(limit, said, clock):
    with working(None, progress=clock.hear, max_time=limit):
        warn_if_late("the nap", 10)
        warn_if_late("the next nap", 9.9)
    assert [note for _, note in clock.notes] == said


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0.1, "a second"), (1.9, "2 seconds"), (59.7, "a minute"), (115, "2 minutes")]
    + [(7000, "2 hours"), (170_000, "2 days")],
)
def test_a_time_is_rounded_to_the_nearest_unit(seconds, words):
    assert duration(seconds) == words


THREE = ct.Rules(3, ranks=4)
QUESTIONS = {
    "solve": lambda aim, **rest: ct.solve(THREE, aim, **rest),
    "habit": lambda aim, **rest: ct.solve(THREE, aim, {1: "coin"}, **rest),
    "adapt": lambda aim, **rest: ct.respond(THREE, {1: "coin"}, objective=aim, **rest),
    "fixed": lambda aim, **rest: ct.respond(
        THREE, {1: "coin"}, objective=aim, seat=3, others="fixed", **rest
    ),
}


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
@pytest.mark.parametrize("aim", ["margin", ct.Win([40, 42, 41])], ids=["margin", "win"])
def test_one_card_cfr_keeps_a_limit_or_says_so_at_once(ask, aim, clock, monkeypatch):
    clock.price(leaves.Evaluator, "counts", 1)
    monkeypatch.setattr(one_card, "count_seconds", lambda *_: 1)
    for limit in 1, 3, 5, 7, 8, 12, 22, 23, 27, 31, 32, 33, 35, 40, 45:
        clock.now, clock.notes = 0.0, []
        ask(aim, target=1e-9, max_time=limit, cache=False, progress=clock.hear)
        warned = [when for when, _ in clock.heard(Overrun)]
        assert clock.now <= 1.1 * limit or warned == [0], limit
        assert (limit > 3 or warned) and (limit < 22 or warned != [0]), limit


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (ct.Rules(14), {}),
        (ct.Rules(10), {"objective": "margin"}),
        (ct.Rules(2, 2), {"objective": "margin", "method": "lp"}),
        (ct.Rules(10, 2), {}),
    ],
    ids=["exact", "cfr", "lp", "sampled"],
)
def test_each_method_says_before_any_work_that_a_large_job_cannot_be_quick(rules, settings, clock):
    def stop(event):
        raise InterruptedError(event)

    session = ct.Session(cache=False, threads=1, progress=stop)
    with pytest.raises(InterruptedError, match="The time limit cannot be met"):
        ct.solve(rules, max_time=2, session=session, **settings)


def test_an_exact_solve_that_is_slower_than_forecast_says_so_in_time(clock):
    clock.price(exact.ExactStrategy, "odds", 1)
    solution = ct.solve(ct.Rules(8, ranks=2), max_time=100, progress=clock.hear)
    ((when, _),) = clock.heard(Overrun)
    assert when < 100 < clock.now and solution.nash_conv == 0


def test_a_sampled_solve_announces_no_more_than_its_limit_and_keeps_time_to_close(
    clock, monkeypatch
):
    def stop(job, control):
        raise InterruptedError(control.deadline)

    monkeypatch.setattr(sampled, "solve_sampled", stop)
    session = ct.Session(cache=False, threads=1, progress=clock.hear)
    with pytest.raises(InterruptedError) as stopped:
        ct.solve(ct.Rules(5, 2), max_time=12, session=session)
    ((_, note),) = clock.notes
    assert "about 12 seconds" in note and 10 < stopped.value.args[0] < 12


@pytest.mark.slow
@pytest.mark.parametrize(("settings", "measured"), [({}, 7.1), ({"trump": "AT"}, 33.6)])
def test_a_linear_programs_forecast_is_near_its_measured_time(
    settings, measured, clock, monkeypatch
):
    def stop(*_):
        raise InterruptedError

    monkeypatch.setattr(lp, "minimise", stop)
    with working(None, progress=clock.hear), pytest.raises(InterruptedError):
        lp.solve_lp(make_job(ct.Rules(2, 2, **settings), "margin", method="lp"))
    ((_, note),) = clock.heard(Starting)
    assert measured / 1.5 < int(note.split()[-2]) < measured * 1.5


@pytest.mark.parametrize("name", ["advise", "explain"])
def test_advice_keeps_back_the_time_that_it_needs_after_the_solve(
    name, command, clock, monkeypatch
):
    clock.price(leaves.Evaluator, "counts", 1)
    clock.price(adviser, "advise", 9)
    monkeypatch.setattr(one_card, "count_seconds", lambda *_: 1)
    monkeypatch.setattr(one_card, "_EXPLAINING_SECONDS", 9 / 2**3)
    line = f"{name} -n 3 --ranks 4 --objective margin --hand AS --target 1e-9 --no-cache --max-time"
    assert "time limit" not in command(line, 30).err and 20 < clock.now <= 33
    assert "cannot be met" in command(line, 10).err


def test_an_estimate_says_that_it_has_no_time_limit(command):
    line = "advise -n 3 --hand AK.Q.. --method estimate --effort 0.001 --max-time 5"
    assert "no target or time limit" in command(line).err


def test_a_command_keeps_part_of_its_limit_for_starting_and_printing(command, clock):
    line = "solve -n 2 --objective margin --no-cache --max-time"
    assert "cannot be met" in command(line, 0.4).err
    assert command(line, 0.6)[::2] == (0, "")
