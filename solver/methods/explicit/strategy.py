"""A finished strategy on the explicit tree, answering at any information set."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np

from gametree.explicit.play_tree import play_trees
from gametree.hand import Action, InfoSet
from gametree.rules import Bids
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.batches import TurnBatch
from solver.core.job import Job
from solver.core.losses import CARD_LOSSES, FEWEST_DEALS
from solver.core.records import Arrays, check_bid_chances, checked_array
from solver.core.situations import Arrivals, bid_arrivals
from solver.core.solution import Solution
from solver.core.strategy import Assessment, BidLoss
from solver.core.tree_batches import chances_of_moves
from solver.methods.explicit.assessing import assess
from solver.methods.explicit.profile import ExplicitProfile, play_size
from solver.methods.explicit.stakes import DEALS, PLANES, bid_worths
from solver.runtime.arrays import Array

_VERSION = 5  # of the file format


class ExplicitStrategy:
    def __init__(
        self, job: Job, profile: ExplicitProfile, totals: Array, losses: Array | None
    ) -> None:
        """`totals` [node, bid, plane, hand class] are those of a pass without trembles."""
        self._job, self.profile, self._totals, self._card_losses = job, profile, totals, losses

    def policy(self, info: InfoSet) -> dict[Action, float]:
        history, legal, rules = info.history, info.legal_actions, self._job.rules
        if history.is_bidding:
            chances = self.bid_chances(history.bids)[:, hand_classes(rules).index(info.hand)]
            return {bid: float(chances[bid]) for bid in rules.legal_bids(history.bids)}
        if len(legal) == 1:
            return {legal[0]: 1.0}
        tree = play_trees(rules).after(history.bids)
        moves = tree.moves_at(info, [card for card in info.hand if card in legal])
        weights = self.profile.tables[history.bids][moves] * tree.layout.shares[moves]
        return dict(zip(legal, (weights / weights.sum()).tolist(), strict=True))

    def batch_chances(self, batch: TurnBatch) -> Array:
        tree = play_trees(self._job.rules).after(batch.runs[0])
        return chances_of_moves(batch, tree, [self.profile.tables[run] for run in batch.runs])

    def assess(self, info: InfoSet) -> Assessment:
        return assess(self._job, self.profile, info)

    def _node(self, bids: Bids) -> int:
        return bid_tree(self._job.rules).node_of[bids]

    def bid_chances(self, bids: Bids) -> Array:
        return self.profile.bids[self._node(bids)]

    def _deals(self) -> Array:
        """[node, hand class]: those that lead there, or 0 off the path."""
        deals = self._totals[:, :, DEALS].max(axis=1)
        return deals * (deals > FEWEST_DEALS * np.array(hand_classes(self._job.rules).sizes))

    def _values(self) -> Array:
        """[node, bid, hand class], or NaN off the path and where the hook bars the bid."""
        deals = self._deals()[:, None] * bid_tree(self._job.rules).legal
        return bid_worths(self._job, self._totals) / np.where(deals > 0, deals, np.nan)

    def bid_values(self, bids: Bids) -> Array:
        return self._values()[self._node(bids)]

    def hand_reach(self, bids: Bids) -> Array:
        return self._deals()[self._node(bids)] / bid_tree(self._job.rules).deals

    def arrivals(self) -> Iterator[Arrivals]:
        from solver.methods.explicit.arrivals import card_arrivals  # loads numba

        rules = self._job.rules
        reach = self._totals[:, :, DEALS].max(axis=1) / bid_tree(rules).deals  # however small
        yield from bid_arrivals(rules, self.bid_chances, lambda bids: reach[self._node(bids)])
        yield from card_arrivals(self._job, self.profile)

    def worst_bid(self, seats: Collection[int]) -> BidLoss | None:
        tree = bid_tree(self._job.rules)
        losses = tree.losses(self.profile.bids, np.nan_to_num(self._values())).round(12)
        return tree.worst(losses, self._deals() > 0, seats)

    def card_losses(self) -> Array | None:
        return self._card_losses

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        arrays = {"bids": self.profile.bids, "play": self.profile.play, "totals": self._totals}
        losses = {} if self._card_losses is None else {"losses": self._card_losses}
        return {"version": _VERSION}, arrays | losses


def restore(job: Job, arrays: Arrays) -> ExplicitStrategy:
    rules, tree = job.rules, bid_tree(job.rules)
    bids = checked_array(arrays, "bids", tree.shape, np.float64, most=1)
    check_bid_chances(bids, tree.legal, 1, 1e-9)
    play = checked_array(arrays, "play", (play_size(rules),), np.float32, most=1)
    profile = ExplicitProfile(rules, bids, play)
    for run, table in profile.tables.items():
        if not play_trees(rules).after(run).sum_by_choice(table).all():
            raise ValueError("it leaves a seat with no card to play.")
    nodes, choices, classes = tree.shape
    totals = checked_array(arrays, "totals", (nodes, choices, len(PLANES), classes), np.float64)
    shape = rules.players, 1 + len(CARD_LOSSES)
    losses = checked_array(arrays, "losses", shape, np.float64) if rules.cards > 1 else None
    return ExplicitStrategy(job, profile, totals, losses)


def is_explicit(solution: Solution) -> bool:
    return isinstance(solution.strategy, ExplicitStrategy)


def explicit_profile(solution: Solution) -> ExplicitProfile:
    assert isinstance(solution.strategy, ExplicitStrategy)
    return solution.strategy.profile
