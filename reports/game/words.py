"""What a game's reports have in common."""

from collections.abc import Iterable

from gametree.cards import Card, spell, trump_name
from gametree.game.rules import by_suit
from gametree.rules import Rules
from reports.words import counted


def hand_name(rules: Rules) -> str:
    turned = f", {rules.turned} turned up" if rules.turned else ""
    return f"{counted(rules.cards, 'card')}, {trump_name(rules.trump)}{turned}"


def held(rules: Rules, cards: Iterable[Card]) -> str:
    return " | ".join(map(spell, by_suit(rules, cards)))
