"""Every solver, table, habit and piece of advice honours each house rule."""

import csv
import io
import json
from fractions import Fraction

import pytest

import cutthroat as ct
from cutthroat.cli import run
from gametree.situation import read_info_set
from tests.support.paths import ROOT
from tests.support.reference import evaluate
from tests.support.whole_tree import evaluate_states

HOUSE_RULES = {
    "turned": {"turned": "KH"},
    "no hook": {"hook": False},
    "free lead": {"free_lead": True},
    "tricks-plus-10": {"scoring": "tricks-plus-10"},
    "ten-plus-bid": {"scoring": "ten-plus-bid"},
    "miss-penalty": {"scoring": "miss-penalty"},
    "formula": {"scoring": "3 + bid^2 / 2; tricks - 2 * miss"},
    "conditions": {"scoring": "5 + cards if bid == 0 else 10 + bid; over - 2 * under"},
    "table": {"scoring": [[5, 1, 2], [-1, 11, 2], [-2.5, 0, 25]]},
    "all": {"turned": "QS", "hook": False, "free_lead": True, "scoring": "miss-penalty"},
}
each_house_rule = pytest.mark.parametrize("house", HOUSE_RULES.values(), ids=HOUSE_RULES)
CLOSE = {"abs": 1e-4}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTTHROAT_CACHE", str(tmp_path))


def small(players, cards, **house):
    return ct.Rules(players, cards, suits=3, ranks=3, **house)


def checked(solution, locked=None):
    """The deal-by-deal evaluation of the solution, once it has agreed with the certificate."""
    found = evaluate(solution.rules, solution.strategy.policy, solution.objective, locked)
    assert found.values == pytest.approx(solution.values, **CLOSE)
    assert found.gains == pytest.approx(solution.gains, **CLOSE)
    assert sum(found.free_gains) == pytest.approx(solution.nash_conv, **CLOSE)
    assert solution.nash_conv <= solution.target
    return found


def output(capsys, command):
    assert run(command.split()) == 0
    return capsys.readouterr().out


@each_house_rule
@pytest.mark.parametrize(
    ("players", "cards", "objective", "method"),
    [
        (3, 1, "points", "exact"),
        (3, 1, "margin", "cfr"),
        (2, 1, "margin", "lp"),
        (2, 2, "points", "cfr"),
        (2, 2, "margin", "lp"),
    ],
)
@pytest.mark.slow
def test_solvers_and_advice(house, players, cards, objective, method):
    rules = small(players, cards, **house)
    settings = {"objective": objective, "target": 0.01}
    solution = ct.solve(rules, method=method, **settings)
    found = checked(solution)
    if method != "lp":
        hand = "AS KD" if cards == 2 else "KD"
        expected = found.action_values(read_info_set(rules, hand, None, None))
        assert ct.advise(rules, hand, **settings).values == pytest.approx(expected, **CLOSE)


@pytest.mark.parametrize(("cards", "hook"), [(1, False), (2, True)])
def test_the_hook_from_a_hand_size(cards, hook):
    solution = ct.solve(small(2, cards, hook_from=2), target=0.01)
    checked(solution)
    assert solution.values == ct.solve(small(2, cards, hook=hook), target=0.01).values


def test_three_players_with_two_cards_and_every_house_rule():
    checked(ct.solve(ct.Rules(3, 2, suits=2, ranks=4, **HOUSE_RULES["all"]), target=0.05))


@each_house_rule
@pytest.mark.parametrize("cards", [1, 2])
@pytest.mark.slow
def test_responses_to_habits(house, cards):
    rules = small(2, cards, **house)
    adapted = ct.respond(rules, {1: "trump+greedy"}, target=0.01)
    checked(adapted.solution, {0: (True, True)})
    alone = ct.respond(rules, {2: "random"}, 1, "fixed", target=0.01)
    assert checked(alone.solution, {1: (True, True)}).gains[0] == pytest.approx(0, **CLOSE)


def test_habits_take_the_freedom_that_house_rules_give():
    def policies(**house):
        solution = ct.solve(small(2, 2, **house), habits={1: "random", 2: "zero+greedy"})
        return solution.policy("AS KD", [0, 0]), solution.policy("AS KD", [2])

    assert policies() == ({"KD": 1}, {1: 1, 2: 0})
    assert policies(hook=False, free_lead=True) == ({"AS": 0.5, "KD": 0.5}, {0: 1, 1: 0, 2: 0})


def test_the_cache_tells_house_rules_apart(tmp_path):
    games = [small(2, 2, **house) for house in ({}, *HOUSE_RULES.values())]
    first = [tuple(ct.solve(rules, target=0.05).values) for rules in games]
    assert len(set(first)) == len(list(tmp_path.glob("*.solution"))) == len(games)
    assert [tuple(ct.solve(rules, target=0.05).values) for rules in games] == first


