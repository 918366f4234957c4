"""Cuts the stored play into pieces, and shares them among workers.

A *piece* is one unit of the walk in one block of lanes. Its table holds the root's rows, copied
from the client before each walk, and then the rows of its own nodes. Every block is spread over all
workers, so they stay equally busy whichever blocks an iteration skips.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from gametree.public_tree import Ints, public_tree
from gametree.rules import Rules
from solver.methods.two_card.steps import lead_groups, led_cards, steps_under
from solver.methods.two_card.tables import table_shape
from solver.runtime.arrays import Array


class Piece(NamedTuple):
    block: int
    unit: int


class Unit(NamedTuple):
    steps: Ints
    leads: list[int]  # see `led_cards`
    spans: list[slice]  # its rows in a whole table, seat by seat

    def take(self, table: Array) -> Array:
        return np.concatenate([table[span] for span in self.spans])

    def put(self, own: Array, table: Array) -> None:
        ends = np.cumsum([span.stop - span.start for span in self.spans])
        for span, part in zip(self.spans, np.split(own, ends[:-1]), strict=True):
            table[span] = part

    @property
    def rows(self) -> int:
        return sum(span.stop - span.start for span in self.spans)


class Cutting:
    """`layout` is the public tree's, with each node's row moved to its place in a piece."""

    def __init__(self, rules: Rules, stores_dealer: bool) -> None:
        tree = public_tree(rules)
        self.blocks, self.rows = table_shape(rules, stores_dealer)
        self.root_rows = tree.first_rows[1]
        nodes = tree.layout.nodes.copy()
        self.layout = tree.layout._replace(nodes=nodes)
        self.units: list[Unit] = []
        for group in lead_groups(tree):
            own = np.arange(group[0], nodes["end"][group[-1]])
            spans, place = [slice(0, 0)], self.root_rows
            for seat in range(1, rules.players - (not stores_dealer)):
                seats = own[nodes["seat"][own] == seat]
                first = int(nodes["row"][seats[0]])
                rows = int(tree.layout.slot_counts[nodes["context"][seats]].sum())
                spans.append(slice(first, first + rows))
                nodes["row"][seats] += place - first
                place += rows
            self.units.append(Unit(steps_under(tree, group), led_cards(tree, group), spans))

    def share(self, threads: Mapping[str, int]) -> dict[str, list[Piece]]:
        """Two blocks at a time, as a worker may walk those together. Their largest unit goes
        first, to the worker that would end it soonest.
        """
        shares: dict[str, list[Piece]] = {worker: [] for worker in threads}
        loads, sizes = dict.fromkeys(threads, 0), [len(unit.steps) for unit in self.units]
        for first in range(0, self.blocks, 2):
            both = range(self.blocks)[first : first + 2]
            for unit in sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True):
                size = sizes[unit] * len(both)
                _, worker = min(((loads[w] + size) / threads[w], w) for w in threads)
                loads[worker] += size
                shares[worker] += [Piece(block, unit) for block in both]
        return {worker: pieces for worker, pieces in shares.items() if pieces}
