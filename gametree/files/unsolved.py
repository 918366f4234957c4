"""House rules that no solver knows. A score sheet may have them, as it needs no cards."""

from collections.abc import Mapping
from typing import Any

from gametree.errors import InputError, Phrase, quoted, whole_number
from gametree.parsing import is_choice

UNSOLVED = {
    "jokers": "jokers",
    "wizards": "Wizard cards",
    "decks": "two or more decks",
    "trump_choice": "a player's choice of trump",
}
MAX_DECKS, MAX_JOKERS = 4, 8
WIZARD_CARDS = 8  # four Wizards and four Jesters

_USUAL_JOKERS = 2


def with_plain_unsolved(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Checks their values. `trump = "choice"` is another way to say `trump_choice = true`."""
    plain = dict(settings)
    if is_choice(plain.get("trump")):
        del plain["trump"]
        plain["trump_choice"] = True
    if isinstance(plain.get("jokers"), bool):
        plain["jokers"] *= _USUAL_JOKERS
    for key, least, most in ("jokers", 0, MAX_JOKERS), ("decks", 1, MAX_DECKS):
        if key in plain:
            plain[key] = whole_number(f"The number of {key}", plain[key], least, most)
    for key in "wizards", "trump_choice":
        if not isinstance(plain.get(key, False), bool):
            raise InputError(f"{key} is true or false, not {quoted(plain[key])}.")
    return plain


def unsolved_rules(settings: Mapping[str, Any]) -> list[str]:
    """Those in force, in words."""
    return [words for key, words in UNSOLVED.items() if settings.get(key, 0) > (key == "decks")]


def cannot_solve(rules: list[str]) -> InputError:
    return InputError(
        f"A game with {' and '.join(rules)} cannot be solved or played here. "
        + Phrase(
            "Only cutthroat score takes such a game, to keep its score.",
            "Only its score can be kept.",
        )
    )


def solvable(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Refuses any of these rules by name, and drops the keys that switch them off."""
    if rules := unsolved_rules(settings):
        raise cannot_solve(rules)
    return {key: value for key, value in settings.items() if key not in UNSOLVED}
