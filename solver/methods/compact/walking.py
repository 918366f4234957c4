"""Walks a compact strategy one piece at a time, holding nothing of the pieces but their sums.

A *piece* is one unit of the walk in one block of bids. Each is walked in short stretches whose sums
are added in float64, so that rounding does not grow with the size of the game.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gametree.objective import POINTS
from gametree.public_tree import Ints, PublicTree, public_tree
from gametree.rules import Rules
from solver.methods.compact.grouping import Coder, Mapper, compact_profile
from solver.methods.two_card.kernel.data import Sums
from solver.methods.two_card.steps import lead_groups, led_cards, units
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled

_STRETCH = 2000  # steps, roughly


class Recipe(NamedTuple):
    """All that a walk depends on."""

    rules: Rules
    dtype: type
    bids: Array
    plays: Array


class Part(NamedTuple):
    """What one piece adds."""

    sums: Sums
    leads: Array  # [plane, card led in the unit, kept, lane]


def _stretches(tree: PublicTree, steps: Ints) -> list[slice]:
    """They start at a second card, as a later node may be one that the walk skips."""
    seats = tree.layout.nodes["seat"][steps.clip(0)]
    starts = np.flatnonzero((steps >= 0) & (seats <= 2))
    starts = starts[np.unique(starts // _STRETCH, return_index=True)[1]]
    return [slice(*ends) for ends in pairwise([*starts, len(steps)])]


def walk_unit(recipe: Recipe, unit: int, blocks: Sequence[int], each: Mapper) -> Iterator[Part]:
    rules, tree = recipe.rules, public_tree(recipe.rules)
    walker, steps = Walker(rules, POINTS, recipe.dtype), units(tree)[unit]
    plan = walker.plan_summing(compact_profile(rules, recipe.bids, recipe.plays))
    codes, leads = Coder(rules)(steps, each), led_cards(tree, lead_groups(tree)[unit])

    def walk(block: int) -> Part:
        total = walker.zero_sums(dtype=np.float64)
        for stretch in _stretches(tree, steps):
            check_cancelled()
            coded = codes._replace(starts=codes.starts[stretch])
            total.add(walker.take_steps(plan, block, steps[stretch], codes=coded))
        return Part(total, walker.leads[block][:, leads])

    walker.compile(plan)
    yield from each(walk, blocks)
