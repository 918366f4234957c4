"""How much is sampled for each question, and the cache of the samples."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from gametree.bridge.deals import FULL_HAND
from gametree.bridge.strains import Strain
from reports.study.sources import Sources
from solver.analysis.bridge import samples
from solver.analysis.bridge.samples import DealRecord


class BridgeSizes(NamedTuple):
    cards: int  # in each hand, where deals are played out
    capped_cards: int  # likewise under AT2, whose whole deals take too long
    lead_cards: Sequence[int]
    # The rest are numbers of deals.
    leads: int
    lines: int
    policies: int
    tables: int  # of whole deals in every strain, which are too slow for a preview
    shaped: int
    defences: int


FULL = BridgeSizes(FULL_HAND, 9, (1, 2, 3, 4, 5, 7, 9, 11, FULL_HAND), 400, 200, 200, 400, 80, 400)
QUICK = BridgeSizes(5, 4, (1, 2, 3, 5), 40, 30, 30, 0, 0, 40)


class BridgeEvidence:
    def __init__(self, sources: Sources) -> None:
        self._sources, self.quick = sources, sources.quick
        self.sizes = QUICK if sources.quick else FULL

    def _sampled(self, name: str, *call: Any) -> Any:
        return self._sources.sampled(f"bridge: {name}", *call)

    def random_last_trick(self, strain: Strain) -> Fraction:
        name = f"a random last trick, {strain}"
        return Fraction(self._sampled(name, samples.random_last_trick, strain))

    def leads(self, strain: Strain, cards: int) -> list[DealRecord]:
        name = f"the lead with {cards} cards, {strain}"
        return self._sampled(name, samples.leads, self.sizes.leads, strain, cards)

    def best_lines(self, strain: Strain, cards: int) -> list[DealRecord]:
        name = f"best play with {cards} cards, {strain}"
        return self._sampled(name, samples.best_lines, self.sizes.lines, strain, cards)

    def policy_losses(self, strain: Strain, policies: Sequence[str]) -> list[DealRecord]:
        name, deals, cards = f"policies, {strain}", self.sizes.policies, self.sizes.cards
        return self._sampled(name, samples.policy_losses, deals, strain, cards, policies)

    def tables(self) -> list[DealRecord]:
        return self._sampled("tables of strains", samples.tables, self.sizes.tables)

    def shaped_tables(self, *shapes: Sequence[int]) -> list[DealRecord]:
        name = shapes_name(*shapes)
        return self._sampled(name, samples.shaped_tables, self.sizes.shaped, *shapes)

    def defences(self) -> list[DealRecord]:
        return self._sampled("defences", samples.defences, self.sizes.defences, self.sizes.cards)


def shapes_name(north: Sequence[int], south: Sequence[int]) -> str:
    return " facing ".join("-".join(map(str, shape)) for shape in (north, south))
