"""The method on the explicit tree, against slow evaluators and against the other methods."""

import pickle
from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest

import cutthroat as ct
from cutthroat import Rules
from gametree.cards import Card
from gametree.explicit import play_tree
from gametree.explicit.size import is_solvable
from gametree.hand import History, InfoSet
from gametree.symmetry import hand_classes, renamed, suit_symmetries
from solver.analysis.explaining.by_solution import play_by_solution
from solver.core.losses import CARD_LOSSES, FEWEST_DEALS
from solver.core.solution import Shortfall
from solver.habits.habit import Reading
from solver.habits.reading import read_habit
from solver.methods.explicit import passes
from solver.methods.explicit.certificate import certify_profile
from solver.methods.explicit.profile import ExplicitProfile
from solver.methods.explicit.trainer import ExplicitTrainer
from solver.methods.registry import make_job
from solver.runtime.events import Overrun, Progress, Resuming, Starting
from tests.support import reference
from tests.support.dominance import dominated_actions
from tests.support.storage import forbid_solving
from tests.support.whole_tree import SeatValues

SIX = Rules(2, 3, suits=2, ranks=3)
MIXING = Rules(2, 3, "AT", suits=4, ranks=2)  # needs hundreds of iterations under margin
SIX_FLAGS = "-n 2 --cards 3 --suits 2 --ranks 3"
slow = pytest.mark.slow


def capped(scores):
    return [min(score, 6) - max(scores) / 4 for score in scores]


def at_random(rules, objective):
    """Far from an equilibrium, with some actions never taken, so that no term of a sum vanishes."""
    job = make_job(rules, objective, method="explicit")
    even, random = ExplicitProfile.locked(job), np.random.default_rng(0)
    bids = even.bids * random.random(even.bids.shape) ** 4
    bids *= bids > 0.05 * bids.max(axis=1, keepdims=True)
    play = random.random(even.play.shape, np.float32) + np.float32(0.01)
    return certify_profile(
        job, ExplicitProfile(rules, bids / bids.sum(axis=1, keepdims=True), play)
    )


def check_against_every_state(solution, turns_each=12):
    job, rules, bid_losses, card_losses = solution.job, solution.rules, [0.0], []
    for seat in range(rules.players):
        keeps = [job.locks_part(seat, is_bidding) for is_bidding in (True, False)]
        free = unbound = SeatValues(rules, solution.chances, job.objective, seat, *keeps)
        if any(keeps):
            unbound = SeatValues(rules, solution.chances, job.objective, seat)
        assert solution.values[seat] == pytest.approx(free.value, abs=1e-9)
        assert solution.gains[seat] == pytest.approx(unbound.best - free.value, abs=1e-9)
        gain = solution.certificate.free_gains[seat]
        assert gain == pytest.approx(free.best - free.value, abs=1e-9)
        turns = [turn for turn, reach in free.reach.items() if reach * free.deals > FEWEST_DEALS]
        for turn in turns:
            is_bidding = turn.history.is_bidding
            if seat in job.free_seats(is_bidding) and free.own_reach[turn]:
                losses = bid_losses if is_bidding else card_losses
                losses += [free.loss(turn)] * (len(turn.legal_actions) > 1)
        for turn in Random(seat).sample(turns, turns_each):
            found = solution.strategy.assess(turn)
            assert found.values == pytest.approx(
                free.worths[turn], abs=2e-4 * job.objective.is_chance + 1e-9
            )
            assert found.off_path == (not free.own_reach[turn])
    assert solution.worst_loss == pytest.approx(max(bid_losses), abs=1e-9)
    assert solution.card_losses.choices == len(card_losses)
    over = [sum(loss > least * job.scale for loss in card_losses) for least in CARD_LOSSES]
    assert list(solution.card_losses.over.values()) == over


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (SIX, "points"),
        (Rules(2, 3, suits=3, ranks=2, free_lead=True), "margin"),
        (Rules(2, 3, "NT", suits=3, ranks=2, hook=False), capped),
        (Rules(2, 3, "AT", suits=3, ranks=2), ct.Win([10, 12])),
    ],
    ids=lambda given: getattr(given, "__name__", str(given)),
)
@slow
def test_the_certificate_of_any_strategy_is_exact(rules, objective):
    solution = at_random(rules, ct.solve(rules, objective).job.objective)
    assert solution.nash_conv > 0.01
    check_against_every_state(solution)


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (Rules(3, 1, suits=3, ranks=2), "margin"),
        (Rules(4, 1, "AT", ranks=2), "points"),
        (Rules(2, 2, "AT", ranks=2), "margin"),
        (Rules(2, 2, suits=3, ranks=3, turned="KH"), "points"),
        (Rules(2, 2, "NT", ranks=2, scoring="10 + bid; -miss"), "points"),
        (Rules(3, 2, suits=3, ranks=2), capped),
    ],
    ids=lambda given: getattr(given, "__name__", str(given)),
)
def test_one_and_two_cards_agree_with_the_reference(rules, objective):
    solved = ct.solve(rules, objective, method="explicit")
    assert solved.reached_target and solved.method == "explicit"
    for solution in solved, at_random(rules, objective):
        found = reference.evaluate(rules, solution.chances, objective)
        assert solution.values == pytest.approx(found.values, abs=1e-9)
        assert solution.gains == pytest.approx(found.gains, abs=1e-9)
    first = max(policy := solution.policy(rules.deck[-rules.cards :]), key=policy.get)
    turn = InfoSet(History(rules, (first,)), rules.deck[: rules.cards])
    assessed = solution.strategy.assess(turn)
    assert assessed.values == pytest.approx(found.action_values(turn))
    for seat, hands in found.beliefs(turn).items():
        assert assessed.beliefs[seat] == pytest.approx(hands)
    if objective == "points" and rules.cards == 1:  # where no tie between cards can blur it
        assert assessed.made == pytest.approx(found.made(turn))


