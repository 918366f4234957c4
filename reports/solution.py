"""A solution as a document: a summary, or the one part that was asked for."""

from typing import Any

from gametree.cards import ALL_TRUMP, trump_name
from gametree.rules import FULL_DECK, Rules
from gametree.schedule import game_schedule
from reports import any_hand, certificate, one_card
from reports.document import Block, Document, Record
from reports.focus import Focus, check_focus
from reports.forehead import tables as forehead
from reports.habits import habit_lines, habit_words
from reports.two_card import tables as two_card
from reports.winning import solution_lines
from reports.words import listed
from solver.core.solution import Solution
from solver.methods.explicit.strategy import is_explicit


def _setting(rules: Rules, has_own_schedule: bool) -> list[Block]:
    """How All-Trump works, or else where such a hand comes in the standard game, if it does."""
    if rules.trump == ALL_TRUMP:
        return [
            "In All-Trump, diamonds trump clubs, hearts trump diamonds, spades trump hearts, and "
            "clubs trump spades."
        ]
    if has_own_schedule or len(rules.deck) < FULL_DECK:  # a small deck, or a card turned up
        return []
    schedule = enumerate(game_schedule(rules.players), start=1)
    hands = [
        f"hand {place} ({trump_name(trump)})"
        for place, (cards, trump) in schedule
        if cards == rules.cards
    ]
    dealt = "one card" if rules.cards == 1 else "two cards"
    return [f"The standard game for {rules.players} deals {dealt} each in {listed(hands)}."]


def solution_document(solution: Solution, focus: Focus, has_own_schedule: bool = False) -> Document:
    check_focus(solution.job, focus)
    (seat, history), tables = focus, one_card if solution.rules.cards == 1 else two_card
    tables = any_hand if is_explicit(solution) else tables
    tables = forehead if solution.rules.is_forehead else tables

    def blocks() -> list[Block]:
        habits, shown = habit_lines(habit_words(solution)), tables.blocks(solution, focus)
        standings = solution_lines(solution)
        if seat is not None:
            return [*standings, *habits, *shown, certificate.verdict(solution)]
        values = certificate.values_table(solution)
        return [*(standings or _setting(solution.rules, has_own_schedule)), *habits, values, *shown]

    def records() -> list[Record]:
        """One table has to hold everything, so each row repeats its seat's figures."""
        figures = [certificate.seat_figures(solution, s) for s in range(solution.rules.players)]
        return [row | figures[row["seat"] - 1] for row in tables.records(solution, focus)]

    def data() -> dict[str, Any]:
        return {
            **certificate.evidence_data(solution),
            **certificate.inputs_data(solution),
            "seat": None if seat is None else seat + 1,
            "bids": history and list(history.bids),
            "played": history and list(map(str, history.played)),
            "strategy": tables.records(solution, focus),
        }

    title = certificate.title(solution) + " (an estimate)" * (not solution.certified)
    return Document(title, blocks, records, data)
