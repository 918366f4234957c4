"""Opens saved solutions. Each method restores its own strategy."""

import os
from dataclasses import replace

from gametree.files.saving import as_path
from gametree.rules import Rules
from solver.core.records import KIND, VERSION, check_payoffs, read_evidence, read_job
from solver.core.solution import Solution
from solver.methods.registry import check_table, method_for
from solver.runtime.archive import Archive, UnreadableFile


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
        return Solution(job, evidence, strategy, int(meta["iterations"]), str(meta["stopped"]))
    except UnreadableFile:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        raise UnreadableFile(f"{path} is not a valid solution: {error}") from None
