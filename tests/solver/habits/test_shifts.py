"""`solver+1` and `solver-1`, in solutions, in estimates and as bots."""

import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from gametree.parsing import parse_cards
from gametree.symmetry import hand_classes
from solver.habits.reading import read_habit
from solver.search.learning import reading_for_any_hand
from solver.search.model import Model
from tests.support.habits import bid_mix, exact_equilibrium, lock_of

ONE = ct.Rules(3)


def moved(rules, earlier, chances, shift):
    result = [0.0] * (rules.cards + 1)
    for bid, chance in chances.items():
        wish = min(max(bid + shift, 0), rules.cards)
        result[min(rules.legal_bids(earlier), key=lambda b: (abs(b - wish), b))] += float(chance)
    return result


@pytest.mark.slow
@pytest.mark.parametrize("shift", [1, -1])
def test_a_solution_moves_the_equilibriums_bid_in_every_situation(shift):
    rules = ct.Rules(2, 2, ranks=4)
    equilibrium = ct.solve(rules)
    for seat in range(2):
        lock = lock_of(rules, f"solver{shift:+}", seat + 1, lambda: equilibrium)
        for earlier in rules.bid_histories(seat):
            for hand in hand_classes(rules).hands:
                usual = equilibrium.chances(InfoSet(History(rules, earlier), hand))
                found = list(map(float, bid_mix(rules, lock, hand, earlier)))
                assert found == pytest.approx(moved(rules, earlier, usual, shift), abs=0.002)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Solver + 1", "solver+1"),
        ("solver\N{MINUS SIGN}1", "solver-1"),
        ("solver+1+greedy", "solver+1+greedy"),
        ("greedy+solver-1", "greedy+solver-1"),
        ("60%solver+1,solver-1", "60% solver+1, otherwise solver-1"),
    ],
)
def test_the_sign_is_part_of_the_name(text, name):
    assert lock_of(ONE, text, 1, lambda: exact_equilibrium(ONE)).name == name


def test_a_rule_file_can_move_the_solvers_bid(tmp_path):
    (path := tmp_path / "h.toml").write_text(
        '[[rule]]\nlast_bid = 1\nbid = "solver-1"\n[[rule]]\nbid = "solver+0"'
    )
    lock = lock_of(ONE, path, 2, lambda: exact_equilibrium(ONE))
    assert [bid_mix(ONE, lock, "AS", [bid]) for bid in (0, 1)] == [(0, 1), (1, 0)]
    assert bid_mix(ONE, lock, "2H", [0]) == (1, 0)


@pytest.mark.parametrize("shift", [1, -1])
@pytest.mark.parametrize("earlier", [(), (1, 0), (1, 1), (0, 3)])
def test_an_estimate_moves_the_instant_policys_bid(shift, earlier):
    rules, habit = ct.Rules(3, 5), f"solver{shift:+}"
    turn = InfoSet(History(rules, earlier), parse_cards("AS 7S KH 4D 2C"))
    expected = moved(rules, earlier, Model(rules).chances(turn), shift)
    compiled = Model(rules, habits={len(earlier) + 1: habit})
    for policy in compiled, read_habit(habit, reading_for_any_hand(rules)):
        found = policy.chances(turn)
        assert [float(found.get(bid, 0)) for bid in range(6)] == pytest.approx(expected, abs=1e-5)


@pytest.mark.slow
def test_both_are_bots_that_lose_to_the_solver():
    game = ct.GameRules(3, hand_sizes="4 1")
    result = ct.match(game, "solver,solver+1,solver-1", games=60, effort=0.1)
    assert [it.name for it in result.standings] == ["solver", "solver+1", "solver-1"]
    assert result.standings[1].lead.high < 0 and result.standings[2].lead.value < 0
