"""An explanation of any advice, and that explanation as a document."""

import io
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from gametree.hand import InfoSet
from gametree.objective import POINTS
from reports.document import Block, Document, Record, Table
from reports.estimated_advice import any_advice_document
from reports.explanation.larger_hands import deciding_steps, larger_hand_steps
from reports.explanation.one_card import one_card_steps
from reports.explanation.steps import Step
from reports.formats import render
from reports.formats.text import cell_rows
from solver.analysis.explaining.contrast import Contrast, contrast, leading_actions
from solver.analysis.explaining.one_card import Wager, derive
from solver.core.advice import Advice
from solver.core.solution import Solution

if TYPE_CHECKING:
    from solver.search.model import Model


@dataclass(frozen=True, repr=False)
class Explanation:
    """Print it to read it."""

    advice: Advice
    steps: list[Step]
    # With one card: the chance of the trick, which an estimate lacks, and the chance at which both
    # bids score the same, which some scorings lack.
    chance: Fraction | None
    threshold: Fraction | None
    _advice_document: Document = field(compare=False)

    @property
    def best(self) -> list[Any]:
        """Every best action, the preferred one first."""
        return self.advice.best

    def __repr__(self) -> str:
        text = io.StringIO()
        render(explanation_document(self), "table", text)
        return text.getvalue().rstrip("\n")


def explain(
    source: "Solution | Model", info: InfoSet, advice: Advice, seed: int = 0, effort: float = 1.0
) -> Explanation:
    rules, chance = info.history.rules, None
    objective = source.job.objective if isinstance(source, Solution) else source.objective

    def compared() -> Contrast:
        return contrast(source, info, advice, leading_actions(advice), seed, effort)

    if rules.cards == 1 and isinstance(source, Solution):
        steps, chance = one_card_steps(source, info), derive(source, info).chance
        if objective != POINTS and not advice.forced:
            steps[-1:-1] = deciding_steps(info, objective, advice, compared())
    else:
        steps = larger_hand_steps(info, objective, advice, compared())
    threshold = Wager.of(rules).threshold if rules.cards == 1 else None
    advised = any_advice_document(source, info, advice, seed, effort)
    return Explanation(advice, steps, chance, threshold, advised)


def _table_data(table: Table) -> dict[str, Any]:
    rows = [[cell.text for cell in row] for row in cell_rows(table)]
    return {"columns": list(table.columns), "rows": rows, "note": table.note}


def _table_text(table: Table) -> str:
    """On one line, for a field of a record."""
    found = _table_data(table)
    return " // ".join(" | ".join(row) for row in [found["columns"], *found["rows"]])


def explanation_document(explanation: Explanation) -> Document:
    """The advice's opening words and its basis stand round the steps, and its JSON gains them."""
    advised, steps = explanation._advice_document, explanation.steps

    def blocks() -> list[Block]:
        *body, basis = advised.blocks()
        found: list[Block] = list(takewhile(lambda block: isinstance(block, str), body))
        for number, (text, table) in enumerate(steps, start=1):
            found += [f"{number}. {text}", *filter(None, [table])]
        return [*found, basis]

    def records() -> list[Record]:
        return [
            {"step": number, "text": text, "table": table and _table_text(table)}
            for number, (text, table) in enumerate(steps, start=1)
        ]

    def data() -> dict[str, Any]:
        exact = {"chance": explanation.chance, "threshold": explanation.threshold}
        return {
            **advised.data(),
            **{name: None if number is None else str(number) for name, number in exact.items()},
            "steps": [
                {"text": text, "table": table and _table_data(table)} for text, table in steps
            ],
        }

    return Document(advised.title, blocks, records, data)
