"""One-card formulas and simple rules agree with the solver."""

from dataclasses import replace
from fractions import Fraction

import pytest

from cutthroat import advise, solve
from gametree.rules import Rules
from reports.one_card_words import class_cards
from solver.analysis.cut_offs.effects import DealerRecord
from solver.analysis.cut_offs.formulas import closed_form_cut_off, leader_win, threshold
from solver.analysis.cut_offs.simple_rules import simple_rules
from solver.analysis.cut_offs.turns import chances_from, turn_after
from solver.methods.one_card.odds import bid_value, card_classes
from tests.support import reference


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [("cutthroat", "5/11"), ("tricks-plus-10", "1/2"), ("miss-penalty", "11/23")]
    + [(f"{bonus} + bid", f"{bonus}/{2 * bonus + 1}") for bonus in (1, 20)],
)
def test_both_bids_score_alike_at_the_threshold(scoring, expected):
    rules = Rules(3, scoring=scoring)
    needed = threshold(rules)
    assert needed == Fraction(expected)
    assert bid_value(rules, 0, needed) == bid_value(rules, 1, needed)


@pytest.mark.parametrize(
    "rules",
    [Rules(players, trump=trump) for players in (2, 3, 4, 7) for trump in ("S", "NT")]
    + [Rules(4, turned="7S"), Rules(3, suits=3, ranks=4)],
    ids=Rules.describe,
)
def test_the_closed_form_equals_the_solver(rules):
    leader = turn_after(solve(rules))
    assert [leader_win(rules, card) for card in class_cards(rules)] == list(leader.win)
    assert closed_form_cut_off(rules) == leader.cut_off


@pytest.mark.parametrize("rules", [Rules(2), Rules(4), Rules(5, trump="NT")], ids=Rules.describe)
def test_the_hook_costs_what_a_game_without_it_returns(rules):
    hooked, free = solve(rules), solve(replace(rules, hook=False))
    record = DealerRecord.of(hooked)
    assert record.hook_cost == free.values[-1] - hooked.values[-1]
    assert free.values[:-1] == hooked.values[:-1]
    assert sum(record.forced) + record.free == 1


def test_rules_that_cannot_be_exact_lose_what_a_walk_over_every_deal_finds():
    # Here a bid of 1 pays for losing the trick, so the best bids form no cut-off.
    rules = Rules(3, suits=2, ranks=4, scoring=lambda bid, tricks: 1 + bid * (1 - 2 * tricks))
    solution = solve(rules)
    found = simple_rules(solution, 1)
    ones = chances_from(rules, found.lines[0].cut_off)

    def policy(info):
        if info.history.bids:
            return {bid: float(p) for bid, p in solution.strategy.policy(info).items()}
        return {ones[card_classes(rules)[info.hand[0]]]: 1.0}

    assert 0 < found.cost == pytest.approx(reference.evaluate(rules, policy).gains[0])
    advised = [(advise(rules, str(card)), ones[kind]) for card, kind in card_classes(rules).items()]
    assert found.worst_loss == max(max(it.values.values()) - it.values[bid] for it, bid in advised)
