"""A bidding habit learned from observed bids, smoothed toward equilibrium in two ways.

A multinomial logistic model carries the rows over to hands and seats never seen. Its Gaussian prior
is centred on bidding much as the equilibrium does. Its chances are then blended with the
equilibrium's, at a weight of rows / (rows + PRIOR_ROWS), which bounds how far any chance can move.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from os import PathLike

import numpy as np

from gametree.rules import Bids, Rules
from gametree.symmetry import Hand, hand_classes
from solver.core.solution import Solution
from solver.core.turns import BidTurn
from solver.habits.bid_tables import BidTable, rounded
from solver.habits.evidence import SeenBid
from solver.habits.habit import HabitPolicy, Part
from solver.habits.mixtures import PRIOR_ROWS
from solver.habits.observations import Observation, read_sample
from solver.habits.portraits import MAX_BIDS, portrait_from
from solver.runtime.arrays import Array

_EQUILIBRIUM_WEIGHT = 4.0  # the prior mean, in log-odds
_BROAD, _FINE = 3.0, 1.0  # prior standard deviations, in log-odds
_MOST_NOTICED_TOTAL = 3  # of the earlier bids


def _hand_features(rules: Rules, hand: Hand) -> list[float]:
    """Each is scaled by its weight's prior deviation.

    Counting the cards of each rank *or above* makes neighbouring ranks behave alike.
    """
    trumps = [card.rank for card in hand if card.suit == rules.trump]
    sides = [card.rank for card in hand if card.suit != rules.trump]
    steps = [
        sum(rank >= least for rank in ranks)
        for ranks in (trumps, sides)
        for least in rules.deck_ranks[1:]
    ]
    suited = len(hand) > len({card.suit for card in hand})
    return [_BROAD, _BROAD * len(trumps), *(_FINE * count for count in (suited, *steps))]


def _log_chances(logits: Array) -> Array:
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)


def _fit(features: Array, offsets: Array, counts: Array) -> Array:
    """The most probable weights under a standard normal prior.

    `features` is [situation, bid, weight]; `offsets` and `counts` are [situation, bid].
    """
    from scipy.optimize import minimize  # slow to load

    totals, was_seen = counts.sum(axis=1, keepdims=True), counts > 0

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        logs = _log_chances(offsets + features @ weights)
        loss = weights @ weights / 2 - counts[was_seen] @ logs[was_seen]
        return loss, weights + np.tensordot(totals * np.exp(logs) - counts, features, 2)

    start = np.zeros(features.shape[-1])
    found = minimize(loss_and_gradient, start, jac=True, method="BFGS", tol=1e-7)
    # Rounding often stops it short of `tol`. The prior makes the gradient a bound on the error.
    assert np.linalg.norm(found.jac) < 1e-2, found.message
    return found.x


class _Model:
    def __init__(self, equilibrium: Solution) -> None:
        self._rules = rules = equilibrium.rules
        self._strategy = equilibrium.strategy
        self._classes = hand_classes(rules)
        self._by_hand = np.array([_hand_features(rules, hand) for hand in self._classes.hands])

    def _situations(self, earlier: Bids) -> tuple[Array, Array, Array]:
        """By [hand class, bid]: the equilibrium, the prior's logits, and the features."""
        bids = range(self._rules.cards + 1)
        equilibrium = np.array(self._strategy.bid_chances(earlier), np.float64).T
        legal = np.array([bid in self._rules.legal_bids(earlier) for bid in bids])
        offsets = np.where(legal, _EQUILIBRIUM_WEIGHT * equilibrium, -np.inf)
        total = np.full(len(self._classes), _FINE * min(sum(earlier), _MOST_NOTICED_TOTAL))
        shared = np.column_stack([self._by_hand, total])
        # Each bid has weights of its own, apart from the one on the equilibrium's chance.
        own = (np.eye(len(bids))[:, :, None] * shared[:, None, None, :]).reshape(*offsets.shape, -1)
        return equilibrium, offsets, np.dstack([_BROAD * equilibrium, own])

    def fit(self, observations: Sequence[Observation]) -> Array:
        tallies: dict[Bids, Array] = {}
        for (earlier, hand, bid), count in sorted(Counter(observations).items()):
            if earlier not in tallies:
                tallies[earlier] = np.zeros((len(self._classes), self._rules.cards + 1))
            tallies[earlier][self._classes.index(hand), bid] += count
        parts = []
        for earlier, counts in tallies.items():
            _, offsets, features = self._situations(earlier)
            seen = counts.any(axis=1)
            parts.append((features[seen], offsets[seen], counts[seen]))
        return _fit(*map(np.concatenate, zip(*parts, strict=True)))

    def predict(self, earlier: Bids, weights: Array, share: float) -> Array:
        """[hand class, bid]"""
        equilibrium, offsets, features = self._situations(earlier)
        return (
            share * np.exp(_log_chances(offsets + features @ weights)) + (1 - share) * equilibrium
        )


def learned_near(
    equilibrium: Callable[[], Solution], path: str | PathLike[str], player: str | None, rules: Rules
) -> HabitPolicy:
    """The equilibrium is not asked for until a bid is."""
    name, observations, note = read_sample(path, player, rules)
    share = len(observations) / (len(observations) + PRIOR_ROWS)

    @cache
    def table(seat: int) -> BidTable:
        model = _Model(equilibrium())
        weights, histories = model.fit(observations), rules.bid_histories(seat)
        return rounded(np.array([model.predict(bids, weights, share) for bids in histories]))

    def ask(turn: BidTurn) -> dict[int, Fraction]:
        index, mixes = table(turn.seat - 1)
        row = list(rules.bid_histories(turn.seat - 1)).index(turn.info_set.history.bids)
        return {
            bid: mixes[index[row, hand_classes(rules).index(turn.hand)]][bid] for bid in turn.legal
        }

    def remark() -> str:
        strategy = equilibrium().strategy
        chances = cache(lambda earlier: np.array(strategy.bid_chances(earlier), np.float64))
        bids = [SeenBid(rules, *observation) for observation in observations[-MAX_BIDS:]]
        places = ((it.earlier, hand_classes(rules).index(it.hand or ())) for it in bids)
        usual = [chances(earlier)[:, hand] for earlier, hand in places]
        return portrait_from(bids, usual).note(name)

    weight = f"The rows count for {share:.0%} and the equilibrium for the rest."
    return HabitPolicy(
        f"{name} (learned)", (Part(ask, table=table, remark=remark),), notes=(note, weight)
    )
