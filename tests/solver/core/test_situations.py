"""`Solution.situations` against a walk of every deal, and `export --as policy`."""

import csv
import io
from collections import Counter
from functools import cache
from itertools import islice

import numpy as np
import pytest

import cutthroat as ct
from gametree.cards import spell
from gametree.explicit.size import most_situations
from gametree.explicit.walk import Choice, walk
from gametree.hand import History, State
from gametree.parsing import parse_cards
from gametree.rules import deal_count
from tests.support.paths import DATA
from tests.support.reference import all_deals


def key(rules, seat, hand, bids, played):
    cards = parse_cards(hand)
    return seat, cards if rules.is_forehead else tuple(sorted(cards)), bids, played


def walked(solution):
    """{information set: reach}, and the chances there."""
    rules, reach, policies = solution.rules, Counter(), {}
    chances = cache(solution.chances)

    def visit(state, chance):
        history = state.history
        if len(history.played) >= rules.players * (rules.cards - 1) and not history.is_bidding:
            return
        info = state.info_set
        if history.is_bidding or len(info.legal_actions) > 1:
            known = history.seat + 1, info.hand, history.shown_bids, spell(history.played)
            reach[known] += chance
            policies[known] = {str(act): float(it) for act, it in chances(info).items()}
        for action, share in chances(info).items():
            visit(state.after(action), chance * float(share))

    for hands in all_deals(rules.deck, rules.players, rules.cards):
        visit(State(History(rules), hands), 1 / deal_count(rules))
    return reach, policies


def solved(rules, **settings):
    return lambda: ct.solve(rules, **{"habits": {1: "random"}, "target": 0.05} | settings)


def saved(name):
    return lambda: ct.load(DATA / f"{name}.solution")


slow = pytest.mark.slow
SOLUTIONS = {
    "exact": solved(ct.Rules(3, suits=3, ranks=3)),
    "one card by CFR": solved(ct.Rules(3, trump="AT", ranks=2), objective="margin"),
    "together": solved(ct.Rules(3, suits=3, ranks=2, bidding="together")),
    "forehead": solved(ct.Rules(3, suits=3, ranks=2, forehead=True), habits={2: "coin"}),
    "two cards": solved(ct.Rules(2, 2, ranks=2, turned="KS")),
    "all-trump": solved(ct.Rules(2, 2, "AT", ranks=2), habits=None),
    "three seats": solved(ct.Rules(3, 2, "NT", suits=3, ranks=2), habits=None),
    "explicit": solved(ct.Rules(2, 3, suits=3, ranks=2, first_lead="highest-bid")),
    "compact": saved("v5-two-card-compact"),
    "dealer on demand": solved(ct.Rules(2, 2, suits=3, ranks=2), habits=None),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[slow] * (place > 3)) for place, name in enumerate(SOLUTIONS)]
)
def test_every_situation_comes_once_with_its_reach(name, monkeypatch):
    if name == "dealer on demand":
        monkeypatch.setattr("solver.methods.two_card.tuning._MAX_STORED_BYTES", 0)
    solution = SOLUTIONS[name]()
    rules, (reach, policies) = solution.rules, walked(solution)
    rows = list(solution.situations())
    assert Counter(key(rules, *row[:4]) for row in rows) == Counter(reach.keys())
    assert len(rows) <= most_situations(rules)
    for row in rows:
        known, chances = key(rules, *row[:4]), {str(act): it for act, it in row.policy.items()}
        assert row.reach == pytest.approx(reach[known], abs=1e-9)
        assert chances == pytest.approx(policies[known], abs=1e-6)
        assert (row.twins, row.reach_error) == (1, None)

    merged = list(solution.situations(merge_suits=True))
    in_tree = {node for node in walk(rules, merge_suits=True) if isinstance(node, Choice)}
    assert Counter(key(rules, *row[:4]) for row in merged) == Counter(
        (node.seat + 1, node.hand, node.bids, spell(node.played)) for node in in_tree
    )
    assert sum(row.twins for row in merged) == len(rows) > len(merged)
    for row in merged:
        assert row.reach == pytest.approx(row.twins * reach[key(rules, *row[:4])], abs=1e-9)


