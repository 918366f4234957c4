"""A quick way for a table of any size to bid a forehead hand.

Seat 1 counts the cards that would take the trick. Each later seat does the same among the cards
that fit seat 1's bid, and ignores the other bids. All bid for points.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np

from gametree.forehead import Guesses, card_suits, strengths, winning_seats
from gametree.rules import Bids, Rules
from solver.forehead.bidders import Bidders, prefers_one
from solver.runtime.arrays import Array
from solver.runtime.scope import check_cancelled


@lru_cache(maxsize=32)
def _stronger(rules: Rules, only_suit_led: bool) -> Array:
    """[suit led, strength]: how many cards are stronger."""
    power = strengths(rules)
    if only_suit_led:
        power = power * np.equal.outer(range(rules.suits), card_suits(rules))
    return np.greater.outer(power, range(strengths(rules).max() + 1)).sum(axis=1)


def winning_cards(rules: Rules, seat: int, seen: Sequence[Array], leader: int) -> Array:
    """How many cards would take the trick, found without trying each."""
    smallest_first = sorted(seen, key=np.size)
    if leader == seat:
        by_suit = (
            stronger[reduce(np.maximum, (power[held] for held in smallest_first))]
            for power, stronger in zip(strengths(rules), _stronger(rules, True), strict=True)
        )
        return reduce(np.add, by_suit)
    led = card_suits(rules)[seen[leader - (leader > seat)]]
    best = reduce(np.maximum, (strengths(rules)[led, held] for held in smallest_first))
    return _stronger(rules, False)[led, best]


class QuickBidders(Bidders):
    def ones_seeing(self, bids: Bids, seen: Sequence[Array]) -> Array:
        """The chance that the next seat bids 1. It takes the later bids for 0."""
        rules, seat = self.rules, len(bids)
        if (fixed := self.fixed_one(bids)) is not None:
            return np.array(float(fixed))
        leaders = [rules.first_leader((*rules.as_heard(bids), bid)) for bid in (0, 1)]
        if not seat or rules.bids_together:
            wins = {it: winning_cards(rules, seat, seen, it) for it in set(leaders)}
            deals: Array | int = len(rules.deck) - len(seen)
        else:
            guesses = Guesses(rules, seat, seen)
            weights, _ = self.beliefs(bids[:1], guesses)
            wins = {it: (weights * guesses.wins(it)).sum(axis=-1) for it in set(leaders)}
            deals = weights.sum(axis=-1)
        return prefers_one(rules, (wins[leaders[0]], wins[leaders[1]]), deals) * 1.0

    def _free_ones(self, bids: Bids, guesses: Guesses) -> Array:
        return self.ones_seeing(bids, guesses.seen_by(len(bids)))

    def simulate(self, hands: int, seed: int) -> tuple[Array, Array]:
        """Bids and tricks, each [hand, seat]. The deals depend only on `seed`."""
        rules, random = self.rules, np.random.default_rng(seed)
        deals = random.random((hands, len(rules.deck))).argsort(axis=1)[:, : rules.players].T
        bids, tricks = np.zeros((2, hands, rules.players), np.int64)
        runs: dict[Bids, Array] = {(): np.arange(hands)}  # the hands that were bid so
        for seat, luck in enumerate(random.random(deals.shape)):
            earlier, runs, seen = runs, {}, np.delete(deals, seat, axis=0)
            for run, some in earlier.items():
                check_cancelled()
                bids[some, seat] = luck[some] < self.ones_seeing(run, list(seen[:, some]))
                runs |= {(*run, bid): some[bids[some, seat] == bid] for bid in (0, 1)}
            runs = {run: some for run, some in runs.items() if len(some)}
        for run, some in runs.items():
            tricks[some, winning_seats(rules, list(deals[:, some]), rules.first_leader(run))] = 1
        return bids, tricks
