"""Exact grades, against published values and against the slow evaluators."""

import zlib
from collections import defaultdict

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from gametree.parsing import parse_cards
from solver.core.policy import Policy
from solver.core.turns import bot_turn
from solver.grading import grading, small_games
from tests.support.random_play import LAST_HANDS
from tests.support.whole_tree import SeatValues

slow = pytest.mark.slow


def uniform(turn):
    return {action: 1 / len(turn.legal) for action in turn.legal}


@ct.Batched
def uniform_batch(batch):
    return batch.legal / batch.legal.sum(axis=1, keepdims=True)


def erratic(turn):
    """It goes by all that it sees, the names of suits included, and never takes some actions."""
    seen = repr((turn.hand, turn.seen, turn.bids, turn.played))
    weights = {a: zlib.crc32(f"{seen}{a}".encode()) % 3 for a in turn.legal}
    total = sum(weights.values())
    return (
        {action: weight / total for action, weight in weights.items()} if total else turn.legal[0]
    )


def first(turn):
    return turn.legal[0]


def as_chances(policies):
    def chances(info):
        policy = policies[info.history.seat]
        answer = policy.chances(info) if isinstance(policy, Policy) else policy(bot_turn(info, 0))
        return defaultdict(float, answer if isinstance(answer, dict) else {answer: 1})

    return chances


@pytest.fixture(params=["tree", "walk"])
def either_way(request, monkeypatch):
    """A small two-card game is graded on its explicit tree, unless that is ruled out."""
    if request.param == "walk":
        monkeypatch.setattr(grading, "_TINY_ENDINGS", 0)


def check(rules, policies, objective="points", like=None, top=4):
    """Against every state of every deal. `like` is the same policies, as the check can ask them."""
    found = ct.exploitability(rules, policies, objective, top=top)
    chances, costs = as_chances(like or policies), defaultdict(list)
    seats = [SeatValues(rules, chances, objective, seat) for seat in range(rules.players)]
    assert found.certified
    assert found.values == pytest.approx([it.value for it in seats], abs=1e-6)
    assert found.gains == pytest.approx([it.best - it.value for it in seats], abs=1e-6)
    for seat, of_bids in zip(seats, found.bid_gains, strict=True):
        own = {it: seat.loss(it) * seat.reach[it] * seat.own_reach[it] for it in seat.worths}
        bids = [cost for turn, cost in own.items() if turn.history.is_bidding]
        assert of_bids == pytest.approx(sum(bids), abs=1e-6)
        for turn, cost in own.items():
            costs[turn.history.is_bidding].append(cost)
    for is_bid, every in costs.items():
        listed = [it.cost for it in found.mistakes if it.is_bid == is_bid]
        assert max(listed, default=0) == pytest.approx(max(every), abs=1e-7)
    for it in found.mistakes:
        bids = it.bids if it.bids or not it.is_bid else (0,) * (it.seat - 1)
        turn = InfoSet(History(rules, bids, parse_cards(it.played)), parse_cards(it.hand))
        turn, seat = (
            turn if turn.sees_others else turn._replace(hand=tuple(sorted(turn.hand))),
            seats[it.seat - 1],
        )
        by_name = {str(action): value for action, value in it.values.items()}
        assert by_name == pytest.approx({str(a): v for a, v in seat.worths[turn].items()}, abs=1e-6)
        assert it.loss == pytest.approx(seat.loss(turn), abs=1e-6)
        assert it.reach == pytest.approx(seat.reach[turn] * seat.own_reach[turn])
    return found


POINTS = [
    (ct.Rules(2, 2), [2.0684074, 1.9315926], [1.3067935, 1.3856708]),
    (ct.Rules(2, 2, "NT"), [2.1706283, 1.8293717], [2.9211365, 1.0665300]),
    (ct.Rules(3, 2, ranks=3), [1.9389430, 1.8638618, 1.7632701], [1.8579004, 2.4648629, 1.8507831]),
    (
        ct.Rules(4, 2, suits=3, ranks=3),
        [1.8402778, 1.8310185, 1.8310185, 1.7229203],
        [2.7111111, 2.9478175, 3.0218915, 2.6241255],
    ),
]


