"""Matches: who sits where, what a bot is shown, and whether the intervals can be trusted."""

import csv
import io
import re
from itertools import permutations

import numpy as np
import pytest
from scipy import stats

import cutthroat as ct
from gametree.hand import History, InfoSet, State
from gametree.objective import POINTS
from gametree.parsing import parse_cards
from solver.analysis.intervals import mean_interval, rate_interval
from solver.play import seating
from solver.play.lineup import Bot, read_bot, split_bots
from solver.play.match import play_hand
from solver.play.slips import Slipping
from solver.play.user_bots import UserBot
from tests.support.paths import ROOT

SHORT = ct.GameRules(3, hand_sizes="4 3 1")


def first(turn):
    return turn.legal[0]


def recording(turns):
    return lambda turn: turns.append(turn) or turn.legal[0]


@pytest.mark.parametrize(
    ("lists", "bots"),
    [
        (["solver, trump+greedy,a.py:f"], ["solver", "trump+greedy", "a.py:f"]),
        (["80%trump,zero,random"], ["80%trump,zero", "random"]),
        (["5%trump,2%max,zero+90%duck,lowest,max"], ["5%trump,2%max,zero+90%duck,lowest", "max"]),
        (["50%trump,50%max,zero"], ["50%trump,50%max", "zero"]),
        (["80%trump,solver"], ["80%trump", "solver"]),
        (["80%solver+1,zero,solver-1"], ["80%solver+1,zero", "solver-1"]),
        (["80%trump", "zero,max"], ["80%trump", "zero", "max"]),
        (['h.csv:"Lee, A",zero'], ['h.csv:"Lee, A"', "zero"]),
    ],
)  # fmt: skip
def test_commas_part_bots_but_not_mixtures(lists, bots):
    assert split_bots(lists) == bots


@pytest.mark.slow
def test_every_bot_holds_every_hand_and_the_deal_moves_left():
    seen = [[], [], []]
    ct.match(SHORT, list(map(recording, seen)), games=3)
    bidding = [[turn for turn in turns if turn.is_bidding] for turns in seen]
    holdings = [{(turn.rules, turn.seat, turn.hand) for turn in turns} for turns in bidding]
    assert holdings[0] == holdings[1] == holdings[2] and len(holdings[0]) == 9
    first_game = [(turn.rules.cards, turn.rules.trump, turn.seat) for turn in bidding[0][::3]]
    assert first_game == [(4, "S", 1), (3, "H", 3), (1, "C", 2)]


def test_the_totals_are_what_the_bots_saw_played():
    turns = []
    result = ct.match(SHORT, [recording(turns)] * 3, games=6)
    expected = 0
    for turn in (t for t in turns if len(t.played) == 3 * t.rules.cards - 1):
        winner = turn.rules.trick_winner([*turn.trick, *turn.hand])
        won = list(turn.tricks_won)
        won[[*turn.played_by[-2:], turn.seat][winner] - 1] += 1
        expected += sum(5 + bid for bid, taken in zip(turn.bids, won, strict=True) if bid == taken)
    assert np.sum(result.totals) == expected > 0
    for standing in result.standings:  # equal bots on equal cards
        assert standing.points_per_hand.value == pytest.approx(expected / 6 / 3 / 3)
        assert standing.games_won.value == pytest.approx(1 / 3)


def test_a_deals_rotations_are_one_sample():
    result = ct.match(SHORT, [first, lambda turn: turn.random.choice(turn.legal), first], 24)
    by_deal = np.reshape(result.totals, (8, 3, 3)).mean(axis=1) / 3
    assert result.standings[1].points_per_hand[1:] == pytest.approx(
        stats.ttest_1samp(by_deal[:, 1], 0).confidence_interval()
    )
    assert result.standings[1].lead[1:] == pytest.approx(
        stats.ttest_rel(by_deal[:, 1], by_deal[:, 0]).confidence_interval()
    )


