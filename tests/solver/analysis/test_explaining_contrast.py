"""Sampled explanations are held to exact answers, within their own standard errors."""

from itertools import combinations

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import State
from gametree.parsing import parse_card
from gametree.situation import read_info_set
from solver.analysis.explaining.contrast import contrast, leading_actions
from solver.analysis.explaining.holdings import HandFact, hand_facts
from solver.core.advice import advise
from solver.engine.adviser import Consultation
from solver.search.model import Model

pytestmark = pytest.mark.slow


def ask(source, *situation, effort=1.0):
    info = read_info_set(source.rules, *situation)
    if isinstance(source, Model):
        return Consultation(
            source, source.objective, info, source.advise(info, 0, effort), 0, effort
        )
    return Consultation(source, source.job.objective, info, advise(source, info), 0, effort)


def compare(source, *situation, effort=1.0):
    asked = ask(source, *situation, effort=effort)
    return asked.info, asked.advice, contrast(asked, leading_actions(asked.advice))


def endings(solution, state):
    """Every way for the hand to end, with its chance."""
    if state.history.is_over:
        yield 1.0, state
        return
    for action, chance in solution.chances(state.info_set).items():
        if chance:
            yield from ((chance * p, end) for p, end in endings(solution, state.after(action)))


def test_holdings_and_misses_agree_with_a_walk_of_every_deal():
    solution = ct.solve(ct.Rules(2, 2, suits=3, ranks=5))
    info, _, found = compare(solution, "QS QH", None, None)
    deck, (first, second, _) = solution.rules.deck, found.fates
    hands = list(combinations([card for card in deck if card not in info.hand], 2))

    def mean(bid, figure):
        states = (State(info.history, (info.hand, hand)).after(bid) for hand in hands)
        return np.array([sum(p * figure(e) for p, e in endings(solution, s)) for s in states])

    leads = mean(first, lambda end: end.payoffs()[0]) - mean(second, lambda end: end.payoffs()[0])
    held = np.array([[[c in hand for c in deck] for hand in (info.hand, other)] for other in hands])
    facts = dict(hand_facts(info, held))
    assert found.swings
    for fact, chance, if_so, if_not in found.swings:
        holds = facts[fact]
        for measure, exact in (chance, holds), (if_so, leads[holds]), (if_not, leads[~holds]):
            assert measure.mean == pytest.approx(exact.mean(), abs=4 * measure.error + 1e-9)
    over = mean(1, lambda end: end.history.tricks_won[0] == 2).mean()
    assert found.fates[1].over == pytest.approx(over, abs=4 * found.fates[1].error)
    assert found.fates[0].under == found.fates[2].over == 0


@pytest.mark.parametrize(
    ("cards", "objective", "habits", "situation"),
    [
        (2, "points", None, ("KS QH", "1", None)),
        (2, "points", {1: "80%trump+greedy"}, ("KS JS", "1,1,1", "QH")),
        (2, "margin", None, ("AH QD", "1,0,0", None)),
        (1, "margin", None, ("QS", "0", None)),
        (1, ct.Win([40, 45, 44]), None, ("QS", None, None)),
    ],
)
def test_the_sampled_lead_is_the_solutions(cards, objective, habits, situation):
    solution = ct.solve(ct.Rules(3, cards, suits=3, ranks=4), objective, habits)
    _, advice, found = compare(solution, *situation)
    first, second, *_ = (advice.values[action] for action in found.fates)
    assert found.lead.mean == pytest.approx(first - second, abs=4 * found.lead.error + 1e-6)


def test_the_sampled_lead_is_the_estimates():
    question = Model(ct.Rules(3, 4)), "AS 5S KH 4H", "1", None
    _, advice, found = compare(*question, effort=0.3)
    first, second, *_ = found.fates
    error = np.hypot(found.lead.error, advice.loss_errors[second])
    lead = advice.values[first] - advice.values[second]
    assert found.lead.mean == pytest.approx(lead, abs=4 * error)
    assert found == compare(*question, effort=0.3)[2]
    assert found.fates[0].under == 0 and found.fates[0].over > 0.9


def test_the_card_that_decides_is_found():
    model = Model(ct.Rules(2, 3, suits=2, ranks=6))
    found = contrast(ask(model, "KS QS JS", None, None, effort=0.2), [3, 2])
    fact, chance, if_so, if_not = found.swings[0]
    assert fact == HandFact(1, "S", above=parse_card("KS"))
    assert (if_so.mean, if_not.mean) == pytest.approx((-7, 8))
    assert chance.mean == pytest.approx(3 / 9, abs=4 * chance.error)


def test_nothing_is_reported_where_no_holding_matters():
    _, _, found = compare(ct.solve(ct.Rules(2, 2, suits=3, ranks=5)), "AS KS", None, None)
    assert found.swings == [] and found.lead.mean == pytest.approx(7)
