"""Worked examples, in the words of `cutthroat explain`."""

from gametree.cards import trump_name
from gametree.hand import History, InfoSet
from gametree.rules import Bids
from reports.document import Heading
from reports.explanation.one_card import one_card_steps
from reports.one_card_words import card_name
from reports.study.content import NamedTable, Part
from reports.study.maths import with_arithmetic
from reports.study.phrases import bids_words, seat_words
from reports.words import percent
from solver.analysis.cut_offs.turns import ladder, ladder_cards, turn_after
from solver.core.solution import Solution


def worked_example(
    title: str, solution: Solution, bids: Bids, usual: Solution | None = None
) -> list[Part]:
    """For the lowest card that is worth a bid of 1. `usual` is the game without its habit."""
    rules, turn = solution.rules, turn_after(solution, bids)
    card, lower = (ladder_cards(rules)[place] for place in (turn.cut_off, turn.cut_off - 1))
    # Theorem 1.1 has already given the step before the choice, which is the threshold.
    *counting, _, choice = one_card_steps(solution, InfoSet(History(rules, bids), (card,)))
    stem = "-".join(["example", *title.replace("'s", "").split()])
    parts: list[Part] = [Heading(f"Example: {title}")]
    sentences = [
        f"There are {rules.players} players, with {trump_name(rules.trump)}. You are "
        f"{seat_words(rules, len(bids))}, and have heard {bids_words(bids)}."
    ]
    for place, step in enumerate([*counting, choice], 1):
        sentences.append(with_arithmetic(step.text))
        if step.table:
            parts += [" ".join(sentences), NamedTable(f"{stem}-step-{place}", step.table)]
            sentences = []
    closing = (
        f"The same count for the {card_name(rules, lower)} gives "
        f"{percent(turn.win[ladder(rules)[turn.cut_off - 1]])}, so the {card_name(rules, card)} is "
        "the cut-off."
    )
    if usual:
        before, kind = turn_after(usual, bids), ladder(rules)[turn.cut_off]
        closing += (
            f" Against a player with no habit, your chance would be {percent(before.win[kind])}, "
            f"and you would bid {before.ones[kind]}."
        )
    return [*parts, " ".join(sentences), closing]
