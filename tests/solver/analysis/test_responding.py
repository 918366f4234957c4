"""The estimated answer to habits: its trials, its honesty, and its reports."""

import csv
import io
from functools import cache, partial
from math import inf

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History
from gametree.objective import parse_objective
from gametree.situation import read_info_set
from reports.estimated_response import estimated_response_document
from reports.formats import FORMATS, render
from solver.analysis.responding import kernel
from solver.analysis.responding.algebra import gram, solved, times
from solver.analysis.responding.budget import Budget
from solver.analysis.responding.learning import usual_plan, with_bid_changes
from solver.analysis.responding.measuring import Measurement
from solver.analysis.responding.rows import (
    AFTER_HABIT,
    ALL_CARDS,
    CARD_ROWS,
    LEADING,
    card_situation_of,
)
from solver.analysis.responding.trials import TablePlan, Trials
from solver.search.instant import InstantPolicy
from solver.search.model import Model
from solver.search.tables import CARD, cards_in, mask_of
from tests.support.reference import evaluate

pytestmark = pytest.mark.slow
TINY = 1e-4  # an effort at which only the first batches run


def new_trials(rules, habits, objective="points"):
    objective = parse_objective(objective)
    return partial(Trials, InstantPolicy(rules, objective), Model(rules, objective, habits))


def near(interval, exact):
    """Within four standard errors."""
    return abs(interval.value - exact) <= interval.high - interval.low + 1e-9


@cache
def against_a_coin():
    """With changes both of bids and of play."""
    return ct.respond(ct.Rules(3, 2), {1: "coin"}, 2, "fixed", method="estimate", effort=0.06)


