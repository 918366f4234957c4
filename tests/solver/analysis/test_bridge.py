"""Samples of bridge deals, and what the scoring rewards."""

from fractions import Fraction
from random import Random

from gametree.bridge.auction import Bid
from gametree.bridge.deals import holdings
from solver.analysis.bridge import samples
from solver.analysis.bridge.scoring import break_even, game_bid


def test_game_and_its_break_even_chance():
    games = [game_bid("AT", value) for value in (30, 40, 50)]
    assert games == [Bid(4, "AT"), Bid(3, "AT"), Bid(2, "AT")]
    assert break_even(Bid(3, "AT"), 40) == Fraction(130 + 50, 180 + 420 - 170)


def test_a_shaped_deal_has_its_shapes():
    deal = samples.shaped_deal(Random(1), (5, 2, 1, 5), (1, 5, 5, 2))
    lengths = [list(map(len, holdings(hand))) for hand in deal.hands[::2]]
    assert lengths == [[5, 2, 1, 5], [1, 5, 5, 2]]
    assert samples.high_card_points(samples.side_cards(deal, 0)) >= 20


def test_samples_do_not_depend_on_the_threads_and_losses_add_up(monkeypatch):
    found = []
    for threads in "12":
        monkeypatch.setenv("CUTTHROAT_THREADS", threads)
        found.append(samples.defences(20, cards=6))
    assert found[0] == found[1]
    for record in found[0]:
        assert sum(record["lost_by_rule"].values()) == record["greedy"] <= record["due"]
        assert sum(record["cards_by_rule"].values()) == 12
