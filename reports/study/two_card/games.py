"""The two-card games that the study covers, and how it names and tabulates them."""

from collections.abc import Sequence

from gametree.rules import Rules
from reports.study.content import NamedTable, table
from reports.study.phrases import TRUMP_LABELS

LARGEST_TABLE = 4
AIMS = ("Bid 0", "Bid 1, under", "Bid 1, over", "Bid 2")  # as `stronger_shares` orders them
UNDER_AND_OVER = "“Under” and “over” say whether all the bids add up to less or more than 2."


def game_label(rules: Rules) -> str:
    """For the first column of a table."""
    return f"{rules.players}, {TRUMP_LABELS[rules.trump]}"


def games_table(
    name: str, title: str, labels: Sequence[str], rows: Sequence[Sequence[object]], note: str
) -> NamedTable:
    """A row has a cell for each of `labels`, and then one for each seat of its game."""
    seats = range(1, max(map(len, rows), default=0) - len(labels) + 1)
    columns = [*labels, *(f"Seat {seat}" for seat in seats)]
    return table(f"two-card-{name}", title, columns, rows, "l".ljust(len(columns), "r"), note)
