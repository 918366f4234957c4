"""The linear program of a sequence form, after Koller, Megiddo and von Stengel.

The leader maximises over its plan, and the dealer's minimum over its own is replaced by the dual:

    maximise    sum(floors)
    subject to  dealer.bid_totals' floors - dealer.switch_excess' savings <= payoffs sums
                leader.switch_excess plan <= 0
                leader.bid_totals plan = 1
                cells plan = differences sums
                plan, sums, savings >= 0

A floor is what the leader is sure of at one of the dealer's bidding decisions, and a saving is what
the dealer gains from one switch. The multipliers of the first rows are the dealer's plan.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import block_array, csr_array

from solver.methods.lp.form import SequenceForm
from solver.runtime.arrays import Array


class Program(NamedTuple):
    """Minimise `costs @ x`, where `at_most @ x <= 0`, `exactly @ x == totals` and `x >= lowest`."""

    costs: Array
    at_most: csr_array
    exactly: csr_array
    totals: Array
    lowest: Array

    @property
    def constraints(self) -> int:
        return self.at_most.shape[0] + self.exactly.shape[0]

    @property
    def nonzeros(self) -> int:
        return self.at_most.nnz + self.exactly.nnz


class Optimum(NamedTuple):
    variables: Array
    multipliers: Array  # of `at_most`, none negative
    iterations: int


def build_program(form: SequenceForm) -> Program:
    leader_totals, leader_excess = form.leader.bid_totals(), form.leader.switch_excess()
    dealer_totals, dealer_excess = form.dealer.bid_totals(), form.dealer.switch_excess()
    # Floors near 1, like the plan: the interior-point method can fail on sums over all deals.
    payoffs = form.payoffs / max(1.0, float(abs(form.payoffs).sum(axis=1).max()))
    matrix = block_array(
        [
            [None, -payoffs, dealer_totals.T, -dealer_excess.T],
            [leader_excess, None, None, None],
            [leader_totals, None, None, None],
            [form.cells, -form.differences(), None, None],
        ],
        format="csr",
    )
    matrix.eliminate_zeros()
    cells, inequalities = form.cells.shape[0], form.dealer.size + leader_excess.shape[0]
    widths = [form.leader.size, cells, dealer_totals.shape[0], dealer_excess.shape[0]]
    return Program(
        costs=np.repeat([0.0, 0.0, -1.0, 0.0], widths),
        at_most=matrix[:inequalities],
        exactly=matrix[inequalities:],
        totals=np.repeat([1.0, 0.0], [leader_totals.shape[0], cells]),
        lowest=np.repeat([0.0, 0.0, -np.inf, 0.0], widths),
    )


def read_plans(form: SequenceForm, optimum: Optimum) -> tuple[Array, Array]:
    """The leader's plan and the dealer's."""
    return (
        form.leader.tidied(optimum.variables[: form.leader.size]),
        form.dealer.tidied(optimum.multipliers[: form.dealer.size]),
    )