@slow
@pytest.mark.parametrize("policy", ["random", uniform, uniform_batch])
@pytest.mark.parametrize(("rules", "values", "gains"), POINTS)
def test_random_play_has_its_known_values(rules, values, gains, policy):
    found = ct.exploitability(rules, policy)
    assert found.certified and found.nash_conv == pytest.approx(sum(gains), abs=1e-6)
    assert [*found.values, *found.gains] == pytest.approx(values + gains, abs=1e-7)


@slow
@pytest.mark.parametrize("policy", ["random", uniform_batch])
def test_random_play_of_three_on_the_full_deck(policy):
    found = ct.exploitability(ct.Rules(3, 2), policy)
    known = [1.93648, 1.86509, 1.76595, 1.59279, 2.22606, 1.66208]
    assert found.certified and [*found.values, *found.gains] == pytest.approx(known, abs=1e-5)


@pytest.mark.parametrize("policy", ["random", uniform])
@pytest.mark.parametrize(("rules", "totals", "chances", "gains"), LAST_HANDS)
def test_random_play_has_its_known_chances_of_winning(
    rules, totals, chances, gains, policy, either_way
):
    found = ct.exploitability(rules, policy, objective=ct.Win(totals))
    assert [*found.values, *found.gains] == pytest.approx(chances + gains, abs=1e-7)


def test_the_strategy_for_points_leaves_known_gains_when_playing_to_win():
    found = ct.exploitability(ct.Rules(3), ct.solve(ct.Rules(3)), ct.Win([40] * 3))
    known = [0.4217, 0.3594, 0.2188, 0.0985, 0.0222, 0.0013]
    assert [*found.values, *found.gains] == pytest.approx(known, abs=5e-5)


def test_the_solver_bot_is_exact_with_one_card():
    found = ct.exploitability(ct.Rules(3), "solver")
    assert found.certified and found.mistakes == [] and found.nash_conv < 1e-12
    assert found.values == pytest.approx([19784 / 5525, 205063 / 44200, 36376 / 16575])


@pytest.mark.parametrize(
    "rules",
    [
        ct.Rules(3, suits=3, ranks=2),
        ct.Rules(3, 1, "NT", 3, 2, first_lead="highest-bid"),
        ct.Rules(3, 1, "AT", ranks=2, bidding="together"),
        ct.Rules(3, turned="KH", suits=3, ranks=2, first_lead="dealer"),
        ct.Rules(3, suits=3, ranks=2, forehead=True),
        ct.Rules(3, 1, "NT", 3, 2, forehead=True, first_lead="highest-bid", bidding="together"),
    ],
    ids=ct.Rules.describe,
)
def test_one_card_policies_that_tell_suits_apart(rules):
    check(rules, [erratic] * 3, "margin")


@slow
@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (ct.Rules(2, 2, "NT", 3, 2), "margin"),
        (ct.Rules(2, 2, "AT", ranks=2), "points"),
        (ct.Rules(3, 2, suits=3, ranks=2), "points"),
        (
            ct.Rules(2, 2, turned="KH", ranks=2, hook=False),
            lambda scores: [min(s, 6) for s in scores],
        ),
    ],
)
def test_two_card_policies_that_tell_suits_apart(rules, objective, either_way):
    check(rules, [erratic, first, erratic][: rules.players], objective)


@slow
@pytest.mark.parametrize(
    "rules",
    [
        ct.Rules(2, 3, suits=3, ranks=2),
        ct.Rules(2, 2, "NT", 3, 2, first_lead="highest-bid"),
        ct.Rules(2, 2, suits=3, ranks=2, bidding="together", first_lead="dealer"),
    ],
    ids=ct.Rules.describe,
)
def test_longer_hands_and_house_rules(rules):
    check(rules, [erratic, erratic])
    solution = ct.solve(rules, target=0.05)
    check(rules, [solution, erratic])
    locked = ct.solve(rules, habits={2: "trump+duck"}, target=0.05)
    check(rules, [solution, "trump+duck"], like=[solution, locked])


