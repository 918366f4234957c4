"""The client's side of a solve: the first seat's play stays here, and the rest is on workers."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gametree.public_tree import Ints
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.cluster import shard
from solver.methods.cluster.address import ClusterError
from solver.methods.cluster.connection import Cluster, WorkerLost
from solver.methods.cluster.pieces import Cutting, Piece
from solver.methods.two_card.kernel.data import Sums
from solver.methods.two_card.mending import certify_mended
from solver.methods.two_card.play import Lesson, StoredPlay
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables
from solver.methods.two_card.tuning import tuning
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES


class ClusterPlay(StoredPlay):
    """Adds the workers' values in the order that one process would, and so gets the same bits."""

    def __init__(
        self, job: Job, start: Profile | None, cluster: Cluster, threads: Mapping[str, int]
    ) -> None:
        self._cutting = Cutting(job.rules, stores_dealer=tuning(job).band is None)
        super().__init__(job, start, self._cutting.root_rows)
        self._cluster, self._start, self._shares = cluster, start, self._cutting.share(threads)

    def open(self) -> None:
        """Gives the workers their pieces as they are before the first iteration."""
        cluster, units = self._cluster, self._cutting.units
        cluster.call(self._shares, shard.open_shard, cluster.owner, self.job, self._shares)
        if self._start is None:
            return
        for block in range(self._cutting.blocks):
            table = self._start.tables[block]
            for worker, pieces in self._shares.items():
                if own := {p: units[p.unit].take(table) for p in pieces if p.block == block}:
                    cluster.call([worker], shard.call_shard, cluster.owner, "start_from", own)

    def close(self) -> None:
        with suppress(ClusterError, WorkerLost):
            alive = self._shares.keys() & self._cluster.workers()
            self._cluster.call(alive, shard.close_shard, self._cluster.owner)

    def _ask(self, method: str, *arguments: object) -> list[Any]:
        cluster = self._cluster
        answers = cluster.call(self._shares, shard.call_shard, cluster.owner, method, *arguments)
        return list(map(pickle.loads, answers.values()))

    def _by_piece(self, method: str, *arguments: object) -> dict[Piece, Any]:
        answers = self._ask(method, *arguments)
        return {piece: result for answer in answers for piece, result in answer.items()}

    def _in_order(self, walker: Walker, values: Mapping[Piece, shard.Values]) -> Iterator[Sums]:
        for piece in sorted(values):
            found, cards = values[piece], self._cutting.units[piece.unit].leads
            walker.leads[piece.block][: len(found.leads), cards] = found.leads
            yield found.sums()

    def learn(self, profile: Profile, lesson: Lesson, blocks: Sequence[int] | None) -> Array:
        ranges = shard.Ranges.of(profile, list(self.arrays.play))
        parts = self._in_order(self.walker, self._by_piece("learn", ranges, lesson, blocks))
        return self.walker.run(self.learning(profile, lesson), blocks, parts)

    def remember(self, is_wanted: bool) -> None:
        super().remember(is_wanted)
        self._ask("remember", is_wanted)

    def restart(self) -> None:
        super().restart()
        self._ask("restart")

    def certify(self, profile: Profile, latest: bool) -> Solution:
        roots = self.finished(latest)
        walker = Walker(self.job.rules, self.job.objective, np.float64)

        def walk(whole: Profile, leaves: Ints | None) -> Sums:
            blocks = None if leaves is None else np.unique(leaves // LANES).tolist()
            plan = walker.plan(replace(whole, tables=PackedTables(roots.__getitem__)), False)
            walker.compile(plan)  # first, so that workers which share this disk find it cached
            values = self._by_piece("certify", shard.Ranges.of(whole, roots), latest, blocks)
            sums = walker.run_in_full(plan, blocks, self._in_order(walker, values))
            return sums if leaves is None else Sums(*(part[leaves] for part in sums))

        tables = [self._gathered(latest, block, root) for block, root in enumerate(roots)]
        whole = replace(profile, tables=PackedTables(tables.__getitem__))
        return certify_mended(self.job, whole, walk)

    def _gathered(self, latest: bool, block: int, root: Array) -> Array:
        table = np.empty((self._cutting.rows, LANES), root.dtype)
        table[: len(root)] = root
        for piece, own in self._by_piece("finished", latest, block).items():
            self._cutting.units[piece.unit].put(own, table)
        return table

    def can_see(self, path: Path) -> bool:
        return all(self._cluster.call(self._shares, shard.can_see, path).values())

    def save(self, folder: Path) -> str | None:
        """Each worker writes its own pieces. Returns why one failed; so does `load`."""
        return next(filter(None, self._ask("save", folder)), None)

    def load(self, folder: Path) -> str | None:
        return next(filter(None, self._ask("load", folder)), None)
