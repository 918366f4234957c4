"""The guide to an estimate's later bids, priced again by listing every deal."""

from functools import cache

import numpy as np
import pytest

import cutthroat as ct
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED, hand_classes, kind_of
from solver.analysis import later_bids
from solver.methods.sampled.tables import COMMON_RUN, context_of
from tests.support.paths import DATA
from tests.support.reference import evaluate

GROUPS = [[SUITED, UNSUITED], [ONE_TRUMP], [TWO_TRUMPS]]
RULES = ct.Rules(3, 2, suits=3, ranks=3)


@cache
def estimate(rules=RULES):
    return ct.solve(rules, method="sampled", effort=0.02, cache=False)


@cache
def exact_values(solution):
    return evaluate(solution.rules, solution.chances).values


def printed_bid(lines, rules, earlier, hand):
    """As a reader finds it, or None where no line applies."""
    fitting = [
        line
        for line in lines
        if (line.seat, line.total) == (len(earlier), min(sum(earlier), 3))
        and (line.exception is None or context_of(line.exception) == context_of(earlier))
    ]
    if not fitting:
        return None
    kind = kind_of(rules, hand)
    count = sum(card.rank for card in hand if kind != ONE_TRUMP or card.suit == rules.trump)
    cut_offs = fitting[-1].cut_offs[[kind in group for group in GROUPS].index(True)]
    return max(bid for bid, least in cut_offs.items() if count >= least)


def exact_loss(solution, lines, seat, only_after=None):
    """A hand, when the seat bids by the lines."""

    def policy(info):
        earlier = info.history.bids
        if len(earlier) == seat and only_after in (None, earlier):
            bid = printed_bid(lines, solution.rules, earlier, info.hand)
            if bid is not None:
                return {bid: 1}
        return solution.chances(info)

    return exact_values(solution)[seat] - evaluate(solution.rules, policy).values[seat]


@pytest.mark.slow
def test_the_cost_and_the_worst_loss_are_those_of_the_printed_lines():
    solution = estimate()
    lines, cost, (worst, bids) = later_bids.fit_later_bids(solution, GROUPS)
    exact = np.mean([exact_loss(solution, lines, seat) for seat in (1, 2)])
    assert cost.mean == pytest.approx(exact, abs=4 * cost.error) and exact > 8 * cost.error
    arises = solution.strategy.frequencies.bids[len(bids), context_of(bids)].sum()
    exact = exact_loss(solution, lines, len(bids), bids) / arises
    assert worst.mean == pytest.approx(exact, abs=4 * worst.error) and arises > COMMON_RUN / 2


@pytest.mark.slow
def test_exceptions_make_every_common_run_safe(monkeypatch):
    solution = estimate(ct.Rules(6, 2, ranks=5))
    guide = later_bids.fit_later_bids(solution, GROUPS)
    monkeypatch.setattr(later_bids, "_ALLOWED_LOSS", np.inf)
    plain = later_bids.fit_later_bids(solution, GROUPS)
    assert sum(guide.worst.loss) <= 0.25 < sum(plain.worst.loss)  # with one standard error
    assert not any(line.exception for line in plain.lines)
    for line in guide.lines:
        if earlier := line.exception:
            hands = hand_classes(solution.rules).hands
            found = [printed_bid(guide.lines, solution.rules, earlier, hand) for hand in hands]
            assert found == line.bids.tolist()
        assert line.seat < 5 or 2 - line.total not in line.bids  # the hook


def test_an_old_file_has_lines_without_figures():
    solution = ct.load(DATA / "v2-two-card-sampled.solution")
    lines, cost, worst = later_bids.fit_later_bids(solution, [[0, 1, 2, 3]])
    assert lines and cost is worst is None
