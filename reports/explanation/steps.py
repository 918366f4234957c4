"""The unit of every explanation, and the wording that all of them share."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from gametree.objective import Objective
from reports.document import Block, Table
from reports.words import listed


class Step(NamedTuple):
    """One paragraph of an explanation, with the table that it introduces, if there is one."""

    text: str
    table: Table | None = None


def numbered(steps: Iterable[Step]) -> list[Block]:
    blocks: list[Block] = []
    for number, (text, table) in enumerate(steps, start=1):
        blocks += [f"{number}. {text}", *filter(None, [table])]
    return blocks


def sentences(*parts: str) -> str:
    return " ".join(part[0].upper() + part[1:] for part in parts if part)


def what_counts(objective: Objective) -> str:
    """As "expected points", or "chance of winning the game"."""
    return objective.unit if objective.is_chance else f"expected {objective.unit}"


def seat_numbers(seats: Iterable[int]) -> str:
    """As "1, 2 and 4 to 7". The seats are given from 0."""
    parts = []
    for _, pairs in groupby(enumerate(sorted(seats)), lambda pair: pair[1] - pair[0]):
        run = [str(seat + 1) for _, seat in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(parts)


def seats_named(seats: Iterable[int]) -> str:
    seats = list(seats)
    return f"seat{'s' * (len(seats) > 1)} {seat_numbers(seats)}"
