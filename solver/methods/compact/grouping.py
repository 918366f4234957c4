"""A compact strategy as the two-card walk reads it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametree.objective import POINTS
from gametree.public_tree import Ints, public_tree
from gametree.rules import Rules
from solver.methods.compact.outlines import alike, outlines
from solver.methods.sampled.game import NONE
from solver.methods.two_card.kernel.data import Codes
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables
from solver.runtime.arrays import Array

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
_NODES_AT_ONCE = 200  # between chances to stop


@dataclass(frozen=True)
class Coder:
    rules: Rules

    def __call__(self, steps: Ints, each: Mapper = map) -> Codes:
        """The steps must start at the root. The order of the cards played changes no verdict."""
        from solver.methods.compact.coding import write_verdicts  # loads numba
        from solver.methods.sampled.guarding import guarded_game

        tree, game = public_tree(self.rules), guarded_game(self.rules, POINTS)
        is_entered, numbers = steps >= 0, np.maximum(steps, ~steps)
        nodes, layout = tree.layout.nodes[numbers], tree.layout
        cards = (nodes["seat"] > 0) << nodes["card"].clip(0).astype(np.int64)
        seen = np.cumsum(np.where(is_entered, cards, -cards)) | cards
        at_lead = np.maximum.accumulate(np.arange(len(steps)) * (nodes["seat"] == 1))
        leads = np.where(nodes["seat"] > 0, nodes["card"][at_lead], NONE)
        shared = alike(seen * len(tree.cards) + leads, layout.slot_counts[nodes["context"]])
        tasks = np.column_stack([numbers, leads, seen, shared.first_rows])[shared.examples]
        verdicts = np.zeros(shared.rows, np.uint8)

        def write(batch: Array) -> None:
            write_verdicts(game, layout, batch, np.zeros(self.rules.players, np.int64), verdicts)

        write(tasks[:0])  # compiles in this thread, where Ctrl-C is heard
        list(each(write, np.split(tasks, range(0, len(tasks), _NODES_AT_ONCE))))
        rows = outlines(self.rules)
        return Codes(rows.first_rows[numbers], shared.first_rows, verdicts, rows.rows)


def compact_profile(rules: Rules, bids: Array, table: Callable[[int], Array]) -> Profile:
    """`bids` are [node, bid, hand class], and `table` gives a block's in bytes."""
    return Profile(rules, {}, bids, PackedTables(table), tremble=0.0, coder=Coder(rules))
