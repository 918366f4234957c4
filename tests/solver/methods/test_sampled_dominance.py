"""A sampled strategy takes no action that is worse than another whatever the hidden cards are."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from gametree.numbering import numbering
from gametree.objective import POINTS, parse_objective
from solver.methods.sampled import views
from solver.methods.sampled.game import build_game, build_habits
from solver.methods.sampled.guarding import guarded_game, sound_bids
from solver.methods.sampled.tables import CONTEXTS, context_of, even_chances
from tests.support.endings import (
    dominated_bids,
    dominated_cards,
    gaining_cards,
    listed_endings,
    taken,
)
from tests.support.paths import DATA
from tests.support.reference import evaluate

REWARDS_A_MISS = "miss; 4 * miss - tricks"
TABLES = [
    ct.Rules(2, 2, ranks=3),
    ct.Rules(2, 2, "NT", ranks=5),
    ct.Rules(3, 2, suits=3, ranks=3, turned="KS"),
    ct.Rules(3, 2, "NT", suits=2, ranks=4, hook=False, scoring="tricks-plus-10"),
    ct.Rules(3, 2, suits=2, ranks=4, free_lead=True, scoring=REWARDS_A_MISS),
    ct.Rules(4, 2, suits=3, ranks=3, turned="QS", scoring="miss-penalty"),
]


@cache
def estimate(rules, objective="points"):
    return ct.solve(rules, objective, method="sampled", effort=0.0005, cache=False)


def overruled(rules, objective, runs):
    """Each (information set, card) that the guard bars, where the cells mix evenly."""
    game, number = guarded_game(rules, parse_objective(objective)), numbering(rules).number
    habits, chances, hands = build_habits(estimate(rules).job), even_chances(rules), {}
    for _, hand, played in listed_endings(rules)[0]:
        hands.setdefault(played, []).append(hand)
    for played, held in hands.items():
        cards = np.array([number[card] for card in played], np.int64)
        pairs = np.array([[number[card] for card in hand] for hand in held])
        found, cells = np.zeros(len(held)), np.zeros(len(held), np.int64)
        for bids in runs:
            views.play_chances(game, habits, chances, np.array(bids), cards, pairs, found, cells)
            history = History(rules, bids, played)
            for place in np.flatnonzero(found != 0.5):
                yield InfoSet(history, held[place]), held[place][int(found[place])]


def some_runs(rules):
    runs = list(rules.bid_histories(rules.players))
    return random.Random(0).sample(runs, min(len(runs), 8))


@pytest.mark.parametrize("rules", TABLES, ids=ct.Rules.describe)
@pytest.mark.slow
def test_the_cards_barred_are_exactly_the_dominated_ones(rules):
    runs = some_runs(rules)
    dominated = set(dominated_cards(rules, "points", runs))
    assert len(dominated) > 100 and set(overruled(rules, "points", runs)) == dominated


@pytest.mark.parametrize("rules", TABLES, ids=ct.Rules.describe)
def test_the_bids_barred_are_exactly_the_dominated_ones(rules):
    dominated, game = set(dominated_bids(rules)), build_game(rules, POINTS)
    number = numbering(rules).number
    assert dominated and not taken(estimate(rules), dominated)
    for seat in range(rules.players):
        sound = sound_bids(rules, POINTS, seat).reshape(CONTEXTS, -1, 3)
        for earlier in rules.bid_histories(seat):
            for hand in combinations(sorted(rules.deck), 2):
                info = InfoSet(History(rules, earlier), hand)
                square = game.hands["square"][number[hand[0]], number[hand[1]]]
                found = np.flatnonzero(sound[context_of(earlier), square]).tolist()
                assert found == [bid for bid in info.legal_actions if (info, bid) not in dominated]


@pytest.mark.parametrize("rules", TABLES[:5], ids=ct.Rules.describe)
def test_under_margin_no_card_that_may_pay_more_is_barred(rules):
    runs = some_runs(rules)
    barred, dominated = (set(find(rules, "margin", runs)) for find in (overruled, dominated_cards))
    may_gain = dict(gaining_cards(rules, "margin", runs))
    assert not any(may_gain[info][info.hand.index(card)] for info, card in barred)
    assert len(barred & dominated) >= (1 if rules.players == 2 else 0.5) * len(dominated) > 0


@pytest.mark.parametrize("objective", ["points", "margin"])
@pytest.mark.slow
def test_a_solution_and_its_file_take_no_dominated_card(objective, tmp_path):
    rules = TABLES[0]
    estimate(rules, objective).save(tmp_path / "saved")
    dominated = list(dominated_cards(rules, objective))
    assert dominated and not taken(ct.load(tmp_path / "saved"), dominated)


@pytest.mark.parametrize("players", [5, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_the_full_deck_after_bids_that_no_deal_reaches(players):
    solution = estimate(ct.Rules(players, 2))
    for seat in range(players):
        for earlier in [2] * seat, [1] * seat, [2, 0, 1] * 3:
            assert solution.policy("AS KS", earlier[:seat])[2] == 1
            assert not solution.policy("AS 2H", earlier[:seat]).get(0)
            assert not solution.policy("KS QS", earlier[:seat]).get(0)
    others, played = (
        [2] * (players - 1),
        ["9H", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C"][: players - 1],
    )
    assert solution.policy("TH 8H", [*others, 0], played)["8H"] == 1
    assert solution.policy("TH 8H", [*others, 2], played)["TH"] == 1
    assert solution.policy("8H 3H", [*others, 0], played)["8H"] == 1


@pytest.mark.slow
def test_training_meets_the_cards_that_the_guard_will_play():
    """With a bid of 1, keeping the top trump is sure. Ruffing with it is often nearly as good."""
    solution = ct.solve(ct.Rules(3, 2, ranks=6), method="sampled", effort=0.02, cache=False)
    solution.strategy.game = build_game(solution.rules, POINTS)  # the cells alone
    assert solution.policy("AS KC", "1,1,1", "TH")["KC"] == 1


@pytest.mark.slow
def test_a_bid_that_the_right_card_makes_for_sure_is_taken():
    """The king is the only other trump, and its holder must follow suit or has led it."""
    solution = estimate(ct.Rules(3, 2, suits=2, ranks=3))
    assert [solution.policy("AS QS", bids)[2] for bids in ("1", "2", "2,2")] == [1, 1, 1]


@pytest.mark.slow
def test_a_habit_keeps_its_dominated_choices():
    rules = TABLES[0]
    habits = {1: "zero+highest"}
    solution = ct.solve(rules, habits=habits, method="sampled", effort=0.0005, cache=False)
    assert solution.policy("AS KS")[0] == 1
    wrong = taken(solution, dominated_cards(rules))
    assert {info.history.seat for info, _ in wrong} == {0}


@pytest.mark.slow
def test_a_file_of_version_2_keeps_its_policy(tmp_path):
    """The figures are from the release that wrote it."""
    ct.load(DATA / "v2-two-card-sampled.solution").save(tmp_path / "again")
    solution = ct.load(tmp_path / "again")
    slow = evaluate(solution.rules, solution.strategy.policy, solution.objective)
    assert slow.values == pytest.approx([3.919376633468252, 4.163207407210229, 2.5921035543030153])
    assert len(taken(solution, dominated_cards(solution.rules, solution.objective))) == 362
