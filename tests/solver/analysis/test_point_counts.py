"""Bidding guides for larger hands, and the forecasts that price them."""

import json
from collections import defaultdict

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from gametree.parsing import parse_cards
from solver.analysis.forecasts import bidding_rounds
from solver.analysis.point_counts import Adjustment, Guide, OwnCount, fit_guide, price_guide
from solver.search.instant import InstantPolicy
from tests.support.sheets import turns_of

RULES = ct.Rules(3, 3)
GUIDE = Guide(
    (2, 3, 6, 10, 8, 5, 4, 3, 1, -1, -2, -3),
    (OwnCount(1, 3, (0, -5, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0)),),
    (Adjustment(2, 1, None, 4), Adjustment(2, 1, (1, 0), 10)),
)


@pytest.mark.parametrize(
    ("hand", "bids", "points", "bid"),
    [
        ("AS 9S 2S", (), 25, 2),
        ("AH KH 2D", (1,), 7, 0),
        ("AH KH 2D", (1, 1), 6, 0),
        ("AH KH 2S", (1, 1), 12, 0),  # barred, with 2 left over
        ("AH KH 9S", (1, 1), 15, 2),  # barred, with 5 left over
        ("2H 3H 4H", (2, 1), -6, 1),
        ("AS KS QS", (0, 0), 36, 2),
        ("AS KS 9S", (3,), 13, 1),  # its own count
        ("6H 7H 8H", (0, 1), 7, 0),
        ("6H 7H 8H", (1, 0), 17, 1),  # both adjustments
    ],
)
def test_a_guide_bids_as_its_sheet_says(hand, bids, points, bid):
    turn = ct.BidTurn(RULES, len(bids) + 1, parse_cards(hand), bids)
    assert (GUIDE.points(turn), GUIDE.bid(turn)) == (points, bid)


def test_a_guide_survives_the_cache():
    assert Guide.from_json(json.loads(json.dumps(GUIDE))) == GUIDE


def test_forecasts_are_those_that_the_policy_bids_by():
    policy = InstantPolicy(RULES)
    for turn, worths in turns_of(RULES, bidding_rounds(RULES, 30, seed=0)):
        chances = policy.chances(InfoSet(History(RULES, turn.bids), turn.hand))
        assert tuple(np.flatnonzero(np.isfinite(worths))) == turn.legal
        assert max(chances, key=chances.get) == worths.argmax()


def test_forecasts_are_near_the_scores_of_hands_played_out():
    bids, tricks = InstantPolicy(RULES).simulate(4000, seed=0)
    rounds = bidding_rounds(RULES, 4000, seed=0)
    expected = np.take_along_axis(rounds.worths, rounds.bids[:, :, None], axis=2).mean()
    assert expected == pytest.approx(np.array(RULES.scores, float)[bids, tricks].mean(), abs=0.15)


def test_a_price_is_the_sum_of_what_each_turn_loses():
    rounds, losses = bidding_rounds(RULES, 3000, seed=1), defaultdict(list)
    for turn, worths in turns_of(RULES, rounds):
        losses[turn.bids].append(worths.max() - worths[GUIDE.bid(turn)])
    common = [np.mean(each) for each in losses.values() if len(each) >= 3]
    price = price_guide(RULES, GUIDE, rounds)
    assert price.cost[0] == pytest.approx(np.concatenate(list(losses.values())).mean(), abs=1e-5)
    assert (price.worst_run[0], price.runs) == pytest.approx((max(common), len(common)), abs=1e-5)
    assert 0 < price.clear_misses <= price.over == sum(loss > 0.25 for loss in common)


@pytest.mark.parametrize("rules", [ct.Rules(3, 3, "NT"), ct.Rules(3, 6)], ids=ct.Rules.describe)
@pytest.mark.slow
def test_exceptions_mend_the_runs_that_one_count_gets_wrong(rules):
    guide = fit_guide(rules, bidding_rounds(rules, 30_000, seed=0))
    fresh = bidding_rounds(rules, 30_000, seed=1)
    assert price_guide(rules, Guide(guide.weights), fresh).clear_misses > 0
    assert price_guide(rules, guide, fresh).clear_misses == 0