@pytest.mark.parametrize(
    "rules",
    [
        ct.Rules(4, 5),
        ct.Rules(6, 2, "AT"),
        ct.Rules(3, 4, first_lead="highest-bid", bidding="together", scoring="miss-penalty"),
    ],
)
def test_changed_hands_keep_the_rules_and_are_named_and_valued_as_in_full(rules):
    trials = new_trials(rules, {1: "trump+greedy"}, "margin")(1)
    weights = trials.random.normal(size=(CARD_ROWS // 2, kernel.CARD_FEATURES))
    weights[:, -2:] = 0  # the network's own opinion could outweigh the rest, and change nothing
    plan = TablePlan(has_habits=True, card_weights={1: weights}).offering(1, ALL_CARDS)
    unchanged = trials.finish(trials.deal(1200 // rules.cards**2), plan)
    done = trials.finish(unchanged.hands.again(), plan.toggling(1, ALL_CARDS))
    gains = (done.payoffs - unchanged.payoffs)[:, 1]
    assert gains.any() and trials.toggled(unchanged, plan, 1, ALL_CARDS) == pytest.approx(gains)
    for masks, bids, log, payoffs in zip(
        done.hands.cards, done.hands.bids.tolist(), done.log.tolist(), done.payoffs, strict=True
    ):
        history = History(rules)
        for bid in bids:
            assert bid in rules.legal_bids(history.bids)
            history = history.after(bid)
        for number, _, row in log:
            held = tuple(set(cards_in(masks[history.seat])) - set(history.played))
            assert CARD[number] in history.legal_actions(held)
            if row >= 0:
                needs = [bid - won for bid, won in zip(bids, history.tricks_won, strict=True)]
                assert history.seat == 1
                role = AFTER_HABIT if history.trick else LEADING  # the habit sits just before
                assert card_situation_of(row) == [role, needs[1] > 0, min(max(needs[0], 0), 2)]
            history = history.after(CARD[number])
        assert payoffs == pytest.approx(rules.payoffs(bids, history.tricks_won, "margin"))


@pytest.mark.parametrize(("objective", "bidding"), [("points", "in-turn"), ("margin", "together")])
def test_the_figures_are_those_of_the_chosen_changes_over_every_deal(objective, bidding):
    """The evaluator is told only a seat's own card and the bids heard, so peeking would show."""
    rules = ct.Rules(3, ranks=4, bidding=bidding)
    make = new_trials(rules, {1: "coin" if bidding == "in-turn" else "max"}, objective)
    budget, trials = Budget(make, 0.02, inf), make(99)
    usual = usual_plan(budget, [0.1] * 3)
    plan = with_bid_changes(budget, 0.4, TablePlan(True, usual.least_gain, usual.usual), 1)
    found = Measurement(budget, 0.3, plan, [1])

    def exact(plan):
        @cache
        def policy(info):
            hands, seat = trials.deal(400), info.history.seat
            hands.cards[:], hands.bids[:, :seat] = mask_of(info.hand), info.history.bids
            hands.luck[:, seat] = (np.arange(400) + 0.5) / 400
            trials.bid(hands, plan, seat)
            return {bid: np.mean(hands.bids[:, seat] == bid) for bid in info.legal_actions}

        return evaluate(rules, policy, objective).values[1]

    with_changes, before = exact(plan), exact(usual)
    earns = with_changes - exact(plan.toggling(1, plan.taken[1]))
    assert earns > 0.01 or bidding == "together"
    assert near(found.per_hand("earns", 1), earns)
    assert near(found.per_hand("cost", 1), before - exact(plan.without_habits(1)))
    assert near(found.per_hand("value", 1), with_changes)
    assert near(found.per_hand("change", 1), with_changes - before)


def test_the_compiled_algebra_is_numpys():
    random = np.random.default_rng(0)
    rows, matrix = np.maximum(random.normal(size=(50, 37)), 0), random.normal(size=(37, 19))
    assert times(rows, matrix) == pytest.approx(rows @ matrix, abs=1e-4)
    assert gram(rows) == pytest.approx(rows.T @ rows, abs=1e-4)
    assert rows.T @ rows @ solved(rows.T @ rows, rows[0]) == pytest.approx(rows[0], abs=1e-9)


def test_it_finds_the_exact_answer_where_that_is_known():
    asked = ct.Rules(4), {1: "coin"}, 2, "fixed"
    exact, found = ct.respond(*asked), ct.respond(*asked, method="estimate", effort=0.02)
    assert found.is_estimate and not exact.is_estimate
    assert near(found.earning_intervals[2], exact.adjusting_earns[2])
    (change,) = found.changes
    assert (change.stage, change.is_higher, change.their_tricks) == ("bid", True, (1, 1))
    assert change.share_there == pytest.approx(2 * change.how_often, rel=0.1)
    turn = change.examples[0]
    assert exact.solution.policy(turn.hand, turn.bids)[turn.new] == 1
    assert exact.equilibrium.policy(turn.hand, turn.bids)[turn.usual] == 1


@pytest.mark.parametrize("objective", ["points", ct.Win([0, 6, 5, 1])])
def test_nothing_is_claimed_from_a_habit_that_changes_nothing(objective):
    rules = ct.Rules(4)  # with one card there is no choice of play
    found = ct.respond(rules, {1: "greedy"}, objective=objective, method="estimate", effort=0.02)
    assert not found.changes and not any(found.value_changes)


def test_changes_of_play_gain_and_come_with_legal_examples():
    found = against_a_coin()
    assert {change.stage for change in found.changes} == {"bid", "play"}
    assert found.earning_intervals[2].low > 0.1
    for change in found.changes:
        for turn in change.examples:
            info = read_info_set(found.rules, turn.hand, turn.bids, turn.played)
            assert info.history.seat == 1
            assert {str(turn.usual), str(turn.new)} <= set(map(str, info.legal_actions))


def test_a_seed_fixes_the_answer_on_any_number_of_threads():
    def values(threads, seed):
        session = ct.Session(threads=threads)
        found = ct.respond(ct.Rules(2, 4), {1: "max"}, seed=seed, effort=0.005, session=session)
        return found.value_intervals, found.changes

    assert values(1, 5) == values(3, 5) != values(1, 6)


@pytest.mark.parametrize(
    "flags",
    [
        "-n 4 --cards 13 --habit 2=solver+1 --seat 3",
        "-n 10 --cards 2 --trump AT --habit 10=coin --others fixed --seat 1",
        "-n 6 --cards 2 --habit 1,2=zero --objective win --scores 0,1,2,3,4,5",
        "-n 2 --cards 5 --habit 1,2=random --objective margin",
        "-n 17 --habit 1=coin --others fixed --seat 2",
    ],
)
def test_tables_that_cannot_be_solved_get_an_estimate(command, flags):
    status, _, err = outcome = command(f"respond {flags} --effort {TINY} --format json")
    answer = outcome.json
    assert status == 0 and "Estimating the response" in err
    assert (answer["method"], answer["certified"], answer["nash_conv"]) == ("estimate", False, None)
    for value, (low, high) in zip(answer["values"], answer["values_intervals"], strict=True):
        assert low <= value <= high


def test_functions_serve_as_habit_and_objective_and_their_faults_are_named():
    rules, capped = ct.Rules(3, 4), lambda scores: [min(each, 1) for each in scores]
    found = ct.respond(rules, {1: lambda turn: 4}, objective=capped, effort=TINY)
    assert found.value_intervals[0].value < 0.2 < found.usual_intervals[0].value < 1
    with pytest.raises(ct.InputError, match="ZeroDivisionError"):
        ct.respond(rules, {1: lambda turn: 1 // 0}, effort=TINY)


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_has_the_changes_and_the_label(format):
    found = against_a_coin()
    render(estimated_response_document(found), format, out := io.StringIO())
    text = " ".join(out.getvalue().split())
    assert all(change.examples[0].hand in text for change in found.changes)
    if format == "csv":
        rows = list(csv.DictReader(io.StringIO(out.getvalue())))
        assert len(rows) == 3 + len(found.changes)
        assert float(rows[1]["adjusting_earns_low"]) == found.earning_intervals[2].low
    else:
        assert "estimate" in text and "Seat 1 bid 2" in text


def test_a_forehead_hand_that_cannot_be_solved_is_sent_to_advise():
    with pytest.raises(ct.InputError, match="advise takes the habit"):
        ct.respond(ct.Rules(12, forehead=True), {1: "coin"})


def test_a_time_limit_cuts_it_short_and_says_so(command):
    status, out, err = command("respond -n 3 --cards 5 --habit 1=coin --max-time 0.1")
    assert status == 3 and "Time ran out" in err
    assert "cut short by the time limit" in " ".join(out.split())


def test_it_reports_progress_and_can_be_cancelled():
    done = []

    def hear(event):
        if isinstance(event, ct.Progress):
            done.append(event.done)
            if event.stage == "measuring":
                session.cancel()

    session = ct.Session(progress=hear)
    with pytest.raises(ct.Cancelled):
        ct.respond(ct.Rules(2, 5), {1: "coin"}, effort=0.003, session=session)
    assert done == pytest.approx(sorted(done)) and 0.5 < done[-1] < 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "no habit"),
        ("--habit 1=random --seat 1", "nothing to choose"),
        ("--habit 1=coin --others fixed", "which seat"),
        ("--habit 1=coin --method exact", "Try method estimate"),
        ("--habit 1=coin --method guess", "method"),
        ("--habit 1=coin --effort 0", "effort"),
        ("--habit 1=coin --seed -1", "seed"),
    ],
)
def test_bad_requests_are_refused_before_any_work(command, flags, cause):
    status, out, err = command(f"respond -n 4 --cards 5 {flags}")
    assert (status, out) == (2, "") and cause in err and err.count("\n") == 1
