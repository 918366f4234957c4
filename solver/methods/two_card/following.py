"""A seat whose play is locked to another solution's. Its rows are stored, and never learn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from gametree.public_tree import public_tree
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.core.batches import TurnBatch
from solver.core.locks import Locks
from solver.core.policy import Policy
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.slots import slot_hands
from solver.methods.two_card.tables import PackedTables, table_shape, to_bytes, unpack
from solver.runtime.arrays import Array
from solver.runtime.lanes import to_lanes
from solver.runtime.scope import check_cancelled


@lru_cache(maxsize=4)
def _seat_rows(rules: Rules, seat: int, player: Policy) -> Array:
    """[block, row of the seat's, lane]"""
    tree, runs = public_tree(rules), bid_tree(rules).leaves
    nodes, first_row, by_context = tree.layout.nodes, tree.first_rows[seat], slot_hands(tree)
    table, played = np.full((len(runs), tree.first_rows[seat + 1] - first_row), 0.5), list[int]()
    for node in nodes[nodes["seat"] <= seat]:
        played[max(node["seat"] - 1, 0) :] = [node["card"]] * int(node["seat"] > 0)
        slots = by_context[node["context"]]
        if node["seat"] == seat and len(live := slots.without(played)):
            check_cancelled()
            cards, needed = (
                tuple(tree.cards[it] for it in played),
                np.ones((len(runs), len(live)), bool),
            )
            answers = player.batch_chances(TurnBatch(rules, runs, cards, slots.cards[live], needed))
            table[:, node["row"] - first_row + live] = slots.of_first(answers, live)
    return to_lanes(table, np.float32)


def followed_rows(rules: Rules, locks: Locks) -> Iterator[tuple[slice, Array]]:
    """Rows of every block's table, with [block, one of those rows, lane]."""
    for seat, lock in locks.items():
        if lock.player:
            rows = slice(*public_tree(rules).first_rows[seat : seat + 2])
            yield rows, _seat_rows(rules, seat, lock.player)


def with_followed(profile: Profile) -> Profile:
    """A finished profile with those rows exactly as they were given, whatever was rounded."""
    if not (followed := list(followed_rows(profile.rules, profile.locks))):
        return profile
    packed = []
    for block in range(table_shape(profile.rules, profile.band is None)[0]):
        table = profile.tables[block].copy()
        for rows, chances in followed:
            table[rows] = chances[block]
        in_bytes = to_bytes(table)
        packed.append(in_bytes if abs(unpack(in_bytes) - table).max(initial=0) < 1e-7 else table)
    return replace(profile, tables=PackedTables(packed.__getitem__))
