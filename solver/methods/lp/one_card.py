"""The one-card hand in sequence form. Each run has a cell for every class of the leader's card."""

import numpy as np
from scipy.sparse import eye_array, hstack

from gametree.objective import Objective
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.core.job import Job
from solver.core.solution import Solution
from solver.methods.lp.form import SequenceForm, by_parts, leader_payoffs
from solver.methods.lp.plans import BidSequences, Plans
from solver.methods.one_card.certificate import certify_float
from solver.methods.one_card.trained import FloatStrategy
from solver.runtime.arrays import Array


class OneCardGame:
    def __init__(self, rules: Rules, objective: Objective) -> None:
        leader, dealer = (Plans(BidSequences(rules, seat)) for seat in range(2))
        deals, payoffs = _deals_by_tricks(rules), leader_payoffs(rules, objective)
        runs = [
            eye_array(dealer.size, format="csr")[sequences].T @ by_parts(deals @ by_tricks)
            for sequences, by_tricks in zip(dealer.bids.by_leaf, payoffs, strict=True)
        ]
        self.form = SequenceForm(
            leader,
            dealer,
            cells=eye_array(leader.size, format="csr")[leader.bids.by_leaf.ravel()],
            runs=np.full(len(runs), len(deals)),
            payoffs=hstack(runs, format="csr"),
        )

    def certify(self, job: Job, leader_plan: Array, dealer_plan: Array) -> Solution:
        table = self.form.bid_chances(leader_plan, dealer_plan)
        strategy = FloatStrategy(job.rules, job.objective, table)
        return Solution(job, certify_float(strategy, job.locks), strategy)


def _deals_by_tricks(rules: Rules) -> Array:
    """[dealer's class, leader's class, the leader's tricks]"""
    classes = hand_classes(rules)
    deals = np.zeros((len(classes), len(classes), 2))
    for led, ((lead,), twins) in enumerate(zip(classes.hands, classes.sizes, strict=True)):
        for card in rules.deck:
            if card != lead:
                deals[classes.index([card]), led, int(not rules.beats(card, lead))] += twins
    return deals
