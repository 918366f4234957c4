"""The turns to bid that arise in a solution, and how two solutions differ in them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from gametree.cards import NO_TRUMP
from gametree.rules import Bids, Rules
from reports.one_card_words import describe_histories
from reports.study.one_card.cut_offs import lowest_one, name_chances
from reports.study.sources import Sources
from solver.core.solution import Solution
from solver.methods.one_card.strategy import OneCardStrategy
from solver.runtime.arrays import Number

TABLE_SIZES = range(2, 11)
TRUMPS = {"With trump": Rules.trump, "No trump": NO_TRUMP}
ONES_BEFORE = ("No 1 yet", "One 1", "Two or more")


class Turn(NamedTuple):
    """Sequences run over hand classes."""

    rules: Rules
    bids: Bids
    reach: Sequence[Number]
    ones: Sequence[Number]  # the chance of bidding 1
    win: Sequence[Number]
    values: Sequence[Sequence[Number]]  # [bid]

    @property
    def arises(self) -> Number:
        return sum(self.reach)

    @property
    def bids_one(self) -> Number:
        """The chance per hand of this turn and a bid of 1 in it."""
        return sum(reach * one for reach, one in zip(self.reach, self.ones, strict=True))

    @property
    def is_free(self) -> bool:
        return len(self.rules.legal_bids(self.bids)) > 1

    @property
    def ones_before(self) -> int:
        """An index into `ONES_BEFORE`."""
        return min(sum(self.bids), len(ONES_BEFORE) - 1)

    @property
    def cut_off(self) -> int:
        return lowest_one(self.rules, self.ones)

    @property
    def advice(self) -> str:
        return name_chances(self.rules, self.ones)


def equilibria(sources: Sources, trump: str = Rules.trump) -> dict[int, Solution]:
    return {players: sources.solve(Rules(players, trump=trump)) for players in TABLE_SIZES}


def turn_after(solution: Solution, bids: Bids = ()) -> Turn:
    strategy = cast(OneCardStrategy, solution.strategy)
    reach, ones = strategy.hand_reach(bids), strategy.bid_chances(bids)[1]
    win, values = strategy.win_chances(bids), strategy.bid_values(bids)
    return Turn(solution.rules, bids, reach, ones, win, values)


def turns(solution: Solution, seat: int) -> list[Turn]:
    """Those that arise, for a seat counted from 1."""
    histories = solution.rules.bid_histories(seat - 1)
    return [turn_after(solution, b) for b in histories if any(solution.strategy.hand_reach(b))]


def free_turns(solution: Solution, seats: Iterable[int]) -> list[Turn]:
    return [turn for seat in seats for turn in turns(solution, seat) if turn.is_free]


class Shift(NamedTuple):
    seat: int
    bids: str
    before: str
    after: str
    how_often: Number  # the chance per hand of bidding differently

    @property
    def where(self) -> str:
        return "seat 1" if self.seat == 1 else f"seat {self.seat} after {self.bids}"

    @property
    def what(self) -> str:
        return f"{self.before} → {self.after}"


def shifts(before: Solution, after: Solution, seats: Iterable[int]) -> list[Shift]:
    """The cut-offs that move, where that changes a bid that arises in `after`."""
    alike: dict[tuple[int, str, str], dict[Bids, Number]] = {}
    for turn in free_turns(after, seats):
        usual = before.strategy.bid_chances(turn.bids)[1]
        rate = sum(r * abs(a - b) for r, a, b in zip(turn.reach, turn.ones, usual, strict=True))
        old, new = name_chances(before.rules, list(usual)), turn.advice
        if rate and old != new:
            alike.setdefault((len(turn.bids) + 1, old, new), {})[turn.bids] = rate
    return [
        Shift(seat, describe_histories(list(rates)), old, new, sum(rates.values()))
        for (seat, old, new), rates in alike.items()
    ]
