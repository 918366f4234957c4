"""A compact strategy as the two-card walk reads it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from gametree.objective import POINTS
from gametree.public_tree import Ints, public_tree
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.methods.compact.rows import SITUATIONS, compact_table, first_situation
from solver.methods.sampled.game import NONE
from solver.methods.sampled.tables import PLAY_SHAPE
from solver.methods.two_card.kernel.data import Codes
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, lane_zeros

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
_TASKS_AT_ONCE = 500  # nodes that one thread codes between chances to stop


@dataclass(frozen=True)
class Coder:
    rules: Rules

    def __call__(self, steps: Ints, each: Mapper = map) -> Codes:
        """The steps must start at the root. Nodes that would get the same rows share them."""
        from solver.methods.compact.coding import write_rows  # loads numba
        from solver.methods.sampled.guarding import guarded_game

        layout, game = public_tree(self.rules).layout, guarded_game(self.rules, POINTS)
        is_entered, numbers = steps >= 0, np.maximum(steps, ~steps)
        nodes = layout.nodes[numbers]
        cards = np.where(nodes["seat"] > 0, 1 << nodes["card"].clip(0).astype(np.int64), 0)
        seen = np.cumsum(np.where(is_entered, cards, -cards))
        at_lead = np.maximum.accumulate(np.arange(len(steps)) * (nodes["seat"] == 1))
        leads = np.where(nodes["seat"] > 0, nodes["card"][at_lead], NONE)
        outlines = [nodes[field] for field in ("seat", "winner", "context", "winning")]

        starts, batches, size = np.zeros((len(steps), 2), np.int64), [], 0
        for part, keys in enumerate([outlines, [seen, leads]]):
            _, first, alike = np.unique(
                np.column_stack(keys)[is_entered], axis=0, return_index=True, return_inverse=True
            )
            first = np.flatnonzero(is_entered)[first]
            counts = layout.slot_counts[nodes["context"][first]]
            places, size = size + np.cumsum(counts) - counts, size + counts.sum()
            starts[is_entered, part] = places[alike.ravel()]
            tasks = np.column_stack([numbers[first], leads[first], seen[first], places])
            cuts = range(_TASKS_AT_ONCE, len(tasks), _TASKS_AT_ONCE)
            batches += [(batch, bool(part)) for batch in np.split(tasks, cuts)]
        rows = np.zeros(size, np.uint16)

        def write(batch: tuple[Array, bool]) -> None:
            write_rows(game, layout, *batch, np.zeros(self.rules.players, np.int64), rows)

        write(batches[0])  # compiles in this thread, where Ctrl-C is heard
        list(each(write, batches[1:]))
        return Codes(starts, rows)


def plays_by_run(rules: Rules, cells: Array) -> Array:
    """[leaf, situation], from a sampled strategy's chances `cells[seat, play cell]`."""
    from solver.methods.compact.coding import write_others  # loads numba
    from solver.methods.sampled.game import build_game

    runs = np.array(bid_tree(rules).leaves)
    others = np.zeros((len(runs), rules.players, rules.players), np.int64)
    write_others(build_game(rules, POINTS), runs, others)
    plays = np.zeros((len(runs), SITUATIONS), np.float32)
    for seat, chances in enumerate(cells.reshape(-1, *PLAY_SHAPE)):
        for winner in range(max(seat, 1)):
            found = chances[:, runs[:, seat], others[:, seat, winner]].swapaxes(0, 1)
            start = first_situation(seat, winner)
            plays[:, start : start + found[0].size] = found.reshape(len(runs), -1)
    return plays


def compact_profile(rules: Rules, bids: Array, plays: Array) -> Profile:
    """`bids` are [node, bid, hand class], and `plays` are [leaf, situation]."""
    runs = np.array(bid_tree(rules).leaves)

    @lru_cache(maxsize=None)
    def table(block: int) -> Array:
        leaves = slice(block * LANES, (block + 1) * LANES)
        found = compact_table(plays[leaves], runs[leaves])
        padded = lane_zeros((len(found),), np.float32)
        padded[:, : found.shape[1]] = found
        return padded

    return Profile(rules, {}, bids, PackedTables(table), tremble=0.0, coder=Coder(rules))
