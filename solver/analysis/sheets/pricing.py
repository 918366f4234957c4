"""What a cheat sheet loses, exactly, from float64 walks of every run of bids.

One seat follows the sheet and the others keep to the equilibrium. A loss is measured from that
seat's best bid and best card.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solver.analysis.sheets.aims import COMMON_RUN
from solver.analysis.sheets.play_rules import PlayRules, PlayTables, Reversed
from solver.cfr.bidding import BidTree, bid_tree
from solver.core.locks import Lock
from solver.core.losses import FEWEST_DEALS
from solver.core.solution import Solution
from solver.methods.two_card.planes import BEST, HAND_PLANES, VALUE, WEIGHT
from solver.methods.two_card.strategy import two_card_strategy
from solver.methods.two_card.walker import Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES


class PlayPricer:
    def __init__(self, equilibrium: Solution) -> None:
        rules, self._usual = equilibrium.rules, two_card_strategy(equilibrium).profile
        self._walker = Walker(rules, equilibrium.job.objective, np.float64)
        self._tables, self._tree = PlayTables(rules), bid_tree(rules)

    def results(self, play: PlayRules, leaves: Collection[int], other: Reversed = None) -> Array:
        """[leaf, seat, plane, hand class], per hand dealt, and 0 but for these `leaves`.

        The seat's own bidding does not enter, so this prices every way to bid.
        """
        usual, tree, seats = self._usual, self._tree, range(self._usual.rules.players)
        found = np.zeros((len(tree.leaves), len(seats), HAND_PLANES, tree.shape[2]))
        for applies, table in self._tables.of(play, other):
            judged = replace(usual, locks=dict.fromkeys(seats, Lock("priced", play=table)))
            if wanted := [leaf for leaf in leaves if applies[leaf]]:
                plan = self._walker.plan_judging(judged, against=usual)
                blocks = sorted({leaf // LANES for leaf in wanted})
                found[wanted] = self._walker.run(plan, blocks)[wanted]
        return found * usual.others_bid_so[:, :, None, None] / tree.deals


class RunLosses(NamedTuple):
    """In points, given that the situation has arisen."""

    bids: Array  # [node]: from the bid and the play together; 0 after a rare run
    play: Array  # [leaf, seat]: from the play alone, once all have bid; likewise
    hands: Array  # [node, hand class]: as `bids`, but for single hands and however rare the run

    @classmethod
    def of(cls, tree: BidTree, results: Array, chances: Array) -> "RunLosses":
        """`chances` are the sheet's bids [node, bid, hand class]."""
        by_move, own = tree.sum_by_move(results), tree.along_leaves(chances)
        reach = (chances * by_move[:, :, WEIGHT]).sum(axis=1)
        lost = tree.best(by_move[:, :, BEST]) - (chances * by_move[:, :, VALUE]).sum(axis=1)
        made, misplayed = own * results[:, :, WEIGHT], results[:, :, BEST] - results[:, :, VALUE]
        return cls(
            _given(lost.sum(axis=1), reach.sum(axis=1), COMMON_RUN),
            _given((own * misplayed).sum(axis=2), made.sum(axis=2), COMMON_RUN),
            _given(lost, reach, FEWEST_DEALS / tree.deals),
        )


def _given(lost: Array, reach: Array, least: float) -> Array:
    return np.divide(lost, reach, out=np.zeros_like(lost), where=reach >= least)
