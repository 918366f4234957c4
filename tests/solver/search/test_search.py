"""The estimator's compiled code, held to the rules and habits as Python defines them."""

import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from math import comb, sqrt
from random import Random

import numpy as np
import pytest

import cutthroat as ct
from gametree.cards import SUITS
from gametree.hand import History, State
from gametree.objective import parse_objective
from gametree.situation import could_hold, read_info_set
from solver.core.solution import public_action
from solver.core.turns import habit_turn
from solver.habits.chances import evenly
from solver.habits.clauses import obeying_hook
from solver.habits.named import PLAY_STYLES, bid_style
from solver.search.kernel import data, entries
from solver.search.model import Model
from solver.search.tables import action_number, mask_of
from tests.support.paths import ROOT
from tests.support.reference import evaluate

TABLES = [
    ct.Rules(4, 13),
    ct.Rules(2, 26, "NT"),
    ct.Rules(3, 7, "AT"),
    ct.Rules(10, 5, "D", hook=False),
    ct.Rules(5, 4, turned="QH", free_lead=True, scoring="tricks-plus-10"),
    ct.Rules(3, 3, "H", suits=3, ranks=4),
    ct.Rules(52, 1),
]
RULE_FILE = """
[[rule]]
earlier_bids = [1, 0]
bid = 1
[[rule]]
highest_trump = "Q+"
lowest_side = "2-5"
bid = { 1 = 0.25, "from:side-K" = 0.75 }
[[rule]]
dealer = true
earlier_total = "2+"
bid = "zero"
[[rule]]
last_bid = 0
suited = false
bid = "trump"
[[rule]]
own_bid = 0
led = "side"
play = "duck"
[[rule]]
can_win = true
trumps = "1-2"
highest_side = "9+"
play = { highest = 0.5, greedy = 0.5 }
[[rule]]
lowest_trump = "2-7"
led = "trump"
play = "lowest"
[[rule]]
bid = "coin"
[[rule]]
play = "random"
"""


def random_states(rules, seed, hands=1):
    random = Random(seed)
    for _ in range(hands):
        cards = random.sample(rules.deck, rules.players * rules.cards)
        dealt = tuple(tuple(cards[seat :: rules.players]) for seat in range(rules.players))
        state = State(History(rules), dealt)
        while not state.history.is_over:
            yield state
            legal = state.info_set.legal_actions
            state = state.after(random.choice(legal[:3] if state.history.is_bidding else legal))


def style_chances(name, turn):
    if isinstance(turn, ct.PlayTurn):
        return evenly(PLAY_STYLES[name](turn))
    return obeying_hook(turn, evenly(bid_style(turn.rules, name).actions(turn)))


def everyone(rules, habit):
    return dict.fromkeys(range(1, rules.players + 1), habit)


def assert_same_chances(found, expected):
    assert found == pytest.approx({action: float(expected.get(action, 0)) for action in found})


@pytest.mark.parametrize("rules", TABLES, ids=ct.Rules.describe)
def test_the_kernel_follows_the_rules(rules):
    model, no_chains = Model(rules), data.records(data.CHAIN, 0)
    for state in random_states(rules, 1, hands=2):
        history, info, context = state.history, state.info_set, model.context()
        actions = np.array([*history.bids, *map(action_number, history.played)], np.int64)
        entries.search(context, no_chains, actions, mask_of(info.hand), 0, 0, np.empty((0, 0)))
        now = context.positions[data.PAST + len(actions)]
        assert (now.seat, *now.won[: rules.players]) == (history.seat, *history.tricks_won)
        assert sum(model.chances(info).values()) == pytest.approx(1)
    for seat in range(rules.players):
        for card in rules.deck[:: rules.ranks]:
            is_void = now.lacks[SUITS.index(card.suit)] >> seat & 1
            assert could_hold(history, seat, card) != is_void


@pytest.mark.parametrize("rules", TABLES[:6], ids=ct.Rules.describe)
@pytest.mark.parametrize(
    ("bidding", "playing"),
    [
        ("trump", "greedy"),
        ("from:side-J", "highest"),
        ("from:9", "lowest"),
        ("max", "duck"),
        ("zero", "random"),
    ],
)
@pytest.mark.slow
def test_compiled_habits_are_the_named_ones(rules, bidding, playing):
    model = Model(rules, habits=everyone(rules, f"70%{bidding},coin+{playing}"))
    for state in random_states(rules, 2, hands=2):
        turn = habit_turn(state.info_set)
        expected = style_chances(playing if isinstance(turn, ct.PlayTurn) else bidding, turn)
        if isinstance(turn, ct.BidTurn):
            expected = {
                bid: 0.7 * expected.get(bid, 0) + 0.3 / len(turn.legal) for bid in turn.legal
            }
        for policy in model, model.habits[state.history.seat]:
            assert_same_chances(policy.chances(state.info_set), expected)


