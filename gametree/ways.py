"""The ways in which a suit can win a trick of forced cards, for solvers that count deals."""

from typing import NamedTuple

from gametree.rules import Rules
from gametree.tricks import ruffing_suit


class Way(NamedTuple):
    """The trick's top card of the `ladder` suit wins if the lead is of a suit in `leads`, and no
    card is of a suit in `barred`. No trick is won in two ways.
    """

    ladder: str
    leads: str
    barred: str


def ways_to_win(rules: Rules, ladder: str) -> list[Way]:
    """One way with a fixed trump or none. Under All-Trump a suit wins when led, or as a ruff."""
    leads_by_barred: dict[str, str] = {}
    for led in rules.deck_suits:
        ruffs = ruffing_suit(rules.trump, led)
        if ladder in (led, ruffs):
            barred = "".join(suit for suit in rules.deck_suits if suit == ruffs != ladder)
            leads_by_barred[barred] = leads_by_barred.get(barred, "") + led
    return [Way(ladder, leads, barred) for barred, leads in leads_by_barred.items()]
