"""Advice for one hand: what each action is worth, and what the others probably hold."""

from typing import Any

from gametree.cards import Card
from reports.beliefs import beliefs_table, still_holding
from reports.document import Table
from reports.estimated_advice import any_advice_document
from reports.explanation.explaining import explanation_of
from reports.explanation.steps import numbered
from reports.exploring.scene import seat_title
from reports.formats.html import blocks_html
from reports.words import action_name, payoff
from solver.analysis.beliefs import card_chances
from solver.engine.adviser import Consultation


def _maps(asked: Consultation) -> list[dict[str, Any]]:
    """For each seat whose cards are hidden, a row of chances for each suit, aces first."""
    history, rules, maps = asked.info.history, asked.info.history.rules, []
    for seat, hands in still_holding(asked.advice).items():
        chances = card_chances(hands)
        rows = {
            suit: [chances.get(str(Card(rank, suit)), 0.0) for rank in reversed(rules.deck_ranks)]
            for suit in rules.deck_suits
        }
        maps.append({"name": seat_title(history, seat - 1), "rows": rows})
    return maps


def advice_view(asked: Consultation) -> dict[str, Any]:
    advice, blocks = asked.advice, any_advice_document(asked).blocks()
    place = next(at for at, block in enumerate(blocks) if isinstance(block, Table))
    best, errors = advice.best[0], advice.errors or {}
    worth = payoff(asked.objective, advice.values[best], errors.get(best) or None)
    basis = blocks[-1:] if advice.is_estimate else []  # a solution's is shown with its table
    return {
        "is_estimate": advice.is_estimate,
        "summary": f"{'Forced' if advice.forced else 'Best'}: {action_name(best)} ({worth})",
        "values": blocks_html([*blocks[place - 1 : place + 1], *basis]),
        "beliefs": blocks_html(beliefs_table(asked.info, advice)),
        "maps": _maps(asked),
    }


def reasons_view(asked: Consultation) -> dict[str, Any]:
    return {"steps": blocks_html(numbered(explanation_of(asked).steps))}
