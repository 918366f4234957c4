"""How often each choice of a first card arises, by the walk's own count of the deals."""

from collections.abc import Callable, Iterator
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from gametree.public_tree import PublicTree, public_tree
from solver.cfr.bidding import bid_tree
from solver.core.batches import TurnBatch
from solver.core.situations import Arrivals, FirstTrickHands
from solver.methods.two_card.planes import WEIGHT
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.steps import subtree_steps
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, block_count

if TYPE_CHECKING:
    from solver.methods.two_card.walker import Walker

# Card removal subtracts, and leaves this much rounding: in deals, and of a node's largest count.
_NOISE, _RELATIVE_NOISE = 1e-9, 1e-12


def _paths(tree: PublicTree, path: list[int]) -> Iterator[list[int]]:
    """Children come first, as a node's count takes a walk of all that follows it."""
    for child in tree.children(path[-1]):
        yield from _paths(tree, [*path, child])
    yield path


def card_arrivals(
    profile: Profile, walker: "Walker", walking: Lock, chances: Callable[[TurnBatch], Array]
) -> Iterator[Arrivals]:
    rules = profile.rules
    tree, bidding, hands = public_tree(rules), bid_tree(rules), FirstTrickHands(rules)
    plan, layout = cache(walker.plan_showing(profile, False)), tree.layout
    numbers = np.array([tree.number[card] for card in rules.deck])
    own = profile.reach(trembling=False) * ~profile.unmade_bids.any(axis=1).reshape(-1, 1, 1)
    for block in range(block_count(len(bidding.leaves))):
        runs = slice(block * LANES, (block + 1) * LANES)
        for path in _paths(tree, [0]):
            played = tuple(tree.cards[card] for card in layout.nodes["card"][path[1:]])
            batch, seat = hands.batch(bidding.leaves[runs], played), len(played)
            if not len(batch.cards):
                continue
            first, second = numbers[batch.cards].T
            steps = np.concatenate([np.array(path[:-1], int), subtree_steps(tree, path[-1])])
            with walking:
                walker.take_steps(plan, block, steps)
                outcomes = walker.scratch.hands.outcomes[seat] if seat else walker.leads[block]
                deals = outcomes[WEIGHT, first, second, : len(batch.runs)].T
            deals *= deals > _NOISE + _RELATIVE_NOISE * deals.max(axis=1, keepdims=True)
            reach = own[runs, seat][:, layout.hand_class[first, second]] * abs(deals)
            yield Arrivals(batch, chances(batch), reach / bidding.deals)
