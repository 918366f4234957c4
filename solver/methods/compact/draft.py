"""A compact strategy while it is improved, and what a walk has found of it so far."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from gametree.public_tree import public_tree
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.strategy import Certificate
from solver.methods.compact.coding import write_cells
from solver.methods.compact.grouping import Coder
from solver.methods.compact.outlines import outlines, verdict_rows
from solver.methods.compact.walking import Addition, Batch, PieceWalker
from solver.methods.sampled.strategy import SampledStrategy
from solver.methods.two_card.certificate import read_certificate
from solver.methods.two_card.kernel.data import Sums
from solver.methods.two_card.planes import WEIGHT
from solver.methods.two_card.steps import ROOT_ALONE, lead_groups, led_cards, units
from solver.methods.two_card.strategy import TwoCardStrategy, two_card_strategy
from solver.methods.two_card.tables import to_bytes, unpack
from solver.methods.two_card.tuning import tuning
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, from_lanes

Walks = Callable[[Sequence[Batch]], Iterator[Addition]]  # in the order asked

# A choice moves at most this share of the way to the better one. If every seat went all the way,
# each would be answering a strategy that the others had left.
_STEP = 0.5
# Cutthroat points. A choice that loses under the first moves in proportion, and a bid that loses
# over the second is dropped.
_CLOSE, _BLUNDER = 0.1, 1.0


class Draft:
    """The pieces are added in one order, so any threads or workers give the same bits."""

    def __init__(self, job: Job) -> None:
        self._job, self._tree, self._bidding = job, public_tree(job.rules), bid_tree(job.rules)
        self._outlines, verdicts = outlines(job.rules), to_bytes(verdict_rows(job.rules))
        self._blocks, rows = len(verdicts), self._outlines.rows
        self._bids = np.zeros(self._bidding.shape)
        self._tables = np.pad(verdicts, [(0, 0), (rows, 0), (0, 0)])
        walker = Walker(job.rules, job.objective, tuning(job).shown_dtype)
        self._sums, self._leads = walker.zero_sums(self._blocks, dtype=np.float64), walker.leads
        self._lessons = np.zeros((self._blocks, rows, 2, LANES), np.float32)
        self._added = np.zeros(1, np.int64)
        self._work = np.repeat([len(steps) for steps in units(self._tree)], self._blocks)
        self.is_whole = True  # False if Ctrl-C came in the middle of a change

    def _findings(self) -> dict[str, Array]:
        own = {"leads": self._leads, "lessons": self._lessons, "added": self._added}
        return self._sums._asdict() | own

    def state(self) -> dict[str, Array]:
        return {"bids": self._bids, "tables": self._tables} | self._findings()

    @property
    def done(self) -> float:
        """The share of the walk."""
        return float(self._work[: self._added[0]].sum() / self._work.sum())

    def copy(self, sampled: SampledStrategy) -> None:
        self._bids[:] = [sampled.bid_chances(run) for run in self._bidding.nodes]
        runs, rows = np.array(self._bidding.leaves), self._outlines
        for block, table in enumerate(self._tables):
            chances = np.zeros((rows.rows, LANES), np.float32)
            cells, lanes = sampled.chances.plays, runs[block * LANES :][:LANES]
            write_cells(sampled.game, cells, self._tree.layout, rows.examples, lanes, chances)
            table[: rows.rows] = to_bytes(chances)

    def walk(self, walks: Walks) -> Iterator[None]:
        """Adds the pieces that are left, and yields after each."""
        (first_unit, first_block), groups = self._next_piece, lead_groups(self._tree)
        batches = []
        for unit in range(first_unit, len(groups)):
            blocks = range(first_block * (unit == first_unit), self._blocks)
            tables = {block: self._tables[block] for block in blocks}
            batches.append(Batch(self._job, self._bids, unit, tables))
        for part in walks(batches):
            self.is_whole, (unit, block) = False, self._next_piece
            self._leads[block][:, led_cards(self._tree, groups[unit])] = part.leads
            self._lessons[block, part.rows] += part.lessons
            Sums(*(total[block] for total in self._sums)).add(part.sums)
            self._added += 1
            self.is_whole = True
            yield

    @property
    def _next_piece(self) -> tuple[int, int]:
        return divmod(int(self._added[0]), self._blocks)

    def certify(self) -> tuple[Certificate, TwoCardStrategy]:
        """Ends the walk at the opening lead. Each gain includes an allowance for rounding."""
        job, totals = self._job, Sums(*map(np.copy, self._sums))
        root = PieceWalker(job, self._bids.copy(), dict(enumerate(self._tables.copy())))
        root.walker.leads[:], codes = self._leads, Coder(job.rules)(ROOT_ALONE)
        for block, sums in enumerate(map(Sums, *totals)):
            part = root.walk(block, ROOT_ALONE, codes, [])
            sums.add(part.sums)
            self._lessons[block, part.rows] = part.lessons
        sums = Sums(*(from_lanes(total, len(self._bidding.leaves)) for total in totals))
        found = read_certificate(job, root.profile, sums)
        strategy = two_card_strategy(found)
        deals = strategy.outcomes[:, :, WEIGHT].max(axis=1)
        strategy.outcomes *= root.rounding.clear_bids(root.profile.seen_reach, deals)[:, None, None]
        gains = tuple(gain + root.rounding.of_gains for gain in found.gains)
        return replace(found.certificate, gains=gains, free_gains=gains), strategy

    def improve(self, certified: TwoCardStrategy) -> None:
        """Moves every choice toward the better one, and forgets the walk."""
        self.is_whole = False
        scale, tree, rows = self._job.scale, self._bidding, self._outlines.rows
        for table, lessons in zip(self._tables[:, :rows], self._lessons, strict=True):
            lead, close = lessons[:, 0], lessons[:, 1] * np.float32(_CLOSE * scale)
            step = np.divide(lead, close, out=np.zeros_like(lead), where=close > 0)
            chances = unpack(table)
            table[:] = to_bytes(chances + _STEP * ((chances + step).clip(0, 1) - chances))
        behind = np.where(tree.legal, tree.behind(np.nan_to_num(certified.all_bid_values)), np.inf)
        is_best = np.arange(behind.shape[1])[:, None] == behind.argmin(axis=1)[:, None]
        given_up = _STEP * np.minimum(self._bids, behind / (_CLOSE * scale))
        given_up = np.where(behind > _BLUNDER * scale, self._bids, given_up)
        self._bids += is_best * given_up.sum(axis=1, keepdims=True) - given_up
        for array in self._findings().values():
            array[...] = 0
        self.is_whole = True
