"""The one frozen record that every method returns."""

from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from gametree.cards import Card
from gametree.hand import Action
from gametree.parsing import BidsLike, CardsLike
from gametree.rules import Rules
from gametree.situation import read_info_set
from solver.job import Job
from solver.strategy import Certificate, Number, Strategy


def public_action(action: Action) -> int | str:
    return str(action) if isinstance(action, Card) else action


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A strategy for every seat, with its certificate. Sequences start at seat 1."""

    job: Job
    certificate: Certificate
    strategy: Strategy = field(repr=False)
    iterations: int = 0
    stopped: str = "target"  # or why the solve ended short of it: "time" or "stalled"

    @property
    def rules(self) -> Rules:
        return self.job.rules

    @property
    def objective(self) -> str:
        return self.job.objective

    @property
    def method(self) -> str:
        return self.job.method

    @property
    def target(self) -> float:
        return self.job.target

    @property
    def values(self) -> list[Number]:
        """The expected payoff per hand."""
        return list(self.certificate.values)

    @property
    def gains(self) -> list[Number]:
        """What each seat could add by its best change of any kind, a locked seat included."""
        return list(self.certificate.gains)

    @property
    def nash_conv(self) -> Number:
        """The gains left to the choices that no habit locks, summed over seats."""
        return self.certificate.nash_conv

    @property
    def certified(self) -> bool:
        """Whether the gains are exact best responses in the full game, as every method's are."""
        return True

    @property
    def reached_target(self) -> bool:
        return self.stopped == "target"

    def policy(
        self, hand: CardsLike, bids: BidsLike | None = None, played: CardsLike | None = None
    ) -> dict[Any, Number]:
        """The chance of each legal action, for the seat to act holding `hand`."""
        chances = self.strategy.policy(read_info_set(self.rules, hand, bids, played))
        return {public_action(action): chance for action, chance in chances.items()}

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a file that `load` reads, replacing any old one in a single step."""
        from solver.storage.solutions import save

        save(self, path)

    def __repr__(self) -> str:
        values = ", ".join(f"{float(value):.4f}" for value in self.values)
        gap = f"{float(self.nash_conv):.2g}"
        return f"<Solution: {self.rules.describe()}; values {values}; NashConv {gap}>"
