"""Textbook algorithms against OpenSpiel's, runs of a fixed length, and their traces."""

import json
import pickle
from zipfile import ZipFile

import numpy as np
import pytest

import cutthroat as ct
from solver.core.algorithms import ALGORITHMS
from tests.support.paths import DATA

slow = pytest.mark.slow
# Where two actions tie, OpenSpiel follows its rounding errors. These scores leave no chance ties.
UNEVEN = [
    [5.13, 0.37, -0.71, -1.9],
    [-0.29, 6.47, 1.03, 0.2],
    [-1.61, 0.83, 7.79, 1.3],
    [-3.1, -1.2, 0.55, 9.4],
]


def uneven(players, cards=1, **settings):
    scores = [row[: cards + 1] for row in UNEVEN[: cards + 1]]
    return ct.Rules(players, cards, scoring=scores, **settings)


def their_solver(game, algorithm):
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms import cfr, discounted_cfr

    class Predictive(discounted_cfr.DCFRSolver):
        """OpenSpiel has no such solver, so only its walk and its quadratic average are used."""

        def evaluate_and_update_policy(self):
            self._iteration += 1
            for seat in range(game.num_players()):
                nodes = self._player_nodes[seat]
                before = [dict(node.cumulative_regret) for node in nodes]
                ones = np.ones(game.num_players() + 1)
                self._compute_counterfactual_regret_for_player(self._root_node, None, ones, seat)
                for node, old in zip(nodes, before, strict=True):
                    totals, guesses = node.cumulative_regret, {}
                    for action, total in totals.items():
                        totals[action] = max(total, 0)
                        guesses[action] = totals[action] + total - old.get(action, 0)
                    row = self._current_policy.action_probability_array[
                        node.index_in_tabular_policy
                    ]
                    for action, chance in cfr._regret_matching(guesses, node.legal_actions).items():
                        row[action] = chance

    solvers = pyspiel.CFRSolver, pyspiel.CFRPlusSolver, discounted_cfr.DCFRSolver, Predictive
    return dict(zip(ALGORITHMS, solvers, strict=True))[algorithm](game)


GAMES = {
    "one card": (uneven(3, suits=3, ranks=2), "margin", "cfr", 1e-9),
    "forehead": (uneven(3, suits=2, ranks=2, forehead=True), "margin", "cfr", 1e-9),
    "two cards": (uneven(2, 2, suits=3, ranks=2), "points", "cfr", 1e-5),
    "explicit": (
        uneven(2, 3, suits=3, ranks=2, first_lead="highest-bid"),
        "margin",
        "explicit",
        1e-5,
    ),
    "three seats": (uneven(3, 2, suits=2, ranks=3), "points", "cfr", 1e-5),
}


@slow
@pytest.mark.parametrize(
    ("name", "algorithm"),
    [(name, it) for name in GAMES for it in ALGORITHMS if name != "three seats" or it == "cfr+"],
)
def test_each_iteration_agrees_with_openspiel(name, algorithm):
    """The exported tree keeps every suit apart, so this checks the merging of twins too."""
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.policy import python_policy_to_pyspiel_policy

    from reports.export import export_lines

    rules, objective, method, tolerance = GAMES[name]
    game = pyspiel.load_efg_game("".join(export_lines(rules, objective, "efg")))
    theirs = their_solver(game, algorithm)
    solution = ct.solve(rules, objective, method=method, algorithm=algorithm, iterations=8)
    for number, (iteration, _, gap) in enumerate(solution.trace, 1):
        theirs.evaluate_and_update_policy()
        average = theirs.average_policy()
        if not isinstance(average, pyspiel.Policy):
            average = python_policy_to_pyspiel_policy(average)
        assert iteration == number
        assert gap == pytest.approx(pyspiel.nash_conv(game, average), abs=tolerance)
    values = pyspiel.expected_returns(game.new_initial_state(), average, -1, True)
    assert solution.values == pytest.approx(values, abs=tolerance)
    assert len(solution.trace) == 8 and 0 < solution.nash_conv == gap < solution.trace[0].gap