@pytest.mark.parametrize("rules", TABLES[2:6], ids=ct.Rules.describe)
def test_a_compiled_rule_file_is_the_one_that_python_reads(rules, tmp_path):
    (path := tmp_path / "rules.toml").write_text(RULE_FILE)
    model = Model(rules, habits=everyone(rules, path))
    for state in random_states(rules, 3, hands=8):
        habit = model.habits[state.history.seat]
        assert_same_chances(model.chances(state.info_set), habit.chances(state.info_set))


@pytest.mark.parametrize(
    "house",
    [
        {"bidding": "together"},
        {"first_lead": "dealer"},
        {"first_lead": "highest-bid"},
        {"bidding": "together", "first_lead": "highest-bid"},
    ],
    ids=str,
)
def test_no_seat_misjudges_its_hand_under_a_house_rule(house):
    """Hidden bids are not bids of 0, and a lone side card wins far more often when it is led."""
    bids, tricks = Model(ct.Rules(4, 5, **house)).simulate(2000, 0)
    assert abs((bids - tricks).mean(axis=0)).max() < 0.25
    bids, tricks = Model(ct.Rules(4, 2, "NT", hook=False, **house)).simulate(2000, 0)
    assert (bids == tricks).mean(axis=0).min() > 0.5


@pytest.mark.parametrize("scoring", ["cutthroat", "-1; -3", "miss-penalty", "tricks-plus-10"])
def test_stopping_a_trial_once_the_bid_is_lost_changes_no_payoff(scoring):
    info = read_info_set(ct.Rules(4, 6, scoring=scoring), "AS 9S KH 7D 3D 2C", "1,2", None)
    rules = info.history.rules  # with habits, as the instant policy gives up once it must miss
    quick, slow = (Model(rules, habits=everyone(rules, "greedy")) for _ in range(2))
    assert quick.table.is_all_or_nothing == (scoring in ("cutthroat", "-1; -3"))
    slow.table.is_all_or_nothing = False
    one, other = (model.search(info, 0, 40).sample(1) for model in (quick, slow))
    assert one["made"].any() and (one["made"] == other["made"]).all()
    assert (one["payoffs"] == other["payoffs"]).all()


def test_a_function_is_shown_the_turn():
    rules, shown = TABLES[4], []

    def first_legal(turn):
        shown.append(turn)
        return turn.legal[0]

    model = Model(rules, habits=everyone(rules, ct.Habit(first_legal, first_legal)))
    for state in random_states(rules, 4):
        if len(state.info_set.legal_actions) > 1:
            chances, turn = model.chances(state.info_set), habit_turn(state.info_set)
            assert chances[shown[-1].legal[0]] == 1
            for name in ("hand", "legal", "fallen"):
                assert set(getattr(shown[-1], name, ())) == set(getattr(turn, name, ()))
            for name in ("seat", "bids", "bid", "led", "winning", "won"):
                assert getattr(shown[-1], name, None) == getattr(turn, name, None)


def deals_that_fit(info):
    """Every deal in which the history is legal, as the states that lead to the present."""
    history, rules = info.history, info.history.rules

    def hands(seat, stock):
        if seat == rules.players:
            yield ()
            return
        played = history.played_by(seat)
        size = rules.cards - len(played)
        for held in [info.hand] if seat == history.seat else combinations(stock, size):
            rest = [card for card in stock if card not in held]
            yield from (((*played, *held), *others) for others in hands(seat + 1, rest))

    for deal in hands(0, [c for c in rules.deck if c not in (*history.played, *info.hand)]):
        states = [State(History(rules), deal)]
        try:
            for action in (*history.bids, *history.played):
                states.append(states[-1].after(action))
        except ct.InputError:
            continue
        yield states


def mixed_chances(state, habit):
    turn = habit_turn(state.info_set)
    name, share = habit[isinstance(turn, ct.PlayTurn)]
    usual = style_chances(name, turn)
    return {a: share * usual.get(a, 0) + (1 - share) / len(turn.legal) for a in turn.legal}


def expected_payoff(state, seat, habit, objective):
    if state.history.is_over:
        return float(state.payoffs(objective)[seat])
    chances = mixed_chances(state, habit).items()
    return sum(p * expected_payoff(state.after(a), seat, habit, objective) for a, p in chances if p)


