"""Work that may take a while. Each job has a thread and a session, so none holds up a page.

A route returns `jobs.run(key, work)`. That answers with the result if it comes at once, and
otherwise with status 202 and the job's progress. `ask` in api.js then polls until the result is in.
"""

import secrets
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from gametree.errors import TooLargeError
from reports.words import progress_status
from solver.core.job import Job
from solver.engine.session import Session
from solver.methods.registry import method_for
from solver.runtime.events import Adjusted, Event, Progress
from solver.runtime.scope import Cancelled
from solver.runtime.units import duration

Work = Callable[[Session], dict[str, Any]]  # its result is JSON

MAX_RUNNING = 4
MAX_SECONDS = 30 * 60

_PATIENCE = 0.3  # seconds that a request waits for the result
_UNWATCHED = 1.0  # seconds without a poll, after which a job gives way to a new one
_KEPT = 32  # finished jobs, for pages that have yet to fetch the result
_MAX_NOTES = 20
_ELSEWHERE = "Run it with the cutthroat command, and the app will then find it in the cache."


def check_forecast(job: Job) -> None:
    """Call it before solving a job that is not in the cache."""
    (method := method_for(job)).check(job)
    if (seconds := method.core_seconds(job)) > MAX_SECONDS:
        raise TooLargeError(
            f"This solve would take about {duration(seconds)} on one core, and the app's limit is "
            f"{duration(MAX_SECONDS)}. {_ELSEWHERE}"
        )


class _Task:
    def __init__(self, key: Hashable, work: Work, cache: Path | bool) -> None:
        self.id, self.key = secrets.token_hex(8), key
        self.outcome = Future[dict[str, Any]]()
        self.watched_at = time.monotonic()
        self.why_stopped = ""
        self._progress: Progress | None = None
        self._notes: list[str] = []
        self._session = Session(cache=cache, progress=self._hear)
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Progress):
            self._progress = event
        elif isinstance(event, Adjusted):
            return  # it is about the answer and its flags, and the bar is about the wait
        elif event not in self._notes and len(self._notes) < _MAX_NOTES:
            self._notes.append(str(event))

    def _run(self, work: Work) -> None:
        why = f"The job passed the app's limit of {duration(MAX_SECONDS)}. {_ELSEWHERE}"
        limit = threading.Timer(MAX_SECONDS, self.stop, [why])
        limit.daemon = True
        limit.start()
        try:
            self.outcome.set_result(work(self._session))
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            limit.cancel()

    def stop(self, why: str) -> None:
        self.why_stopped = self.why_stopped or why
        self._session.cancel()

    def answer(self) -> Response:
        self.watched_at = time.monotonic() + _PATIENCE
        is_done = bool(wait([self.outcome], _PATIENCE).done)
        if self.why_stopped:
            raise Cancelled(self.why_stopped)
        if is_done:
            return JSONResponse(self.outcome.result())
        state: dict[str, Any] = {"job": self.id, "notes": self._notes}
        if progress := self._progress:
            state |= {"stage": progress.stage, "done": progress.done}
            state["status"] = progress_status(progress)
        return JSONResponse(state, 202)


class Jobs:
    def __init__(self, cache: Path | bool = True) -> None:
        self._cache, self._lock = cache, threading.Lock()
        self._tasks: dict[str, _Task] = {}

    def run(self, key: Hashable, work: Work) -> Response:
        """A job with the same `key` that is still running is joined, as after a reload."""
        with self._lock:
            task = next((it for it in self._running() if it.key == key), None)
            if task is None:
                self._make_room()
                task = _Task(key, work, self._cache)
                self._tasks[task.id] = task
        return task.answer()

    def _running(self) -> list[_Task]:
        return [it for it in self._tasks.values() if not (it.outcome.done() or it.why_stopped)]

    def _make_room(self) -> None:
        for task in [it for it in self._tasks.values() if it.outcome.done()][:-_KEPT]:
            del self._tasks[task.id]
        if len(running := self._running()) >= MAX_RUNNING:
            oldest = min(running, key=lambda it: it.watched_at)
            if time.monotonic() - oldest.watched_at > _UNWATCHED:
                oldest.stop("The job was stopped to make room for another.")
        # A stopped job goes on for as long as it is compiling, so those are limited too.
        threads = sum(not it.outcome.done() for it in self._tasks.values())
        if len(self._running()) >= MAX_RUNNING or threads >= 2 * MAX_RUNNING:
            raise HTTPException(
                429, f"{MAX_RUNNING} jobs are running already. Wait for one, or cancel it."
            )

    def find(self, id: str) -> _Task:
        if (task := self._tasks.get(id)) is None:
            raise HTTPException(404, "The job is gone, as the server has restarted. Try again.")
        return task

    def close(self, seconds: float = 5) -> None:
        """Waits a little, so that solves can write their checkpoints."""
        with self._lock:
            tasks = list(self._tasks.values())
        for task in tasks:
            task.stop("The server was stopped.")
        wait([task.outcome for task in tasks], seconds)


def _jobs(request: Request) -> Jobs:
    return request.app.state.jobs


TheJobs = Annotated[Jobs, Depends(_jobs)]
router = APIRouter(prefix="/api/jobs")


@router.get("/{id}")
def poll(id: str, jobs: TheJobs) -> Response:
    return jobs.find(id).answer()


@router.post("/{id}/cancel")
def cancel(id: str, jobs: TheJobs) -> dict[str, Any]:
    jobs.find(id).stop("Cancelled.")
    return {}
