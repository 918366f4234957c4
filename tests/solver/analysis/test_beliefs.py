"""The arithmetic of beliefs, against counting every hand."""

from itertools import combinations

import pytest

from solver.analysis.beliefs import card_chances, chance_of_any, mean_held

UNSEEN = ["AS", "KS", "AH", "KH", "AD"]
SPADES = {"AS", "KS"}


@pytest.mark.parametrize("measure", [chance_of_any, mean_held])
@pytest.mark.parametrize("size", [1, 2, 4])
def test_even_beliefs_are_the_blind_ones(measure, size):
    hands = [" ".join(hand) for hand in combinations(UNSEEN, size)]
    believed, blind = measure(dict.fromkeys(hands, 1 / len(hands)), SPADES, len(UNSEEN))
    assert believed == pytest.approx(blind)


def test_uneven_beliefs():
    hands = {"AS KS": 0.25, "AS AH": 0.5, "KH AD": 0.25}
    assert chance_of_any(hands, SPADES, len(UNSEEN)) == pytest.approx((0.75, 0.7))
    assert mean_held(hands, SPADES, len(UNSEEN)) == pytest.approx((1, 0.8))
    assert list(card_chances(hands).items())[:2] == [("AS", 0.75), ("AH", 0.5)]
