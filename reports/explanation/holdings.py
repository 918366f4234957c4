"""Facts about other hands, in words."""

from collections.abc import Sequence

from gametree.cards import SUIT_NAMES
from gametree.hand import YOU
from gametree.rules import Rules
from solver.analysis.explaining.holdings import HandFact


def describe_fact(
    rules: Rules, fact: HandFact, is_so: bool = True, names: Sequence[str] = ()
) -> str:
    """A clause such as "seat 3 holds a trump". `names` are by seat."""

    def noun(suit: str) -> str:
        return "trump" if suit == rules.trump else SUIT_NAMES[suit][:-1]

    who = f"{'some' if is_so else 'no'} other seat"
    if fact.seat is not None:
        who = names[fact.seat] if names else f"seat {fact.seat + 1}"
    is_denied, holds = not is_so and fact.seat is not None, "holds"
    if who == YOU:
        who, holds = who.lower(), "hold"
    if fact.lacking:
        return f"{who} {'cannot' if is_denied else 'can'} trump a {noun(fact.lacking)}"
    if fact.least > 1:
        many = f"fewer than {fact.least}" if is_denied else f"{fact.least} or more"
        return f"{who} {holds} {many} {noun(fact.suit)}s"
    above = f" above the {fact.above}" if fact.above else ""
    return f"{who} {holds} {'no' if is_denied else 'a'} {noun(fact.suit)}{above}"