@pytest.mark.parametrize(
    ("rules", "objective", "habits", "method"),
    [
        (Rules(2, 1, ranks=3), "margin", None, "lp"),
        pytest.param(Rules(2, 2, ranks=3), "margin", None, "lp", marks=slow),
        (Rules(3, 1, ranks=3), "points", {1: "coin", 2: "trump"}, "exact"),
        pytest.param(Rules(2, 2, ranks=3), "points", {2: "trump+duck"}, "cfr", marks=slow),
    ],
    ids=lambda given: getattr(given, "__name__", str(given)),
)
def test_where_the_value_is_unique_the_other_methods_find_it_too(rules, objective, habits, method):
    ours, theirs = (ct.solve(rules, objective, habits, 1e-4, m) for m in ("explicit", method))
    free = next(seat for seat in range(rules.players) if seat + 1 not in (habits or {}))
    assert ours.values[free] == pytest.approx(float(theirs.values[free]), abs=2e-4)


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (SIX, "points"),
        (Rules(2, 3, "NT", suits=3, ranks=3), "margin"),
        (Rules(2, 3, "AT", suits=3, ranks=2), ct.Win([40, 38], to_come=[])),
        (Rules(2, 4, suits=4, ranks=2), capped),
        pytest.param(Rules(2, 3, ranks=3), "points", marks=slow),
        pytest.param(Rules(3, 3, suits=3, ranks=3), "points", marks=slow),
    ],
    ids=lambda given: getattr(given, "__name__", str(given)),
)
def test_small_games_meet_every_aim(rules, objective):
    solution = ct.solve(rules, objective)
    assert solution.method == "explicit" and solution.reached_target
    assert Shortfall.of(solution).is_met and solution.nash_conv <= solution.target


@pytest.mark.parametrize("objective", ["points", "margin"])
def test_no_dominated_action_is_taken(objective):
    assert dominated_actions(ct.solve(SIX, objective)) == []


def test_points_decide_where_the_game_is_already_won():
    solution = ct.solve(SIX, ct.Win([100, 0]))
    assert solution.values == pytest.approx([1, 0])
    for seat in range(2):
        for_points = SeatValues(SIX, solution.chances, "points", seat)
        assert for_points.best - for_points.value < 0.02


