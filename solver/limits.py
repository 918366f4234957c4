"""Refuses, before any work, the tables that no method here can solve."""

from decimal import Decimal
from math import comb, prod

from gametree.errors import InputError, TooLargeError, quoted
from gametree.rules import Rules

MAX_ONE_CARD_PLAYERS = 14
MAX_TWO_CARD_PLAYERS = 4


def check_table(rules: Rules) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"Give the rules as Rules(players=4), not {quoted(rules)}.")
    limits = {1: MAX_ONE_CARD_PLAYERS, 2: MAX_TWO_CARD_PLAYERS}
    if rules.players <= limits.get(rules.cards, 0):
        return
    deck, cards = len(rules.deck), rules.cards
    deals = prod(comb(deck - seat * cards, cards) for seat in range(rules.players))
    runs = (cards + 1) ** rules.players
    raise TooLargeError(
        f"{rules.players} players with {cards} card{'s' * (cards > 1)} each is too large to solve: "
        f"{_rough(deals)} deals, each with up to {_rough(runs)} runs of bids. Try one card with "
        f"up to {MAX_ONE_CARD_PLAYERS} players, or two cards with up to {MAX_TWO_CARD_PLAYERS}."
    )


def _rough(count: int) -> str:
    return f"{count:,}" if count < 10**7 else f"{Decimal(count):.1e}".replace("+", "")
