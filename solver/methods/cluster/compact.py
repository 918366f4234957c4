"""Shares the walks of the compact method among dask workers.

Its pieces change nothing in place, so they go as ordinary tasks, and dask repeats any that a lost
worker held.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from solver.core.control import Control
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.cluster.connection import Cluster, connect
from solver.methods.cluster.solve import inspect_workers
from solver.methods.compact.method import Compact
from solver.methods.compact.solve import solve_compact
from solver.methods.compact.walking import Addition, Batch, walk_batch
from solver.runtime.units import number_of

_TASKS_A_THREAD = 4  # enough to end together. Each task works out its unit's verdicts again.


def _walk_task(batch: Batch) -> list[Addition]:
    return list(walk_batch(batch))


def _walk(cluster: Cluster, threads: int, batches: Sequence[Batch]) -> Iterator[Addition]:
    tasks = []
    for batch in batches:
        tables = list(batch.tables.items())
        size = ceil(len(tables) / ceil(_TASKS_A_THREAD * threads / len(batches)))
        starts = range(0, len(tables), size)
        tasks += [batch._replace(tables=dict(tables[start:][:size])) for start in starts]
    for parts in cluster.map(_walk_task, tasks, ahead=2 * threads):
        yield from parts


def solve_compact_on_cluster(method: Compact, job: Job, control: Control) -> Solution:
    assert job.cluster is not None
    with connect(job.cluster) as cluster:
        workers = cluster.wait_for_workers()
        inspect_workers(cluster, workers)
        threads = sum(workers.values())
        method.announce(job, threads, number_of(len(workers), "worker"))
        return solve_compact(job, control, partial(_walk, cluster, threads))
