from fractions import Fraction as F
from itertools import permutations
from math import prod
from random import Random

import pytest

from gametree.rules import Rules
from gametree.situation import read_info_set
from solver.analysis.explaining.cases import BidClaim, count_deals, fewest_slips
from solver.analysis.explaining.one_card import Wager, derive
from solver.core.advice import advise
from tests.support.one_card import random_questions, solve, train


def solver_chance(solution, info):
    history, made = info.history, advise(solution, info).make_chances
    action = next(iter(made))
    bid = action if history.is_bidding else history.bids[history.seat]
    return made[action] if bid else 1 - made[action]


@pytest.mark.parametrize("seed", range(40))
def test_the_derivation_comes_to_the_solvers_fraction(seed):
    for solution, info in random_questions(seed):
        assert derive(solution, info).chance == solver_chance(solution, info)


def test_a_trained_strategy_is_counted_too():
    solution = train(Rules(3, ranks=5))
    for hand, bids in ("QS", "1"), ("JS", "0,1"), ("AH", "0"), ("KS", "1,1"):
        info = read_info_set(solution.rules, hand, bids, None)
        assert derive(solution, info).chance == pytest.approx(solver_chance(solution, info))


@pytest.mark.parametrize("seed", range(60))
def test_cases_add_up_to_a_count_of_every_deal(seed):
    draw, cards = Random(seed), Rules(2, suits=2, ranks=3).deck
    groups = draw.choice([[(0,), (1,), (2,)], [(0, 2), (1,)], [(0, 1, 3), (2,)], [(0, 1), (2, 3)]])
    levels = draw.choice([[0, 1], [0, 0, 0, 1], [0, 0, 1, 3]])
    claims = [BidClaim(seats, {c: draw.choice(levels) for c in cards}, 4) for seats in groups]
    each = [claim for claim in claims for _ in claim.seats]
    by_slips = {}
    for deal in permutations(cards, len(each)):
        weights = [claim.weights[card] for claim, card in zip(each, deal, strict=True)]
        slips = weights.count(0)
        by_slips[slips] = by_slips.get(slips, 0) + prod(weight or 4 for weight in weights)
    slips, deals = min(by_slips.items())
    assert fewest_slips(claims) == (slips, deals)
    assert count_deals(claims, slips).deals == deals


@pytest.mark.slow
def test_every_run_of_bids_at_a_table_of_six_fits_a_page():
    rules, longest = Rules(6), 0
    solution = solve(rules)
    for bids in (bids for seat in range(6) for bids in rules.bid_histories(seat)):
        for hand in "9S", "QS", "KS", "AH":
            found = derive(solution, read_info_set(rules, hand, bids, None))
            if found.chance:
                assert found.count.cases and all(r.wins.cases for r in found.routes)
                longest = max(longest, len(found.count.cases))
    assert longest == 9


@pytest.mark.parametrize(
    ("scores", "threshold", "is_reversed"),
    [
        ([[5, 0], [0, 6]], F(5, 11), False),
        ([[0, 3], [2, 0]], F(2, 5), True),
        ([[1, 1], [1, 4]], 0, False),
        ([[0, 1], [2, 5]], None, False),
        ([[0, 1], [0, 1]], None, False),
    ],
)
def test_a_threshold_is_a_chance_at_which_the_bids_tie(scores, threshold, is_reversed):
    wager = Wager.of(Rules(3, scoring=scores))
    assert (wager.threshold, wager.is_reversed) == (threshold, is_reversed)
