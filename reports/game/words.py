"""What a game's reports have in common."""

from collections.abc import Iterable
from typing import Any

from gametree.cards import Card, spell, trump_name
from gametree.game.rules import by_suit
from gametree.rules import Rules
from reports.words import counted
from solver.analysis.intervals import Interval


def hand_name(rules: Rules) -> str:
    turned = f", {rules.turned} turned up" if rules.turned else ""
    return f"{counted(rules.cards, 'card')}, {trump_name(rules.trump)}{turned}"


def interval_fields(key: str, found: Interval | None, is_flat: bool) -> dict[str, Any]:
    """An interval is three columns of a record, or one object in JSON."""
    if not is_flat:
        return {key: found and found._asdict()}
    return dict(zip((key, f"{key}_low", f"{key}_high"), found or (None,) * 3, strict=True))


def held(rules: Rules, cards: Iterable[Card]) -> str:
    return " | ".join(map(spell, by_suit(rules, cards)))
