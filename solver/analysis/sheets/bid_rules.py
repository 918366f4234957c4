"""Rules of bidding for a cheat sheet: a point count, and the points needed for each bid."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from gametree.cards import ACE, NO_TRUMP
from gametree.rules import Bids, Rules
from gametree.symmetry import by_strength, hand_classes
from solver.cfr.bidding import bid_tree
from solver.runtime.arrays import Array

LEADER, MIDDLE, DEALER = range(3)
HIGH_TOTAL = 3  # higher totals of earlier bids are read as this one
_SUITED_POINTS = (0, 2, -2, 3, -3, 5, -5, 10, -10)
_BARRED = -10.0  # points per hand: worse than any legal bid
_SIMPLER_BY = 0.002  # points per hand that a further clause in a count must earn


class Count(NamedTuple):
    """A side card counts its rank above `side_floor`, and a trump its rank plus `trump_bonus`."""

    side_floor: int
    trump_bonus: int
    suited: int  # added for two side cards of one suit
    lower_weight: int  # multiplies the points of the weaker card

    @property
    def clauses(self) -> int:
        return (0 < self.side_floor < ACE) + (self.suited != 0) + (self.lower_weight != 1)


class Spot(NamedTuple):
    """All that a sheet notices of the seat and the earlier bids."""

    role: int
    total: int


Steps = Mapping[int, int]  # for each bid that is made, in rising order: the least points for it
BidRule = tuple[Count, Steps]


class BidRules(NamedTuple):
    counts: tuple[Count, Count]  # seat 1's, and every later seat's
    steps: Mapping[Spot, Steps]
    exceptions: Mapping[Bids, BidRule]  # by the earlier bids

    def usual_count(self, earlier: Bids) -> Count:
        return self.counts[bool(earlier)]


def spot_of(rules: Rules, earlier: Bids) -> Spot:
    role = DEALER if len(earlier) == rules.players - 1 else MIDDLE if earlier else LEADER
    return Spot(role, min(sum(earlier), HIGH_TOTAL))


def _points(rules: Rules, counts: Sequence[Count]) -> Array:
    """[count, hand class]"""
    hands = [by_strength(rules, hand) for hand in hand_classes(rules).hands]
    ranks = np.array([[card.rank for card in hand] for hand in hands]).T[:, None]
    is_trump = np.array([[card.suit == rules.trump for card in hand] for hand in hands]).T[:, None]
    is_suited = np.array([one.suit == other.suit != rules.trump for one, other in hands])
    floor, bonus, suited, lower_weight = np.array(counts).T[:, :, None]
    stronger, weaker = np.where(is_trump, ranks + bonus, np.maximum(ranks - floor, 0))
    return stronger + lower_weight * weaker + suited * is_suited


def _family(rules: Rules) -> list[Count]:
    bonuses = [0] if rules.trump == NO_TRUMP else [0, 2, 5, 8, 10, 15, 20]
    floors = [0, *range(5, ACE + 1)]
    return [Count(*each) for each in product(floors, bonuses, _SUITED_POINTS, (1, 0, 2))]


def _best_cuts(points: Array, worths: Array) -> tuple[Array, Array]:
    """For each count, the best worth and the points [2, count] from which to bid 1 and 2."""
    least, size, counts = points.min(), np.ptp(points) + 2, len(points)
    cells = (points - least + 1 + size * np.arange(counts)[:, None]).ravel()
    # [bid, count, cut]: the worth of that bid, summed over the hands below the cut
    below = np.array(
        [np.bincount(cells, np.tile(worth, counts), counts * size) for worth in worths]
    )
    below = below.reshape(-1, counts, size).cumsum(axis=2)
    first, second = below[0] - below[1], below[1] - below[2]
    totals = np.maximum.accumulate(first, axis=1) + second + below[2, :, -1:]
    upper = totals.argmax(axis=1)
    lower = np.where(np.arange(size) <= upper[:, None], first, -np.inf).argmax(axis=1)
    return totals.max(axis=1), np.array([lower, upper]) + least


def _fit(
    rules: Rules, worths: Mapping[Spot, Array], family: Sequence[Count]
) -> tuple[Count, dict[Spot, Steps]]:
    """The best one count for all these spots, with each spot's own steps."""
    points = _points(rules, family)
    fits = {spot: _best_cuts(points, worth) for spot, worth in worths.items()}
    penalties = _SIMPLER_BY * np.array([count.clauses for count in family])
    best = int((sum(worth for worth, _ in fits.values()) - penalties).round(9).argmax())
    steps: dict[Spot, Steps] = {}
    for spot, (_, cuts) in fits.items():
        bids = (points[best] >= cuts[:, best, None]).sum(axis=0)
        steps[spot] = {int(bid): int(points[best, bids == bid].min()) for bid in np.unique(bids)}
    return family[best], steps


def find_bid_rules(rules: Rules, worths: Array) -> BidRules:
    """Tries every count of the family with every pair of cuts. `worths`: [node, bid, class]."""
    tree = bid_tree(rules)
    by_spot: dict[Spot, Array] = {}
    for earlier, worth in zip(tree.nodes, np.where(tree.legal, worths, _BARRED), strict=True):
        spot = spot_of(rules, earlier)
        by_spot[spot] = by_spot.get(spot, 0) + worth
    opening = spot_of(rules, ())
    first, first_steps = _fit(rules, {opening: by_spot.pop(opening)}, _family(rules))
    later, later_steps = _fit(rules, by_spot, _family(rules))
    return BidRules((first, later), first_steps | later_steps, {})


def own_rules(rules: Rules, usual: Count, earlier: Bids, worths: Array) -> Iterator[BidRule]:
    """For one run of earlier bids: new steps on the usual count, and then a count of its own.

    `worths` is [bid, class], given that the run has arisen.
    """
    tree, spot = bid_tree(rules), spot_of(rules, earlier)
    legal = np.where(tree.legal[tree.node_of[earlier]], worths, _BARRED)
    for family in ([usual], _family(rules)):
        count, steps = _fit(rules, {spot: legal}, family)
        yield count, steps[spot]


def rule_chances(rules: Rules, count: Count, steps: Steps) -> Array:
    """[bid, hand class]"""
    places = np.searchsorted(list(steps.values()), _points(rules, [count])[0], side="right") - 1
    return np.eye(rules.cards + 1)[:, np.array(list(steps))[places]]


def bid_chances(rules: Rules, bidding: BidRules) -> Array:
    """[node, bid, hand class]"""

    def rule(earlier: Bids) -> BidRule:
        usual = bidding.usual_count(earlier), bidding.steps[spot_of(rules, earlier)]
        return bidding.exceptions.get(earlier, usual)

    return np.array([rule_chances(rules, *rule(earlier)) for earlier in bid_tree(rules).nodes])
