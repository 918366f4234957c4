"""Bidding guides for larger hands."""

import pytest

import cutthroat as ct
from gametree.parsing import parse_cards
from solver.analysis.point_counts import Guide, fit_guide
from solver.search.model import Model

GUIDE = Guide((1, 4, 3, 2, 2, 1))


@pytest.mark.parametrize(
    ("hand", "bids", "points", "bid"),
    [
        ("AS 9S 2S", (), 10, 2),
        ("AH KH 2D", (), 4, 1),
        ("AH KH 2D", (1, 1), 4, 0),  # barred, with nothing left over
        ("AH KH 2S", (1, 1), 6, 2),  # barred, with 2 left over
        ("2H 3H 4H", (2, 1), 1, 1),
        ("AS KS QS", (0, 0), 13, 2),
    ],
)
def test_a_guide_bids_as_the_chapter_says(hand, bids, points, bid):
    turn = ct.BidTurn(ct.Rules(3, 3), len(bids) + 1, parse_cards(hand), bids)
    assert (GUIDE.points(turn), GUIDE.bid(turn)) == (points, bid)


def test_fitting_finds_a_guide_that_bids_like_its_teacher(monkeypatch):
    def policy(self, info):
        turn = ct.BidTurn(self.rules, info.history.seat + 1, info.hand, info.history.bids)
        return {bid: float(bid == GUIDE.bid(turn)) for bid in turn.legal}

    monkeypatch.setattr(Model, "chances", policy)
    assert fit_guide([ct.Rules(4, 6), ct.Rules(4, 8)], 100, seed=0) == GUIDE
