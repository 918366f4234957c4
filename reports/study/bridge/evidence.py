"""How much is sampled for each question, and the cache of the samples."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from gametree.bridge.deals import FULL_HAND
from gametree.bridge.strains import Strain
from reports.study.bridge import samples
from reports.study.bridge.samples import Sample
from reports.study.sources import Sources
from solver.bridge.last_trick import leaders_chance
from solver.bridge.questions import open_hands

if TYPE_CHECKING:
    from solver.bridge.open_hands import OpenHands

_READS = (
    "gametree/bridge",
    "gametree/cards.py",
    "gametree/tricks.py",
    "reports/study/bridge/samples.py",
    "solver/bridge",
    "solver/habits/greedy.py",
)


class Sizes(NamedTuple):
    cards: int  # in each hand, where deals are played out
    capped_cards: int  # likewise under AT2, whose whole deals take too long
    lead_cards: Sequence[int]
    # The rest are numbers of deals.
    leads: int
    lines: int
    policies: int
    tables: int
    shaped: int
    defences: int


FULL = Sizes(FULL_HAND, 9, (1, 2, 3, 4, 5, 7, 9, 11, FULL_HAND), 400, 200, 200, 400, 80, 400)
QUICK = Sizes(5, 4, (1, 2, 3, 5), 40, 30, 30, 3, 1, 40)


class Evidence:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.quick = sources.quick
        self.sizes = QUICK if sources.quick else FULL

    def _sampled(self, name: str, compute: Callable[..., Any], **parameters: Any) -> Any:
        return self._sources.sampled(f"bridge: {name}", compute, _READS, **parameters)

    def _in_strain(
        self, what: str, compute: Callable[..., Any], strain: Strain, **rest: Any
    ) -> Any:
        return self._sampled(f"{what}, {strain}", compute, strain=(strain.name, strain.cap), **rest)

    def solver(self) -> "OpenHands":
        """For single deals, which are not worth caching."""
        return open_hands()

    def random_last_trick(self, strain: Strain) -> Fraction:
        def compute(strain: tuple[str, int]) -> str:
            return str(leaders_chance(Strain(*strain)))

        return Fraction(self._in_strain("a random last trick", compute, strain))

    def leads(self, strain: Strain, cards: int) -> Sample:
        what = f"the lead with {cards} cards"
        return self._in_strain(what, samples.leads, strain, cards=cards, deals=self.sizes.leads)

    def best_lines(self, strain: Strain, cards: int) -> Sample:
        what, deals = f"best play with {cards} cards", self.sizes.lines
        return self._in_strain(what, samples.best_lines, strain, cards=cards, deals=deals)

    def policy_losses(self, strain: Strain, names: Sequence[str]) -> Sample:
        sizes = {"cards": self.sizes.cards, "deals": self.sizes.policies}
        return self._in_strain("policies", samples.policy_losses, strain, names=names, **sizes)

    def tables(self) -> Sample:
        return self._sampled("tables of strains", samples.tables, deals=self.sizes.tables)

    def shaped_tables(self, north: Sequence[int], south: Sequence[int]) -> Sample:
        name, deals = shapes_name(north, south), self.sizes.shaped
        return self._sampled(name, samples.shaped_tables, north=north, south=south, deals=deals)

    def defences(self) -> Sample:
        sizes = {"cards": self.sizes.cards, "deals": self.sizes.defences}
        return self._sampled("defences", samples.defences, **sizes)


def shapes_name(north: Sequence[int], south: Sequence[int]) -> str:
    return " facing ".join("-".join(map(str, shape)) for shape in (north, south))
