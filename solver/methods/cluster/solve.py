"""Runs a two-card solve on a cluster, and carries on from a checkpoint if a worker is lost."""

import pickle
import socket
import tempfile
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from solver.cfr.training import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.cluster.address import LOCAL, ClusterError
from solver.methods.cluster.memory import Room, check_memory
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.size import estimate
from solver.methods.two_card.solve import announce, learn
from solver.runtime.machine import available_memory, thread_count
from solver.runtime.units import byte_size
from solver.storage.cache import code_digest

if TYPE_CHECKING:
    from solver.methods.cluster.connection import Cluster

_MOST_LOSSES = 3  # in a row, with no checkpoint between them


def _here() -> Room:
    free = available_memory()
    return Room(1, socket.gethostname(), free, free)


def _rooms(cluster: "Cluster", threads: Mapping[str, int]) -> dict[str, Room]:
    from solver.methods.cluster.shard import inspect_worker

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
    assert control.cluster is not None and job.responder is None
    if control.cluster == LOCAL:  # no need to start workers to know what they will have
        rooms = dict.fromkeys(map(str, range(thread_count())), _here())
        check_memory(estimate(job, start is not None), rooms, _here())
    from solver.methods.cluster.checkpoint import MemoryCheckpoint
    from solver.methods.cluster.connection import connect

    deadline = time.monotonic() + control.max_time
    with (
        tempfile.TemporaryDirectory(prefix="cutthroat-", ignore_cleanup_errors=True) as folder,
        connect(control.cluster) as cluster,
    ):
        checkpoint = control.checkpoint or MemoryCheckpoint(Path(folder, "solve"))
        return _outlasting_losses(
            job, replace(control, checkpoint=checkpoint), start, cluster, deadline
        )


def _outlasting_losses(
    job: Job, control: Control, start: Profile | None, cluster: "Cluster", deadline: float
) -> Solution:
    from solver.methods.cluster.checkpoint import ClusterCheckpoint
    from solver.methods.cluster.connection import WorkerLost
    from solver.methods.cluster.play import ClusterPlay
    from solver.runtime.compiling import announcing_compiles

    assert control.checkpoint is not None
    losses, threads = 0, {"": 1}
    while True:
        play = checkpoint = None
        try:
            threads = cluster.wait_for_workers(control.listener, hoped_for=len(threads))
            size = estimate(job, start is not None, sum(threads.values()))
            memory = check_memory(size, _rooms(cluster, threads), _here())
            workers = f"{len(threads)} worker{'s' * (len(threads) > 1)}"
            announce(job, control.listener, size, f"{byte_size(memory)} on {workers}")
            play = ClusterPlay(job, start, cluster, threads)
            play.open()
            checkpoint = ClusterCheckpoint(control.checkpoint, play, control.listener)
            checkpoint.check()
            left = deadline - time.monotonic()
            with announcing_compiles(control.listener):
                return learn(
                    job, replace(control, checkpoint=checkpoint, max_time=left), start, play
                )
        except WorkerLost as lost:
            losses = 1 if checkpoint and checkpoint.saves else losses + 1
            if losses == _MOST_LOSSES:
                raise ClusterError(
                    f"Workers were lost {losses} times with no checkpoint between, the last being "
                    f"{lost}. Their logs may say why: too little memory is the usual cause."
                ) from None
            control.listener(f"Lost the worker {lost}. Going back to the last checkpoint.")
        finally:
            if play:
                play.close()
