"""Refuses, before any work, the tables that no method here can solve."""

from decimal import Decimal
from math import comb, prod
from numbers import Integral, Real
from typing import cast

from gametree.errors import InputError, TooLargeError, quoted
from gametree.rules import Rules

MAX_ONE_CARD_PLAYERS = 14
MAX_TWO_CARD_PLAYERS = 4  # with a certificate, unless more are asked for by method
MAX_TWO_CARD_CFR_PLAYERS = 5
MAX_SAMPLED_PLAYERS = 10
MAX_SEED = 2**64 - 1
MAX_EFFORT = 1000


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"Give the rules as Rules(players=4), not {quoted(rules)}.")


def check_table(rules: Rules) -> None:
    check_rules(rules)
    limits = {1: MAX_ONE_CARD_PLAYERS, 2: MAX_SAMPLED_PLAYERS}
    if rules.players <= limits.get(rules.cards, 0):
        return
    deck, cards = len(rules.deck), rules.cards
    deals = prod(comb(deck - seat * cards, cards) for seat in range(rules.players))
    runs = (cards + 1) ** rules.players
    raise TooLargeError(
        f"{rules.players} players with {cards} card{'s' * (cards > 1)} each is too large to solve: "
        f"{_rough(deals)} deals, each with up to {_rough(runs)} runs of bids. Try one card with "
        f"up to {MAX_ONE_CARD_PLAYERS} players, or two cards with up to {MAX_SAMPLED_PLAYERS}. "
        "advise estimates the best move in any one hand."
    )


def check_seed(seed: object) -> int:
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to 2^64 - 1, not {quoted(seed)}.")
    return int(seed)


def check_effort(effort: object) -> float:
    is_number = isinstance(effort, Real) and not isinstance(effort, bool)
    if not is_number or not 0 < cast(float, effort) <= MAX_EFFORT:
        raise InputError(
            f"The effort must be a number above 0 and at most {MAX_EFFORT}, not {quoted(effort)}."
        )
    return float(cast(float, effort))


def _rough(count: int) -> str:
    return f"{count:,}" if count < 10**7 else f"{Decimal(count):.1e}".replace("+", "")
