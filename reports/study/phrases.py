"""Small pieces of wording that the chapters share, each following the numbers given to it."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise

from gametree.cards import NO_TRUMP
from gametree.rules import Bids, Rules
from reports.words import decimals, listed, plural, spell_bids
from solver.analysis.sheets.aims import COMMON_RUN
from solver.core.solution import Solution
from solver.runtime.arrays import Number

TRUMP_LABELS = {Rules.trump: "trump", NO_TRUMP: "no trump"}
COMMON = f"arise at least once in {1 / COMMON_RUN:,.0f} hands"  # said of runs of bids


def consecutive(numbers: Iterable[int]) -> list[list[str]]:
    """The distinct numbers in order, split wherever one is missing."""
    steps = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    return [[str(number) for _, number in run] for _, run in steps]


def runs(numbers: Iterable[int]) -> str:
    """As in "2, 3 and 5 to 8"."""
    spans = ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run for run in consecutive(numbers))
    return listed([word for span in spans for word in span])


def name_seats(seats: Iterable[int]) -> str:
    distinct = set(seats)
    return f"{plural('seat', len(distinct))} {runs(distinct)}" if distinct else "no seat"


def between(values: Iterable[Number], show: Callable[[Number], str]) -> str:
    ordered = sorted(values)
    low, high = show(ordered[0]), show(ordered[-1])
    return low if low == high else f"{low} to {high}"


def trend(values: Sequence[Number]) -> str:
    steps = {(after > before) - (after < before) for before, after in pairwise(values)} - {0}
    if len(steps) == 1:
        return "rises" if steps == {1} else "falls"
    return "moves both ways" if steps else "stays the same"


def how_many(count: int, total: int) -> str:
    if count == total:
        return "both" if total == 2 else f"all {total}"
    return f"{count or 'none'} of the {total}"


def small(value: Number) -> str:
    """Points to four places, never rounding a real cost to nothing."""
    if value < 0.0001:
        return "<0.0001" if value else "0"
    return f"{float(value):.4f}"


def rough(value: Number) -> str:
    """Points to two places, for prose and for values that only CFR gives."""
    return decimals(value, 2)


def gain_bound(gain: Number) -> str:
    """Points to four places, rounded up so that no seat gains more."""
    return decimals(math.ceil(gain * 10_000) / 10_000, 4)


def seat_words(rules: Rules, seat: int) -> str:
    """`seat` counts from 0."""
    return "the dealer" if seat == rules.players - 1 else f"seat {seat + 1}"


def bids_words(bids: Bids) -> str:
    return f"bids of {spell_bids(bids)}" if bids[1:] else f"a bid of {bids[0]}"


def trump_words(rules: Rules) -> str:
    return "with trump" if rules.has_trump_suit else "without trump"


def game_words(rules: Rules) -> str:
    return f"{rules.players} players {trump_words(rules)}"


def trump_and_house_rules(rules: Rules) -> str:
    _players, _cards, rest = rules.describe().split(", ", 2)
    return rest


def habits_name(solution: Solution) -> str:
    locks = sorted(solution.job.locks.items())
    return ", ".join(f"seat {seat + 1}: {lock.name}" for seat, lock in locks) or "none"
