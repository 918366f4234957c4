"""The kernel against the deal-by-deal reference, which shares only the rules with it."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History, State
from gametree.objective import parse_objective
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.methods.two_card import tuning
from solver.methods.two_card.certificate import certify_profile
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.tables import PackedTables, table_shape
from solver.runtime.lanes import LANES
from tests.support.reference import evaluate
from tests.support.two_card import deck

EXACT = {"abs": 1e-10}


def reference(solution):
    locked = {seat: lock.parts for seat, lock in solution.job.locks.items()}
    return evaluate(solution.rules, solution.strategy.policy, solution.objective, locked)


def assert_certified(solution):
    slow = reference(solution)
    assert solution.values == pytest.approx(list(slow.values), **EXACT)
    assert solution.gains == pytest.approx(list(slow.gains), **EXACT)
    assert solution.nash_conv == pytest.approx(sum(slow.free_gains), **EXACT)
    return slow


def arbitrary_solution(rules, objective, band=None):
    """Chances drawn at random, so that no error can hide behind a zero or a symmetry."""
    rng, tree = np.random.default_rng(1), bid_tree(rules)
    bids = rng.random(tree.shape) * tree.legal
    bids /= bids.sum(axis=1, keepdims=True)
    tables = rng.random((*table_shape(rules, band is None), LANES), np.float32)
    job = Job(rules, parse_objective(objective), "cfr", 1e-3)
    profile = Profile(rules, {}, bids, PackedTables(tables.__getitem__), 1e-5, band)
    return certify_profile(job, profile)


def sampled_info_sets(rules, count):
    rng = random.Random(2)
    for _ in range(count):
        cards = rng.sample(rules.deck, 2 * rules.players)
        state = State(History(rules), tuple(zip(cards[::2], cards[1::2], strict=True)))
        while not state.history.is_over:
            yield state.info_set
            state = state.after(rng.choice(state.info_set.legal_actions))


@pytest.fixture
def on_demand_dealer(monkeypatch):
    """As on the full deck with four players."""
    monkeypatch.setattr(tuning, "stores_dealer", lambda rules: False)


GAMES = [
    (deck(2, 4, 3), "points", None),
    (deck(2, 3, 4, "NT"), "margin", None),
    (deck(2, 1, 5), "points", None),
    (deck(2, 4, 3, "D", turned="KD", hook=False, free_lead=True), "margin", 0.5),
    (deck(3, 3, 3), "points", None),
    (deck(3, 4, 2, "NT"), "points", 0.5),
    (deck(3, 3, 3, "H", scoring="miss-penalty"), "margin", None),
    (deck(3, 4, 2, "NT", scoring="tricks-plus-10"), "margin", None),
    (deck(4, 4, 2), "points", 0.5),
    (deck(4, 2, 4, "NT"), "points", None),
    (deck(4, 2, 4), "margin", None),
    (deck(4, 4, 2, "NT"), "margin", None),
    (deck(2, 4, 3, "AT"), "points", None),
    (deck(2, 3, 3, "AT"), "margin", 0.5),
    (deck(3, 4, 2, "AT"), "margin", None),
    (deck(3, 3, 3, "AT"), "points", None),
    (deck(3, 2, 4, "AT"), "margin", None),
    (deck(4, 4, 2, "AT"), "margin", 0.5),
]


@pytest.mark.parametrize(("rules", "objective", "band"), GAMES, ids=str)
@pytest.mark.slow
def test_any_strategy_is_valued_as_deal_by_deal(rules, objective, band):
    solution = arbitrary_solution(rules, objective, band)
    slow = assert_certified(solution)
    compared = 0
    for info in sampled_info_sets(rules, 6):
        found = solution.strategy.assess(info)
        if found.off_path:  # only an on-demand dealer has cards that it never plays
            assert band is not None
            continue
        compared += 1
        assert found.values == pytest.approx(slow.action_values(info), abs=1e-9)
        # Under margin, two cards can tie in value and differ in making the bid.
        if objective == "points" or not info.history.is_bidding:
            assert found.made == pytest.approx(slow.made(info), abs=1e-9)
        for seat, hands in slow.beliefs(info).items():
            assert {tuple(sorted(h)): p for h, p in found.beliefs[seat].items()} == pytest.approx(
                hands
            )
    assert compared > 30


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (deck(2, 4, 3), "points"),
        (deck(2, 3, 3, "NT"), "margin"),
        (deck(2, 3, 3, scoring="1000 * (5 + bid)"), "points"),
        (deck(3, 3, 3), "points"),
        (deck(3, 4, 2, "NT"), "margin"),
        (deck(4, 4, 2), "points"),
        (deck(2, 4, 3, "AT"), "margin"),
        (deck(3, 4, 2, "AT"), "points"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_solves_reach_their_target_by_the_reference(rules, objective):
    solution = ct.solve(rules, objective)
    assert solution.reached_target
    assert sum(assert_certified(solution).gains) <= solution.target


@pytest.mark.slow
def test_a_dealer_on_demand_reaches_the_target(on_demand_dealer):
    solution = ct.solve(deck(4, 4, 2))
    assert solution.strategy.profile.band is not None
    assert sum(assert_certified(solution).gains) <= 0.003


def test_a_very_tight_target_is_reached():
    assert ct.solve(deck(2, 4, 4), target=1e-7).nash_conv <= 1e-7


HABITS = [
    {1: "70%trump,coin"},
    {2: lambda turn: {0: 0.25, 1: 0.75} if turn.bids[0] else 2},
    {1: "greedy"},
    {2: "trump+greedy", 1: "zero"},
]


@pytest.mark.parametrize("on_demand", [False, True])
@pytest.mark.parametrize("habits", HABITS, ids=["fractional", "history", "play", "several"])
@pytest.mark.slow
def test_responses_agree_with_the_reference(habits, on_demand, request):
    if on_demand:
        request.getfixturevalue("on_demand_dealer")
    rules = deck(3, 4, 2)
    adapted = ct.respond(rules, habits, target=0.003)
    assert sum(assert_certified(adapted.solution).free_gains) <= 0.003
    usual = adapted.equilibrium.strategy
    for seat in {2, 3} - set(habits):
        response = ct.respond(rules, habits, seat, "fixed", target=0.003)
        assert assert_certified(response.solution).gains[seat - 1] < 1e-6
        strategy = response.solution.strategy
        for info in sampled_info_sets(rules, 40):
            if info.history.seat + 1 not in {seat, *habits}:
                assert strategy.policy(info) == usual.policy(info)
        for each in (response, adapted):

            def alone(info, each=each, seat=seat):
                return (each.solution.strategy if info.history.seat == seat - 1 else usual).policy(
                    info
                )

            loss = adapted.equilibrium.values[seat - 1] - evaluate(rules, alone).values[seat - 1]
            assert each.cost_if_wrong[seat] == pytest.approx(loss, abs=5e-4)

            def unadjusted(info, each=each, seat=seat):
                is_own = info.history.seat == seat - 1
                return (usual if is_own else each.solution.strategy).policy(info)

            earns = each.solution.values[seat - 1] - evaluate(rules, unadjusted).values[seat - 1]
            assert each.adjusting_earns[seat] == pytest.approx(earns, abs=5e-4)


def test_styles_of_play_count_the_real_choices():
    solution = arbitrary_solution(rules := deck(2, 3, 3), "points")
    strategy, history = solution.strategy, History(rules, (1, 0))
    faced = stronger = 0.0
    for hand, size in zip(hand_classes(rules).hands, hand_classes(rules).sizes, strict=True):
        if hand[0].suit == hand[1].suit != "S":
            rest = [card for card in rules.deck if card not in hand]
            others = [strategy.own_reach(history, 1, (a, b)) for a in rest for b in rest if a < b]
            weight = size * strategy.own_reach(history, 0, hand) * sum(others)
            faced += weight
            stronger += weight * strategy.decision(history).chance(*hand)
    counted = strategy.styles[bid_tree(rules).leaf_of[1, 0], 0, 2, 2, 0, :2]
    assert counted * bid_tree(rules).deals == pytest.approx([faced, stronger])


def test_any_number_of_threads_gives_the_same_bits(monkeypatch, tmp_path):
    for threads in "13":
        monkeypatch.setenv("CUTTHROAT_THREADS", threads)
        ct.solve(deck(3, 4, 6), cache=False).save(tmp_path / threads)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


def test_twin_hands_share_one_strategy():
    solution = ct.solve(deck(3, 4, 3))
    assert solution.policy("AH QD") == solution.policy("AC QH")
    led = [
        solution.policy(hand, "0,0,1", card) for hand, card in [("AH QD", "KC"), ("AC QH", "KD")]
    ]
    assert list(led[0].values()) == list(led[1].values())


@pytest.mark.slow
def test_the_kernel_stays_in_bounds_when_not_compiled():
    """As plain Python, every index is checked."""
    script = (
        "import cutthroat as ct; rules = ct.Rules(3, 2, suits=3, ranks=2);"
        "print(*ct.solve(rules, 'margin', target=100, cache=False).gains)"
    )
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=plain
    )
    assert printed.returncode == 0, printed.stderr
    compiled = ct.solve(deck(3, 3, 2), "margin", target=100)  # one iteration
    assert list(map(float, printed.stdout.split())) == pytest.approx(compiled.gains)


@pytest.mark.parametrize("rules", [deck(2, 4, 13), deck(3, 4, 8), deck(4, 4, 4)], ids=str)
@pytest.mark.slow
def test_a_dealer_with_nothing_to_gain_splits_evenly(rules):
    """The top two trumps take both tricks, and the hook bars a bid of 2."""
    assert ct.solve(rules).policy("AS KS", [0] * (rules.players - 1)) == {0: 0.5, 1: 0.5}
