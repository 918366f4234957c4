"""One-card habits as tables, and solves that go straight to a method."""

import random
from fractions import Fraction as F

import numpy as np

from gametree.hand import History, InfoSet
from gametree.objective import POINTS, parse_objective
from gametree.rules import Rules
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


def random_questions(seed, count=12):
    """One odd table's solution with situations of every kind, on the path and off it."""
    draw = random.Random(seed)
    suits, ranks = draw.choice([(4, 13), (4, 13), (4, 4), (3, 3), (2, 4), (1, 7), (3, 2)])
    trump = draw.choice(["S", "S", "S", "NT", "AT"])
    rules = Rules(
        draw.randint(2, min(6, suits * ranks - 1)),
        trump=trump,
        suits=suits,
        ranks=ranks,
        turned="KS" if trump == "S" and draw.random() < 0.3 else None,
        hook=draw.random() < 0.8,
        scoring=draw.choice(
            ["cutthroat"] * 3 + [[[draw.randint(-2, 3) for _ in range(2)] for _ in range(2)]]
        ),
    )
    habits = [*HABITS.values(), lambda bids, card: F(9 if card.suit == "S" else 1, 10), None]
    locks = {
        seat: lock(rules, seat, habit) if (habit := draw.choice(habits)) else erratic(rules, seat)
        for seat in range(rules.players)
        if seed % 2 and draw.random() < 0.5
    }
    solution, strong = solve(rules, locks), sorted(rules.deck, key=lambda c: (c.suit == "S", c))
    for _ in range(count):
        history, card = History(rules), draw.choice(draw.choice([strong, strong[-6:]]))
        others = draw.sample([c for c in rules.deck if c != card], rules.players - 1)
        for _ in range(draw.randrange(draw.choice([1, 1, 2]) * rules.players)):
            legal = rules.legal_bids(history.bids) if history.is_bidding else [others.pop()]
            history = history.after(draw.choice(legal))
        yield solution, InfoSet(history, (card,))
