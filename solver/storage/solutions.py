"""Opens saved and pickled solutions. Each method restores its own strategy."""

import copyreg
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from gametree.files.saving import as_path
from gametree.rules import Rules
from solver.core.job import Job
from solver.core.records import KIND, VERSION, Arrays, check_payoffs, read_evidence, read_job
from solver.core.solution import Solution
from solver.core.trace import read_trace
from solver.habits.given import Habit
from solver.methods.registry import check_table, method_for
from solver.runtime.archive import Archive, UnreadableFile, is_archive


def load(path: str | os.PathLike[str]) -> Solution:
    """Opens a file that `Solution.save` wrote, in this release or an earlier one."""
    archive = Archive(as_path(path), KIND, VERSION)
    meta = archive.meta
    try:
        check_table(Rules.from_json(meta["job"]["rules"]))  # before anything is built for it
        job = read_job(meta["job"], archive)
        (method := method_for(job)).check(job)
        job = replace(job, is_by_seat=method.seat_target is not None)
        check_payoffs(job)
        if method.is_sampled != job.is_sampled:
            raise ValueError("its figures do not fit its method.")
        evidence, strategy = (
            read_evidence(meta, job),
            method.restore(job, meta["strategy"], archive),
        )
        run = int(meta["iterations"]), str(meta["stopped"]), read_trace(meta.get("trace", ()))
        return Solution(job, evidence, strategy, *run)
    except UnreadableFile:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise UnreadableFile(f"{path} is not a valid solution: {error}") from None


def names_solution(given: object) -> bool:
    """Whether it is the path of a saved solution, by its ending or else by the file's contents."""
    if not isinstance(given, str | os.PathLike):
        return False
    path = os.path.expanduser(os.fspath(given).strip())
    return path.lower().endswith(".solution") or is_archive(path)


def opened(given: Any) -> Any:
    """A bot or a habit, with a saved solution in place of its path."""
    if isinstance(given, Habit):
        return replace(given, bid=opened(given.bid), play=opened(given.play))
    return load(os.fspath(given).strip()) if names_solution(given) else given


def opened_habits(habits: Any) -> Any:
    if not isinstance(habits, Mapping):  # the reader of habits says what is wrong with it
        return habits
    return {seat: opened(habit) for seat, habit in habits.items()}


def _rebuilt(job: Job, meta: dict[str, Any], arrays: Arrays, fields: dict[str, Any]) -> Solution:
    return Solution(job, strategy=method_for(job).restore(job, meta, arrays), **fields)


def _taken_apart(solution: Solution) -> tuple[Callable[..., Solution], tuple[object, ...]]:
    """A strategy holds locks and caches, which do not pickle. The record that it saves does."""
    fields = {
        name: getattr(solution, name) for name in ("evidence", "iterations", "stopped", "trace")
    }
    return _rebuilt, (solution.job, *solution.strategy.to_record(), fields)


copyreg.pickle(Solution, _taken_apart)
