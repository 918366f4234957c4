"""The two-card games that the study covers, and how it names them and their seats."""

from gametree.cards import NO_TRUMP
from gametree.rules import Rules
from reports.study.sources import Sources

LARGEST_TABLE = 4


def games(players: int) -> tuple[Rules, Rules]:
    """With trump, and without."""
    return Rules(players, 2), Rules(players, 2, NO_TRUMP)


def table_sizes(sources: Sources) -> range:
    return range(2, LARGEST_TABLE + (not sources.quick))


def has_trump(rules: Rules) -> bool:
    return rules.trump != NO_TRUMP


def trump_words(rules: Rules) -> str:
    return "with trump" if has_trump(rules) else "without trump"


def game_words(rules: Rules) -> str:
    return f"{rules.players} players {trump_words(rules)}"


def game_label(rules: Rules) -> str:
    """For the first column of a table."""
    return f"{rules.players}, {'trump' if has_trump(rules) else 'no trump'}"


def seat_words(rules: Rules, seat: int) -> str:
    """`seat` counts from 0."""
    return "the dealer" if seat == rules.players - 1 else f"seat {seat + 1}"


def seat_columns(players: int) -> list[str]:
    return [f"Seat {seat + 1}" for seat in range(players)]


def padded(cells: list[str], players: int) -> list[str]:
    """A cell for each seat of a table of that size."""
    return cells + [""] * (players - len(cells))
