"""Beliefs about hidden cards, against a list of every deal."""

from collections import Counter
from itertools import combinations, product
from math import prod

import numpy as np
import pytest

import cutthroat as ct
from solver.methods.two_card.beliefs import Range, posteriors

DECK = ct.Rules(2, 2, suits=4, ranks=2).deck


def deal_by_deal(ranges):
    found = {seat: Counter() for seat in ranges}
    for deal in product(*([it for it in zip(*r, strict=True) if it[1]] for r in ranges.values())):
        cards = [card for hand, _ in deal for card in hand]
        if len(set(cards)) == len(cards):
            for seat, (hand, _) in zip(ranges, deal, strict=True):
                found[seat][hand] += prod(weight for _, weight in deal)
    return {seat: {h: w / c.total() for h, w in c.items()} for seat, c in found.items() if c}


@pytest.mark.parametrize(
    "sizes", [(2,), (2, 2), (0, 1), (2, 2, 2), (1, 2, 2), (0, 1, 1), (2, 2, 2, 2), (1, 1, 2, 2)]
)
@pytest.mark.parametrize("seed", range(6))
def test_posteriors_are_those_of_the_deals(sizes, seed):
    """Narrow ranges rule many hands out, and some of their weights are as small as trembles."""
    rng, ranges = np.random.default_rng(seed), {}
    for seat, size in enumerate(sizes):
        hands = list(combinations(DECK, size))
        scales = rng.choice([0, 1e-5, 1], len(hands), p=[0.8, 0.1, 0.1]) if size else 1
        ranges[seat] = Range(hands, rng.random(len(hands)) * scales)
    found, wanted = posteriors(DECK, ranges) or {}, deal_by_deal(ranges)
    assert found.keys() == wanted.keys()
    for seat, chances in wanted.items():
        assert found[seat] == pytest.approx(chances, abs=1e-9)
