"""A solution is right in every situation, and says how nearly."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import cutthroat as ct
from benchmarks.workers.stalls import small_games
from gametree.cards import spell
from gametree.parsing import parse_cards
from gametree.symmetry import hand_classes
from solver.cfr import training
from solver.cfr.bidding import bid_nodes, bid_tree
from solver.core.losses import FEWEST_DEALS
from solver.methods.two_card.certificate import certify_profile, exact_walk
from solver.methods.two_card.mending import certify_mended
from tests.support.dominance import dominated_actions
from tests.support.paths import DATA
from tests.support.reference import evaluate
from tests.support.two_card import deck

CYCLING = deck(3, 4, 2, "AT", hook=False, scoring="tricks-plus-10")


def loss(advice):
    return max(advice.values.values()) - sum(p * advice.values[a] for a, p in advice.policy.items())


def flat(text):
    return " ".join(text.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trump", "situations"),
    [("S", [("KS 9S", [2, 2], 1), ("QS JS", [1, 2], None)]), ("NT", [("AS KH", [2, 2], None)])],
)
def test_three_players_do_not_blunder_after_rare_bids(trump, situations):
    solution = ct.solve(rules := ct.Rules(3, 2, trump))
    assert solution.reached_target and solution.worst_loss <= 0.05
    assert solution.card_losses.over[0.1] < solution.card_losses.choices / 1000
    for hand, bids, sure_bid in situations:
        advice = ct.advise(rules, hand, bids)
        assert not advice.off_path and loss(advice) <= solution.worst_loss + 1e-9
        assert sure_bid is None or (advice.policy[sure_bid], advice.values[sure_bid]) == (1, 6)
    _, hand, bids = solution.worst_situation
    assert loss(ct.advise(rules, hand, bids)) == pytest.approx(solution.worst_loss, abs=1e-9)


# Loose targets and habits leave large losses, so that agreement means something.
MEASURED = {
    "one card, exact": lambda: ct.solve(ct.Rules(3, ranks=4), habits={2: "coin"}),
    "one card, fixed": lambda: ct.respond(ct.Rules(3, ranks=4), {1: "max"}, 3, "fixed").solution,
    "one card, cut short": lambda: ct.solve(ct.Rules(3, ranks=4), "margin", max_time=1e-9),
    "two cards": lambda: ct.solve(deck(3, 3, 3)),
    "cut short": lambda: ct.solve(deck(3, 3, 3, "AT"), "margin", max_time=1e-9),
    "loose": lambda: ct.solve(deck(2, 4, 3, scoring="tricks-plus-10"), target=0.3),
    "habits": lambda: ct.solve(deck(3, 4, 2), habits={1: "greedy", 2: "coin"}, target=0.1),
    "fixed": lambda: ct.respond(deck(3, 3, 3), {1: "max"}, 2, "fixed").solution,
    "lp": lambda: ct.solve(deck(2, 4, 3), "margin", method="lp"),
    "released": lambda: ct.load(DATA / "v1-two-card-habit.solution"),
}


@pytest.mark.parametrize("name", MEASURED)
@pytest.mark.slow
def test_losses_are_those_of_the_slow_evaluator(name):
    solution = MEASURED[name]()
    job, slow = solution.job, evaluate(solution.rules, solution.chances, solution.objective)
    losses = {}
    for seat in job.free_seats(is_bidding=True):
        losses |= slow.bid_losses(seat, keeps_play=job.locks_part(seat, is_bidding=False))
    seat, hand, bids = solution.worst_situation
    assert solution.worst_loss == pytest.approx(max(losses.values()), abs=1e-8)
    assert losses[bids, tuple(sorted(parse_cards(hand)))] == pytest.approx(
        solution.worst_loss, abs=1e-8
    )
    assert seat == len(bids) + 1
    if solution.rules.cards == 1 or name == "released":
        assert solution.card_losses is None
        return
    cards = np.concatenate([slow.card_losses(s, FEWEST_DEALS) for s in job.free_seats(False)])
    assert solution.card_losses.choices == len(cards)
    for points, count in solution.card_losses.over.items():
        assert (cards > points + 1e-7).sum() <= count <= (cards > points - 1e-7).sum()


def test_losses_are_saved_and_an_estimate_has_none(tmp_path, command):
    solution = ct.solve(deck(2, 4, 3), target=0.1)
    solution.save(tmp_path / "saved")
    shown = command("show --format json", tmp_path / "saved").json
    assert shown["worst_loss"] == solution.worst_loss > 0
    assert shown["worst_situation"]["hand"] == solution.worst_situation.hand
    assert shown["card_losses"]["over"]["0.1"] == solution.card_losses.over[0.1]
    assert command("respond -n 3 --habit 1=coin --format json").json["worst_loss_exact"] == "0"
    estimate = ct.load(DATA / "v2-two-card-sampled.solution")
    assert estimate.worst_loss is estimate.worst_situation is estimate.card_losses is None


def test_mending_a_bid_leaves_an_exact_certificate():
    solution = ct.solve(rules := deck(3, 4, 4))
    profile, tree = solution.strategy.profile, bid_tree(rules)
    node, bids = tree.node_of[2, 2], profile.bids.copy()
    hand = hand_classes(rules).index(parse_cards("JH JD"))
    bids[node, :, hand] = 0.9, 0, 0.1
    spoiled = replace(profile, bids=bids)
    assert certify_profile(solution.job, spoiled).worst_loss > 0.3
    mended = certify_mended(solution.job, spoiled, exact_walk(solution.job))
    again = certify_profile(solution.job, mended.strategy.profile)
    assert mended.worst_loss == again.worst_loss <= 0.05
    assert (mended.certificate, mended.card_losses) == (again.certificate, again.card_losses)


SENSIBLE = {
    "one card": lambda: ct.solve(ct.Rules(4, suits=2, ranks=3), habits={1: "zero"}),
    "one card, cfr": lambda: ct.solve(ct.Rules(4, suits=2, ranks=3), "margin", {1: "zero"}),
    "one card, lp": lambda: ct.solve(ct.Rules(2, 1, "NT", hook=False), "margin", method="lp"),
    "two": lambda: ct.solve(deck(2, 3, 3, "NT")),
    "three": lambda: ct.solve(deck(3, 2, 3)),
    "margin": lambda: ct.solve(deck(3, 3, 2, "AT"), "margin"),
    "one suit": lambda: ct.solve(deck(3, 1, 6, "NT"), habits={1: "greedy"}),
    "habit": lambda: ct.solve(deck(3, 2, 3), habits={1: "zero+lowest"}),
    "fixed": lambda: ct.respond(deck(3, 2, 3), {1: "max+highest"}, 3, "fixed").solution,
    "lp": lambda: ct.solve(deck(2, 3, 3, "NT"), "margin", method="lp"),
    "lp, one suit": lambda: ct.solve(deck(2, 1, 6, hook=False), "margin", method="lp"),
}


@pytest.mark.parametrize("name", SENSIBLE)
@pytest.mark.slow
def test_no_action_is_taken_that_is_worse_whatever_is_hidden(name):
    assert dominated_actions(SENSIBLE[name]()) == []


def test_the_search_for_dominated_actions_finds_them():
    unfinished = ct.solve(deck(2, 2, 3), habits={2: "random"}, max_time=1e-9, cache=False)
    careless = replace(ct.solve(deck(2, 2, 3), habits={1: "random"}), job=unfinished.job)
    found = dominated_actions(careless)
    assert any(spell(turn.hand) == "KS AS" and action == 0 for turn, action in found)


@pytest.mark.parametrize("objective", ["points", "margin"])
@pytest.mark.slow
def test_bids_off_the_path_answer_the_trembles(objective):
    rules, habits = deck(3, 4, 3, "NT"), {1: "zero"}
    advised = [
        ct.advise(rules, hand, bids, habits=habits, objective=objective)
        for bids in bid_nodes(rules)[1:]
        for hand in hand_classes(rules).hands
    ]
    off_path = [advice for advice in advised if advice.off_path]
    *rest, worst = sorted(map(loss, off_path))
    assert len(off_path) > 50 and max(rest) <= 0.05 and worst <= 0.25


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (deck(2, 4, 2), "margin"),
        (deck(2, 4, 3, "AT"), "points"),
        (deck(2, 4, 13, "AT", scoring="tricks-plus-10"), "margin"),
        (deck(2, 4, 2, scoring="tricks-plus-10"), "margin"),
        (deck(3, 3, 2, "AT", hook=False), "margin"),
        (deck(2, 4, 3, turned="KS"), "points"),
        (deck(2, 4, 2, "AT", scoring="ten-plus-bid"), "margin"),
        *islice(small_games(seed=1), 30),
    ],
    ids=lambda each: each if isinstance(each, str) else each.describe(),
)
@pytest.mark.slow
def test_ordinary_games_do_not_stall(rules, objective):
    solution = ct.solve(rules, objective)
    assert solution.reached_target and solution.nash_conv <= 0.001


@pytest.mark.parametrize("objective", ["points", "margin"])
@pytest.mark.slow
def test_leaves_packed_into_new_blocks_give_the_same_sums(objective):
    solution = ct.solve(deck(3, 4, 3), objective, target=1)
    profile, walk = solution.strategy.profile, exact_walk(solution.job)
    leaves = np.array([0, 3, 4, 7, 8, 9, 13, 15, 16, 19])
    for whole, packed in zip(walk(profile, None), walk(profile, leaves), strict=True):
        assert whole[leaves].any() and packed == pytest.approx(whole[leaves])


@pytest.mark.slow
def test_a_stall_brings_a_restart_and_a_run_resumes_after_it(monkeypatch):
    """Whether a game stalls by itself turns on rounding, so a cap on iterations stalls this one."""
    monkeypatch.setattr(training, "_MAX_ITERATIONS", 40)
    whole, steps = ct.solve(CYCLING, "margin", cache=False), []

    def stop_near_the_end(event):
        steps.extend([event] * (getattr(event, "stage", "") == "solving"))
        if len(steps) == whole.iterations - 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ct.solve(CYCLING, "margin", progress=stop_near_the_end)
    resumed = ct.solve(CYCLING, "margin")
    assert (resumed.values, resumed.iterations) == (whole.values, whole.iterations)
    monkeypatch.setattr(training, "_RESTARTS", 0)
    once = ct.solve(CYCLING, "margin", cache=False)
    assert once.stopped == "stalled" and once.iterations <= 40
    assert whole.iterations > 45 and whole.nash_conv < once.nash_conv


def test_a_result_that_falls_short_says_where(command, monkeypatch):
    monkeypatch.setattr(training, "_MAX_ITERATIONS", 8)
    monkeypatch.setattr("solver.core.losses._BID_LOSS", 1e-9)
    monkeypatch.setattr("solver.methods.two_card.mending._ROUNDS", 0)
    line = "solve -n 2 --cards 2 --trump AT --target 0.05"
    (status, out, err), worst = (
        command(line),
        command(f"{line} --format json").json["worst_situation"],
    )
    assert status == 3 and "stopped improving" in err
    for text in out, err:
        assert f"seat {worst['seat']} holds {worst['hand']}" in flat(text)
        assert "That misses the aim" in flat(text)


def test_a_released_file_with_a_blunder_says_so(command):
    solution = ct.load(path := DATA / "v1-two-card-blunder.solution")
    assert solution.worst_loss > 0.1 and "That misses the aim" in flat(command("show", path).out)


def test_a_seat_with_a_habit_of_play_is_shown_the_values_of_playing_by_it(command):
    rules, habits = deck(2, 4, 3, "NT"), {1: "lowest"}
    solution = ct.solve(rules, habits=habits)
    losses = evaluate(rules, solution.chances).bid_losses(0, keeps_play=True)
    earned = 0
    for (_, hand), expected in losses.items():
        advice = ct.advise(rules, hand, habits=habits)
        assert loss(advice) == pytest.approx(expected, abs=1e-9) and expected <= 0.05
        earned += sum(advice.policy[bid] * value for bid, value in advice.values.items())
    assert earned / len(losses) == pytest.approx(solution.values[0])
    assert solution.gains[0] > 0.1  # so its best play would have given other values
    line = "advise -n 2 --ranks 3 --trump NT --habit 1=lowest --hand AS,QH"
    assert "go on to play by your habit" in flat(command(line).out)


@pytest.mark.parametrize(
    "line", ["-n 2 --habit 1,2=coin", "-n 2 --cards 2 --ranks 3 --habit 1,2=random"]
)
def test_habits_alone_are_not_called_an_equilibrium(command, line):
    status, out, _ = command(f"solve {line}")
    assert status == 0 and "equilibrium" not in out and "the habits make every choice" in flat(out)
