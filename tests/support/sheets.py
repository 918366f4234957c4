"""For tests that read the study's cheat sheets."""

from gametree.cards import RANK_LETTERS
from solver.core.turns import BidTurn
from solver.search.tables import cards_in

RANKS = {letter.replace("T", "10"): rank for rank, letter in RANK_LETTERS.items()}


def turns_of(rules, rounds):
    """Each turn in some rounds of bidding, with the forecast for each bid."""
    for hands, bids, worths in zip(*rounds, strict=True):
        for seat, hand in enumerate(hands):
            earlier = tuple(bids[:seat].tolist())
            yield BidTurn(rules, seat + 1, cards_in(hand), earlier), worths[seat]