@pytest.mark.parametrize(
    ("rules", "hand", "bids", "played", "shares", "objective"),
    [
        (ct.Rules(3, 3, ranks=3), "QS KD", "1,1,0", "QH AH KS", (0.8, 0.6), "points"),
        (ct.Rules(3, 3, ranks=3), "AS KC", "2,1,1", "QH KH AH QD", (1, 0.5), "margin"),
        (ct.Rules(3, 3, "AT", ranks=3), "QS KD", "0,1,1", "QH AH KC", (0.3, 1), "points"),
        (ct.Rules(2, 4, ranks=3), "QH AC", "1,1", "QD KS AS QC", (0.9, 0.9), "points"),
    ],
)
@pytest.mark.slow
def test_an_estimate_agrees_with_listing_every_deal(rules, hand, bids, played, shares, objective):
    """The seat has two cards left, so nothing rests on how it would play on."""
    info, habit = (
        read_info_set(rules, hand, bids, played),
        [*zip(("trump", "greedy"), shares, strict=True)],
    )
    seat, values, beliefs, total = info.history.seat, Counter(), Counter(), 0
    for *past, now in deals_that_fit(info):
        weight, actions = 1, (*info.history.bids, *info.history.played)
        for state, action in zip(past, actions, strict=True):
            weight *= mixed_chances(state, habit)[action] if state.history.seat != seat else 1
        total += weight
        beliefs.update({(other, c): weight for other, held in enumerate(now.hands) for c in held})
        for action in info.legal_actions:
            values[public_action(action)] += weight * expected_payoff(
                now.after(action), seat, habit, objective
            )
    text = f"{shares[0]:.0%}trump,coin+{shares[1]:.0%}greedy,random"
    found = Model(rules, parse_objective(objective), everyone(rules, text)).advise(info, 0, 0.25)
    assert len(values) == 2 and max(found.errors.values()) < 0.05
    for action, value in values.items():
        assert found.values[action] == pytest.approx(
            value / total, abs=4 * found.errors[action] + 1e-9
        )
    for other, hands in found.beliefs.items():
        for card in rules.deck:
            chance = sum(p for held, p in hands.items() if str(card) in held)
            assert chance == pytest.approx(beliefs[other - 1, card] / total, abs=0.05)


@pytest.mark.parametrize(("play", "objective"), [("greedy", "points"), ("lowest", "margin")])
@pytest.mark.slow
def test_a_bid_is_valued_by_the_seats_own_play_habit(play, objective):
    rules = ct.Rules(2, 2, ranks=3)
    model = Model(rules, parse_objective(objective), {1: f"coin+{play}", 2: "coin+random"})
    info = read_info_set(rules, "AH QD", None, None)

    def value(bid):
        """Over all hands, when this one bids so and every other bids 0."""

        def policy(turn):
            if turn.history.bids:
                return model.habits[turn.history.seat].chances(turn)
            return {bid if set(turn.hand) == set(info.hand) else 0: 1}

        return evaluate(rules, policy, objective).values[0]

    found, hands = model.advise(info, 0, 0.1), comb(len(rules.deck), 2)
    for bid in 1, 2:
        error = 4 * (found.errors[bid] + found.errors[0])
        gain = found.values[bid] - found.values[0]
        assert error < 0.4 and gain == pytest.approx((value(bid) - value(0)) * hands, abs=error)


def test_a_card_is_valued_by_the_seats_own_play_habit():
    """The habit goes by rank, so it matters which of the touching hearts is kept."""
    rules, habit = ct.Rules(2, 3, "NT", suits=3, ranks=3), [("trump", 0), ("highest", 1)]
    info = read_info_set(rules, "AH KH KD", "2,2", None)
    found = Model(rules, habits=everyone(rules, "coin+highest")).advise(info, 0, 0.1)
    deals = [states[-1] for states in deals_that_fit(info)]
    for card in info.hand:
        value = np.mean([expected_payoff(now.after(card), 0, habit, "points") for now in deals])
        assert found.values[str(card)] == pytest.approx(
            value, abs=4 * found.errors[str(card)] + 1e-9
        )


def test_sampling_reaches_deals_that_no_swap_connects():
    """Each hidden seat lacks a different suit, so cards can only pass round all three."""
    rules = ct.Rules(4, 4, "NT", ranks=4)
    played = "AS JC JS QS  AH JH QC QH  AD JD QD KC"
    info = read_info_set(rules, "AC", "3,0,0,0", played)
    deals = {states[-1].hands[1] for states in deals_that_fit(info)}
    search = Model(rules, habits=everyone(rules, "random")).search(info, chains=1)
    search.advance(20_000)
    assert len(deals) == 2 and set(search.beliefs()[1]) == deals