@slow
def test_solutions_and_habits_share_a_table(either_way):
    rules = ct.Rules(3, 2, suits=3, ranks=2)
    solution = ct.solve(rules, habits={2: "70%trump,coin+greedy"}, target=0.02)
    found = check(rules, [solution, "70%trump,coin+greedy", solution], like=[solution] * 3)
    assert found.gains == pytest.approx(solution.gains, abs=1e-6)
    check(rules, [solution, solution, erratic])


@slow
def test_a_dealer_that_answers_on_demand(monkeypatch):
    monkeypatch.setattr("solver.methods.two_card.tuning._MAX_STORED_BYTES", 0)
    rules = ct.Rules(3, 2, ranks=4)
    solution = ct.solve(rules, target=0.05, cache=False)
    assert solution.strategy.profile.answers_on_demand
    found = ct.exploitability(rules, solution)
    assert [*found.values, *found.gains] == pytest.approx(
        solution.values + solution.gains, abs=1e-6
    )


@slow
def test_the_instant_policy_answers_batches_as_it_does_single_turns():
    from solver.search.instant import InstantPolicy

    rules = ct.Rules(2, 2, suits=3, ranks=2, bidding="together")
    check(rules, ["instant"] * 2, like=[InstantPolicy(rules)] * 2)
    rules = ct.Rules(2, 3, suits=3, ranks=2)
    habits = ct.solve(rules, habits={1: "zero"}, target=0.5)

    def zero_then_instant(turn, instant=InstantPolicy(rules)):  # noqa: B008
        info = InfoSet(History(rules, turn.bids, turn.played), turn.hand)
        return dict((habits if turn.is_bidding else instant).chances(info))

    found = check(rules, ["zero", "instant"], like=[zero_then_instant, InstantPolicy(rules)])
    assert "instant policy plays its cards" in found.notes[0]


def test_a_forehead_solution_has_its_own_certificate():
    rules = ct.Rules(3, ranks=4, forehead=True)
    solution = ct.solve(rules, habits={1: "coin"})
    found = ct.exploitability(rules, ["coin", solution, solution])
    assert [*found.values, *found.gains] == pytest.approx(solution.values + solution.gains)


@slow
def test_a_tree_too_large_to_keep_twins_apart_checks_that_they_are_alike(monkeypatch):
    monkeypatch.setattr(small_games, "MAX_SOLVED_ENDINGS", 0)
    rules = ct.Rules(2, 3, suits=3, ranks=2)

    def highest(turn):
        if turn.is_bidding:
            return uniform(turn)
        top = [card for card in turn.legal if card.rank == max(turn.legal).rank]
        return dict.fromkeys(top, 1 / len(top))

    def saves_hearts_late(turn):
        others = [card for card in turn.legal if len(turn.played) == 2 and card.suit != "H"]
        return others[0] if others else highest(turn)

    check(rules, [highest] * 2)
    with pytest.raises(ct.InputError, match=r"saves_hearts_late tells side suits apart.*holding"):
        ct.exploitability(rules, saves_hearts_late)
    with pytest.raises(ct.InputError, match="tells side suits apart"):
        ct.exploitability(rules, lambda turn: erratic(turn) if turn.is_bidding else uniform(turn))


@slow
def test_a_batch_shows_what_the_single_turns_do(either_way):
    rules = ct.Rules(2, 2, suits=3, ranks=3)

    def single(turn):
        if turn.is_bidding:
            return min(turn.legal, key=lambda bid: abs(bid - sum(c.suit == "H" for c in turn.hand)))
        return turn.legal[0 if turn.bids[turn.seat - 1] else -1]

    @ct.Batched
    def batched(batch):
        places = np.arange(batch.shape[2])
        if batch.is_bidding:
            order = abs(places - (batch.suits == "H").sum(axis=1, keepdims=True))
        else:
            order = np.where(batch.bids[:, batch.seat - 1, None, None], places, -places)
        return np.where(batch.legal, order, 9).argmin(axis=-1)[..., None] == places

    one, other = (ct.exploitability(rules, it) for it in (single, batched))
    assert (one.values, one.gains, one.mistakes) == (other.values, other.gains, other.mistakes)
    totals = [ct.match(rules, [it, "random"], 20).totals for it in (single, batched)]
    assert totals[0] == totals[1]
