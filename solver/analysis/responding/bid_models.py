"""What each bid is worth to one seat at one table, learned from bids that were played out.

It is a ridge regression of the differences in payoff between bids on the same deal. Its inputs are
products of terms for the bid and features of the situation, so that "one more trick than usual"
can be learned for a whole kind of situation at once.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from solver.analysis.responding.algebra import gram, times
from solver.analysis.responding.ridge import evidence_of, fitted_weights
from solver.analysis.responding.rows import MOST_BANDS
from solver.runtime.arrays import Array

_FARTHEST = 3  # tricks from the network's favourite bid
# In the network's units of worth: a bid worth this much less is 1/e as near, or as often tried.
_NEARNESS, _CURIOSITY = 0.5, 0.3
_LEAST_TRIED = 0.1
_COMPONENTS, _COMPONENTS_BY_BAND = 16, 3  # of the network's hidden layer
_WIDEST = 3.0  # standard deviations, so that a strange situation is not given a wild value
_VARYING_TERMS = 4  # the first ones; the others have one weight for all situations


class BidView(NamedTuple):
    """What a seat can see when it bids, in many deals."""

    worth: Array  # [deal, bid], by the instant policy; minus infinity for a barred bid
    hidden: Array  # [deal, unit] of the same network
    total: Array  # [deal]: of the bids heard
    heard: Array  # [deal]: of those from seats with habits

    def at(self, deals: Array) -> "BidView":
        return BidView(*(part[deals] for part in self))

    @property
    def gaps(self) -> Array:
        return self.worth - self.worth.max(axis=1, keepdims=True)

    @property
    def candidates(self) -> Array:
        away = np.arange(self.worth.shape[1]) - self.worth.argmax(axis=1, keepdims=True)
        return np.isfinite(self.worth) & (abs(away) <= _FARTHEST)

    def to_try(self, random: np.random.Generator) -> Array:
        """[deal, bid]: mostly the close ones, as only those can change."""
        chances = np.maximum(np.exp(self.gaps / _CURIOSITY), _LEAST_TRIED)
        tried = self.candidates & (random.random(chances.shape) < chances)
        return tried & (tried.sum(axis=1, keepdims=True) > 1)


def _band_tops(heard: Array) -> Array:
    """The highest total of each band but the last. Many totals are grouped by their frequency."""
    tops = np.unique(heard)
    if len(tops) > MOST_BANDS:
        shares = np.arange(1, MOST_BANDS + 1) / MOST_BANDS
        tops = np.unique(np.quantile(heard, shares, method="lower"))
    return tops[:-1]


@dataclass(frozen=True, eq=False)
class BidModel:
    centre: Array  # [unit]
    axes: Array  # [unit, component], scaled to a variance of 1
    band_tops: Array
    weights: Array | None = None  # [feature, term], once it is fitted

    @classmethod
    def unfitted(cls, pilot: BidView) -> Self:
        centre = pilot.hidden.mean(axis=0)
        variances, axes = np.linalg.eigh(gram(pilot.hidden - centre) / len(pilot.hidden))
        variances, axes = variances[::-1][:_COMPONENTS], axes[:, ::-1][:, :_COMPONENTS]
        axes = axes / np.sqrt(np.maximum(variances, 1e-4 * variances[0] + 1e-9))
        return cls(centre, axes.astype(np.float32), _band_tops(pilot.heard))

    def bands(self, heard: Array) -> Array:
        return np.searchsorted(self.band_tops, heard)

    def _features(self, view: BidView) -> Array:
        """[deal, feature]. The first is always 1."""
        features = np.ones((len(view.hidden), 1 + _COMPONENTS), np.float32)
        features[:, 1:] = np.clip(times(view.hidden - self.centre, self.axes), -_WIDEST, _WIDEST)
        if not len(self.band_tops):
            return features
        in_band = self.bands(view.heard)[:, None] == np.arange(len(self.band_tops) + 1)
        by_band = in_band[:, :, None] * features[:, None, : 1 + _COMPONENTS_BY_BAND]
        return np.hstack([features, by_band.reshape(len(features), np.prod(by_band.shape[1:]))])

    @staticmethod
    def _terms(view: BidView, prior: Array) -> Array:
        """[term, deal, bid]. The last is the `prior`."""
        gaps, bids = np.maximum(view.gaps, -9), np.arange(view.worth.shape[1], dtype=np.float32)
        near = np.exp(gaps / _NEARNESS)
        middle = (near**2 * bids).sum(axis=1) / (near**2).sum(axis=1)
        away = np.clip(bids - middle[:, None], -2, 2)
        excess = view.total[:, None] + bids - bids[-1]
        terms = [near, near * away, away / 2, bids == 0, gaps, excess == 0, excess > 0]
        terms += [near * (bids == bid) for bid in bids[1:]]
        return np.stack(np.broadcast_arrays(*terms, prior), dtype=np.float32)

    def values(self, view: BidView, prior: Array) -> Array:
        """[deal, bid], up to a constant for each deal. `prior` is an earlier guess at the same."""
        assert self.weights is not None
        by_term = times(self._features(view), self.weights)
        return np.einsum("tdb,dt->db", self._terms(view, prior), by_term)

    def evidence(self, view: BidView, prior: Array, tried: Array, payoffs: Array) -> Array:
        """For the regression. `tried` and `payoffs` are [deal, bid]."""
        terms = np.concatenate([self._terms(view, prior), [payoffs]])
        means = (terms * tried).sum(axis=2, keepdims=True) / tried.sum(axis=1, keepdims=True)
        deals, bids = np.nonzero(tried)
        terms = (terms - means)[:, deals, bids].T.astype(np.float32)
        varying = self._features(view)[deals, :, None] * terms[:, None, :_VARYING_TERMS]
        varying = varying.reshape(len(deals), np.prod(varying.shape[1:]))
        rows = np.hstack([varying, terms[:, _VARYING_TERMS:]])
        return evidence_of(rows, int(np.searchsorted(deals, len(tried) // 2)))

    def fitted(self, evidence: Array, view: BidView) -> Self:
        """Any `view` will do."""
        found = fitted_weights(evidence)
        features = self._features(view).shape[1]
        varying, steady = np.split(found, [features * _VARYING_TERMS])
        weights = np.zeros((features, _VARYING_TERMS + len(steady)), np.float32)
        weights[:, :_VARYING_TERMS] = varying.reshape(features, _VARYING_TERMS)
        weights[0, _VARYING_TERMS:] = steady
        return replace(self, weights=weights)
