"""The explorer's data, packed small. page/explorer.js unpacks it.

A row has a number for each hand class, in thousandths. Many situations share a row, so they
refer to rows by their place in one pool.
"""

import math
import string
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from gametree.cards import NO_TRUMP
from gametree.objective import POINTS
from gametree.rules import Bids, Rules
from gametree.symmetry import hand_classes
from reports.certificate import seat_name, verdict
from reports.grid.layout import grid_layout, with_tens
from reports.study.one_card.games import TABLE_SIZES
from reports.study.phrases import habits_name, trump_and_house_rules
from reports.study.sources import Request, Sources
from reports.two_card.hands import CLEAR
from reports.words import points, share
from solver.core.solution import Solution
from solver.runtime.arrays import Number

_PLAYERS_WITH_HABITS = range(2, 7)
_HABITS_BY_TRUMP = {"S": ("trump", "coin"), NO_TRUMP: ("coin",)}
_SCALE = 1000
_DIGITS, _WIDTH = string.digits + string.ascii_letters, 3
_ZERO = len(_DIGITS) ** _WIDTH // 2  # scores may be negative; code 0 is for no value at all

Row = str | tuple[int, ...]


def explorer_solutions(sources: Sources) -> list[Solution]:
    """A fixed range of one-card games, and the two-card games that the chapters have solved."""
    solutions = []
    for players in TABLE_SIZES:
        for trump, habits in _HABITS_BY_TRUMP.items():
            rules = Rules(players, trump=trump)
            solutions.append(sources.solve(rules))
            if players in _PLAYERS_WITH_HABITS:
                placed = ({seat + 1: habit} for habit in habits for seat in range(players))
                solutions += [sources.solve(rules, habits=habit) for habit in placed]
    two_cards = [
        key
        for key in sources.used
        if isinstance(key, Request) and key.rules.cards == 2 and key.objective == POINTS
    ]
    two_cards.sort(key=lambda key: (key.rules.players, key.rules.trump == NO_TRUMP, key.habits))
    return solutions + [sources.used[key] for key in two_cards]


def _runs(numbers: Iterable[Number]) -> Row:
    """Pairs of a number and how often it repeats."""
    runs = groupby(round(float(number) * _SCALE) for number in numbers)
    return tuple(item for number, run in runs for item in (number, len(list(run))))


def _digits(value: Number) -> str:
    code = 0 if math.isnan(number := float(value)) else round(number * _SCALE) + _ZERO
    assert 0 <= code < 2 * _ZERO, "a score is too large for the explorer"
    base = len(_DIGITS)
    return "".join(_DIGITS[code // base**place % base] for place in reversed(range(_WIDTH)))


def _situation(solution: Solution, bids: Bids, pool: dict[Row, int]) -> list[object]:
    """How often it arises (None off the path), the hands that can meet it, and each legal bid."""

    def pooled(row: Row) -> int:
        return pool.setdefault(row, len(pool))

    strategy = solution.strategy
    chances, values = strategy.bid_chances(bids), strategy.bid_values(bids)
    reach = [float(chance) for chance in strategy.hand_reach(bids)]
    options = [
        [bid, pooled(_runs(chances[bid])), pooled("".join(map(_digits, values[bid])))]
        for bid in solution.rules.legal_bids(bids)
    ]
    arises = share(max(sum(reach), 1e-9)) if any(reach) else None
    return [arises, pooled(_runs(chance > 0 for chance in reach)), options]


def _game(solution: Solution, pool: dict[Row, int]) -> dict[str, object]:
    rules, locks = solution.rules, solution.job.locks
    seats = range(rules.players)
    return {
        "cards": str(rules.cards),
        "players": str(rules.players),
        "trump": trump_and_house_rules(rules),
        "habit": habits_name(solution),
        "seats": [seat_name(solution, seat) for seat in seats],
        "bidsByHabit": [seat in locks and locks[seat].bids is not None for seat in seats],
        "values": [points(value) for value in solution.values],
        "verdict": with_tens(verdict(solution)),
        "situations": {
            "".join(map(str, bids)): _situation(solution, bids, pool)
            for seat in seats
            for bids in rules.bid_histories(seat)
        },
    }


def explorer_data(solutions: Sequence[Solution]) -> dict[str, Any]:
    pool: dict[Row, int] = {}
    layouts: list[dict[str, object]] = []
    games = []
    for solution in solutions:
        layout = grid_layout(solution.rules, hand_classes(solution.rules).hands)
        if layout not in layouts:
            layouts.append(layout)
        games.append(_game(solution, pool) | {"layout": layouts.index(layout)})
    code = {"scale": _SCALE, "digits": _DIGITS, "width": _WIDTH, "zero": _ZERO}
    return {"code": code, "clear": CLEAR, "layouts": layouts, "games": games, "rows": list(pool)}
