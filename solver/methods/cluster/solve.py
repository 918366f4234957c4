"""Runs a two-card solve on a cluster, and carries on from a checkpoint if a worker is lost."""

import pickle
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.cluster.address import LOCAL, ClusterError
from solver.methods.cluster.checkpoint import ClusterCheckpoint, MemoryCheckpoint
from solver.methods.cluster.connection import Cluster, WorkerLost, connect
from solver.methods.cluster.memory import Room, check_memory
from solver.methods.cluster.play import ClusterPlay
from solver.methods.cluster.shard import inspect_worker
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.rehearsal import rehearsed
from solver.methods.two_card.size import announce, solve_size
from solver.methods.two_card.trainer import learn
from solver.runtime.events import Trouble
from solver.runtime.machine import available_memory, memory_pool
from solver.runtime.scope import report, thread_count
from solver.runtime.sources import code_digest
from solver.runtime.units import byte_size, number_of

_MOST_LOSSES = 3  # in a row, with no checkpoint between them


def _here() -> Room:
    free = available_memory()
    return Room(1, memory_pool(), free, free)


def inspect_workers(cluster: Cluster, threads: Mapping[str, int]) -> dict[str, Room]:
    """Refuses any that runs other code."""
    rooms = {}
    answers = cluster.call(threads, inspect_worker, cluster.owner, cluster.owners())
    for worker, answer in answers.items():
        code, rooms[worker] = pickle.loads(answer)
        if code != code_digest():
            raise ClusterError(
                f"The worker {worker} runs other code than this machine. Install the same releases "
                "of cutthroat-solver, numpy and numba everywhere."
            )
    return rooms


def solve_on_cluster(job: Job, control: Control, start: Profile | None) -> Solution:
    assert job.cluster is not None and job.responder is None
    if job.cluster == LOCAL:  # no need to start workers to know what they will have
        rooms = dict.fromkeys(map(str, range(thread_count())), _here())
        check_memory(solve_size(job, start is not None), rooms, _here())

    with (
        tempfile.TemporaryDirectory(prefix="cutthroat-", ignore_cleanup_errors=True) as folder,
        connect(job.cluster) as cluster,
    ):
        checkpoint = control.checkpoint or MemoryCheckpoint(Path(folder, "solve"))
        return _outlasting_losses(job, replace(control, checkpoint=checkpoint), start, cluster)


def _outlasting_losses(
    job: Job, control: Control, start: Profile | None, cluster: Cluster
) -> Solution:

    assert control.checkpoint is not None
    losses, threads = 0, {"": 1}
    while True:
        play = checkpoint = None
        try:
            threads = cluster.wait_for_workers(hoped_for=len(threads))
            size = solve_size(job, start is not None)
            memory = check_memory(size, inspect_workers(cluster, threads), _here())
            workers = number_of(len(threads), "worker")
            announce(job, size, sum(threads.values()), f"{byte_size(memory)} on {workers}")
            start = start or rehearsed(job)
            play = ClusterPlay(job, start, cluster, threads)
            play.open()
            checkpoint = ClusterCheckpoint(control.checkpoint, play)
            checkpoint.check()
            return learn(job, replace(control, checkpoint=checkpoint), start, play)
        except WorkerLost as lost:
            losses = 1 if checkpoint and checkpoint.saves else losses + 1
            if losses == _MOST_LOSSES:
                raise ClusterError(
                    f"Workers were lost {losses} times with no checkpoint between, the last being "
                    f"{lost}. Their logs may say why: too little memory is the usual cause."
                ) from None
            report(Trouble(f"Lost the worker {lost}. Going back to the last checkpoint."))
        finally:
            if play:
                play.close()