@slow
@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (uneven(2, 2, ranks=4, turned="QH"), "margin"),
        (uneven(2, 2, trump="AT", ranks=3), "points"),
        (uneven(2, 2, trump="NT", ranks=3, hook=False), "points"),
        (ct.Rules(2, 2, ranks=3), ct.Win([3, 0])),
    ],
)
def test_both_methods_take_the_same_steps_on_four_suits(rules, objective, tmp_path):
    walked, listed = (
        ct.solve(rules, objective, method=method, algorithm="cfr+", iterations=6)
        for method in ("cfr", "explicit")
    )
    gaps = [point.gap for point in listed.trace]
    assert [point.gap for point in walked.trace] == pytest.approx(gaps, abs=1e-5) and min(
        gaps
    ) > 1e-3
    walked.save(tmp_path / "run")
    graded = ct.exploitability(rules, ct.load(tmp_path / "run"), objective)
    assert graded.gains == pytest.approx(walked.gains, abs=1e-6)


@slow
@pytest.mark.parametrize("method", ["cfr", "explicit"])
@pytest.mark.parametrize("habit", ["coin", "greedy", "trump+random", "solution"])
def test_a_habit_stays_locked_while_the_rest_learns(method, habit):
    rules = ct.Rules(2, 2, suits=3, ranks=3)
    habit = ct.solve(rules, "margin") if habit == "solution" else habit
    usual = ct.solve(rules, habits={1: habit}, method=method)
    found = ct.solve(rules, habits={1: habit}, method=method, algorithm="discounted")
    assert found.stopped == "target" and found.nash_conv <= 0.001 < found.trace[-2].gap
    locks_bids, locks_play = found.job.locks[0].parts
    for row in found.situations(merge_suits=True):
        if row.seat == 1 and (locks_play if row.bids else locks_bids):
            assert row.policy == pytest.approx(usual.policy(row.hand, row.bids), abs=0.003)


RULES = ct.Rules(3, ranks=4)


def test_a_fixed_run_of_our_own_algorithm_says_which_gaps_are_exact():
    solution = ct.solve(RULES, "margin", iterations=60)
    assert (solution.method, solution.iterations, solution.stopped) == ("cfr", 60, "iterations")
    assert [point.iteration for point in solution.trace] == list(range(1, 61))
    assert [point.certified for point in solution.trace] == [False] * 59 + [True]
    assert solution.trace[-1].gap == solution.nash_conv and solution.reached_target
    assert (np.diff([0, *(point.seconds for point in solution.trace)]) > 0).all()
    assert not ct.solve(RULES, "margin", iterations=1).reached_target


@slow
@pytest.mark.parametrize("method", ["cfr", "explicit"])
@pytest.mark.parametrize("iterations", [1, 40])
def test_two_cards_take_a_fixed_run_too(method, iterations):
    solution = ct.solve(ct.Rules(2, 2, ranks=3), method=method, iterations=iterations)
    assert len(solution.trace) == solution.iterations == iterations
    assert solution.reached_target == (iterations > 1)


def test_a_usual_solve_has_a_trace_that_only_the_cache_keeps(tmp_path):
    fresh, cached = (ct.solve(RULES, "margin") for _ in range(2))
    assert fresh.trace == cached.trace and len(fresh.trace) == fresh.iterations
    assert cached.trace[-1].certified and cached.trace[-1].gap == fresh.nash_conv
    fresh.save(tmp_path / "usual")
    meta = json.loads(ZipFile(tmp_path / "usual").read("meta.json"))
    assert meta["version"] == 1 and "trace" not in meta and "algorithm" not in meta["job"]
    assert ct.solve(RULES).trace == ()


