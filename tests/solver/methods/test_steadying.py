"""What keeps the largest two-card games from circling, and their memory low."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import cutthroat as ct
from gametree.objective import POINTS
from solver.cfr.updates import BidLearner, Discounts
from solver.core.job import Job
from solver.methods.two_card import tuning
from solver.methods.two_card.play import StoredPlay
from solver.methods.two_card.steadying import Steadying
from solver.methods.two_card.trainer import TwoCardTrainer

FLOOR = 0.005


def chances_of_a_second_bid(lead, acts, iterations=20):
    """One hand has two bids. `lead` gives what the second gains, from its chance."""
    tree = SimpleNamespace(legal=np.ones((1, 2, 1), bool))
    learner = BidLearner(tree, np.full((1, 2, 1), 0.5), np.ones(1, bool), 0.0)
    steadying, chances = Steadying(learner, range(iterations + 1 if acts else 0), 0.002), []
    for iteration in range(1, iterations + 1):
        values = np.reshape([3.0, 3.0 + lead(learner.strategy[0, 1, 0])], (1, 2, 1))
        steadying.update(values, Discounts.at(iteration), iteration)
        assert learner.strategy.sum() == pytest.approx(1)
        chances.append(learner.strategy[0, 1, 0])
    return np.array(chances)


def pays_only_as_a_surprise(chance):
    return 0.15 if chance == 0 else -0.3


def test_a_bid_that_pays_only_as_a_surprise_settles_at_a_small_chance():
    free = chances_of_a_second_bid(pays_only_as_a_surprise, acts=False)[-8:]
    assert free.min() == 0
    assert free.max() > 0.1
    assert chances_of_a_second_bid(pays_only_as_a_surprise, acts=True)[-8:] == pytest.approx(
        FLOOR, rel=0.01
    )


def test_a_bid_that_is_simply_worse_gets_no_floor():
    assert not chances_of_a_second_bid(lambda _: -0.3, acts=True).any()


@pytest.fixture
def job(monkeypatch):
    monkeypatch.setattr(tuning, "stores_dealer", lambda rules: False)
    return Job(ct.Rules(4, 2, ranks=6), POINTS, "cfr", 0.001)


def late_gap(job, settings):
    trainer = TwoCardTrainer(job, None, StoredPlay(job, None, settings=settings))
    return np.mean([trainer.step(iteration).gap for iteration in range(1, 21)][-6:])


@pytest.mark.slow
def test_brakes_bring_the_latest_strategy_nearer(job):
    settings = tuning.tuning(job)
    assert late_gap(job, settings) < late_gap(job, settings._replace(steadied=range(0))) / 2


@pytest.mark.slow
def test_the_average_is_sound_whenever_it_is_asked_for(job):
    trainer = TwoCardTrainer(replace(job, target=0.1))
    for iteration in range(1, tuning.tuning(job).averaged_from):
        trainer.step(iteration)
    assert not trainer.state()["play_average"].any()
    assert trainer.certify(latest=False).gains == trainer.certify(latest=True).gains
    played = trainer.state()["play"].copy()
    trainer.step(iteration + 1)
    # The first strategy to count is the whole average. Rows that no hand has stay at 0.
    average, is_used = trainer.state()["play_average"], played != 0.5
    assert is_used.any(axis=(1, 2)).all()
    assert average[is_used] == pytest.approx(played[is_used])
