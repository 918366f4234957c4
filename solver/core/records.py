"""A solution's job and figures as they are saved. See docs/files.md.

Every released version must stay readable. Readers raise ValueError for a record that does not fit.
"""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from typing import Any

import numpy as np

from gametree.explicit.play_tree import play_trees
from gametree.objective import Custom, Objective, parse_objective
from gametree.payers import PayoffTable
from gametree.rules import RARE_KEYS, Rules
from gametree.symmetry import hand_classes
from gametree.winning import Win
from solver.core.algorithms import check_algorithm, check_iterations
from solver.core.job import Job
from solver.core.limits import check_effort, check_seed
from solver.core.locks import Lock
from solver.core.payoffs import payoff_range
from solver.core.strategy import Certificate, Estimate
from solver.runtime.arrays import Array, Number

KIND, VERSION = "Cutthroat solution", 7
_CERTIFICATE_PARTS = ("values", "gains", "free_gains")
_ESTIMATE_PARTS = ("values", "value_errors", "deviation_gains", "deviation_errors")

Arrays = Mapping[str, Array]


def checked_array(
    arrays: Arrays, name: str, shape: tuple[int, ...], *dtypes: type, most: float | None = None
) -> Array:
    """Compiled code checks no bounds, so all is checked here. Entries run from 0 to any `most`."""
    array = arrays.get(name)
    if array is None or array.shape != shape or array.dtype not in map(np.dtype, dtypes):
        raise ValueError(f"its table {name!r} does not fit its game.")
    if most is not None and not (array.min(initial=0) >= 0 and array.max(initial=0) <= most):
        raise ValueError(f"its table {name!r} has entries outside 0 to {most:.4g}.")
    return np.require(array, requirements=["C", "W"])


def check_bid_chances(chances: Array, legal: Array, axis: int, tolerance: float) -> None:
    if (chances * ~legal).any() or abs(chances.sum(axis=axis) - 1).max() > tolerance:
        raise ValueError("its chances of bids break the hook, or do not add up to 1.")


def job_record(job: Job) -> dict[str, Any]:
    habits = [
        {
            "seat": seat,
            "name": lock.name,
            "note": lock.note,
            "mixes": [[str(chance) for chance in mix] for mix in lock.mixes],
        }
        | ({"followed": lock.followed} if lock.followed else {})
        for seat, lock in sorted(job.locks.items())
    ]
    game = {"rules": job.rules.to_json(), "objective": job.objective.to_json()}
    names = "method", "target", "responder", *("seed", "effort") * job.is_sampled
    names += ("algorithm", "iterations") * job.is_experiment
    return game | {name: getattr(job, name) for name in names} | {"habits": habits}


def habit_arrays(job: Job) -> dict[str, Array]:
    return {
        f"habit/{seat}/{part}": table
        for seat, lock in job.locks.items()
        for part, table in (("bids", lock.bids), ("play", lock.play))
        if table is not None
    }


def job_version(job: Job) -> int:
    """The oldest version of the format that can hold it."""
    if job.is_experiment:
        return 7
    if job.rules.to_json().keys() & RARE_KEYS or any(it.followed for it in job.locks.values()):
        return 6
    return 1 if isinstance(job.objective.to_json(), str) else 4


def read_objective(record: str | dict[str, Any]) -> Objective:
    if isinstance(record, str):
        return parse_objective(record)
    table = PayoffTable.from_json(record["payoffs"]) if "payoffs" in record else None
    if record["name"] == Win.name:
        standings = record["scores"], record["to_come"], record["trumps_to_come"]
        return Win(*standings, play_to=record.get("play_to"), payer=table)
    if record["name"] != Custom.name or table is None:
        raise ValueError("its objective is unknown.")
    return Custom(payer=table)


def check_payoffs(job: Job) -> None:
    """For a job of a size that its method takes."""
    if job.objective.rivalry(job.rules.players) is None:
        try:
            payoff_range(job.rules, job.objective)
        except KeyError:
            raise ValueError("its table of payoffs does not fit its game.") from None


def read_job(record: dict[str, Any], arrays: Arrays) -> Job:
    rules, objective = Rules.from_json(record["rules"]), read_objective(record["objective"])
    locks = {int(habit["seat"]): _read_lock(rules, habit, arrays) for habit in record["habits"]}
    return Job(
        rules, objective, str(record["method"]), float(record["target"]), locks,
        record["responder"], "seed" in record,
        check_seed(record.get("seed", 0)), check_effort(record.get("effort", 1)),
        algorithm=check_algorithm(record.get("algorithm")),
        iterations=check_iterations(record.get("iterations")),
    )  # fmt: skip


def _read_lock(rules: Rules, record: dict[str, Any], arrays: Arrays) -> Lock:
    seat, cards, bids, play = int(record["seat"]), rules.suits * rules.ranks, None, None
    if not 0 <= seat < rules.players:
        raise ValueError("a habit has no seat at its table.")
    mixes = tuple(tuple(map(Fraction, mix)) for mix in record["mixes"])
    if (name := f"habit/{seat}/bids") in arrays:
        shape = (rules.cards + 1) ** seat, len(hand_classes(rules))
        bids = checked_array(arrays, name, shape, np.int64, most=len(mixes) - 1)
    if (name := f"habit/{seat}/play") in arrays:
        of_two = rules.suits + 1, cards + 1, cards, cards
        moves = (play_trees(rules).size,) if rules.cards > 2 else of_two
        play = checked_array(arrays, name, (rules.cards + 1, *moves), np.float64)
    note, followed = str(record["note"]), str(record.get("followed", ""))
    return Lock(str(record["name"]), bids, mixes, play, note, followed=followed)


def evidence_record(evidence: Certificate | Estimate) -> dict[str, Any]:
    """With the oldest version of the format that can hold it."""
    if isinstance(evidence, Estimate):
        return {"version": 2, "estimate": asdict(evidence)}
    parts = {
        part: [str(n) if isinstance(n, Fraction) else float(n) for n in getattr(evidence, part)]
        for part in _CERTIFICATE_PARTS
    }
    return {"version": 1, "certificate": parts}


def read_evidence(meta: dict[str, Any], job: Job) -> Certificate | Estimate:
    def by_seat(numbers: list[float | str]) -> tuple[Number, ...]:
        if len(numbers) != job.rules.players:
            raise ValueError("its figures do not fit its table.")
        return tuple(Fraction(n) if isinstance(n, str) else float(n) for n in numbers)

    if not job.is_sampled:
        return Certificate(*(by_seat(meta["certificate"][part]) for part in _CERTIFICATE_PARTS))
    parts = {part: tuple(map(float, by_seat(meta["estimate"][part]))) for part in _ESTIMATE_PARTS}
    return Estimate(**parts, deals=int(meta["estimate"]["deals"]))
