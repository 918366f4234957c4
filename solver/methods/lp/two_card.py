"""The two-card hand in sequence form, from the public tree.

Each lead after each leaf of the bids has one run, with a cell for every card that the leader may
have kept. Side suits not yet shown share the cells of the first of them.

The dealer's card is the hand's last choice, so dominance settles most of its slots exactly: one
card is no worse whatever the leader kept. Only the other slots become switches.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import block_diag, csr_array, hstack, vstack

from gametree.objective import Objective
from gametree.public_tree import EVEN, FORCED, ILLEGAL, PublicTree, public_tree
from gametree.rules import Rules
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.lp.form import ROUNDING, SequenceForm, by_parts, leader_payoffs
from solver.methods.lp.plans import BidSequences, Plans
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables, table_shape
from solver.methods.two_card.tuning import tuning
from solver.runtime.arrays import Array
from solver.runtime.lanes import LANES, lane_zeros


class _Moves:
    """Ways to play one card and keep another at a node of the public tree."""

    def __init__(self, tree: PublicTree, node: int, played: Array, kept: Array) -> None:
        layout, record = tree.layout, tree.layout.nodes[node]
        context = record["context"]
        slot_cards = layout.slot_cards[context, : layout.slot_counts[context]]
        self.rows = record["row"] + np.arange(len(slot_cards))  # [slot], in a strategy table
        self.slot_classes = layout.hand_class[tuple(slot_cards.T)]
        self.classes = layout.hand_class[played, kept]  # [move]
        slots = layout.slots[context, played, kept]
        # A move's chance is `fixed + shifts @ (the chance of each slot's first card)`.
        self.fixed = np.select([slots == FORCED, slots == EVEN], [1.0, 0.5], slots % 2)
        stored = np.flatnonzero(slots >= 0)
        slot, is_second = np.divmod(slots[stored], 2)
        self.shifts = csr_array((1.0 - 2 * is_second, (stored, slot)), (len(slots), len(self.rows)))


class _Lead:
    """One opening lead, and all that may follow it whatever the bids."""

    def __init__(self, tree: PublicTree, node: int, beats: Array) -> None:
        layout, record = tree.layout, tree.layout.nodes[node]
        lead, cards = record["card"], np.arange(len(tree.cards))
        suit, rank = np.divmod(cards, layout.ranks)
        stand_ins = np.minimum(suit, record["shown"]) * layout.ranks + rank
        cells = np.unique(stand_ins[_is_legal(tree, 0)[lead]])
        self.leader = _Moves(tree, 0, np.full_like(cells, lead), cells)  # one move for each cell
        played, kept = np.nonzero(_is_legal(tree, node) & np.outer(cards != lead, cards != lead))
        self.dealer = _Moves(tree, node, played, kept)
        # These two are [dealer's move, the leader's kept card]. The first trick's winner leads.
        self._tricks = np.where(beats[played, lead, None], beats.T[kept], 2 - beats[kept])
        self._is_possible = (cards != played[:, None]) & (cards != kept[:, None])
        self._deals = (stand_ins[:, None] == cells) * float(record["twins"])  # [card, cell]

    def payoffs(self, by_tricks: Array) -> Array:
        """[dealer's move, cell], summed over the deals that the cell stands for."""
        return (by_tricks[self._tricks] * self._is_possible) @ self._deals


def _is_legal(tree: PublicTree, node: int) -> Array:
    """[played, kept]"""
    return tree.layout.slots[tree.layout.nodes["context"][node]] != ILLEGAL


class _Replies(NamedTuple):
    """The dealer's part of one run."""

    settled: Array  # [slot]: the chance of its first card; 0 for a switch
    is_switch: Array  # [slot]
    parents: Array  # [switch]
    bid_payoffs: csr_array  # [dealer's bid, cell], when it makes no switch
    switch_payoffs: csr_array  # [switch, cell]


def _replies(lead: _Lead, by_tricks: Array, bids: BidSequences, leaf: int) -> _Replies:
    moves, payoffs, sequences = lead.dealer, lead.payoffs(by_tricks), bids.by_leaf[leaf]
    costs = moves.shifts.T @ payoffs  # [slot, cell]: what its first card gives away to the leader
    may_cost, may_gain = (costs > ROUNDING).any(axis=1), (costs < -ROUNDING).any(axis=1)
    settled, is_switch = np.select([may_cost, may_gain], [0.0, 1.0], 0.5), may_cost & may_gain
    chances = moves.fixed + moves.shifts @ settled
    places = sequences[moves.classes], np.arange(len(chances))
    return _Replies(
        settled,
        is_switch,
        parents=sequences[moves.slot_classes[is_switch]],
        bid_payoffs=by_parts(csr_array((chances, places), (bids.count, len(chances))) @ payoffs),
        switch_payoffs=by_parts(costs[is_switch]),
    )


def _cells(leads: list[_Lead], bids: BidSequences) -> csr_array:
    """[cell, leader's sequence]. Every slot of the leader's is a switch, after every leaf."""
    fixed = np.concatenate([lead.leader.fixed for lead in leads] * len(bids.by_leaf))
    classes = np.concatenate([lead.leader.classes for lead in leads])
    places = np.arange(len(fixed)), bids.by_leaf[:, classes].ravel()
    shifts = vstack([lead.leader.shifts for lead in leads])
    parts = csr_array((fixed, places), (len(fixed), bids.count))
    return hstack([parts, block_diag([shifts] * len(bids.by_leaf))], format="csr")


class TwoCardGame:
    def __init__(self, rules: Rules, objective: Objective) -> None:
        tree, payoffs = public_tree(rules), leader_payoffs(rules, objective)
        beats = np.array([[rules.beats(card, best) for best in tree.cards] for card in tree.cards])
        # A deck's only trump can never be led.
        may_keep = _is_legal(tree, 0)[tree.layout.nodes["card"]]
        leads = [_Lead(tree, node, beats) for node in tree.children(0) if may_keep[node].any()]
        leader_bids, dealer_bids = (BidSequences(rules, seat) for seat in range(2))
        # Both are [leaf, row of the public tree]; the switches come in this order in the plans.
        self._settled = np.full((len(payoffs), tree.first_rows[-1]), 0.5)
        self._is_switch = np.zeros(self._settled.shape, bool)
        self._dealer_row = tree.first_rows[1]
        self._is_switch[:, : self._dealer_row] = True
        runs = []
        for leaf, by_tricks in enumerate(payoffs):
            for lead in leads:
                runs.append(run := _replies(lead, by_tricks, dealer_bids, leaf))
                self._settled[leaf, lead.dealer.rows] = run.settled
                self._is_switch[leaf, lead.dealer.rows] = run.is_switch
        bid_payoffs = hstack([run.bid_payoffs for run in runs])
        switch_payoffs = block_diag([run.switch_payoffs for run in runs])
        self.form = SequenceForm(
            Plans(leader_bids, leader_bids.by_leaf[:, leads[0].leader.slot_classes].ravel()),
            Plans(dealer_bids, np.concatenate([run.parents for run in runs])),
            cells=_cells(leads, leader_bids),
            runs=np.array([run.bid_payoffs.shape[1] for run in runs]),
            payoffs=vstack([bid_payoffs, switch_payoffs], format="csr"),
        )

    def certify(self, job: Job, leader_plan: Array, dealer_plan: Array) -> Solution:
        from solver.methods.two_card.certificate import certify_profile  # loads numba

        blocks = lane_zeros(table_shape(job.rules, stores_dealer=True), np.float32)
        for leaf, chances in enumerate(self._play_chances(leader_plan, dealer_plan)):
            blocks[leaf // LANES, :, leaf % LANES] = chances
        bids = self.form.bid_chances(leader_plan, dealer_plan)
        tables = PackedTables(blocks.__getitem__)
        return certify_profile(job, Profile(job.rules, {}, bids, tables, tuning(job).tremble))

    def _play_chances(self, leader_plan: Array, dealer_plan: Array) -> Array:
        """[leaf, row of the public tree]

        After a bid that it never makes with the hand, a seat best answers the other's plan, and
        where that leaves a tie, an opponent who chooses evenly.
        """
        form, chances = self.form, self._settled.copy()
        leader_worths = [form.leader_worths(plan) for plan in (dealer_plan, form.dealer.even())]
        dealer_worths = [form.dealer_worths(plan) for plan in (leader_plan, form.leader.even())]
        is_leads = np.arange(chances.shape[1]) < self._dealer_row
        chances[self._is_switch & is_leads] = form.leader.switch_chances(leader_plan, leader_worths)
        chances[self._is_switch & ~is_leads] = form.dealer.switch_chances(
            dealer_plan, dealer_worths
        )
        return chances
