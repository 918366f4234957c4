"""One-card habits as tables, and solves that go straight to a method."""

import random
from fractions import Fraction as F

import numpy as np

from gametree.objective import POINTS, parse_objective
from gametree.symmetry import hand_classes
from solver.core.job import Job
from solver.core.locks import Lock
from solver.engine.runner import Runner
from solver.methods.one_card import cfr


def lock(rules, seat, chance_of_one):
    """A habit from `chance_of_one(earlier bids, card)`."""

    def mix(bids, card):
        legal = rules.legal_bids(bids)
        one = F(chance_of_one(bids, card) if len(legal) == 2 else legal[0])
        return 1 - one, one

    hands = hand_classes(rules).hands
    table = [[mix(bids, card) for (card,) in hands] for bids in rules.bid_histories(seat)]
    mixes = sorted({mix for row in table for mix in row})
    return Lock("test", np.array([[mixes.index(m) for m in row] for row in table]), tuple(mixes))


HABITS = {"trump": lambda bids, card: card.suit == "S", "coin": lambda bids, card: F(1, 2)}


def erratic(rules, seat):
    """Fractional, dependent on the history and not monotone, with bids that it never makes."""
    draw = random.Random(seat)
    return lock(rules, seat, lambda bids, card: draw.choice([0, 0, 0, 1, F(1, 3), F(4, 5)]))


def solve(rules, locks=None, responder=None):
    return Runner(cache=None).solve(Job(rules, POINTS, "exact", 0, locks or {}, responder))


def train(rules, objective="margin", locks=None, rounds=1):
    job = Job(rules, parse_objective(objective), "cfr", 1e-3, locks or {})
    trainer = cfr.OneCardTrainer(job)
    for iteration in range(1, rounds * trainer.settling + 1):
        trainer.step(iteration)
    return trainer.certify(latest=False)
