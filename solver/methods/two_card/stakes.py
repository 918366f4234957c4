"""Lays out the rules' payoffs as the tables that the kernel reads."""

from functools import lru_cache
from itertools import starmap

import numpy as np

from gametree.objective import Objective
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.core.payoffs import payoffs_by_winners, scores_by_winners, tricks_by_winners
from solver.methods.two_card.kernel.data import RivalStakes, Stakes
from solver.methods.two_card.planes import MADE, SCORE, VALUE
from solver.runtime.arrays import Array
from solver.runtime.lanes import to_lanes


@lru_cache(maxsize=8)
def _by_trick_winners(rules: Rules, objective: Objective) -> Array:
    """[leaf, plane, first trick's winner, last trick's winner, seat]"""
    leaves = bid_tree(rules).leaves
    table = np.ones((len(leaves), SCORE + 1, *[rules.players] * 3))
    table[:, VALUE] = payoffs_by_winners(rules, objective, leaves)
    table[:, MADE] = np.array(leaves)[:, None, None] == tricks_by_winners(rules)
    table[:, SCORE] = scores_by_winners(rules, leaves)
    return table


@lru_cache(maxsize=8)
def build_stakes(
    rules: Rules, objective: Objective, dtype: type
) -> list[tuple[Stakes, RivalStakes | None]]:
    """By block. The rivals' part is None where nobody cares which other seat wins."""
    table, dealer = _by_trick_winners(rules, objective), rules.players - 1
    # [leaf, winner so far, takes, plane, rotated last winner, rotated seat]
    rotated = np.empty((len(table), dealer, 2, SCORE + 1, rules.players, rules.players))
    for winner in range(dealer):
        order = np.array([*((winner + place) % dealer for place in range(dealer)), dealer])
        for takes, first in enumerate((winner, dealer)):
            rotated[:, winner, takes] = table[:, :, first][:, :, order[:, None], order]
    # The base is the payoff when the dealer wins, or for the dealer when rotated seat 0 does.
    base = rotated[..., dealer, :].copy()
    base[..., dealer] = rotated[..., 0, dealer]
    extra = rotated - base[..., None, :]
    terms = np.stack([base, np.diagonal(extra, axis1=-2, axis2=-1)], axis=-2)
    made_bid = np.equal(np.array(bid_tree(rules).leaves)[:, :, None], range(rules.cards + 1))
    own_parts = terms[..., :dealer], terms[..., dealer].swapaxes(2, 3), made_bid
    stakes = list(map(Stakes, *(to_lanes(part, dtype) for part in own_parts)))
    rivals = (extra[:, :, :, VALUE] * (1 - np.eye(rules.players)))[..., :dealer, :].swapaxes(-1, -2)
    if not rivals.any():
        return [(own, None) for own in stakes]
    pairs = rivals[..., :dealer, :].reshape(*rivals.shape[:3], dealer * dealer)
    by_block = zip(to_lanes(pairs, dtype), to_lanes(rivals[..., dealer, :], dtype), strict=True)
    return list(zip(stakes, starmap(RivalStakes, by_block), strict=True))
