"""What a game's reports have in common."""

from collections.abc import Iterable

from gametree.cards import Card, spell, trump_name
from gametree.game.rules import by_suit
from gametree.rules import Rules
from solver.runtime.arrays import Number


def score(value: Number) -> str:
    return f"{round(float(value), 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def hand_name(rules: Rules) -> str:
    turned = f", {rules.turned} turned up" if rules.turned else ""
    return f"{rules.cards} card{'s' * (rules.cards > 1)}, {trump_name(rules.trump)}{turned}"


def held(rules: Rules, cards: Iterable[Card]) -> str:
    return " | ".join(map(spell, by_suit(rules, cards)))


def with_error(value: Number, error: float | None) -> str:
    """`error` is None for a value that was not sampled."""
    return f"{round(float(value), 2) + 0.0:.2f}" + ("" if error is None else f" ± {error:.2f}")