def test_intervals_cover_the_truth_when_outcomes_come_in_clusters():
    generator, counts = np.random.default_rng(0), np.full(25, 4)
    samples = [generator.binomial(4, generator.beta(1, 3, 25)) for _ in range(1000)]
    for interval in (mean_interval, rate_interval):
        found = [interval(sums, counts) for sums in samples]
        assert 0.93 < np.mean([low <= 0.25 <= high for _, low, high in found]) < 0.975
    assert rate_interval(counts, counts) == pytest.approx((1, 0.854, 1), abs=0.001)
    assert mean_interval(counts[:1], counts[:1]) == (1, None, None)


def test_over_every_deal_one_card_bots_score_the_exact_value_and_predict_it():
    rules = ct.Rules(3, suits=2, ranks=4)
    bots = {0: Bot("solver"), 1: Bot("trump", "trump"), 2: Bot("solver")}
    seated = seating.Seating(bots, POINTS, seating.Thinking(1, 1), hide_habits=False)
    deals = permutations([(card,) for card in rules.deck], 3)
    outcomes = [play_hand(seated, State(History(rules), hands), range(3), 0) for hands in deals]
    scores, made, forecasts, forecast, _ = np.mean(outcomes, axis=0).T
    assert scores == pytest.approx(np.array(ct.solve(rules, habits={2: "trump"}).values, float))
    assert forecasts.tolist() == [1, 0, 1] and forecast[::2] == pytest.approx(made[::2])


@pytest.mark.slow
def test_the_solver_beats_habits_whatever_the_threads(monkeypatch):
    totals, bots = [], "solver,trump+greedy,random"
    for threads, seed in (("1", 1), ("3", 1), ("1", 2)):
        monkeypatch.setenv("CUTTHROAT_THREADS", threads)
        totals.append(ct.match(SHORT, bots, 9, seed, effort=0.3).totals)
    assert totals[0] == totals[1] != totals[2]
    solver, habit, random = ct.match(ct.Rules(3, 8), bots, 90, effort=0.5).standings
    assert habit.lead.high < 0 and random.lead.high < 0 and solver.lead is None
    assert solver.predicted and habit.predicted is None


def test_hidden_habits_are_known_only_to_their_owners():
    bots = {0: Bot("solver"), 1: Bot("zero", "zero"), 2: Bot("max", "max")}
    known, hidden = (
        seating.Seating(bots, POINTS, seating.Thinking(1, 1), h) for h in (False, True)
    )
    assert known.known_habits([2, 0, 1], 0) == {1: "max", 3: "zero"}
    assert hidden.known_habits([2, 0, 1], 0) == {}
    assert hidden.known_habits([2, 0, 1], 1) == {3: "zero"}


@pytest.mark.parametrize(
    "flags",
    [
        "--rules oh-hell --hands 1",
        "--cards 3 --trump AT --objective margin",
        "--suits 2 --ranks 4 --hide-habits",
        "--cards 1 --objective margin --scoring miss-penalty",
    ],
)
def test_house_rules(command, flags):
    outcome = command(f"match --bots solver,trump,greedy --games 2 --effort 0.1 {flags}")
    assert outcome.status == 0 and "Playing 3 games" in outcome.err
    assert "no confidence intervals" in outcome.out