@pytest.mark.parametrize(
    "habits",
    [{1: "trump+greedy"}, {2: "80%duck,random"}, {1: "coin+lowest", 2: "zero+highest"}],
    ids=lambda given: getattr(given, "__name__", str(given)),
)
@slow
def test_habits_are_followed_and_answered(habits, tmp_path):
    rules = Rules(2, 3, suits=3, ranks=2)
    ct.solve(rules, habits=habits).save(tmp_path / "saved")
    solution = ct.load(tmp_path / "saved")
    assert solution.reached_target
    check_against_every_state(solution, turns_each=4)
    for seat, name in habits.items():
        habit = read_habit(name, Reading(rules, None))
        for turn in SeatValues(rules, solution.chances, "points", seat - 1).reach:
            if habit.parts(turn) and len(turn.legal_actions) > 1:
                found = {action: p for action, p in solution.chances(turn).items() if p}
                assert found == pytest.approx(habit.chances(turn), abs=1e-6)


def test_a_function_sees_its_bid_and_tricks_and_must_treat_side_suits_alike():
    def by_need(turn):
        rank = (max if turn.won < turn.bid else min)(turn.legal).rank
        cards = [card for card in turn.legal if card.rank == rank]
        return {card: 1 / len(cards) for card in cards}

    rules = Rules(2, 3, suits=3, ranks=3)
    solution = ct.solve(rules, habits={1: ct.Habit(play=by_need)})
    assert solution.policy("AD QD", "1,1", "AH KH") == {"AD": 0, "QD": 1}
    assert solution.policy("AD QD", "2,2", "AH KH") == {"AD": 1, "QD": 0}
    with pytest.raises(ct.InputError, match="tells side suits apart"):
        ct.solve(rules, habits={1: ct.Habit(play=lambda turn: max(turn.legal))})


@slow
def test_one_seat_answers_a_habit_exactly():
    found = ct.respond(SIX, {1: "coin+random"}, seat=2, others="fixed")
    usual, answer = found.equilibrium, found.solution
    slow_answer = SeatValues(SIX, answer.chances, "points", 1)
    assert slow_answer.best == pytest.approx(answer.values[1], abs=1e-7)

    def value(of, against):
        def chances(turn):
            return (of if turn.history.seat == 1 else against).chances(turn)

        return SeatValues(SIX, chances, "points", 1).value

    assert found.adjusting_earns[2] == pytest.approx(answer.values[1] - value(usual, answer))
    assert found.cost_if_wrong[2] == pytest.approx(usual.values[1] - value(answer, usual))


def test_a_rule_that_changes_who_leads_needs_no_change_here(monkeypatch):
    course = History._course.func

    def highest_bid_leads(history):
        if history.played:
            return course(history)
        return course(history)._replace(leaders=(history.bids.index(max(history.bids)),))

    changed = type(History._course)(highest_bid_leads)
    changed.__set_name__(History, "_course")
    monkeypatch.setattr(History, "_course", changed)
    rules = replace(SIX, scoring="7 + bid; 0")  # no other test leaves its tree in a cache
    solution = ct.solve(rules, habits={2: "greedy"})
    assert len(play_tree.play_trees(rules).trees) == 2 and solution.reached_target
    check_against_every_state(solution)


@pytest.mark.parametrize("trump", ["S", "NT", "AT"])
@pytest.mark.parametrize("suits", [2, 3, 4])
def test_twins_are_just_the_renamings_that_keep_the_rules(trump, suits):
    rules = Rules(2, 3, trump, suits, ranks=3)
    tricks = list(permutations(rules.deck, 2))
    names = [dict(zip(rules.deck_suits, o, strict=True)) for o in permutations(rules.deck_suits)]
    keeping = [
        name
        for name in names
        if all(rules.trick_winner(t) == rules.trick_winner(renamed(t, name)) for t in tricks)
    ]
    assert len(suit_symmetries(rules)) == len(keeping)
    assert all(name in keeping for name in suit_symmetries(rules))
    hands = combinations(rules.deck, 3)
    orbits = {frozenset(frozenset(renamed(hand, name)) for name in keeping) for hand in hands}
    assert {frozenset(map(frozenset, twins)) for twins in hand_classes(rules).twins} == orbits


