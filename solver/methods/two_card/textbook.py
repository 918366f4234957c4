"""The two-card hand for the textbook algorithms, with every seat's play stored.

The walk's own update is not used. Each choice is made a group of its own, as the walk then only
adds up what the first card is worth over the second, and leaves the learning to its caller.
"""

from dataclasses import replace

import numpy as np

from gametree.public_tree import Ints, public_tree
from solver.cfr.bidding import bid_tree
from solver.cfr.experiments import MatchingRule
from solver.cfr.regrets import ChoiceLayout, RegretTable, bid_regrets
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.two_card.certificate import exact_walk, read_certificate
from solver.methods.two_card.following import followed_rows
from solver.methods.two_card.kernel.data import Codes, Learner
from solver.methods.two_card.planes import VALUE
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables, table_shape
from solver.methods.two_card.walker import Plan, Walker
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, lane_zeros, to_lanes


class TwoCardTextbook:
    def __init__(self, job: Job) -> None:
        rules, self._job, self._bids = job.rules, job, bid_regrets(job)
        self._tree, (blocks, rows) = public_tree(rules), table_shape(rules, stores_dealer=True)
        self._walker, self._walk_exactly = Walker(rules, job.objective, np.float64), exact_walk(job)
        # One more row holds the verdict of 1/2, which lets every group's chance stand.
        self._tables = lane_zeros((blocks, rows + 1), np.float32)
        self._tables[...] = 0.5
        for span, chances in followed_rows(rules, job.locks):
            self._tables[:, span] = chances
        self._verdicts = np.zeros(self._tree.layout.slot_counts.max(), np.uint8)
        self._leads = lane_zeros((blocks, rows, 2), np.float32)
        self._classes = self._hand_classes()
        self._cards = {seat: self._regrets(seat) for seat in job.free_seats(is_bidding=False)}
        self._walker.compile(self._plan(self._profile(), 0))

    def _rows(self, seat: int) -> slice:
        return slice(*self._tree.first_rows[seat : seat + 2])

    def _hand_classes(self) -> Array:
        """[row]"""
        layout = self._tree.layout
        by_slot = layout.hand_class[layout.slot_cards[..., 0], layout.slot_cards[..., 1]]
        contexts = layout.nodes["context"][np.argsort(layout.nodes["seat"], kind="stable")]
        return np.concatenate([by_slot[it, : layout.slot_counts[it]] for it in contexts])

    def _regrets(self, seat: int) -> list[RegretTable]:
        """By block, each with the moves [row, lane, card of the slot]."""
        count = self._tables[0, self._rows(seat)].size
        layout = ChoiceLayout.of(2 * np.arange(count + 1), np.ones(2 * count), np.full(count, seat))
        return [RegretTable(layout, np.zeros(2 * count)) for _ in self._tables]

    def _codes(self, steps: Ints) -> Codes:
        rows = self._tree.layout.nodes["row"][np.maximum(steps, ~steps)]
        return Codes(rows, np.zeros_like(rows), self._verdicts, self._tree.first_rows[-1])

    def _profile(self) -> Profile:
        job = self._job
        return Profile(
            job.rules, job.locks, self._bids.strategy, self._tables, 0.0, coder=self._codes
        )

    def _plan(self, profile: Profile, seat: int) -> Plan:
        players = profile.rules.players
        learns = (np.arange(players) == seat) & (seat in self._cards)
        learner = self._walker.idle._replace(
            learns=learns, noise=lane_zeros((players,), np.float64)
        )

        def summing(block: int) -> Learner:
            return learner._replace(regrets=self._leads[block])

        return self._walker.plan_learning(profile, summing)

    def teach(self, seat: int, rule: MatchingRule) -> None:
        profile, rows = self._profile(), self._rows(seat)
        self._leads[:, rows] = 0
        totals = bid_tree(profile.rules).sum_by_move(self._walker.run(self._plan(profile, seat)))
        self._bids.update(seat, rule, totals[:, :, VALUE])
        reach = to_lanes(profile.reach(trembling=False)[:, seat], np.float64)
        for block, regrets in enumerate(self._cards.get(seat, ())):
            values = np.zeros_like(regrets.strategy)
            values[::2] = self._leads[block, rows, 0].ravel()
            regrets.update(seat, rule, values, reach[block, self._classes[rows]])
            self._tables[block, rows] = regrets.strategy[::2].reshape(-1, LANES)

    def average(self) -> Solution:
        tables = self._tables[:, :-1].copy()
        for seat, by_block in self._cards.items():
            for table, regrets in zip(tables, by_block, strict=True):
                table[self._rows(seat)] = regrets.average[::2].reshape(-1, LANES).clip(0, 1)
        packed = PackedTables(tables.__getitem__)
        profile = replace(self._profile(), bids=self._bids.average, tables=packed, coder=None)
        return read_certificate(self._job, profile, self._walk_exactly(profile, None))
