"""Claims with their verdicts and intervals, and the chapter that tests a paper's claims."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from reports.document import Heading
from reports.study.bridge.evidence import BridgeEvidence
from reports.study.content import Bullets, Part, table
from reports.words import listed
from solver.analysis.intervals import Measured, Verdict

_WORDS = {True: "true", False: "false", None: "unsettled"}
_INTERVALS = (
    "Brackets hold 95% intervals, each taken alone. A sampled claim is true or false only if its "
    "intervals clear the stated test, and otherwise unsettled."
)
_QUICK_RUN = (
    "This preview plays a few deals of {cards} cards each, where the full study plays whole ones. "
    "Its sampled verdicts are about those short deals, and may not hold for bridge."
)


class Claim(NamedTuple):
    text: str
    verdict: Verdict
    evidence: str  # the test, and the figure that decides it


Findings = Iterator[Claim | Part]


def in_units(found: Measured, scale: int = 1, digits: int = 2, unit: str = "") -> str:
    value, low, high = (f"{scale * number:z.{digits}f}" for number in found[:3])
    return f"{value}{unit} ({low} to {high})"


def in_losses(found: Measured) -> str:
    """Of tricks lost against best play, which cannot be negative."""
    return in_units(found.within(0, math.inf))


def in_percent(found: Measured) -> str:
    return in_units(found.within(0, 1), 100, 1, "%")


def in_points(found: Measured) -> str:
    """Of a difference between shares."""
    return in_units(found.within(-1, 1), 100, 1, " points")


def paper_parts(
    name: str,
    evidence: BridgeEvidence,
    sections: Sequence[Callable[[BridgeEvidence], Findings]],
    readings: Bullets,
) -> list[Part]:
    """One table of the claims from every section, and then the rest of each section."""
    findings = [finding for section in sections for finding in section(evidence)]
    claims = [finding for finding in findings if isinstance(finding, Claim)]
    rows = [[claim.text, _WORDS[claim.verdict], claim.evidence] for claim in claims]
    counts = Counter(claim.verdict for claim in claims)
    tally = listed([f"{counts[each]} {word}" for each, word in _WORDS.items() if counts[each]])
    columns = ["Claim", "Verdict", "Evidence"]
    return [
        *[_QUICK_RUN.format(cards=evidence.sizes.cards)] * evidence.quick,
        table(f"bridge-{name}-claims", f"The claims: {tally}", columns, rows, note=_INTERVALS),
        *(finding for finding in findings if not isinstance(finding, Claim)),
        Heading("Readings chosen where the paper is unclear"),
        readings,
    ]
