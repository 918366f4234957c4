"""What everyone at the table can see."""

from typing import Any

from gametree.hand import History
from gametree.situation import NO_CHOICE_AFTER_BIDS
from reports.words import listed, score
from solver.analysis.exploring.walk import has_ended


def seat_title(history: History, seat: int) -> str:
    """`seat` counts from 0."""
    return "Dealer" if seat == history.rules.players - 1 else f"Seat {seat + 1}"


def _bid(history: History, seat: int) -> str:
    if seat < len(history.shown_bids):
        return f"bid {history.bids[seat]}"
    return "bid hidden" if history.rules.bids_together and seat != history.seat else ""


def scene(history: History) -> list[dict[str, Any]]:
    """By seat. A finished trick stays on the table until the next is led."""
    count = len(history.trick) or history.rules.players
    cards = {play.seat: str(play.card) for play in history.plays[-count:]}
    return [
        {
            "name": seat_title(history, seat),
            "bid": _bid(history, seat),
            "won": f"won {won}" if len(history.leaders) > 1 else "",
            "card": cards.get(seat),
            "is_to_act": seat == history.seat and not has_ended(history),
        }
        for seat, won in enumerate(history.tricks_won)
    ]


def turn_verb(history: History) -> str:
    return "bid" if history.is_bidding else "play" if history.trick else "lead"


def turn_words(history: History) -> str:
    if has_ended(history):
        return "The hand is over" if history.is_over else "All have bid"
    return f"{seat_title(history, history.seat)} to {turn_verb(history)}"


def ending_words(history: History) -> str:
    if not history.is_over:
        return NO_CHOICE_AFTER_BIDS
    scores = history.rules.payoffs(history.bids, history.tricks_won)
    return f"From seat 1 to the dealer, the scores are {listed(list(map(score, scores)))}."


def hook_words(history: History) -> list[str]:
    rules = history.rules
    legal = rules.legal_bids(history.bids) if history.is_bidding else range(rules.cards + 1)
    return [f"The hook bars a bid of {bid}." for bid in range(rules.cards + 1) if bid not in legal]
