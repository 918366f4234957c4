"""What each exact way of grading hands back."""

from typing import NamedTuple

import numpy as np

from gametree.explicit.twins import twins_of
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.runtime.arrays import Array


class BidSums(NamedTuple):
    """[node of the bid tree, bid, hand], for every real hand.

    The sums are over deals, each weighted by the chance of the other seats' actions.
    """

    cards: Array  # [hand, place]
    chances: Array  # the policy's
    played: Array  # the payoff, if the seat plays on by its policy
    best: Array  # the payoff, if it plays on at its best
    deals: Array


def shared_among_twins(rules: Rules, by_class: Array) -> Array:
    """From sums over each class, along the last axis, to each real hand's part of them."""
    classes = twins_of(rules).classes
    return (by_class / np.bincount(classes))[..., classes]


def bids_that_matter(rules: Rules, chances: Array) -> Array:
    """[leaf, seat, hand]: the chance of the seat's own bid.

    It is 0 after a run that two seats never make, as no one seat's change can bring that about.
    """
    reach = bid_tree(rules).along_leaves(chances)
    return reach * ((~reach.any(axis=2)).sum(axis=1) < 2)[:, None, None]