def test_the_formats_agree_and_a_bots_printing_stays_out_of_them(command, tmp_path):
    (tmp_path / "loud.py").write_text("def shout(turn):\n    print('hi')\n    return turn.legal[0]")
    bots = f"{tmp_path}/loud.py:shout,{ROOT}/examples/bots/counter.py"
    data = command("match --cards 5 --games 40 --format json --bots", bots).json
    rows = command("match --cards 5 --games 40 --format csv --bots", bots).out
    assert [standing["name"] for standing in data["standings"]] == ["loud.py:shout", "counter.py"]
    assert (data["rules"]["hand_sizes"], data["deals"], len(data["totals"])) == ([5], 20, 40)
    lead = float(list(csv.DictReader(io.StringIO(rows)))[1]["lead_low"])
    assert lead == data["standings"][1]["lead"]["low"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def bot(turn):\n    return 1 / 0", r"\(seat \d holding .*line 2 of b.py: ZeroDivision"),
        ("def bot(turn):\n    raise SystemExit(0)", "line 2 of b.py: SystemExit"),
        ("def bot(turn):\n    return 10", "returned 10. Seat . cannot bid 10"),
        ("def bot(turn):\n    pass", "returned None. It must return a bid"),
        ("def bot(turn):\n    return turn.legal[0] if turn.is_bidding else 0", "return a card"),
        ("bot = lambda t: t.legal[0] if t.is_bidding else t.hand[0]", "cannot (lead|play)"),
        ("def bot(turn)", "failed to load: SyntaxError.*line 1"),
        ("import no_such_module", "failed to load at line 1"),
        ("def other(turn): pass", "no function 'bot'"),
    ],
)
def test_a_faulty_bot_gets_one_message(command, tmp_path, source, message):
    (path := tmp_path / "b.py").write_text(source)
    outcome = command("match --cards 9 --bots", f"{path},{path}")
    assert (outcome.status, outcome.out) == (2, "")
    assert re.search(message, outcome.err) and outcome.err.count("\n") == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-n 4 --bots solver,80%trump,zero,max", "needs 4 bots, and was given 3.*repeat --bots"),
        ("--bots solver,solvr", "may also be solver"),
        ("--bots solver,missing.py", "does not exist"),
        ("--bots solver,zero --games 0", "number of games"),
        ("--bots solver,zero --effort 0", "effort"),
        ("--bots solver,zero --seed -1", "seed"),
    ],
)
@pytest.mark.slow
def test_bad_input(command, flags, message):
    outcome = command(f"match {flags}")
    assert outcome.status == 2 and re.search(message, outcome.err)


def test_a_learned_habit_serves_hands_that_its_rows_do_not_show(command):
    ann = f"{ROOT}/examples/habits/made_up_hands.csv:Ann"  # one-card hands, all with a trump
    outcome = command("match --cards 1 --trump NT --games 3 --effort 0.1 --bots", f"{ann},zero,max")
    assert outcome.status == 0 and "Ann (learned)" in outcome.out


@pytest.mark.slow
def test_the_manuals_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/game.md").read_text(), re.S)
    exec(example, names := {})
    assert names["result"].standings[0].name == "cautious"


def test_a_slip_is_a_bid_one_out_or_any_card():
    rules = ct.Rules(2, 3)
    slipping = Slipping(UserBot("last", lambda turn: turn.legal[-1]), 0.3)
    hand = parse_cards("2H 5H 9C")
    assert slipping.chances(InfoSet(History(rules), hand)) == pytest.approx({3: 0.7, 2: 0.3})
    assert slipping.chances(InfoSet(History(rules, (1,)), hand)) == pytest.approx(
        {3: 1}
    )  # the hook
    cards = slipping.chances(InfoSet(History(rules, (1, 1)), hand))
    assert sorted(cards.values()) == pytest.approx([0.1, 0.1, 0.8])


@pytest.mark.parametrize(("bot", "share"), [("solver", 0), ("Medium", 0.2), ("easy", 0.5)])
def test_the_weaker_bots_slip_as_often_as_the_manual_says(bot, share):
    rules = ct.Rules(3)
    table = seating.Seating({0: read_bot(bot, [rules])}, POINTS, seating.Thinking(1, 1), False)
    turn, policy = InfoSet(History(rules), parse_cards("AS")), table.policy(rules, range(3), 0)
    bids = [policy.move(turn, seed).action for seed in range(400)]
    assert 1 - np.mean(bids) == pytest.approx(share, abs=0.06)


def test_no_spread_is_not_passed_off_as_certainty(command):
    printed = [
        command(f"match -n 2 --cards 1 --games 4 --bots zero,zero --seed {seed}").out
        for seed in range(6)
    ]
    assert not any("± 0.00" in text for text in printed)
    assert all("same on every deal" in " ".join(text.split()) for text in printed)
    assert ct.match(ct.Rules(2), ["zero", "zero"], 4).standings[1].lead == (0, None, None)


def test_a_bot_may_return_chances():
    def mostly_low(turn):
        return {min(turn.legal): 0.75, max(turn.legal): 0.25} if turn.legal[1:] else turn.legal[0]

    rules = ct.Rules(2, hook=False)
    found = ct.match(rules, [mostly_low, "zero"], 2000).standings[0].points_per_hand
    assert found.low < 0.75 * 2.5 + 0.25 * 3 < found.high
