"""Results go to stdout; progress and notes go to stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from cutthroat.cli import collector
from cutthroat.process.streams import ReaderGone
from gametree.errors import InputError
from gametree.objective import Objective
from gametree.rules import Rules
from reports.certificate import loss_sentences
from reports.document import Document
from reports.formats import render
from reports.formats.text import encodable, printable
from reports.words import counted, progress_status
from solver.core.solution import Shortfall, Solution
from solver.engine.runner import Runner
from solver.engine.session import Session, working
from solver.runtime.events import Event, Note, Progress

BAD_INPUT, SHORT_OF_TARGET, INTERRUPTED = 2, 3, 130
_QUIET_SECONDS = 0.5  # a bar for less would only flicker
_LOG_SECONDS = 10  # between lines of progress, where stderr is not a terminal


def note(text: str) -> None:
    print(encodable(printable(text), sys.stderr), file=sys.stderr, flush=True)


def show(document: Document, format: str, *solutions: Solution) -> int:
    """Prints the document, and returns the exit status that its solutions call for."""
    with suppress(ReaderGone):
        render(document, format, sys.stdout)
        sys.stdout.flush()
    return exit_status(*solutions)


def exit_status(*solutions: Solution) -> int:
    """With a note on the first that ended before it had done what was asked."""
    for solution in solutions:
        if not (solution.reached_target or solution.certified):
            note(
                "Time ran out, so this estimate rests on fewer deals than usual and is not cached."
            )
            return SHORT_OF_TARGET
        if solution.stopped not in ("target", "iterations"):
            why = "ran out of time" if solution.stopped == "time" else "stopped improving"
            hint = (
                "Run it again to go on" if solution.stopped == "time" else "Try a looser --target"
            )
            if solution.job.is_experiment and solution.stopped == "time":
                note(f"Time ran out after {counted(solution.iterations, 'iteration')}.")
                return SHORT_OF_TARGET
            at = f"The solver {why} at a NashConv of {float(solution.nash_conv):.2g}"
            if solution.job.is_by_seat:
                at = f"The solver {why} while a seat could gain {max(solution.gains):.2g}"
            if Shortfall.of(solution).gap > 1:
                note(f"{at}, short of the target of {solution.target:g}. {hint}.")
            else:
                note(f"{at}. {' '.join(loss_sentences(solution))} {hint}.")
            return SHORT_OF_TARGET
    return 0


@contextmanager
def saving_first(what: str, save: Callable[[str], None], path: str | None) -> Iterator[None]:
    """Saves before the block prints. If either of the two fails, the other is still done."""
    try:
        if path is not None:
            save(path)
            note(f"Saved the {what} to {path}.")
    except InputError as error:
        try:
            yield
        finally:
            raise error
    yield


class _Display:
    def __init__(self) -> None:
        self._shown_at = time.monotonic()
        self._bar: Any = None

    def hear(self, event: Event) -> None:
        collector.release()
        waited = time.monotonic() - self._shown_at
        if isinstance(event, Note):
            note(event)
        elif sys.stderr.isatty():
            if self._bar or max(waited, event.seconds_left or 0) > _QUIET_SECONDS:
                self._draw(event)
        elif waited > _LOG_SECONDS:
            self._shown_at += waited
            status = ", ".join(filter(None, [f"{event.done:.0%} done", progress_status(event)]))
            note(f"{event.stage.capitalize()}: {status}.")

    def _draw(self, event: Progress) -> None:
        if self._bar is None:
            from rich import console, progress

            self._bar = progress.Progress(
                "{task.description}",
                progress.BarColumn(24),
                progress.TimeElapsedColumn(),
                "{task.fields[status]}",
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                refresh_per_second=4,
            )
            self._bar.add_task("", total=1, status="")
            self._bar.start()
        stage, done = event.stage.capitalize(), min(event.done, 0.999)
        self._bar.update(0, description=stage, completed=done, status=progress_status(event))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()


@contextmanager
def terminal_session(no_cache: bool = False) -> Iterator[Session]:
    """Shows its progress on stderr."""
    display = _Display()
    try:
        yield Session(cache=not no_cache, progress=display.hear)
    finally:
        display.close()


@contextmanager
def terminal_work(no_cache: bool = False, max_time: float | None = None) -> Iterator[Runner]:
    """For a command that does its work itself, and not through a public function."""
    with terminal_session(no_cache) as session, working(session, max_time=max_time) as runner:
        yield runner


def ready_objective(rules: Rules, objective: Objective) -> Objective:
    """With any model of the hands to come, for a command that solves nothing."""
    with terminal_work() as runner:
        return runner.forecaster.objective(rules, objective)
