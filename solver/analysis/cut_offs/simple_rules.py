"""The lines of a one-card cheat sheet, and what following them loses.

A line notices the seat, how many bids of 1 came before it, and who made the first. The few runs of
bids that need another cut-off are exceptions. Under `points` a seat's score depends on no later
bid, so each turn is priced alone, and exactly.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

import numpy as np

from gametree.rules import Bids
from solver.analysis.cut_offs.turns import SolvedTurn, chances_from, free_turns, ladder, turn_after
from solver.core.solution import Solution
from solver.runtime.arrays import Array, Number

MOST_ONES = 3  # more earlier bids of 1 count as this many
_OFF_PATH_WEIGHT = 1e-6  # only to break ties, since a real table does leave the path


class SimpleRule(NamedTuple):
    ones: int
    firsts: range  # the seats that may have bid the first 1; 0 if none has
    cut_off: int


class SeatRules(NamedTuple):
    lines: list[SimpleRule]  # none for a forced bid
    exceptions: dict[Bids, int]
    cost: Number  # points per hand
    worst_loss: Number  # points, in any situation on the path


def _noticed(bids: Bids) -> tuple[int, int]:
    return min(sum(bids), MOST_ONES), bids.index(1) + 1 if any(bids) else 0


def _faults(turn: SolvedTurn) -> Array:
    """[cut-off]: 1 if it errs on the path, and a trifle for what it loses off the path."""
    rungs, (zero, one) = ladder(turn.rules), turn.values
    edges = np.array([float(one[kind] - zero[kind]) for kind in rungs])
    arises = np.array([turn.reach[kind] > 0 for kind in rungs])
    losses = np.where(np.tri(len(rungs) + 1, len(rungs), -1), edges, -edges).clip(min=0)
    return losses[:, arises].any(axis=1) + _OFF_PATH_WEIGHT * losses[:, ~arises].sum(axis=1)


def _lines(ones: int, by_first: Mapping[int, Array]) -> Iterator[SimpleRule]:
    """Joins neighbours for as long as that makes no more exceptions."""
    (start, faults), *rest = by_first.items()
    for first, others in rest:
        if int((faults + others).min()) == int(faults.min()) + int(others.min()):
            faults = faults + others
        else:
            yield SimpleRule(ones, range(start, first), int(faults.argmin()))
            start, faults = first, others
    yield SimpleRule(ones, range(start, max(by_first) + 1), int(faults.argmin()))


def simple_rules(solution: Solution, seat: int) -> SeatRules:
    """For a seat counted from 1. They lose nothing wherever the best bids form a cut-off."""
    rules = solution.rules
    runs = (bids for bids in rules.bid_histories(seat - 1) if rules.legal_bids(bids)[1:])
    faults = {bids: _faults(turn_after(solution, bids)) for bids in sorted(runs, key=_noticed)}
    cells: dict[int, dict[int, Array]] = {}
    for (ones, first), alike in groupby(faults, _noticed):
        cells.setdefault(ones, {})[first] = np.sum([faults[bids] for bids in alike], axis=0)
    lines = [line for cell in cells.items() for line in _lines(*cell)]
    usual = {(line.ones, first): line.cut_off for line in lines for first in line.firsts}
    exceptions = {
        bids: int(found.argmin())
        for bids, found in faults.items()
        if int(found[usual[_noticed(bids)]]) > int(found.min())
    }
    losses = []
    for turn in free_turns(solution, [seat]):
        bids = chances_from(rules, exceptions.get(turn.bids, usual[_noticed(turn.bids)]))
        cards = zip(turn.reach, bids, *turn.values, strict=True)
        losses += [(reach, max(values) - values[bid]) for reach, bid, *values in cards if reach]
    cost = sum(reach * loss for reach, loss in losses if loss)
    return SeatRules(lines, exceptions, cost, max((loss for _, loss in losses), default=0))
