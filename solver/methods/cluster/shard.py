"""A worker's side of a solve: it keeps some pieces' regrets, and walks those pieces."""

import asyncio
import os
import pickle
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from solver.cfr.ties import TieBreak
from solver.core.job import Job
from solver.methods.cluster.connection import WorkerLost
from solver.methods.cluster.memory import Room
from solver.methods.cluster.pieces import Cutting, Piece
from solver.methods.two_card.kernel.data import Sums
from solver.methods.two_card.play import Lesson, PlayArrays
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import unpack
from solver.methods.two_card.tuning import tuning
from solver.methods.two_card.walker import Pass, Walker
from solver.runtime.archive import WORK_KIND, WORK_VERSION, Archive, UnreadableFile, write_archive
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES
from solver.runtime.machine import available_memory, memory_pool
from solver.runtime.scope import in_parallel
from solver.runtime.sources import code_digest

Result = TypeVar("Result")

_USABLE_MEMORY = 0.8  # of a worker's limit: dask pauses it there, and kills it at 0.95


class Ranges(NamedTuple):
    """What changes from walk to walk outside the pieces."""

    bids: Array
    tremble: float
    bid_tremble: float | None
    roots: Sequence[Array]  # [block]: the first seat's rows

    @classmethod
    def of(cls, profile: Profile, roots: Sequence[Array]) -> "Ranges":
        return cls(profile.bids, profile.tremble, profile.bid_tremble, roots)


class Values(NamedTuple):
    """What a piece's walk adds. Most planes of the totals are zero in training, and stay behind."""

    is_filled: Array  # [seat, plane]
    filled: Array
    styles: Array
    losses: Array
    leads: Array  # [plane, one of the unit's leads, kept]

    @classmethod
    def of(cls, sums: Sums, leads: Array) -> "Values":
        is_filled = np.asarray(sums.totals.any(axis=(2, 3)))
        return cls(is_filled, sums.totals[is_filled], sums.styles, sums.losses, leads)

    def sums(self) -> Sums:
        totals = np.zeros((*self.is_filled.shape, *self.filled.shape[1:]), self.filled.dtype)
        totals[self.is_filled] = self.filled
        return Sums(totals, self.styles, self.losses)


def _with_table(task: Pass, table: Array) -> Pass:
    actual, believed, judged = (view._replace(table=table) for view in task.views)
    return task._replace(views=(actual, believed, judged))


