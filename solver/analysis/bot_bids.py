"""How the instant policy bids in the one-card hand."""

from gametree.rules import Rules
from solver.analysis.forecasts import bidding_rounds


def first_bid_rate(rules: Rules, deals: int) -> float:
    """The share of seeded deals on which seat 1 bids 1."""
    return float(bidding_rounds(rules, deals, seed=1).bids[:, 0].mean())
