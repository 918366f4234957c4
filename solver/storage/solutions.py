"""Saved solutions, laid out as in docs/files.md. Every released version must stay readable."""

import os
from collections.abc import Mapping
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Any

import numpy as np

from gametree.files.saving import as_path, saving_to
from gametree.objective import parse_objective
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.core.job import Job
from solver.core.limits import check_effort, check_seed, check_table
from solver.core.locks import Lock
from solver.core.solution import Solution
from solver.core.strategy import Array, Certificate, Estimate, Number, Strategy
from solver.methods.registry import check_method
from solver.runtime.archive import Archive, UnreadableFile, write_archive

KIND, VERSION = "Cutthroat solution", 2
_CERTIFICATE_PARTS = ("values", "gains", "free_gains")
_ESTIMATE_PARTS = ("values", "value_errors", "deviation_gains", "deviation_errors")


def save(solution: Solution, path: str | os.PathLike[str]) -> None:
    job, (strategy, strategy_arrays) = solution.job, solution.strategy.to_record()
    arrays = dict(strategy_arrays)
    for seat, lock in job.locks.items():
        tables = {f"habit/{seat}/bids": lock.bids, f"habit/{seat}/play": lock.play}
        arrays |= {name: table for name, table in tables.items() if table is not None}
    meta = {
        "format": KIND,
        "version": 1 if solution.certified else 2,  # the oldest that can hold it
        "job": job_record(job),
        "iterations": solution.iterations,
        "stopped": solution.stopped,
        **_evidence_record(solution.evidence),
        "strategy": strategy,
    }
    with saving_to(path) as target:
        write_archive(target, meta, arrays)


def _evidence_record(evidence: Certificate | Estimate) -> dict[str, Any]:
    if isinstance(evidence, Estimate):
        return {"estimate": asdict(evidence)}
    parts = {part: map(_number_record, getattr(evidence, part)) for part in _CERTIFICATE_PARTS}
    return {"certificate": {part: list(numbers) for part, numbers in parts.items()}}


def job_record(job: Job) -> dict[str, Any]:
    habits = [
        {
            "seat": seat,
            "name": lock.name,
            "note": lock.note,
            "mixes": [[str(chance) for chance in mix] for mix in lock.mixes],
        }
        for seat, lock in sorted(job.locks.items())
    ]
    settings: dict[str, Any] = {"objective": job.objective.to_json()}
    settings |= {name: getattr(job, name) for name in ("method", "target", "responder")}
    if job.is_sampled:
        settings |= {"seed": job.seed, "effort": job.effort}
    return {"rules": job.rules.to_json(), **settings, "habits": habits}


def _number_record(number: Number) -> float | str:
    return str(number) if isinstance(number, Fraction) else float(number)


def load(path: str | os.PathLike[str]) -> Solution:
    """Opens a file that `Solution.save` wrote, in this release or an earlier one."""
    archive = Archive(as_path(path), KIND, VERSION)
    meta = archive.meta
    try:
        job = _job(meta["job"], archive)
        evidence = _evidence(meta, job)
        strategy = _strategy(job, meta["strategy"], archive)
        ending = int(meta["iterations"]), str(meta["stopped"])
        return Solution(job, evidence, strategy, *ending)
    except UnreadableFile:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise UnreadableFile(f"{path} is not a valid solution: {error}") from None


def _evidence(meta: dict[str, Any], job: Job) -> Certificate | Estimate:
    if not job.is_sampled:
        record = meta["certificate"]
        return Certificate(*(_numbers(record[part], job) for part in _CERTIFICATE_PARTS))
    record = meta["estimate"]
    parts = {part: tuple(map(float, _numbers(record[part], job))) for part in _ESTIMATE_PARTS}
    return Estimate(**parts, deals=int(record["deals"]))


def _numbers(record: list[float | str], job: Job) -> tuple[Number, ...]:
    if len(record) != job.rules.players:
        raise ValueError("its figures do not fit its table.")
    return tuple(Fraction(item) if isinstance(item, str) else float(item) for item in record)


def _job(record: dict[str, Any], arrays: Mapping[str, Array]) -> Job:
    rules = Rules.from_json(record["rules"])
    check_table(rules)
    locks = {int(habit["seat"]): _lock(rules, habit, arrays) for habit in record["habits"]}
    settings = parse_objective(record["objective"]), str(record["method"]), float(record["target"])
    job = Job(rules, *settings, locks, record["responder"])
    if job.is_sampled:
        check_method(job)
        return replace(job, seed=check_seed(record["seed"]), effort=check_effort(record["effort"]))
    return job


def _lock(rules: Rules, record: dict[str, Any], arrays: Mapping[str, Array]) -> Lock:
    seat, cards = int(record["seat"]), rules.suits * rules.ranks
    bids, play = (arrays.get(f"habit/{seat}/{part}") for part in ("bids", "play"))
    fits = 0 <= seat < rules.players
    if fits and bids is not None:
        fits = bids.shape == ((rules.cards + 1) ** seat, len(hand_classes(rules)))
    if fits and play is not None:
        fits = play.shape == (rules.cards + 1, rules.suits + 1, cards + 1, cards, cards)
        play = np.ascontiguousarray(play, np.float64)
    if not fits:
        raise ValueError("a habit does not fit its table.")
    mixes = tuple(tuple(map(Fraction, mix)) for mix in record["mixes"])
    return Lock(str(record["name"]), bids, mixes, play, str(record["note"]))


def _strategy(job: Job, meta: dict[str, Any], arrays: Mapping[str, Array]) -> Strategy:
    if job.is_sampled:
        from solver.methods.sampled.strategy import restore as restore_sampled

        return restore_sampled(job, arrays)
    if job.rules.cards == 1:
        from solver.methods.one_card.records import restore as restore_one_card

        return restore_one_card(job, meta, arrays)
    from solver.methods.two_card.records import restore

    return restore(job, meta, arrays)
