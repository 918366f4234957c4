"""The one frozen record that every method returns."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from gametree.cards import Card, spell
from gametree.errors import InputError, switch
from gametree.files.saving import saving_to
from gametree.forehead import views
from gametree.hand import Action, InfoSet
from gametree.parsing import BidsLike, CardsLike
from gametree.rules import Rules
from gametree.situation import read_info_set
from gametree.symmetry import hand_classes
from solver.core.batches import TurnBatch
from solver.core.job import Job
from solver.core.losses import (
    CARD_LOSSES,
    CardLosses,
    Situation,
    allowed_bid_loss,
    allowed_costly_cards,
)
from solver.core.policy import Policy
from solver.core.records import KIND, evidence_record, habit_arrays, job_record, job_version
from solver.core.situations import ReachedSituation, situations_of
from solver.core.strategy import AnswersBatches, BidLoss, Certificate, Estimate, Strategy
from solver.core.trace import TracePoint, trace_records
from solver.runtime.archive import write_archive
from solver.runtime.arrays import Array, Number

# None, for an estimate only. Typed as Any, as typeshed does, so that code which asks for certified
# solutions need not rule it out at every use.
MaybeNone = Any


def public_action(action: Action) -> int | str:
    return str(action) if isinstance(action, Card) else action


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Policy):
    """A strategy for every seat, with its certificate or an estimate. Sequences start at seat 1."""

    job: Job
    evidence: Certificate | Estimate
    strategy: Strategy = field(repr=False)
    iterations: int = 0
    # Or else why the solve ended: "time", "stalled", or "iterations" if so many were asked for.
    stopped: str = "target"
    trace: tuple[TracePoint, ...] = ()  # of the run that found it, for the methods that keep one

    @property
    def certificate(self) -> Certificate:
        if isinstance(self.evidence, Estimate):
            raise InputError("A sampled estimate has no certificate.")
        return self.evidence

    @property
    def estimate(self) -> Estimate | None:
        return self.evidence if isinstance(self.evidence, Estimate) else None

    @property
    def rules(self) -> Rules:
        return self.job.rules

    @property
    def objective(self) -> str:
        return self.job.objective.name

    @property
    def method(self) -> str:
        return self.job.method

    @property
    def target(self) -> float:
        return self.job.target

    @property
    def values(self) -> list[Number]:
        """The expected payoff per hand."""
        return list(self.evidence.values)

    @property
    def gains(self) -> list[Number] | MaybeNone:
        """What each seat could add by its best change of any kind, a locked seat included."""
        return list(self.certificate.gains) if self.certified else None

    @property
    def nash_conv(self) -> Number | MaybeNone:
        """The gains left to the choices that no habit locks, summed over seats."""
        return self.certificate.nash_conv if self.certified else None

    @property
    def certified(self) -> bool:
        """Whether the gains are exact best responses in the full game. If not, they are None."""
        return self.estimate is None

    @cached_property
    def _worst_bid(self) -> BidLoss | None:
        return self.strategy.worst_bid(self.job.free_seats(True)) if self.certified else None

    @property
    def worst_loss(self) -> Number | MaybeNone:
        """The most that any unlocked bid on the path loses, given that its situation has arisen."""
        return self._worst_bid.loss if self._worst_bid else 0.0 if self.certified else None

    @property
    def worst_situation(self) -> Situation | None:
        """Where `worst_loss` is lost. None for an estimate, and where habits lock every bid."""
        if self._worst_bid is None:
            return None
        _, bids, hand_class = self._worst_bid
        rules = self.rules
        if rules.is_forehead:
            cards = views(rules).example(hand_class)
        else:
            cards = hand_classes(rules).hands[hand_class]
        return Situation(len(bids) + 1, spell(cards), rules.heard(bids))

    @property
    def card_losses(self) -> CardLosses | None:
        """None with one card, for an estimate, and for a file saved before they were counted."""
        if not self.certified or (by_seat := self.strategy.card_losses()) is None:
            return None
        choices, *counts = map(round, by_seat[self.job.free_seats(False)].sum(axis=0))
        losses = (float(f"{loss * self.job.scale:.6g}") for loss in CARD_LOSSES)
        return CardLosses(choices, dict(zip(losses, counts, strict=True)))

    @property
    def value_errors(self) -> list[float] | None:
        """The standard errors of an estimate's values."""
        return list(self.estimate.value_errors) if self.estimate else None

    @property
    def gain_lower_bounds(self) -> list[float] | None:
        """What an estimate's seats were shown to gain by deviating. Their best may gain more."""
        return self.estimate.gain_lower_bounds if self.estimate else None

    @property
    def gain_lower_bound_errors(self) -> list[float] | None:
        """The standard errors of those bounds."""
        return list(self.estimate.deviation_errors) if self.estimate else None

    @property
    def reached_target(self) -> bool:
        if self.stopped == "iterations":
            return bool(self.nash_conv <= self.target)
        return self.stopped == "target"

    @property
    def algorithm(self) -> str | None:
        """The textbook algorithm that was asked for, if any."""
        return self.job.algorithm

    def check_fits(self, rules: Rules) -> None:
        if rules != self.rules:
            raise InputError(
                f"The solution is for {self.rules.describe()}, not for {rules.describe()}."
            )

    def chances(self, turn: InfoSet, seed: int = 0) -> Mapping[Action, Number]:
        self.check_fits(turn.history.rules)
        return self.strategy.policy(turn)

    def batch_chances(self, batch: TurnBatch, seed: int = 0) -> Array:
        self.check_fits(batch.rules)
        if batch.is_bidding and not self.rules.is_forehead:
            return np.array(self.strategy.bid_chances(batch.runs[0]), float).T[batch.classes]
        if isinstance(self.strategy, AnswersBatches):
            return self.strategy.batch_chances(batch)
        return super().batch_chances(batch, seed)

    @property
    def answers_in_batches(self) -> bool:
        return self.rules.cards == 1 or isinstance(self.strategy, AnswersBatches)

    @property
    def treats_twins_alike(self) -> bool:
        return True

    def policy(
        self,
        hand: CardsLike,
        bids: BidsLike | None = None,
        played: CardsLike | None = None,
        *,
        seat: int | None = None,
    ) -> dict[Any, Number]:
        """The chance of each legal action, for the seat to act holding `hand`.

        Where all bid at once, no bids show whose turn it is, so give the `seat`, from 1.
        """
        chances = self.chances(read_info_set(self.rules, hand, bids, played, seat))
        return {public_action(action): chance for action, chance in chances.items()}

    def situations(self, merge_suits: bool = False) -> Iterator[ReachedSituation]:
        """Every turn to bid and every choice of a card, worked out as they are read.

        With `merge_suits`, situations that differ only in the names of equivalent suits come once,
        and `reach` is their total. Either way, a seat's turns to bid have reaches that add up to 1.
        """
        return situations_of(self.strategy.arrivals(), switch("merge_suits", merge_suits))

    @cached_property
    def digest(self) -> str:
        """Equal for solutions that act alike, if one method found both."""
        meta, arrays = self.strategy.to_record()
        locks = [(seat, lock.digest) for seat, lock in sorted(self.job.locks.items())]
        digest = hashlib.sha256(repr((meta, locks, self.job.objective.to_json())).encode())
        for name in sorted(arrays):
            digest.update(arrays[name].tobytes())
        return digest.hexdigest()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a file that `load` reads, replacing any old one in a single step."""
        write_solution(self, path, self.job.is_experiment)

    def __repr__(self) -> str:
        values = ", ".join(f"{float(value):.4f}" for value in self.values)
        trust = f"NashConv {float(self.nash_conv):.2g}" if self.certified else "a sampled estimate"
        return f"<Solution: {self.rules.describe()}; values {values}; {trust}>"


def write_solution(solution: Solution, path: str | PathLike[str], with_trace: bool) -> None:
    """A trace holds times, so only without one does the same solve give the same file."""
    strategy, arrays = solution.strategy.to_record()
    meta: dict[str, Any] = {"format": KIND, "job": job_record(solution.job), "strategy": strategy}
    meta |= {"iterations": solution.iterations, "stopped": solution.stopped}
    meta |= {"trace": trace_records(solution.trace)} if with_trace and solution.trace else {}
    meta |= evidence_record(solution.evidence)
    meta["version"] = max(meta["version"], strategy.pop("version", 1), job_version(solution.job))
    with saving_to(path) as target:
        write_archive(target, meta, {**arrays, **habit_arrays(solution.job)})


class Shortfall(NamedTuple):
    """Each of a certified solution's figures over its aim, so that 1 or less meets the aim."""

    gap: float
    bids: float
    cards: float

    @classmethod
    def of(cls, solution: Solution) -> "Shortfall":
        job, cards, gains = solution.job, solution.card_losses, solution.certificate.free_gains
        if job.is_experiment:
            return cls(float(solution.nash_conv) / job.target, 0.0, 0.0)
        if job.is_by_seat:
            return cls(float(max(gains)) / job.target, 0.0, 0.0)
        gap = solution.nash_conv if job.responder is None else gains[job.responder]
        return cls(
            float(gap) / job.target,
            float(solution.worst_loss) / allowed_bid_loss(job),
            cards.costly[1] / allowed_costly_cards(job) if cards else 0.0,
        )

    @property
    def is_met(self) -> bool:
        return max(self) <= 1


def rank(solution: Solution) -> tuple[float, float]:
    """Lower is better. The gap comes first, until it meets its target."""
    short = Shortfall.of(solution)
    return max(short.gap, 1), max(short)


def concluded(solution: Solution) -> Solution:
    """For a method that has no more steps to take: it has met every aim, or else has stalled."""
    return replace(solution, stopped="target" if Shortfall.of(solution).is_met else "stalled")