def test_threads_never_change_the_answer(monkeypatch):
    monkeypatch.setattr(passes, "_WORTH_THREADS", 0)
    rules = Rules(2, 3, suits=3, ranks=3)
    one, three = (ct.solve(rules, session=ct.Session(cache=False, threads=n)) for n in (1, 3))
    assert one.values == three.values and one.card_losses == three.card_losses


def test_a_cancelled_solve_resumes_and_is_then_cached_and_tightened(monkeypatch):
    def cancel_soon(event):
        if isinstance(event, Progress) and next(steps) == 8:
            session.cancel()

    steps, notes, session = iter(range(10**6)), [], ct.Session(progress=cancel_soon)
    with pytest.raises(ct.Cancelled):
        ct.solve(MIXING, "margin", target=0.1, session=session)
    loose = ct.solve(MIXING, "margin", target=0.1, progress=notes.append)
    tight = ct.solve(MIXING, "margin", target=0.02, progress=notes.append)
    assert tight.nash_conv <= 0.02 < loose.nash_conv
    resumed, continued = (note for note in notes if isinstance(note, Resuming))
    assert "from iteration" in resumed and "from the cached solution" in continued
    forbid_solving(monkeypatch)
    assert ct.solve(MIXING, "margin", target=0.1).values == tight.values


def test_a_trainer_goes_on_from_its_state_as_if_it_had_never_stopped():
    job = make_job(MIXING, "margin")
    old, new = ExplicitTrainer(job, None), ExplicitTrainer(job, None)
    for iteration in range(1, 6):
        old.step(iteration)
    old.restart(5)
    old.step(1)
    for name, array in new.state().items():
        array[...] = old.state()[name]
    assert [old.step(n) for n in (2, 3)] == [new.step(n) for n in (2, 3)]
    assert old.certify(latest=False).gains == new.certify(latest=False).gains


def test_a_time_limit_that_cannot_be_met_is_announced_first():
    notes = []
    solution = ct.solve(MIXING, "margin", max_time=1e-6, progress=notes.append)
    assert solution.stopped == "time" and solution.certified and solution.iterations == 1
    assert isinstance(notes[0], Overrun) and "cannot be met" in notes[0]
    assert any(isinstance(note, Starting) for note in notes)


def test_a_solution_pickles():
    solution = ct.solve(SIX, capped, {1: "greedy"})
    before = solution.policy("AH KH QS", "1,1")
    assert pickle.loads(pickle.dumps(solution)).policy("AH KH QS", "1,1") == before


def test_advice_is_an_estimate_until_a_solution_is_asked_for(monkeypatch):
    class Estimated(Exception):
        pass

    def estimate(*_):
        raise Estimated

    monkeypatch.setattr("solver.search.model.Model", estimate)
    with pytest.raises(Estimated):
        ct.advise(SIX, "AS KH QH")
    exact = ct.advise(SIX, "AS KH QH", method="exact")
    assert not exact.is_estimate and ct.advise(SIX, "AS KH QH") == exact


def test_advice_off_the_path_and_at_the_last_card():
    slipped = ct.advise(SIX, "AS KS QS", "3", method="exact")
    assert slipped.off_path and slipped.best == [3] and slipped.make_chances[3] == 1
    assert slipped.beliefs == {1: {"AH KH QH": 1}}
    last = ct.advise(SIX, "QS", "1,1", "AH KH QH KS AS", method="exact")
    assert last.values == {"QS": 6} and last.make_chances == {"QS": 1}