@pytest.mark.parametrize("cards", [1, 2])
def test_tables_follow_the_hook(cards, capsys):
    command = f"solve -n 2 --cards {cards} --suits 3 --ranks 3 --target 0.01 --format csv"

    def bids_that_add_up(flags):
        rows = csv.DictReader(io.StringIO(output(capsys, f"{command} {flags}")))
        dealer = [row for row in rows if row["seat"] == "2"]
        return sum(float(row[f"bid_{cards - int(row['earlier_bids'])}"] or 0) for row in dealer)

    assert bids_that_add_up("--hook") == 0 < bids_that_add_up("--no-hook")


@pytest.mark.parametrize("game", ["-n 3 --turned 7S", "-n 2 --cards 2 --ranks 3 --turned KS"])
def test_no_row_holds_the_turned_card(game, capsys):
    table, turned = output(capsys, f"solve {game} --format csv"), game[-2:]
    assert "QS" in table and turned not in table


def test_asking_about_the_turned_card_is_an_error(capsys):
    with pytest.raises(ValueError, match="7S is the turned-up card"):
        ct.solve(ct.Rules(3, turned="7S")).policy("7S")
    assert run(["advise", "-n", "3", "--turned", "7S", "--hand", "7S"]) == 2
    assert "7S is the turned-up card" in capsys.readouterr().err


def test_a_tie_is_shown(capsys):
    advice = ct.advise(ct.Rules(3, scoring="7 + bid"), "JH")
    assert sorted(advice.best) == [0, 1]
    assert advice.values == {0: Fraction(56, 15), 1: Fraction(56, 15)}
    shown = json.loads(output(capsys, "advise -n 3 --scoring 7+bid --hand JH --format json"))
    assert sorted(shown["best"]) == [0, 1]


def test_published_values_with_the_ace_turned_up(capsys):
    values = ["25849/3675", "191392/20825", "278906/62475"]
    rules = ct.Rules(3, turned="AS", scoring="tricks-plus-10")
    assert ct.solve(rules).values == list(map(Fraction, values))
    for flags in ("--turned AS --scoring tricks-plus-10", "--rules oh-hell"):
        shown = json.loads(output(capsys, f"solve -n 3 {flags} --format json"))
        assert shown["values_exact"] == values


@pytest.mark.parametrize(
    ("players", "below", "lowest"),
    [(3, "JH", "QH"), (4, "2S", "3S"), (5, "5S", "6S"), (6, "6S", "7S"), (7, "7S", "8S")],
)
def test_published_cut_offs_with_the_ace_turned_up(players, below, lowest):
    solution = ct.solve(ct.load_rules("oh-hell", players=players))
    assert (solution.policy(below)[1], solution.policy(lowest)[1]) == (0, 1)


@pytest.mark.parametrize("habits", [None, {2: "coin+greedy"}])
@pytest.mark.parametrize("first_lead", ["dealer", "highest-bid"])
@pytest.mark.slow
def test_another_leader_is_certified_on_a_small_deck(first_lead, habits):
    rules = ct.Rules(2, 2, suits=3, ranks=2, first_lead=first_lead)
    solution = ct.solve(rules, habits=habits)
    found = evaluate_states(rules, solution.strategy.policy, "points")
    assert found.values == pytest.approx(solution.values, **CLOSE)
    assert found.gains == pytest.approx(solution.gains, **CLOSE)
    assert solution.nash_conv <= solution.target
    usual = ct.solve(ct.Rules(2, 2, suits=3, ranks=2), habits=habits)
    assert solution.values != pytest.approx(usual.values, abs=0.01)


@pytest.mark.parametrize("method", ["cfr", "lp", "sampled", "compact"])
def test_a_method_that_cannot_honour_a_rule_declines(method):
    with pytest.raises(ct.InputError, match="the dealer leads"):
        ct.solve(small(2, 2, first_lead="dealer"), method=method)


@pytest.mark.parametrize("house", [{"first_lead": "highest-bid"}, {"bidding": "together"}])
def test_a_large_game_under_such_a_rule_is_left_to_advise(house):
    with pytest.raises(ct.TooLargeError, match=r"in which .* too large to solve.*advise"):
        ct.solve(ct.Rules(6, 2, **house))


def test_a_learned_habit_sits_in_a_later_seat_where_all_bid_at_once():
    habits = {2: f"{ROOT / 'examples/habits/made_up_hands.csv'}:Ann"}
    solution = ct.solve(ct.Rules(3, bidding="together"), habits=habits)
    assert solution.policy("AS", seat=2)[1] > 0.9 > solution.policy("2H", seat=2)[1]
