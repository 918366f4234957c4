"""An explanation of any advice, and that explanation as a document."""

import io
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import takewhile
from typing import Any

from gametree.objective import POINTS
from reports.document import Block, Document, Record, Table
from reports.estimated_advice import any_advice_document
from reports.explanation.forehead import forehead_steps, trick_chance
from reports.explanation.larger_hands import deciding_steps, larger_hand_steps
from reports.explanation.one_card import one_card_steps
from reports.explanation.reasons import reason
from reports.explanation.steps import Step, numbered
from reports.formats import render
from reports.formats.text import cell_rows
from solver.analysis.explaining.contrast import contrast, leading_actions
from solver.analysis.explaining.one_card import Wager, derive, is_derivable
from solver.core.advice import Advice
from solver.core.solution import Solution
from solver.engine.adviser import Consultation

_OPEN_LEAD = (
    "The highest bidder leads, and the suit led helps to decide the trick. The leader is not yet "
    "known, so no single chance of the trick is derived here, and each bid is valued on its own."
)


@dataclass(frozen=True, repr=False)
class Explanation:
    """Print it to read it."""

    advice: Advice
    steps: list[Step]
    # With one card: the chance of the trick, if it was derived, and the chance at which both bids
    # score the same, which some scorings lack.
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


def explanation_of(asked: Consultation) -> Explanation:
    source, objective, info, advice, *_ = asked
    rules, chance, actions = info.history.rules, None, leading_actions(advice)
    if info.sees_others:
        steps, found_chance = forehead_steps(asked), trick_chance(asked)
        chance = found_chance if isinstance(found_chance, Fraction) else None
    elif is_derivable(info) and isinstance(source, Solution):
        steps, chance = one_card_steps(source, info), derive(source, info).chance
        if objective != POINTS and not advice.forced:
            found = contrast(asked, actions)
            merit = Step(reason(rules, objective, found._replace(swings=[])))
            steps[-1:-1] = [merit] * (not advice.tie) + deciding_steps(info, objective, found)
    else:
        steps = larger_hand_steps(info, objective, advice, contrast(asked, actions))
        if rules.cards == 1 and info.history.known_leader is None:
            steps.insert(1, Step(_OPEN_LEAD))
    threshold = Wager.of(rules).threshold if rules.cards == 1 else None
    return Explanation(advice, steps, chance, threshold, any_advice_document(asked))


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
        opening = takewhile(lambda block: isinstance(block, str), body)
        return [*opening, *numbered(steps), basis]

    def records() -> list[Record]:
        return [
            {"step": number, "text": text, "table": _table_text(table) if table else None}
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
