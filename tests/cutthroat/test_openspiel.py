"""Our games and policies inside OpenSpiel, and its policies graded here."""

import pickle
import re
import runpy
from math import comb

import numpy as np
import pytest

import cutthroat as ct
from reports.export import export_lines
from tests.support.paths import ROOT

pyspiel = pytest.importorskip("pyspiel")
policies = pytest.importorskip("open_spiel.python.policy")
exploitability = pytest.importorskip("open_spiel.python.algorithms.exploitability")

SMALL = [
    (ct.Rules(3, suits=2, ranks=2, scoring="miss-penalty"), "margin"),
    (ct.Rules(3, suits=2, ranks=2, bidding="together", first_lead="highest-bid"), "points"),
    (ct.Rules(3, suits=2, ranks=2, forehead=True), ct.Win([3, 1, 2])),
    pytest.param(ct.Rules(2, 2, suits=2, ranks=3, turned="KH"), "points", marks=pytest.mark.slow),
]


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        *SMALL[:3],
        (ct.Rules(4, 13, "AT"), "margin"),
        (ct.Rules(5, 3, turned="7H", scoring="10 + bid if bid >= 1 else 5; -miss"), "points"),
        (ct.Rules(2, 2, scoring=lambda bid, tricks: bid * tricks), lambda scores: scores[::-1]),
    ],
)
def test_the_game_passes_openspiels_own_checks(rules, objective):
    game = ct.openspiel.game(rules, objective)
    is_named = isinstance(objective, str)
    pyspiel.random_sim_test(game, num_sims=3, serialize=is_named, verbose=False)
    if is_named:
        loaded = pyspiel.load_game(str(game))
        assert (loaded.rules, loaded.objective) == (rules, game.objective)
    else:  # its string cannot hold the objective, so it must not give another game
        with pytest.raises(ct.InputError):
            pyspiel.load_game(str(game))
    if not callable(objective):
        assert pickle.loads(pickle.dumps(game)).objective == game.objective


def test_every_deal_comes_once_and_evenly():
    def deals(state, chance):
        if not state.is_chance_node():
            return [(tuple(map(frozenset, state.course.state.hands)), chance)]
        return [it for n, p in state.chance_outcomes() for it in deals(state.child(n), chance * p)]

    found = deals(ct.openspiel.game(ct.Rules(2, 3, suits=1, ranks=7)).new_initial_state(), 1)
    assert len(dict(found)) == len(found) == comb(7, 3) * comb(4, 3)
    assert [chance for _, chance in found] == pytest.approx([1 / len(found)] * len(found))


@pytest.mark.parametrize(("rules", "objective"), SMALL)
def test_a_policy_has_one_grade_here_and_there(rules, objective):
    """It is random, and so tells the suits apart."""
    game = ct.openspiel.game(rules, objective)
    table = policies.TabularPolicy(game).copy_with_noise(1, 2, np.random.RandomState(1))
    theirs = exploitability.nash_conv(game, table, return_only_nash_conv=False)
    for form in table, policies.python_policy_to_pyspiel_policy(table):
        bot = ct.openspiel.from_openspiel(game, form)
        grade = ct.exploitability(rules, bot, objective)
        assert grade.certified and grade.nash_conv > 0.05
        assert grade.gains == pytest.approx(theirs.player_improvements, abs=1e-6)
    back = ct.openspiel.to_openspiel(game, bot).to_tabular()
    assert back.action_probability_array == pytest.approx(table.action_probability_array)
    # Names and tensors both tell apart just the information sets of the exported tree.
    assert set(table.state_lookup) == set(ct.game_tree(rules).graph["info_sets"])
    assert len(np.unique(table.state_in, axis=0)) == len(table.state_lookup)


@pytest.mark.slow
def test_solutions_and_habits_go_to_openspiel_seat_by_seat():
    rules = ct.Rules(3, suits=2, ranks=3)
    game, seats = ct.openspiel.game(rules), [ct.solve(rules), "coin", "trump"]
    table = ct.openspiel.to_openspiel(game, seats).to_tabular().to_dict()
    assert pyspiel.nash_conv(game, table) == pytest.approx(
        ct.exploitability(rules, seats).nash_conv
    )


def test_mistakes_are_named():
    game = ct.openspiel.game(ct.Rules(2, ranks=2))
    with pytest.raises(ct.InputError, match="a game that cutthroat.openspiel.game made"):
        ct.openspiel.to_openspiel(pyspiel.load_game("kuhn_poker"), "random")
    with pytest.raises(ct.InputError, match="no method action_probabilities"):
        ct.openspiel.from_openspiel(game, pyspiel.CFRSolver(game))
    bot = ct.openspiel.from_openspiel(game, policies.UniformRandomPolicy(game))
    with pytest.raises(ct.InputError, match="The policy is for 2 players"):
        ct.exploitability(ct.Rules(3), bot)


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("cutthroat.openspiel.find_spec", lambda name: None)
    with pytest.raises(ct.InputError, match=re.escape("cutthroat-solver[openspiel]")):
        ct.openspiel.game(ct.Rules(2))


@pytest.mark.slow
def test_the_example_learns_and_the_two_checks_agree(capsys):
    runpy.run_path(str(ROOT / "examples/research/train_with_openspiel.py"))
    first, second, third, ours, theirs = map(
        float, re.findall(r"\d+\.\d+", capsys.readouterr().out)
    )
    assert first > second > third and ours == theirs > 0


def spiel_table(game, solution):
    """The solution in a merged tree, where one action may stand for several twin cards."""
    rules, table, states = solution.rules, {}, [game.new_initial_state()]
    known = re.compile(r"seat (\d) \w+ (.+?)(?: after bids (\S+))?(?: and cards (.+))?$")
    while states:
        state = states.pop()
        if state.current_player() >= 0 and (key := state.information_state_string()) not in table:
            seat, *situation = known.search(key).groups()
            chances = {str(a): p for a, p in solution.policy(*situation, seat=int(seat)).items()}
            table[key] = []
            for action in state.legal_actions():
                name, after = state.action_to_string(action).split()[1], state.child(action)
                picks = after.is_chance_node() and rules.cards > 1
                twins = len(after.chance_outcomes()) if picks else 1
                table[key].append((action, twins * float(chances[name])))
        states += map(state.child, state.legal_actions())
    return pyspiel.TabularPolicy(table)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        ct.Rules(3, ranks=2),
        ct.Rules(3, suits=3, ranks=2, forehead=True),
        ct.Rules(2, 2, "NT", ranks=2),
        ct.Rules(2, 2, "AT", ranks=2),
        ct.Rules(2, 3, "NT", suits=3, ranks=2, first_lead="highest-bid"),
        ct.Rules(3, 2, suits=3, ranks=2, bidding="together"),
    ],
)
def test_a_merged_tree_is_the_same_game(rules):
    """A best response there could gain more if the names of the suits gave a deal away."""
    habits = {1: "coin" if rules.is_forehead else "random"}
    solution = ct.solve(
        rules, habits=habits, target=0.05, method="explicit" if rules.cards > 1 else "auto"
    )
    merged, whole = (list(export_lines(rules, "points", "efg", it)) for it in (True, False))
    game = pyspiel.load_efg_game("".join(merged))
    policy = spiel_table(game, solution)
    values = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
    assert values == pytest.approx(solution.values, abs=1e-6)
    assert pyspiel.nash_conv(game, policy) == pytest.approx(float(sum(solution.gains)), abs=1e-6)
    assert sum(solution.gains) > 0.1 and len(merged) < 0.6 * len(whole)