@slow
def test_experiments_neither_read_nor_fill_the_cache(cache_folder, tmp_path):
    runs = [ct.solve(RULES, "margin", algorithm=it, iterations=5) for it in ALGORITHMS]
    assert not cache_folder.exists()
    assert ct.solve(RULES, "margin").algorithm is None
    again = ct.solve(RULES, "margin", algorithm="CFR", iterations=5)
    assert again.values == runs[0].values and len({run.nash_conv for run in runs}) == 4
    again.save(tmp_path / "run")
    for copy in ct.load(tmp_path / "run"), pickle.loads(pickle.dumps(again)):
        assert (copy.job, copy.trace, copy.stopped) == (again.job, again.trace, "iterations")
        assert all(point.certified for point in copy.trace)


@slow
def test_a_long_run_thins_its_trace_and_a_time_limit_ends_one(command):
    trace = ct.solve(ct.Rules(2, suits=1, ranks=3), algorithm="cfr", iterations=1100).trace
    assert [point.iteration for point in trace[998:1002]] == [999, 1000, 1010, 1021]
    assert trace[-1].iteration == 1100
    late = command("solve -n 3 --algorithm cfr --iterations 1000000 --max-time 0.6 --format json")
    assert late.status == 3 and "Time ran out after" in late.err
    assert (
        late.json["stopped"] == "time" and late.json["trace"][-1]["gap"] == late.json["nash_conv"]
    )


@slow
def test_the_command_prints_plots_and_saves_a_run(command, tmp_path):
    flags = "solve -n 3 --ranks 4 --algorithm cfr+ --iterations 3"
    outcome = command(f"{flags} --plot", tmp_path / "gap.svg", "--save", tmp_path / "run")
    assert outcome.status == 0
    assert "CFR+ was told to stop after 3 iterations" in " ".join(outcome.out.split())
    assert all(word in (tmp_path / "gap.svg").read_text() for word in ("CFR+", "Exact", "Seconds"))
    shown = command("show --format json", tmp_path / "run").json
    assert (shown["algorithm"], shown["reached_target"], len(shown["trace"])) == ("cfr+", False, 3)
    assert command("solve -n 3 --method cfr --plot", tmp_path / "usual.svg").status == 0
    assert "As a step saw it" in (tmp_path / "usual.svg").read_text()


def test_a_saved_run_still_opens():
    run = ct.load(DATA / "v7-one-card-textbook.solution")
    assert (run.algorithm, run.job.iterations, len(run.trace)) == ("cfr+", 5, 5)
    assert ct.exploitability(run.rules, run, "margin").nash_conv == pytest.approx(run.trace[-1].gap)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-n 3 --method exact --algorithm cfr", "Method exact does not take an algorithm"),
        ("-n 2 --objective margin --method lp --iterations 5", "Method lp does not take a number"),
        ("-n 5 --cards 2 --method sampled --iterations 5", "Method sampled does not take"),
        ("-n 5 --cards 2 --method compact --algorithm cfr", "Method compact does not take"),
        ("-n 2 --cards 2 --cluster local --algorithm cfr", "on a cluster"),
        ("-n 6 --cards 2 --algorithm cfr", "too large for both"),
        ("-n 4 --cards 2 --algorithm cfr", "Try fewer players, or --ranks"),
        ("-n 3 --algorithm discountd", "Did you mean 'discounted'?"),
        ("-n 3 --iterations 0", "from 1 to 1,000,000"),
        ("-n 2 --habit 1=coin --habit 2=zero --iterations 5", "habits make every choice"),
        ("-n 3 --plot gap.svg", "Method exact keeps no trace"),
        ("-n 3 --iterations 5 --plot gap.txt", "must end in .svg"),
    ],
)
def test_what_cannot_be_run_is_declined_by_name(command, flags, message):
    outcome = command(f"solve {flags}")
    assert (outcome.status, outcome.out) == (2, "") and message in outcome.err
