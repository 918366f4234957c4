"""A solution as a document: a summary, or the one part that was asked for."""

from functools import partial
from typing import Any

from gametree.cards import ALL_TRUMP, trump_name
from gametree.rules import FULL_DECK, Rules
from gametree.schedule import game_schedule
from reports import certificate, one_card, two_card
from reports.document import Block, Document, Record
from reports.focus import Focus, check_sampled_focus
from reports.words import listed
from solver.core.solution import Solution
from solver.core.strategy import Estimate


def real_game_trump(rules: Rules) -> list[Block]:
    """Nothing for a small deck or a turned card, where Cutthroat's schedule does not apply."""
    if rules.trump == ALL_TRUMP:
        return ["All-Trump: diamonds ruff clubs, hearts diamonds, spades hearts, and clubs spades."]
    if len(rules.deck) < FULL_DECK:
        return []
    schedule = enumerate(game_schedule(rules.players), start=1)
    hands = [
        f"hand {place} ({trump_name(trump)})"
        for place, (cards, trump) in schedule
        if cards == rules.cards
    ]
    return [f"In a real game of {rules.players} players this is {listed(hands)}."]


def _shown(focus: Focus) -> dict[str, Any]:
    seat, history = focus
    return {
        "seat": None if seat is None else seat + 1,
        "bids": history and list(history.bids),
        "played": history and list(map(str, history.played)),
    }


def _with_seats(rows: list[Record], figures: list[Record]) -> list[Record]:
    """One table has to hold everything, so each row repeats its seat's figures."""
    by_seat: dict[object, Record] = dict(enumerate(figures, start=1))
    return [row | by_seat[row["seat"]] for row in rows]


def _sampled_document(solution: Solution, found: Estimate, focus: Focus) -> Document:
    from reports import sampled

    check_sampled_focus(focus)
    real_game = real_game_trump(solution.rules) if focus.seat is None else []
    rows = partial(sampled.records, solution, focus)
    return Document(
        f"{certificate.title(solution)} (an estimate)",
        lambda: [*real_game, *sampled.blocks(solution, found, focus)],
        lambda: _with_seats(rows(), sampled.estimate.seat_figures(found)),
        lambda: sampled.data(solution, found) | _shown(focus) | {"strategy": rows()},
    )


def solution_document(solution: Solution, focus: Focus) -> Document:
    if solution.estimate:
        return _sampled_document(solution, solution.estimate, focus)
    seat, history = focus
    bids = history.bids if history else None

    def blocks() -> list[Block]:
        habits = certificate.habit_lines(solution)
        if solution.rules.cards == 1:
            tables = one_card.situation(solution, seat, bids)
        else:
            tables = two_card.blocks(solution, focus)
        if seat is not None:
            return [*habits, *tables, certificate.verdict(solution)]
        return [
            *real_game_trump(solution.rules),
            *habits,
            certificate.values_table(solution),
            *tables,
        ]

    def rows() -> list[Record]:
        if solution.rules.cards == 1:
            return one_card.records(solution, seat, bids)
        return two_card.records(solution, focus)

    def records() -> list[Record]:
        seats = zip(solution.values, solution.gains, strict=True)
        return _with_seats(
            rows(),
            [{"seat_value": float(value), "seat_gain": float(gain)} for value, gain in seats],
        )

    def data() -> dict[str, Any]:
        summary = certificate.certificate_data(solution) | certificate.inputs_data(solution)
        return summary | _shown(focus) | {"strategy": rows()}

    return Document(certificate.title(solution), blocks, records, data)