class Shard:
    def __init__(self, job: Job, pieces: Sequence[Piece], threads: int) -> None:
        self._job, self._tuning, self._threads = job, tuning(job), threads
        self._cutting = cutting = Cutting(job.rules, stores_dealer=self._tuning.band is None)
        self._own = slice(cutting.root_rows, None)
        self._arrays = {
            piece: PlayArrays.even(cutting.root_rows + cutting.units[piece.unit].rows)
            for piece in pieces
        }
        self._walkers = {
            dtype: Walker(job.rules, job.objective, dtype, cutting.layout)
            for dtype in {self._tuning.dtype, np.float64}
        }
        self._remembered: dict[Piece, Array] = {}
        self._busy, self._is_abandoned = threading.Lock(), threading.Event()

    def abandon(self) -> None:
        """Makes a running call skip the pieces that it has not begun."""
        self._is_abandoned.set()

    def serve(self, method: str, arguments: Sequence[object]) -> object:
        """A client calls while a call is running only if Ctrl-C made it give that one up."""
        self.abandon()
        with self._busy:
            self._is_abandoned.clear()
            return getattr(self, method)(*arguments)

    def _in_groups(
        self,
        work: Callable[[Sequence[Piece]], Sequence[Result]],
        blocks: Collection[int] | None,
        size: int,
    ) -> dict[Piece, Result]:
        """A group has up to `size` pieces of one unit. An abandoned call leaves some out."""

        def unless_abandoned(group: Sequence[Piece]) -> list[tuple[Piece, Result]]:
            if self._is_abandoned.is_set():
                return []
            return list(zip(group, work(group), strict=True))

        by_unit: dict[int, list[Piece]] = {}
        for piece in self._arrays:
            if blocks is None or piece.block in blocks:
                by_unit.setdefault(piece.unit, []).append(piece)
        groups = [own[i : i + size] for own in by_unit.values() for i in range(0, len(own), size)]
        return dict(chain.from_iterable(in_parallel(unless_abandoned, groups, self._threads)))

    def _each(
        self, work: Callable[[Piece], Result], blocks: Collection[int] | None = None
    ) -> dict[Piece, Result]:
        return self._in_groups(lambda group: [work(*group)], blocks, 1)

    def _profile(self, ranges: Ranges) -> Profile:
        job, no_tables = self._job, np.zeros((self._cutting.blocks, 0, LANES), np.float32)
        profile = Profile(job.rules, job.locks, ranges.bids, no_tables, ranges.tremble)
        band, ties = self._tuning.band, TieBreak.of(job)
        return replace(profile, band=band, bid_tremble=ranges.bid_tremble, ties=ties)

    def _walk(self, walker: Walker, tasks: Mapping[int, Pass], number: int) -> list[Values]:
        """One unit in each block that has a task: two if the walker takes pairs, or else one."""
        unit, blocks, plan = self._cutting.units[number], list(tasks), tasks.__getitem__
        if walker.walks_pairs:
            pair = walker.pair(plan, blocks)
            sums, leads = pair.take(unit.steps), pair.leads
        else:
            (block,) = blocks
            sums, leads = [walker.take_steps(plan, block, unit.steps)], [walker.leads[block]]
        return [
            Values.of(own_sums, own_leads[: task.options.planes, unit.leads])
            for task, own_sums, own_leads in zip(tasks.values(), sums, leads, strict=False)
        ]

    def start_from(self, tables: Mapping[Piece, Array]) -> None:
        for piece, table in tables.items():
            self._arrays[piece].play[self._own] = table

    def learn(self, ranges: Ranges, lesson: Lesson, blocks: Collection[int] | None) -> object:
        profile, walker = self._profile(ranges), self._walkers[self._tuning.dtype]
        # Numba tells read-only arrays apart.
        lesson = lesson._replace(share=lesson.share.copy(), noise=lesson.noise.copy())
        plan = walker.plan_learning(profile, lambda _: walker.idle, lesson.reach)

        def task(piece: Piece) -> Pass:
            arrays = self._arrays[piece]
            arrays.play[: self._own.start] = ranges.roots[piece.block]
            learner = lesson.learner(profile, arrays, piece.block)
            return _with_table(plan(piece.block)._replace(learner=learner), arrays.play)

        def walk(group: Sequence[Piece]) -> list[Values]:
            return self._walk(walker, {piece.block: task(piece) for piece in group}, group[0].unit)

        return self._in_groups(walk, blocks, 2 if walker.walks_pairs else 1)

    def remember(self, is_wanted: bool) -> None:
        self._remembered = {}
        if is_wanted:
            self._remembered = self._each(partial(self._finished, latest=True))

    def _finished(self, piece: Piece, latest: bool) -> Array:
        table = self._remembered.get(piece) if latest else None
        return self._arrays[piece].finished(latest, self._tuning) if table is None else table

    def restart(self) -> None:
        for arrays in self._arrays.values():
            arrays.restart()

    def certify(self, ranges: Ranges, latest: bool, blocks: Collection[int] | None) -> object:
        walker = self._walkers[np.float64]
        plan = walker.plan(self._profile(ranges), trembling=False)

        def walk(piece: Piece) -> Values:
            table = self._finished(piece, latest)
            table[: self._own.start] = ranges.roots[piece.block]
            task = _with_table(plan(piece.block), unpack(table))
            return self._walk(walker, {piece.block: task}, piece.unit)[0]

        return self._each(walk, blocks)

    def finished(self, latest: bool, block: int) -> object:
        def finish(piece: Piece) -> Array:
            return self._finished(piece, latest)[self._own]

        return self._each(finish, [block])

    def save(self, folder: Path) -> str | None:
        """Returns why it failed, if it did. So does `load`."""

        def write(piece: Piece) -> None:
            meta = {"format": WORK_KIND, "version": WORK_VERSION}
            write_archive(_file(folder, piece), meta, self._arrays[piece]._asdict(), compress=False)

        try:
            self._each(write)
        except OSError as error:
            return error.strerror
        return None

    def load(self, folder: Path) -> str | None:
        def read(piece: Piece) -> None:
            saved = Archive(_file(folder, piece), WORK_KIND, WORK_VERSION)
            for name, array in self._arrays[piece]._asdict().items():
                if name not in saved or (table := saved[name]).shape != array.shape:
                    raise UnreadableFile(f"{_file(folder, piece)} belongs to another solve.")
                array[...] = table

        try:
            self._each(read)
        except UnreadableFile as error:
            return str(error)
        return None


def _file(folder: Path, piece: Piece) -> Path:
    return folder / f"{piece.block}-{piece.unit}"


_SHARDS: dict[str, Shard] = {}  # by the client that owns each


def inspect_worker(owner: str, connected: Collection[str], dask_worker: Any) -> bytes:
    """Also frees the owner's earlier shard, and any that a vanished client left behind."""
    for client in list(_SHARDS):
        if client == owner or client not in connected:
            del _SHARDS[client]
    limit, free = dask_worker.memory_manager.memory_limit, available_memory()
    left = limit * _USABLE_MEMORY - dask_worker.monitor.get_process_memory() if limit else free
    room = Room(dask_worker.state.nthreads, memory_pool(), free, max(left, 0))
    return pickle.dumps((code_digest(), room))


def can_see(path: Path) -> bool:
    return os.path.exists(path)


async def open_shard(
    owner: str, job: Job, shares: Mapping[str, Sequence[Piece]], dask_worker: Any
) -> None:
    _SHARDS.pop(owner, None)
    pieces, threads = shares[dask_worker.address], dask_worker.state.nthreads
    _SHARDS[owner] = await asyncio.to_thread(Shard, job, pieces, threads)


def close_shard(owner: str) -> None:
    if shard := _SHARDS.pop(owner, None):
        shard.abandon()


async def call_shard(owner: str, method: str, *arguments: object) -> bytes:
    """In a thread, so that the worker keeps up its heartbeat. Dask would turn tuples into lists."""
    if owner not in _SHARDS:
        raise WorkerLost  # and this one was started at its address
    result = await asyncio.to_thread(_SHARDS[owner].serve, method, arguments)
    return pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
