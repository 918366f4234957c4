"""One-card formulas and simple rules agree with the solver."""

from dataclasses import replace
from fractions import Fraction

import pytest

from cutthroat import solve
from gametree.cards import Card
from gametree.rules import Rules
from reports.one_card_words import class_cards
from solver.analysis.cut_offs.effects import DealerRecord
from solver.analysis.cut_offs.formulas import SecondSeat, closed_form_cut_off, leader_win, threshold
from solver.analysis.cut_offs.simple_rules import AIM, simple_rules
from solver.analysis.cut_offs.turns import chances_from, turn_after
from solver.methods.one_card.certificate import certify_mix
from solver.methods.one_card.counting import Row
from solver.methods.one_card.odds import bid_value, card_classes
from solver.methods.one_card.strategy import ExactStrategy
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


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_count_for_seat_two_equals_the_solver(players):
    rules = Rules(players)
    solution, classes = solve(rules), card_classes(rules)
    leads = [card for card, kind in classes.items() if turn_after(solution).ones[kind]]
    for card in (Card(rank, rules.trump) for rank in rules.deck_ranks):
        counted = SecondSeat.holding(rules, card, leads).win
        assert counted == turn_after(solution, (1,)).win[classes[card]]


@pytest.mark.parametrize("rules", [Rules(2), Rules(4), Rules(5, trump="NT")], ids=Rules.describe)
def test_the_hook_costs_what_a_game_without_it_returns(rules):
    hooked, free = solve(rules), solve(replace(rules, hook=False))
    record = DealerRecord.of(hooked)
    assert record.hook_cost == free.values[-1] - hooked.values[-1]
    assert free.values[:-1] == hooked.values[:-1]
    assert sum(record.forced) + record.free == 1


def sheet_ones(rules, found, bids):
    """[hand class]: whether a reader of the sheet bids 1."""
    legal = rules.legal_bids(bids)
    if len(legal) == 1:
        return legal * len(class_cards(rules))
    (rule,) = (rule for rule in found if len(bids) + 1 in rule.seats)
    return chances_from(rules, rule.cut_offs[min(sum(bids), 2)])


def test_sheet_costs_equal_the_certificate_of_one_seat_using_the_sheet():
    rules = Rules(6)
    solution = solve(rules)
    found = simple_rules(solution)
    ones = {bids: Row.of(sheet_ones(rules, found, bids)) for bids in solution.strategy.ones}
    costs = [cost for rule in found for cost in rule.costs]
    assert len(costs) == rules.players and 0 < max(costs) < AIM
    for seat, cost in enumerate(costs):
        strategies = [solution.strategy] * rules.players
        strategies[seat] = ExactStrategy(rules, ones)
        assert solution.values[seat] - certify_mix(solution.job, strategies).values[seat] == cost


def test_sheet_costs_equal_a_walk_over_every_deal():
    rules = Rules(4, suits=2, ranks=4)
    solution = solve(rules)
    found = simple_rules(solution, aim=Fraction(1))  # loose, so that there is a cost to check
    costs = [cost for rule in found for cost in rule.costs]
    assert any(costs)
    for seat, cost in enumerate(costs):

        def policy(info, seat=seat):
            bids = info.history.bids
            if len(bids) != seat:
                return {bid: float(p) for bid, p in solution.strategy.policy(info).items()}
            one = sheet_ones(rules, found, bids)[card_classes(rules)[info.hand[0]]]
            return {bid: float(bid == one) for bid in info.legal_actions}

        assert reference.evaluate(rules, policy).gains[seat] == pytest.approx(float(cost))