def test_samples_respect_voids_and_what_a_trump_lead_proves():
    rules = ct.Rules(4, 5)
    advice = ct.advise(rules, "AD 9D 5C 4C", "3,0,3,0", "QS 2H 3S 4D AS 3H 4S", effort=0.02)
    suits = {
        seat: {card[1] for hand in hands for card in hand.split()}
        for seat, hands in advice.beliefs.items()
    }
    assert suits == {1: {"S"}, 2: set("HDC"), 3: set("SHDC")}


def test_a_habit_decides_which_deals_are_drawn():
    hand = "AH KH 9H 2H AD 5D 4D 3D 2D KC 9C 3C 2C"
    advice = ct.advise(ct.Rules(4, 13), hand, "9,1", habits={1: "trump", 2: "trump"}, effort=0.02)
    trumps = {seat: {hand.count("S") for hand in hands} for seat, hands in advice.beliefs.items()}
    assert trumps == {1: {9}, 2: {1}, 4: {3}} and not advice.off_path
    advice = ct.advise(ct.Rules(4, 13), hand, "9,5", habits={1: "trump", 2: "trump"}, effort=0.02)
    assert advice.off_path and advice.best[0] in advice.values


def test_higher_bids_mean_more_trumps_without_a_habit():
    advice = ct.advise(ct.Rules(4, 6), "AH 9H 2H 5D 4D KC", "3,0", effort=0.05)
    first, second = (
        sum(hand.count("S") * p for hand, p in advice.beliefs[seat].items()) for seat in (1, 2)
    )
    assert first > 2.3 and second < 1


@pytest.mark.slow
def test_standard_errors_match_the_spread_between_seeds():
    info = read_info_set(ct.Rules(4, 5), "KS 4S QH 7D 3D", "1,2,0,1", "9C JC")
    runs = [Model(info.history.rules).advise(info, seed, 0.01) for seed in range(60)]
    card = "4S"
    claimed = sqrt(np.mean([run.errors[card] ** 2 for run in runs]))
    assert np.std([run.values[card] for run in runs], ddof=1) == pytest.approx(claimed, rel=0.3)


@pytest.mark.slow
def test_the_predicted_chance_of_making_a_bid_is_the_rate_achieved():
    rules, random, surprises = ct.Rules(4, 4), Random(5), []
    model = Model(rules)
    for _ in range(250):
        cards, predicted = random.sample(rules.deck, 16), []
        state = State(History(rules), tuple(tuple(cards[seat::4]) for seat in range(4)))
        while not state.history.is_over:
            choice = model.choose(state.info_set, random.getrandbits(32), 0.001)
            predicted += [choice.make_chance] * state.history.is_bidding
            state = state.after(choice.action)
        made = np.equal(state.history.bids, state.history.tricks_won)
        surprises.append(np.mean(made - predicted))
    assert abs(np.mean(surprises)) < 3 * np.std(surprises) / sqrt(len(surprises))


@pytest.mark.slow
def test_simulated_hands_have_the_exact_values_of_their_habits():
    rules = ct.Rules(3, 2, ranks=3)
    habits = {1: "trump+greedy", 2: "random", 3: "from:side-A+duck"}
    bids, tricks = Model(rules, habits=habits).simulate(100_000, 0)
    scores = (bids == tricks) * (5 + bids)
    exact = ct.solve(rules, habits=habits).values
    assert (abs(scores.mean(axis=0) - exact) < 4 * scores.std(axis=0) / sqrt(len(bids))).all()
    assert (tricks.sum(axis=1) == 2).all() and (bids.sum(axis=1) != 2).all()


@pytest.mark.slow
def test_it_runs_without_compiling_and_within_its_bounds():
    script = """
import cutthroat as ct
from tests.solver.search.test_training import lessons_at
habits = {1: "trump+greedy", 2: lambda turn: turn.legal[0]}
print(ct.advise(ct.Rules(3, 3), "AS 9H 2D", "1,0", habits=habits, effort=1e-5).values)
print(ct.advise(ct.Rules(3, 3), "9S 9H 2D", "1,0,1", "KC", effort=1e-5).values)
ct.advise(ct.Rules(4, 2), "AS KS", "2,2,2", method="estimate", effort=1e-5)
lessons_at(ct.Rules(3, 3, first_lead="highest-bid"), 4)
"""
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", script], env=plain, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    bids, cards = map(eval, done.stdout.splitlines())
    assert set(bids) == {0, 1, 3} and set(cards) == {"9S", "9H", "2D"}