@pytest.mark.parametrize("merge_suits", [False, True])
def test_exact_reaches_are_fractions_that_add_up_to_one(merge_suits):
    solution, totals = ct.solve(ct.Rules(4)), Counter()
    for seat, hand, bids, played, reach, policy in solution.situations(merge_suits):
        assert policy == solution.policy(hand, bids, played)
        totals[seat] += reach
    assert totals == dict.fromkeys(range(1, 5), 1)


@slow
def test_sampled_reaches_are_within_their_errors():
    solution = ct.solve(ct.Rules(3, 2, suits=3, ranks=2), method="sampled", effort=0.001)
    reach, rows = walked(solution)[0], list(solution.situations())
    assert Counter(key(solution.rules, *row[:4]) for row in rows) == Counter(reach.keys())
    misses = np.array([row.reach - reach[key(solution.rules, *row[:4])] for row in rows])
    errors = np.array([row.reach_error for row in rows])
    assert (abs(misses) <= 5 * errors + 1e-9).all()
    assert 0.3 < np.std(misses[errors > 1e-9] / errors[errors > 1e-9]) < 2
    assert sum(row.reach for row in rows if len(row.bids) == 2) == pytest.approx(1)


def test_only_the_rows_that_are_read_are_worked_out(monkeypatch):
    solution = ct.load(DATA / "v1-two-card-four-players.solution")
    monkeypatch.delattr("solver.methods.two_card.strategy.card_arrivals")
    rows = list(islice(solution.situations(), 28))
    assert {row.seat for row in rows} == {1} and [row.reach for row in rows] == pytest.approx(
        [1 / 28] * 28
    )


def test_the_policy_file_has_the_same_rows(command, tmp_path):
    outcome = command("export -n 3 --habit 1=coin --merge-suits --out", tmp_path / "policy.csv")
    assert outcome.status == 0 and "exact equilibrium" in outcome.err
    rows = list(csv.DictReader(io.StringIO((tmp_path / "policy.csv").read_text())))
    solution = ct.solve(ct.Rules(3), habits={1: "coin"})
    for row, found in zip(rows, solution.situations(merge_suits=True), strict=True):
        taken = [(row[f"action_{n}"], row[f"chance_{n}"]) for n in (1, 2) if row[f"action_{n}"]]
        assert {int(bid): float(it) for bid, it in taken} == solution.policy(
            row["hand"], row["bids"]
        )
        assert float(row["reach"]) == pytest.approx(found.reach, rel=1e-11)
        assert (int(row["seat"]), int(row["twins"])) == (found.seat, found.twins)
    solution.save(tmp_path / "kept.solution")
    again = command("export --as policy --merge-suits --solution", tmp_path / "kept.solution")
    assert again.out == (tmp_path / "policy.csv").read_text()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (
            "-n 4 --cards 2 --as policy",
            "situations, and the limit is 20,000,000. With --merge-suits, -n 4",
        ),
        ("-n 3 --cards 2 --as policy", "With --merge-suits, it fits."),
        ("-n 2 --as efg --habit 1=coin", "--habit matters only with --as policy"),
        ("--solution x --as policy --no-hook", "Leave out --hook"),
        ("-n 2 --as dot --merge-suits", "Only efg and policy can merge"),
        ("-n 3 --cards 2 --merge-suits --out nowhere/policy.csv", "there is no folder"),
    ],
)
def test_refusals_come_before_any_solve(command, cache_folder, flags, message):
    outcome = command(f"export {flags}")
    assert (outcome.status, outcome.out) == (2, "") and message in outcome.err
    assert not cache_folder.exists()
