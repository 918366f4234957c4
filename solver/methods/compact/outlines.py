"""The rows of a compact table, which holds every choice of a card after one block of bids.

Nodes have one *outline* if they differ only in the cards that are losing the trick. They then share
a row for each slot. A *verdict* says that a card is dominated at one node, and overrules the row.
The table ends with a row for each seat and each set of verdicts, one for each of its bids.

Saved solutions depend on the order of the rows.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gametree.public_tree import Ints, public_tree
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.methods.sampled.game import BIDS
from solver.runtime.arrays import Array
from solver.runtime.lanes import to_lanes

VERDICTS = 3  # as chances of 0, 1/2 and 1: the card is dominated, neither is, or the other one is


class Outlines(NamedTuple):
    examples: Ints  # [outline]: a node
    first_rows: Ints  # [node]
    rows: int  # before those of the verdicts


def alike(keys: Ints, counts: Ints) -> Outlines:
    """Gives items with equal keys the same `counts` rows."""
    _, examples, group = np.unique(keys, return_index=True, return_inverse=True)
    sizes = counts[examples]
    return Outlines(examples, (np.cumsum(sizes) - sizes)[group], int(sizes.sum()))


@lru_cache(maxsize=2)
def outlines(rules: Rules) -> Outlines:
    layout = public_tree(rules).layout
    parts = [layout.nodes[field] + 1 for field in ("seat", "winner", "context", "winning")]
    keys = np.ravel_multi_index(parts, [part.max() + 1 for part in parts])
    return alike(np.asarray(keys), layout.slot_counts[layout.nodes["context"]])


def verdict_rows(rules: Rules) -> Array:
    """[block, row, lane]: the end of each table, as chances."""
    by_bid = np.indices([VERDICTS] * BIDS).reshape(BIDS, -1) / (VERDICTS - 1)  # [bid, verdicts]
    runs = np.array(bid_tree(rules).leaves)
    return to_lanes(by_bid[runs].reshape(len(runs), -1), np.float32)
