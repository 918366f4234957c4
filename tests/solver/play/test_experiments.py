"""Experiments on whole games."""

import numpy as np
import pytest

from gametree.schedule import game_schedule
from solver.play import experiments


def test_whole_games_follow_the_moving_dealer(monkeypatch):
    """Here only the dealer scores, a point for each card, unless it has a habit."""

    def scores(rules, hands, seed, habits):
        points = 0 if rules.players in habits else rules.cards
        return np.tile([0] * (rules.players - 1) + [points], (hands, 1))

    monkeypatch.setattr(experiments, "scores", scores)
    totals = np.zeros(5)
    for number, (cards, _) in enumerate(game_schedule(5)):
        totals[(number - 1) % 5] += cards
    found = experiments.seats(5, games=2)
    assert [lead for lead, _ in found["leads"]] == pytest.approx(totals - totals.mean())
    assert found["handicaps"]["NT"][2] == (-3, 0)
    cost = experiments.habit_costs(5, ["zero"], games=5)["zero"]["cost"]
    assert cost[0] == pytest.approx(totals.mean())
