"""Grades the one-card hand, where only the bids are chosen. No two cards are taken for twins."""

from itertools import permutations

import numpy as np

from gametree.forehead import winning_seats
from gametree.objective import Objective
from gametree.rules import Rules
from solver.cfr.bidding import bid_tree
from solver.core.batches import every_hand
from solver.core.payoffs import payoffs_by_winners
from solver.grading.asking import Asker
from solver.grading.costliest import Costliest
from solver.grading.sums import BidSums
from solver.methods.one_card.leaves import Evaluator, count_seconds
from solver.runtime.events import Starting
from solver.runtime.scope import counting, report
from solver.runtime.units import duration

MAX_PLAYERS = 12
MAX_FOREHEAD_DEALS = 7_500_000  # four players on the full deck
_UNMERGED_COST, _LONG_SECONDS = 2, 5


def one_card_sums(asker: Asker, objective: Objective, _: Costliest) -> BidSums:
    rules, cards = asker.rules, every_hand(asker.rules)
    chances = asker.bids(cards)
    if (seconds := _UNMERGED_COST * count_seconds(rules, objective)) > _LONG_SECONDS:
        report(Starting(f"Counting every deal needs about {duration(seconds)}."))
    counts = Evaluator(rules, objective, merges_twins=False).counts(chances)
    return BidSums(cards, chances, counts.payoffs, counts.payoffs, counts.deals)


def forehead_sums(asker: Asker, objective: Objective, _: Costliest) -> BidSums:
    """A *hand* here is the cards seen. Arrays over deals have an axis for each seat's card."""
    rules, tree = asker.rules, bid_tree(asker.rules)
    seats, size = range(rules.players), len(rules.deck)
    seen = np.array(list(permutations(range(size), rules.players - 1)))
    chances = asker.bids(seen)
    winners = _winners_by_leader(rules)
    payoffs = payoffs_by_winners(rules, objective, tree.leaves)
    sums = np.zeros((len(tree.leaves), rules.players, 2, len(seen)))
    by_view = np.zeros((rules.players, *(size,) * (rules.players - 1)))
    for leaf, reach in enumerate(counting("grading", list(tree.along_leaves(chances)))):
        by_view[:, *seen.T] = reach
        winner = winners[rules.first_leader(tree.leaves[leaf])]
        for seat in seats:
            weights = np.ones(winner.shape)
            for other in (other for other in seats if other != seat):
                weights *= np.expand_dims(by_view[other], other)
            weights *= winner >= 0
            sums[leaf, seat, 0] = weights.sum(axis=seat)[*seen.T]
            weights *= payoffs[leaf, :, seat][winner]
            sums[leaf, seat, 1] = weights.sum(axis=seat)[*seen.T]
    deals, paid = np.moveaxis(tree.sum_by_move(sums), 2, 0)
    return BidSums(seen, chances, paid, paid, deals)


def _winners_by_leader(rules: Rules) -> dict[int, np.ndarray]:
    """Each is -1 where a card would be dealt twice."""
    cards = np.indices((len(rules.deck),) * rules.players, sparse=True)
    is_real = np.ones((len(rules.deck),) * rules.players, bool)
    for one, other in permutations(cards, 2):
        is_real &= one != other
    leaders = set(map(rules.first_leader, bid_tree(rules).leaves))
    return {
        leader: np.where(is_real, winning_seats(rules, cards, leader), -1).astype(np.int8)
        for leader in leaders
    }
