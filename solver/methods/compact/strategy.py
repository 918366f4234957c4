"""A finished compact strategy. It answers as any two-card strategy does."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.records import Arrays
from solver.methods.compact.grouping import compact_profile
from solver.methods.compact.outlines import outlines, verdict_rows
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.records import read_bids, read_results, table_reader
from solver.methods.two_card.strategy import TwoCardStrategy
from solver.runtime.arrays import Array


class CompactStrategy(TwoCardStrategy):
    def __init__(
        self,
        job: Job,
        profile: Profile,
        outcomes: Array,
        styles: Array,
        sampled_gains: Sequence[float],
    ) -> None:
        """`sampled_gains` are the exact gains against the sampled strategy that it grew from."""
        super().__init__(job, profile, outcomes, styles, losses=None)
        self.sampled_gains = sampled_gains

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        _, arrays = super().to_record()
        return {"version": 5, "sampled_gains": list(self.sampled_gains)}, arrays


def restore(job: Job, meta: dict[str, Any], arrays: Arrays) -> CompactStrategy:
    rules = job.rules
    table = table_reader(arrays, "", lambda: outlines(rules).rows + verdict_rows(rules).shape[1])
    profile = compact_profile(rules, read_bids(bid_tree(rules), arrays, ""), table)
    gains = np.array(meta["sampled_gains"], float).reshape(rules.players).tolist()
    return CompactStrategy(job, profile, *read_results(job, arrays), gains)
