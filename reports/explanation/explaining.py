"""An explanation of any advice, and that explanation as a document."""

import io
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from gametree.hand import InfoSet
from gametree.objective import POINTS
from reports.document import Block, Document
from reports.explanation.larger_hands import deciding_steps, larger_hand_steps
from reports.explanation.one_card import one_card_steps
from reports.explanation.steps import Step
from reports.formats import render
from solver.analysis.explaining.contrast import contrast, leading_actions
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
    # With one card and a solution: the chance of the trick, and the one at which both bids score
    # the same. The scoring may have no such threshold.
    chance: Fraction | None = None
    threshold: Fraction | None = None
    title: str = field(default="", compare=False)

    @property
    def best(self) -> list[Any]:
        """Every best action, the preferred one first."""
        return self.advice.best

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for number, (text, table) in enumerate(self.steps, start=1):
            blocks += [f"{number}. {text}", *filter(None, [table])]
        return blocks

    def __repr__(self) -> str:
        text = io.StringIO()
        render(Document(self.title, self.blocks, list, dict), "table", text)
        return text.getvalue().rstrip("\n")


def explain(
    source: "Solution | Model", info: InfoSet, advice: Advice, seed: int = 0, effort: float = 1.0
) -> Explanation:
    rules, title = info.history.rules, info.history.rules.describe()
    objective = source.job.objective if isinstance(source, Solution) else source.objective

    def compared() -> Any:
        return contrast(source, info, advice, leading_actions(advice), seed, effort)

    threshold = Wager.of(rules).threshold if rules.cards == 1 else None
    if rules.cards > 1 or not isinstance(source, Solution):
        steps = larger_hand_steps(info, objective, advice, compared())
        return Explanation(advice, steps, None, threshold, title)
    steps = one_card_steps(source, info)
    if objective != POINTS and not advice.forced:
        steps[-1:-1] = deciding_steps(info, objective, advice, compared())
    return Explanation(advice, steps, derive(source, info).chance, threshold, title)
