"""Predictive discounted counterfactual regret minimisation, for any hand size.

Old regrets fade and negative ones are dropped (Brown and Sandholm, 2019). The next strategy counts
the latest regret twice, as a guess at the one to come (Farina, Kroer and Sandholm, 2021), which
damps the cycles of mixed equilibria. Every seat updates at once. `training` runs the loop.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from solver.cfr.bidding import kept_to
from solver.core.solution import Solution
from solver.runtime.arrays import Array

_REGRET_POWER = 1.5
_AVERAGE_POWER = 5
INERTIA = 0.4  # Cutthroat points of regret behind a warm start, so that one step cannot undo it
# Behind a restart. So much makes every step small, which damps a cycle round an equilibrium.
RESTART_INERTIA = 40.0


class Discounts(NamedTuple):
    keep: float  # the share of the regrets carried to the next iteration
    weight: float  # of this iteration in the average

    @classmethod
    def at(cls, iteration: int) -> "Discounts":
        """Iterations count from 1."""
        growth = iteration**_REGRET_POWER
        return cls(growth / (growth + 1), float(iteration) ** _AVERAGE_POWER)


class Brakes(NamedTuple):
    """Shortens the steps of a choice that turns back, as Riedmiller and Braun's Rprop does."""

    brake: float = 0.0  # such a choice is backed by so many times its regrets
    ease: float = 1.0  # any other keeps this share of them, and so speeds up


class StepResult(NamedTuple):
    """Of the strategy that a step played while it learned. Only a certificate can be trusted."""

    gap: float
    bid_loss: float  # the worst that finishing is not expected to mend, in points


class Trainer(Protocol):
    """One game's learning state. Its results must not depend on timing or on the thread count."""

    settling: int  # iterations to run before the first certificate; 0 leaves it to the loop
    prefers_average: bool  # whether that is likelier to pass than the latest strategy

    def step(self, iteration: int) -> StepResult:
        """Learns once."""

    def certify(self, latest: bool) -> Solution:
        """A copy of the latest strategy or of the average one, with its certificate."""

    def restart(self, iterations: int) -> None:
        """Begins again from the average of these iterations. The next step is number 1."""

    def state(self) -> Mapping[str, Array]:
        """The live arrays: filling those of a new trainer with these resumes the run."""


class BidNodes(Protocol):
    @property
    def legal(self) -> Array:
        """Whether a bid may be made. It broadcasts to [node, bid, hand class]."""


@dataclass
class BidLearner:
    """Regret matching at the nodes that `learns` marks; the others keep their strategy."""

    tree: BidNodes
    strategy: Array  # [node, bid, hand class]: the next one to play
    learns: Array  # [node]
    tie: float  # payoffs that differ by less than this fraction are equal but for rounding

    def __post_init__(self) -> None:
        self.average = self.strategy.copy()
        self._regrets = np.zeros_like(self.strategy)
        self._total_weight = np.zeros(1)

    def state(self) -> dict[str, Array]:
        return {
            "bids": self.strategy,
            "bid_average": self.average,
            "bid_regrets": self._regrets,
            "bid_weight": self._total_weight,
        }

    def back(self, regret: Array) -> None:
        """Gives a warm start some staying power: `regret` [node, class] in its favour."""
        self._regrets += self.strategy * regret[:, None]

    def finished(self, latest: bool, negligible: float) -> Array:
        """A strategy to publish, without the learned chances below `negligible`."""
        strategy = self.strategy if latest else self.average
        kept = strategy * (strategy >= negligible)
        return np.where(self.learns[:, None, None], kept / kept.sum(axis=1)[:, None], strategy)

    def restart(self) -> None:
        self.strategy[:] = self.average
        self._regrets[:] = self._total_weight[:] = 0

    def keep_to(self, is_allowed: Array) -> None:
        """Forgets the other bids, so that the earlier seats learn to reply to those that stay."""
        self.strategy[:] = kept_to(self.strategy, is_allowed)
        self._regrets *= is_allowed

    def cap(self, limit: Array) -> None:
        """Shrinks each situation's regrets to a total of `limit` [node, class] at most.

        A situation that has become rare would otherwise keep what it learned while it was common.
        """
        total = self._regrets.sum(axis=1)
        self._regrets *= np.divide(limit, total, out=np.ones_like(total), where=total > limit)[
            :, None
        ]

    def brake(self, values: Array, last_step: Array, brakes: Brakes) -> None:
        """Comes before `update` with the same values. `last_step` is a change of the strategy."""
        pull = (values * last_step).sum(axis=1)
        total = self._regrets.sum(axis=1)
        self._regrets *= np.where(pull > 0, brakes.ease, 1)[:, None]
        self.back(total * (pull < 0) * brakes.brake)

    def update(self, values: Array, discounts: Discounts) -> None:
        """`values` [node, bid, class] are counterfactual: weighted by the other seats' reach."""
        self._total_weight += discounts.weight
        self.average += discounts.weight / self._total_weight * (self.strategy - self.average)
        regrets = values - (self.strategy * values).sum(axis=1, keepdims=True)
        # By the node's top value: a hand whose bids are all worth 0 has rounding noise too.
        noise = self.tie * np.abs(values).max(axis=(1, 2), keepdims=True)
        regrets *= self.tree.legal & (np.abs(regrets) > noise)
        self._regrets += regrets
        gains = np.maximum(self._regrets + regrets, 0)
        self._regrets *= (self._regrets > 0) * discounts.keep
        total = gains.sum(axis=1, keepdims=True)
        has_preference = (total > 0) & self.learns[:, None, None]
        np.divide(gains, total, out=self.strategy, where=has_preference)
