"""Searches for the shortest set of one-card rules that costs every seat almost nothing.

A rule gives one cut-off, or one for each count of earlier 1s, and neighbouring seats may share it.
Under `points` a seat's score depends on no later bid, so its cost against equilibrium opponents is
a sum over its own turns, and is exact.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from solver.analysis.cut_offs.turns import MANY_ONES, free_turns, ladder
from solver.core.solution import Solution
from solver.runtime.arrays import Number

AIM = Fraction(1, 100)  # points per hand, for each seat
# Which counts of earlier 1s share a cut-off, from the simplest family to the fullest.
_FAMILIES = (((0, 1, 2),), ((0,), (1, 2)), ((0,), (1,), (2,)))

Costs = dict[int, list[Number]]  # [count of earlier 1s][cut-off], for the choices that arise


class SimpleRule(NamedTuple):
    seats: range  # from 1
    cut_offs: tuple[int, ...]  # by the count of earlier 1s
    costs: tuple[Number, ...]  # by seat


def simple_rules(solution: Solution, aim: Fraction = AIM) -> list[SimpleRule]:
    """Fewest rules, then fewest cut-offs, then least cost. A seat that misses gets its best."""
    players = solution.rules.players
    costs = {seat: _costs(solution, seat) for seat in range(1, players + 1)}
    never = len(ladder(solution.rules))

    def rule_for(seats: range) -> SimpleRule | None:
        fitted = list(_fit(seats, [costs[seat] for seat in seats], never))
        fallback = fitted[-1] if len(seats) == 1 else None
        return next((rule for rule in fitted if max(rule.costs) < aim), fallback)

    # Seat 1 hears no bids and the dealer is hooked, so only the seats between share rules.
    best: dict[int, list[SimpleRule]] = {0: []}
    for last in range(1, players + 1):
        firsts = [last] if last in (1, players) else range(2, last + 1)
        endings = filter(None, (rule_for(range(first, last + 1)) for first in firsts))
        best[last] = min(([*best[rule.seats[0] - 1], rule] for rule in endings), key=_burden)
    return best[players]


def _burden(rules: list[SimpleRule]) -> tuple[int, int, Number]:
    cut_offs = sum(len(set(rule.cut_offs)) for rule in rules)
    return len(rules), cut_offs, sum(cost for rule in rules for cost in rule.costs)


def _costs(solution: Solution, seat: int) -> Costs:
    rungs = ladder(solution.rules)
    costs: Costs = {}
    for turn in free_turns(solution, [seat]):
        zero, one = turn.values
        edges = [turn.reach[kind] * (one[kind] - zero[kind]) for kind in rungs]
        # Bidding 1 on everything wastes the negative edges. Each step up gives up one card's edge.
        by_cut_off = accumulate(edges, initial=-sum(edge for edge in edges if edge < 0))
        so_far = costs.get(turn.ones_before, [0] * (len(rungs) + 1))
        costs[turn.ones_before] = [a + b for a, b in zip(so_far, by_cut_off, strict=True)]
    return costs


def _fit(seats: range, costs: Sequence[Costs], never: int) -> Iterator[SimpleRule]:
    """Each family's rule of least total cost. Ties go to the more cautious cut-off."""
    for family in _FAMILIES:
        cut_offs = [never] * (MANY_ONES + 1)
        for counts in family:
            rows = [seat[ones] for seat in costs for ones in counts if ones in seat]
            totals = {place: sum(row[place] for row in rows) for place in range(never, -1, -1)}
            for ones in counts:
                cut_offs[ones] = min(totals, key=totals.__getitem__)
        each = (sum(row[cut_offs[ones]] for ones, row in seat.items()) for seat in costs)
        yield SimpleRule(seats, tuple(cut_offs), tuple(each))
