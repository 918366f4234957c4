"""Hands that one deck cannot deal, as in Wizard. They can be scored, and no solver gets them."""

from functools import cached_property
from typing import Any

from gametree.cards import Card
from gametree.rules import FULL_DECK, Rules


class LargeDeckRules(Rules):
    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """Only its length means anything: it is enough for any table."""
        return super().deck[:1] * self.players * FULL_DECK


def rules_for_any_deck(**settings: Any) -> Rules:
    one_card: dict[str, Any] = {"cards": 1}
    table = Rules(**settings | one_card)
    is_large = table.players * settings["cards"] > len(table.deck)
    return (LargeDeckRules if is_large else Rules)(**settings)
