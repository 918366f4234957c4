"""The forehead hand's certified methods, against the slow evaluator."""

import pickle
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import cutthroat as ct
from gametree.forehead import views
from solver.analysis.forehead_rules import ForeheadTurn
from solver.core.advice import advise
from solver.methods.forehead.strategy import CountedStrategy, ForeheadStrategy, turns
from tests.support.whole_tree import SeatValues


def forehead(players, **rules):
    return ct.Rules(players, forehead=True, **rules)


SMALL = {"suits": 3, "ranks": 3}
CASES = [
    (forehead(2, ranks=4), "points", None),
    (forehead(3, **SMALL), "points", None),
    (forehead(4, suits=3, ranks=2, hook=False), "points", None),
    (forehead(3, **SMALL, trump="NT", first_lead="dealer"), "points", None),
    (forehead(3, ranks=2, trump="AT"), "points", None),
    (forehead(3, **SMALL, trump="AT"), "points", None),
    (forehead(3, **SMALL, turned="KH", scoring="miss-penalty"), "points", None),
    (forehead(3, **SMALL, bidding="together"), "points", {2: "coin"}),
    (forehead(3, **SMALL), "points", {1: "30%max,zero"}),
    (forehead(3, **SMALL, first_lead="highest-bid"), "points", None),
    (forehead(3, **SMALL, first_lead="highest-bid", bidding="together"), "margin", None),
    (forehead(3, **SMALL), "margin", {2: "coin"}),
    (forehead(4, suits=2, ranks=3), "margin", {1: "zero"}),
    (forehead(3, **SMALL), ct.Win([40, 45, 44]), None),
]


def slow_seats(job, policy):
    return [SeatValues(job.rules, policy, job.objective, s) for s in range(job.rules.players)]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "objective", "habits"), CASES)
def test_certificate_and_advice_agree_with_the_slow_evaluator(rules, objective, habits):
    solution = ct.solve(rules, objective, habits, cache=False)
    seats = slow_seats(solution.job, solution.chances)
    assert solution.reached_target and solution.nash_conv <= solution.target
    assert solution.values == pytest.approx([seat.value for seat in seats])
    assert solution.gains == pytest.approx([it.best - it.value for it in seats], abs=1e-9)
    for seat in seats:
        for turn in [turn for turn in seat.worths if turn.sees_others][::7]:
            assert advise(solution, turn).values == pytest.approx(seat.worths[turn])


@pytest.mark.parametrize("kind", [CountedStrategy, ForeheadStrategy])
def test_a_bad_strategy_shows_its_gains_and_its_worst_bid(kind):
    job = ct.solve(forehead(3, **SMALL)).job
    table = np.random.default_rng(1).random((len(turns(job.rules)), len(views(job.rules))))
    strategy = kind(job, table.round().astype(np.uint8) if kind is CountedStrategy else table)
    seats = slow_seats(job, strategy.policy)
    gains = [seat.best - seat.value for seat in seats]
    assert min(gains) > 0.01 and list(strategy.certificate().gains) == pytest.approx(gains)
    worst = max(seat.loss(turn) for seat in seats for turn in seat.worths)
    assert strategy.worst_bid(range(3)).loss == pytest.approx(worst)


def test_the_full_deck_is_solved_in_fractions():
    solution = ct.solve(forehead(3))
    assert solution.nash_conv == 0 and solution.worst_loss == 0
    assert all(isinstance(value, Fraction) for value in solution.values)
    assert len(solution.worst_situation.hand.split()) == 2


def test_a_bid_tells_a_seat_its_own_card():
    """Seat 1 bids 0 only if it sees a trump."""
    rules = forehead(2, hook=False)
    assert ct.solve(rules).policy("2H") == {0: 0, 1: 1}
    advice = ct.advise(rules, "KH", [0])
    assert set(advice.beliefs) == {2} and sum(advice.beliefs[2].values()) == pytest.approx(1)
    assert advice.beliefs[2].keys() == {rank + "S" for rank in "23456789TJQKA"}
    assert advice.best == [1] and advice.values[1] == 6


@pytest.mark.parametrize("players", [2, 3])
def test_seat_one_bids_one_exactly_when_it_sees_no_trump(players):
    """Theorem 5.4 of the study."""
    solution, classes = ct.solve(forehead(players)), views(forehead(players))
    for seen in map(classes.example, range(len(classes))):
        assert solution.policy(seen)[1] == all(card.suit != "S" for card in seen)


def test_the_order_of_the_cards_seen_matters():
    rules = forehead(3, trump="NT")
    low, high = (ct.advise(rules, seen, [1]).make_chances[1] for seen in ("2H AD", "AD 2H"))
    assert high == 0 < low


def test_a_rule_of_thumb_costs_what_following_it_loses():
    rules = forehead(3, suits=3, ranks=4)
    solution, turn = ct.solve(rules), ForeheadTurn(ct.solve(rules), (0,))
    seat, lost = SeatValues(rules, solution.chances, "points", 1), 0.0
    for led, last in permutations(rules.deck, 2):
        found = [it for it in seat.worths if it.hand == (led, last) and it.history.bids == (0,)]
        holder, best = (2, last) if rules.beats(last, led) else (0, led)
        bid = int((best.suit == "S", best.rank) in turn.by_holder[holder].span)
        for it in found:
            lost += seat.reach[it] * (max(seat.worths[it].values()) - seat.worths[it][bid])
    assert lost > 0 and turn.cost == pytest.approx(lost, abs=1e-12)


@pytest.mark.parametrize("objective", ["points", "margin"])
def test_a_solution_is_saved_and_pickled_whole(tmp_path, objective):
    solution = ct.solve(forehead(3, **SMALL), objective, {1: "coin"}, cache=False)
    solution.save(tmp_path / "saved")
    for copy in ct.load(tmp_path / "saved"), pickle.loads(pickle.dumps(solution)):
        assert (copy.values, copy.worst_loss) == (solution.values, solution.worst_loss)
        for seen in permutations(solution.rules.deck, 2):
            assert copy.policy(seen, [1]) == solution.policy(seen, [1])


@pytest.mark.parametrize(
    ("habit", "one"), [("zero", 0), ("max", 1), ("random", 0.5), ("solver+1", 1), ("solver-1", 0)]
)
def test_a_habit_that_ignores_its_own_card_is_followed(habit, one):
    assert ct.solve(forehead(3, **SMALL), habits={2: habit}).policy("AS KH", [0])[1] == one


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: ct.solve(forehead(3), habits={1: "trump"}), "'trump' goes by the seat's own"),
        (lambda: ct.advise(forehead(5), "2H 3H 4H 5H", habits={2: "from:side-J"}), "side-J' goes"),
        (lambda: ct.respond(forehead(3), {1: "coin"}), "does not take a forehead hand"),
        (lambda: ct.solve(forehead(5)), "one card with up to 4 players"),
        (lambda: ct.solve(forehead(2), "margin", method="lp"), "held to the forehead"),
        (lambda: ct.solve(forehead(2), "margin", method="exact"), "Try method cfr"),
        (lambda: ct.advise(forehead(3), "AS"), "sees 2 cards, one for each other seat"),
        (lambda: ct.advise(forehead(2), "AS", [1, 1]), "Nothing is left to choose"),
        (lambda: ct.advise(forehead(2, turned="AS"), "AS"), "turned-up card"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(ask, message):
    with pytest.raises(ct.InputError, match=message):
        ask()
