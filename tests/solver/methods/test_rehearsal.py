"""The start that a large two-card solve takes from a smaller deck."""

import random
from dataclasses import replace

import numpy as np
import pytest

import cutthroat as ct
from gametree.cards import Card
from gametree.hand import History
from gametree.objective import POINTS
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.methods.two_card.first_trick import Decision
from solver.methods.two_card.profile import Profile
from solver.methods.two_card.rehearsal import rehearsed, stretched
from solver.methods.two_card.tables import table_shape
from solver.methods.two_card.trainer import TwoCardTrainer
from solver.runtime.lanes import LANES


def arbitrary_profile(rules):
    rng = np.random.default_rng(1)
    tables = rng.random((*table_shape(rules, stores_dealer=False), LANES), np.float32)
    return Profile(rules, {}, rng.random(bid_tree(rules).shape), tables, 0.0, band=0.05)


def like_cards(cards, rules, small):
    """Each suit's ranks, less those that the other cards take up, are scaled to the small deck."""
    for card in cards:
        others = [other.rank for other in cards if other.suit == card.suit and other != card]
        free = [rank for rank in rules.deck_ranks if rank not in others]
        place = int((free.index(card.rank) + 0.5) * (small.ranks - len(others)) / len(free))
        lower = sum(rank < card.rank for rank in others)
        yield Card(small.deck_ranks[place + lower], card.suit)


@pytest.mark.parametrize(
    "settings", [{}, {"trump": "NT"}, {"trump": "AT"}, {"turned": "KH", "free_lead": True}], ids=str
)
def test_a_stretched_strategy_acts_as_the_small_one_does_with_like_cards(settings):
    rules, rng = ct.Rules(4, 2, ranks=7, **settings), random.Random(1)
    small = replace(rules, ranks=4, turned=None)
    before = arbitrary_profile(small)
    after, chances = stretched(before, rules), set()
    for _ in range(150):
        bids, cards = rng.choice(bid_tree(rules).leaves), rng.sample(rules.deck, rng.randint(2, 4))
        like = list(like_cards(cards, rules, small))
        found = Decision(after, None, History(rules, bids, tuple(cards[2:]))).chance(*cards[:2])
        wanted = Decision(before, None, History(small, bids, tuple(like[2:]))).chance(*like[:2])
        assert found == pytest.approx(wanted, abs=1e-6)
        chances.add(found)
    assert len(chances) > 50
    for index, hand in enumerate(hand_classes(rules).hands):
        like = hand_classes(small).index(like_cards(hand, rules, small))
        assert (after.bids[:, :, index] == before.bids[:, :, like]).all()


@pytest.mark.parametrize(
    "rules", [ct.Rules(3, 2), ct.Rules(4, 2, ranks=7), ct.Rules(4, 2, suits=2, ranks=9)], ids=str
)
def test_smaller_games_are_not_rehearsed(rules):
    assert rehearsed(Job(rules, POINTS, "cfr", 0.003)) is None


@pytest.mark.slow
def test_a_rehearsal_starts_much_nearer_than_an_iteration_gets():
    job = Job(ct.Rules(4, 2, ranks=8), POINTS, "cfr", 0.003)
    cold = TwoCardTrainer(job)
    cold.step(1)
    assert TwoCardTrainer(job, rehearsed(job)).step(1).gap < cold.step(2).gap / 2
