"""A two-player zero-sum game in sequence form, with its payoff matrix in factors.

A *cell* is the chance that the leader, given its cards, bids and leads as it was seen to do. Along
a *run* of cells in rank order, the payoff against one hand of the dealer's changes only where a
suit ends or the dealer holds a card. Summation by parts therefore makes it sparse in the running
sums of the cells.
"""

from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array, diags_array

from gametree.objective import Objective
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.lp.plans import Plans
from solver.runtime.arrays import Array

ROUNDING = 1e-12  # a smaller difference between sums of `leader_payoffs` is noise


class SequenceForm(NamedTuple):
    """The leader's payoff, summed over deals, is `dealer's plan @ payoffs @ running sums`."""

    leader: Plans
    dealer: Plans
    cells: csr_array  # [cell, leader's sequence]
    runs: Array  # the number of cells in each run; the running sum starts afresh with each
    payoffs: csr_array  # [dealer's sequence, cell]

    def differences(self) -> csr_array:
        """Turns running sums back into cells."""
        continues = np.ones(self.runs.sum())
        continues[np.cumsum(self.runs) - 1] = 0
        return diags_array([np.ones(len(continues)), -continues[:-1]], offsets=[0, -1]).tocsr()

    def dealer_worths(self, leader_plan: Array) -> Array:
        """What each of the dealer's sequences adds to the dealer's own payoff."""
        runs = self._by_run(self.cells @ leader_plan)
        return -(self.payoffs @ np.concatenate([np.cumsum(run) for run in runs]))

    def leader_worths(self, dealer_plan: Array) -> Array:
        """What each of the leader's sequences adds to the leader's payoff."""
        runs = self._by_run(dealer_plan @ self.payoffs)
        return np.concatenate([np.cumsum(run[::-1])[::-1] for run in runs]) @ self.cells

    def _by_run(self, by_cell: Array) -> list[Array]:
        return np.split(by_cell, np.cumsum(self.runs)[:-1])

    def bid_chances(self, leader_plan: Array, dealer_plan: Array) -> Array:
        """[node, bid, hand class]"""
        return self.leader.bids.table(leader_plan) + self.dealer.bids.table(dealer_plan)


class ZeroSumHand(Protocol):
    """A hand of some size, on its way to the sequence form and back."""

    form: SequenceForm

    def certify(self, job: Job, leader_plan: Array, dealer_plan: Array) -> Solution:
        """The plans as an ordinary strategy, measured by code that knows nothing of the form."""


def by_parts(payoffs: Array) -> csr_array:
    """Payoffs [sequence, cell] along one run, rewritten for the cells' running sums."""
    steps = -np.diff(payoffs, axis=1, append=0)
    return csr_array(np.where(np.abs(steps) > ROUNDING, steps, 0))


def leader_payoffs(rules: Rules, objective: Objective) -> Array:
    """[leaf, the leader's tricks], scaled to at most 1 so that tolerances suit any scoring."""
    outcomes = [(won, rules.cards - won) for won in range(rules.cards + 1)]
    leaves = bid_tree(rules).leaves
    table = [[rules.payoffs(bids, tricks, objective)[0] for tricks in outcomes] for bids in leaves]
    largest = max(abs(payoff) for row in table for payoff in row) or 1
    return np.array([[payoff / largest for payoff in row] for row in table], float)
