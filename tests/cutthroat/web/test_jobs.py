"""The job runner, with work that lasts until the test ends it."""

import threading

import pytest

import cutthroat as ct
from cutthroat.web import jobs
from cutthroat.web.access import Access
from cutthroat.web.app import create_app
from solver.engine.session import working
from solver.methods.registry import make_job
from solver.runtime.events import Adjusted, Compiling, Progress
from solver.runtime.scope import report
from tests.support.web import running


@pytest.fixture
def finish():
    return threading.Event()


@pytest.fixture
def server(games, finish, monkeypatch):
    monkeypatch.setattr(jobs, "_PATIENCE", 0.05)
    app = create_app(games, Access())

    @app.get("/api/slow/{key}")
    def slow(key: str, runner: jobs.TheJobs):
        def work(session):
            with working(session):
                report(Adjusted("Add --method exact."))
                report(Compiling("This takes a while."))
                while not finish.wait(0.005):
                    report(Progress("solving", 0.25, gap=0.5))
            return {"key": key}

        return runner.run(key, work)

    with running(app) as client:
        yield client


def start(server, key):
    return f"jobs/{server.get(f'/api/slow/{key}').json()['job']}"


def test_a_job_shows_progress_and_holds_up_nothing(server, finish):
    job = start(server, "a")
    while "stage" not in (state := server.get(f"/api/{job}").json()):
        pass
    assert (state["stage"], state["done"], state["status"]) == ("solving", 0.25, "gap 0.5")
    assert state["notes"] == ["This takes a while."]
    assert server.answer("games")["latest"] == []
    assert start(server, "a") == job
    finish.set()
    assert server.answer(job) == {"key": "a"}


def test_cancelling_stops_that_job_alone(server, finish):
    cancelled, other = start(server, "a"), start(server, "b")
    server.answer(f"{cancelled}/cancel", {})
    assert server.refusal(cancelled, status=410) == "Cancelled."
    assert start(server, "a") != cancelled
    finish.set()
    assert server.answer(other) == {"key": "b"}


def test_past_the_limit_only_a_job_that_nobody_watches_gives_way(server, monkeypatch):
    monkeypatch.setattr(jobs, "_UNWATCHED", 1e9)
    first, *_ = (start(server, key) for key in range(jobs.MAX_RUNNING))
    assert "running already" in server.refusal("slow/more", status=429)
    monkeypatch.setattr(jobs, "_UNWATCHED", 0)
    assert server.get("/api/slow/more").status_code == 202
    assert "make room" in server.refusal(first, status=410)


def test_a_job_is_stopped_at_the_time_limit(server, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_SECONDS", 0.01)
    assert "passed the app's limit" in server.refusal("slow/a", status=410)


def test_a_solve_that_is_forecast_to_be_too_long_is_refused(monkeypatch):
    job = make_job(ct.Rules(3, cards=2), "points")
    jobs.check_forecast(job)
    monkeypatch.setattr(jobs, "MAX_SECONDS", 0.1)
    with pytest.raises(ct.TooLargeError, match="the app's limit"):
        jobs.check_forecast(job)
