"""Routes through the public tree, for the kernel: `node` enters one and `~node` leaves."""

from functools import lru_cache

import numpy as np

from gametree.public_tree import Ints, PublicTree
from solver.methods.two_card.kernel.data import Codes
from solver.methods.two_card.profile import Coder

NO_STEPS = np.zeros(0, np.int64)
_NO_CODES = Codes(NO_STEPS, NO_STEPS, np.zeros(0, np.uint8), 0)
ROOT_ALONE = np.array([0, ~0])
_UNIT_SIZE = 200_000  # dealer's nodes times cards squared: a few milliseconds, worth a thread


def codes_for(steps: Ints, coder: Coder | None) -> Codes:
    return coder(steps) if coder and len(steps) else _NO_CODES


def subtree_steps(tree: PublicTree, top: int) -> Ints:
    """Enters and leaves every node from `top` down, depth first."""
    nodes = np.arange(top, tree.layout.nodes["end"][top])
    ends = tree.layout.nodes["end"][nodes]
    # A node is left just before the next one outside it is entered, the deepest first.
    times = np.concatenate([2 * nodes + 1, 2 * ends])
    steps = np.concatenate([nodes, ~nodes])
    return steps[np.lexsort((steps, times))]


def lead_groups(tree: PublicTree) -> list[Ints]:
    """The nodes of the opening leads, in runs that are each worth a thread."""
    leads = list(tree.children(0))
    count = min(len(leads), 1 + len(tree.layout.nodes) * len(tree.cards) ** 2 // _UNIT_SIZE)
    return np.array_split(leads, count)


def led_cards(tree: PublicTree, leads: Ints) -> list[int]:
    """The cards whose outcomes a walk of these leads fills: those led, and their twins."""
    nodes = tree.layout.nodes[leads]
    return [
        card + twin * tree.rules.ranks
        for card, twins in zip(nodes["card"], nodes["twins"], strict=True)
        for twin in range(twins)
    ]


def steps_under(tree: PublicTree, leads: Ints) -> Ints:
    """Walks these leads, and stays in the root."""
    return np.concatenate([[0], *(subtree_steps(tree, lead) for lead in leads)])


@lru_cache(maxsize=8)
def units(tree: PublicTree) -> list[Ints]:
    return [steps_under(tree, leads) for leads in lead_groups(tree)]
