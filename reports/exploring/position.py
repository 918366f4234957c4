"""A table, and one point in a walk through its hand."""

from collections.abc import Sequence
from typing import Any

from gametree.cards import Card
from gametree.errors import InputError
from gametree.hand import Action, History
from gametree.objective import Objective
from gametree.rules import Rules
from gametree.symmetry import Hand, by_strength, canonical_hand
from reports.certificate import verdict
from reports.document import Block
from reports.exploring.scene import ending_words, hook_words, scene, seat_title, turn_words
from reports.formats.html import blocks_html
from reports.grid import TERMS
from reports.grid.layout import card_label, grid_layout, rank_label
from reports.habits import habit_lines, habit_words, ruling_habit
from reports.study.phrases import seat_words
from reports.two_card.hands import CLEAR
from reports.winning import standings_lines
from reports.words import OFF_PATH, counted, playing_for, share
from solver.analysis.exploring.ranges import SeatRange, bid_odds, has_range, seat_range
from solver.analysis.exploring.walk import (
    cards_to_name,
    has_ended,
    possible_cards,
    still_held,
    turn_with,
)
from solver.core.solution import Solution, public_action

Json = dict[str, Any]

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_CARD_KEY = "Plays the cell's first card", "Plays its second card"
_ESTIMATED = (
    "This game is not solved, so it has no grid. Choose a hand, and its advice is an estimate."
)


def table_view(rules: Rules, objective: Objective, solution: Solution | None) -> Json:
    blocks: list[Block] = [*standings_lines(objective)]
    blocks += [*habit_lines(habit_words(solution)), verdict(solution)] if solution else [_ESTIMATED]
    return {
        "title": rules.describe() + playing_for(objective),
        "is_solved": solution is not None,
        "basis": blocks_html(blocks),
        "terms": TERMS if solution else {},
    }


def _deck(rules: Rules) -> Json:
    layout = grid_layout(rules, [(card,) for card in rules.deck], names_suits=True)
    return layout | {"signs": [_SIGNS[card.suit] for card in rules.deck]}


def _choice(action: Action, hand: Hand) -> Json:
    if not isinstance(action, Card):
        return {"mark": str(action), "name": f"Bid {action}", "tone": action}
    mark = rank_label(action.rank) + _SIGNS[action.suit]
    return {"mark": mark, "name": f"Play {card_label(action)}", "tone": hand.index(action)}


def _grid(history: History, found: SeatRange) -> Json:
    cells = [
        [_choice(it, hand) | {"chance": round(float(p), 3)} for it, p in chances.items()]
        for hand, chances in zip(found.hands, found.chances, strict=True)
    ]
    key: Sequence[Json] = cells[0]
    if not history.is_bidding:
        names = _CARD_KEY if cards_to_name(history) > 1 else ["May be the last card"]
        key = [{"name": name, "tone": tone} for tone, name in enumerate(names)]
    return {
        "layout": grid_layout(history.rules, found.hands, names_suits=not history.is_bidding),
        "cells": cells,
        "out": [not possible for possible in found.is_possible] if any(found.is_possible) else [],
        "key": key,
        "clear": CLEAR,
    }


def _picker_words(history: History) -> str:
    count, seat = counted(cards_to_name(history), "card"), seat_words(history.rules, history.seat)
    if history.rules.is_forehead:
        return f"Choose the {count} that {seat} sees, in seat order."
    return f"Choose the {count} that {seat} holds."


def _trail(history: History) -> list[Json]:
    moves: list[tuple[int, Action]] = [*enumerate(history.bids)]
    moves += ((play.seat, play.card) for play in history.plays)
    return [{"seat": seat_title(history, seat), "action": public_action(it)} for seat, it in moves]


def position_view(history: History, solution: Solution | None) -> Json:
    """All that does not depend on which hand is chosen."""
    view = {"turn": turn_words(history), "seats": scene(history), "trail": _trail(history)}
    if has_ended(history):
        return view | {"remarks": [ending_words(history)], "has_ended": True}
    rules, remarks, shares, grid = history.rules, [], dict[int, float](), None
    is_off_path = False
    if solution and history.is_bidding and not rules.is_forehead:
        arises, shares = bid_odds(solution, history)
        is_off_path = not arises
        if arises and history.shown_bids:
            remarks.append(f"These bids arise in {share(max(arises, 1e-9))} of hands.")
    if solution and has_range(rules):
        found = seat_range(solution, history)
        grid, is_off_path = _grid(history, found), not any(found.is_possible)
    remarks += [OFF_PATH] * is_off_path + hook_words(history)
    if solution and (habit := ruling_habit(solution, history.seat, history.is_bidding)):
        remarks.append(f'These choices are the habit "{habit}", not advice.')
    bids = rules.legal_bids(history.bids) if history.is_bidding else ()
    return view | {
        "has_ended": False,
        "remarks": remarks,
        "seat": history.seat + 1,
        "bids": [{"bid": bid, "share": share(shares[bid]) if shares else ""} for bid in bids],
        "grid": grid,
        "deck": _deck(rules),
        "possible": list(map(card_label, possible_cards(history))),
        "played_by_seat": list(map(card_label, history.played_by(history.seat))),
        "count": cards_to_name(history),
        "prompt": _picker_words(history),
    }


def holding_view(history: History, dealt: str, has_grid: bool) -> Json:
    """The cards chosen for the seat to act. If they cannot be its cards, `problem` says why."""
    rules, legal, problem = history.rules, tuple[Action, ...](), ""
    try:
        held = still_held(history, dealt)
        if len(held) == cards_to_name(history):
            legal = turn_with(history, held).legal_actions
    except InputError as error:
        held, problem = (), f"{error} Choose again."
    chosen = list(map(card_label, held))
    if has_grid and legal:
        by_suit = sorted(held, key=lambda card: (rules.deck_suits.index(card.suit), -card.rank))
        cell = canonical_hand(rules, held) if history.is_bidding else by_suit
        chosen = [" ".join(map(card_label, cell))]
    return {
        "cards": list(map(str, held if rules.is_forehead else by_strength(rules, held))),
        "chosen": chosen,
        "legal": list(map(public_action, legal)),
        "problem": problem,
    }
