"""Sessions: their caches, threads and events, and cancelling from another thread."""

import copy
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cutthroat as ct
from solver.runtime.scope import thread_count

SMALL = ct.Rules(2, 2, ranks=4)
DEAL = "N:A.2.3. K.A..2 .K.A.3 2..K.A"


def cancelling_at(count, **settings):
    """A session that another thread cancels while it reports this many steps."""
    steps = []

    def hear(event):
        if isinstance(event, ct.Progress):
            steps.append(event)
            if len(steps) == count:
                (other := threading.Thread(target=session.cancel)).start()
                other.join()

    session = ct.Session(progress=hear, **settings)
    return session, steps


def test_a_cancelled_solve_keeps_its_checkpoint_and_resumes_to_the_same_answer(cache_folder):
    whole, (session, steps), heard = ct.solve(SMALL, cache=False), cancelling_at(4), []
    with pytest.raises(ct.Cancelled):
        ct.solve(SMALL, session=session)
    assert len(steps) == 4
    assert [path.suffix for path in cache_folder.iterdir()] == [".checkpoint"]
    resumed = ct.solve(SMALL, session=ct.Session(progress=heard.append))
    assert [e for e in heard if isinstance(e, ct.events.Resuming)] == ["Resuming from iteration 3."]
    assert (resumed.values, resumed.iterations) == (whole.values, whole.iterations)


CALLS = {
    "exact": lambda s: ct.solve(ct.Rules(9), session=s),
    "sampled": lambda s: ct.solve(ct.Rules(5, 2, ranks=3), effort=0.001, session=s),
    "respond": lambda s: ct.respond(SMALL, {1: "coin"}, session=s),
    "advise": lambda s: ct.advise(ct.Rules(3, 3), "AS KS 2H", effort=0.01, session=s),
    "match": lambda s: ct.match(ct.Rules(3), "solver,coin,zero", 30, session=s),
}


@pytest.mark.parametrize("call", CALLS)
def test_any_work_stops_at_its_next_step(call):
    session, steps = cancelling_at(2)
    with pytest.raises(ct.Cancelled):
        CALLS[call](session)
    assert len(steps) == 2


def test_a_session_stays_cancelled_and_leaves_other_calls_alone():
    (session := ct.Session()).cancel()
    with pytest.raises(ct.Cancelled):
        ct.bridge.solve(DEAL, "S", "N", session=session)
    assert ct.solve(ct.Rules(2)).certified


def test_two_sessions_work_at_once_and_share_nothing(tmp_path, cache_folder):
    both_solving = threading.Barrier(2, timeout=300)

    def solve(trump, threads):
        heard = []

        def hear(event):
            heard.append((event, thread_count()))
            if len(heard) == 4:
                both_solving.wait()

        session = ct.Session(cache=tmp_path / trump, threads=threads, progress=hear)
        solution = ct.solve(rules := ct.Rules(2, 2, trump, ranks=4), session=session)
        (start,) = (event for event, _ in heard if isinstance(event, ct.events.Starting))
        assert rules.describe() in start and {count for _, count in heard} == {threads}
        (entry,) = (tmp_path / trump).iterdir()
        assert ct.load(entry).values == solution.values == ct.solve(rules, cache=False).values

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(solve, ["S", "NT"], [1, 3]))
    assert not cache_folder.exists()


def test_a_call_can_add_a_listener_and_do_without_the_cache(cache_folder):
    own, extra = [], []
    ct.solve(SMALL, cache=False, progress=extra.append, session=ct.Session(progress=own.append))
    assert own == extra != [] and not cache_folder.exists()


def test_a_note_is_still_a_string_and_its_class_says_why():
    heard = []
    ct.advise(ct.Rules(3, 3), "AS KS 2H", target=0.1, effort=0.001, progress=heard.append)
    note = copy.deepcopy(heard[0])
    assert isinstance(note, str) and type(note) is ct.events.Adjusted and "no target" in note


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"threads": 0}, "threads"), ({"cache": 3}, "a folder"), ({"progress": 1}, "a function")],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(ct.InputError, match=cause):
        ct.Session(**settings)


def test_only_a_session_is_a_session():
    with pytest.raises(ct.InputError, match="must be a Session"):
        ct.solve(SMALL, session="mine")