def test_explaining_plays_out_deals_as_the_solution_does():
    solution = at_random(SIX, "points")
    turn = InfoSet(History(SIX, (1, 1)), (Card(12, "H"), Card(13, "S"), Card(14, "H")))
    lead, habit = turn.legal_actions[0], SeatValues(SIX, solution.chances, "points", 0, True, True)
    played = play_by_solution(solution, turn, [lead], False, 0, 1)
    scores = np.array(SIX.scores, float)[1, played.tricks[:, 0, 0]]
    mean = np.average(scores, weights=played.weights)
    assert mean == pytest.approx(
        habit.worths[turn][lead], abs=4 * scores.std() / len(scores) ** 0.5
    )
    steps = ct.explain(SIX, "AS KH QH", method="exact").steps
    assert f"bid {ct.advise(SIX, 'AS KH QH').best[0]}." in steps[-1].text


@pytest.mark.parametrize(
    ("focus", "heading", "column"),
    [
        ("", "What seat 1 bids", "bid_3"),
        ("--seat 2", "What seat 2 bids after a bid of", "bid_3"),
        ("--bids 1,1", "What seat 1 leads, after bids of 1,1", "acts_so"),
        ("--bids 1,1 --played QH,AH", "What seat 2 leads, after bids of 1,1", "acts_so"),
    ],
)
def test_every_view_prints_in_every_format(command, focus, heading, column):
    for format in "table", "markdown", "latex", "csv", "json":
        status, out, _ = command(f"solve {SIX_FLAGS} --format {format} {focus}")
        assert status == 0 and (column if format in ("csv", "json") else heading) in out


def test_the_tables_show_the_policy(command):
    solution = ct.solve(rules := Rules(2, 3, suits=3, ranks=3))
    flags = "solve -n 2 --cards 3 --suits 3 --ranks 3 --format json"
    rows = command(f"{flags} --bids 1,1 --played AH").json["strategy"]
    assert len(rows) > 20
    for row in rows:
        assert row["chance"] == solution.policy(row["hand"], "1,1", "AH")[row["card"]]
    rows = command(f"{flags} --bids 1").json["strategy"]
    assert sum(row["twins"] for row in rows) == len(list(combinations(rules.deck, 3)))
    for row in rows:
        assert row["bid_1"] == solution.policy(row["hand"], "1")[1]


def test_respond_lists_changes_of_card_that_the_two_solutions_bear_out(command):
    habits, rules = {1: "coin+random"}, Rules(2, 3, suits=3, ranks=3)
    found = ct.respond(rules, habits)
    line = "respond -n 2 --cards 3 --suits 3 --ranks 3 --habit 1=coin+random"
    changes = command(f"{line} --format json").json["changes"]
    assert {change["stage"] for change in changes} == {"bid", "play"}
    for change in (change for change in changes if change["stage"] == "play"):
        hand, _, played = change["holding"].partition(", after ")
        old, new = (
            s.policy(hand, change["bids"], played) for s in (found.equilibrium, found.solution)
        )
        before, after = (change[part].removeprefix("play ") for part in ("before", "after"))
        assert new[before] < old[before] and new[after] > old[after]
    assert "What changes in the play" in command(line).out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-n 2 --cards 3", "small deck such as -n 2 --cards 3 --suits 4 --ranks 5"),
        ("-n 4 --cards 13", "small deck such as -n 2 --cards 4 --suits 4 --ranks 3"),
        ("-n 3 --cards 2 --method explicit", "the limit is 75,000,000. Try method auto, or -n 3"),
        (f"{SIX_FLAGS} --method cfr", "does not solve hands of 3 cards. Try method auto"),
        (f"{SIX_FLAGS} --bids 1,1 --seat 2", "add --played with the 1 card before"),
    ],
)
def test_refusals_say_what_to_do(command, line, message):
    status, out, err = command(f"solve {line}")
    assert (status, out) == (2, "") and message in " ".join(err.split())


def test_every_twelve_card_game_of_two_players_and_three_cards_fits():
    for suits in 1, 2, 3, 4:
        for trump in "S", "NT", "AT":
            assert is_solvable(Rules(2, 3, trump, suits, 12 // suits, hook=False))
