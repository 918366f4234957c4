"""Facts about other hands, in words."""

from collections.abc import Sequence

from gametree.cards import ACE, SUIT_NAMES
from gametree.hand import YOU
from gametree.rules import Rules
from solver.analysis.explaining.holdings import HandFact


def describe_fact(
    rules: Rules, fact: HandFact, is_so: bool = True, names: Sequence[str] = ()
) -> str:
    """A clause such as "seat 3 holds a trump". `names` are by seat."""

    def noun(suit: str) -> str:
        return "trump" if suit == rules.trump else SUIT_NAMES[suit][:-1]

    cards = f"{fact.least} or more {noun(fact.suit)}s" if fact.least > 1 else f"a {noun(fact.suit)}"
    if fact.above and fact.above.rank == ACE - 1:
        cards = f"the {fact.above._replace(rank=ACE)}"
    elif fact.above:
        cards += f" above the {fact.above}"
    if fact.lacking:
        cards += f" with no {noun(fact.lacking)}"
    if fact.seat is None:
        return f"{'some' if is_so else 'no'} other seat holds {cards}"
    who = names[fact.seat] if names else f"seat {fact.seat + 1}"
    ending = "" if who == YOU else "es"
    verb = f"hold{ending[1:]}" if is_so else f"do{ending} not hold"
    return f"{who.lower() if who == YOU else who} {verb} {cards}"
