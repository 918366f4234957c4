"""What an estimated answer to habits holds. Seats count from 1 here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from gametree.objective import Objective
from gametree.rules import Bids, Rules
from solver.analysis.intervals import Interval


class ChangedTurn(NamedTuple):
    """One sampled turn at which a change applies."""

    hand: str  # the cards still held
    bids: Bids  # those that the seat has heard
    played: str
    usual: int | str
    new: int | str


class AdvisedChange(NamedTuple):
    """One kind of change, which clearly gained on one sample and was then valued on another."""

    seat: int
    stage: str  # "bid" or "play"
    is_higher: bool  # or lower
    # The other seats with habits that it goes by. For a bid, `their_tricks` is the range of their
    # total bid. For a card, it is the range of the tricks that they still want.
    habit_seats: tuple[int, ...]
    their_tricks: tuple[int, int] | None
    # For a card: "lead", or to follow "before" or "after" those seats; and if it wants more tricks.
    role: str | None
    is_short: bool | None
    how_often: float  # the share of all hands in which it applies
    share_there: float | None  # for a bid, the same among the hands with such bids before it
    gain: Interval  # in a hand where it applies
    examples: tuple[ChangedTurn, ...]


@dataclass(frozen=True, eq=False)
class EstimatedResponse:
    """Every figure is per hand, from `deals` deals that played no part in choosing the changes."""

    is_estimate: ClassVar[bool] = True

    rules: Rules
    objective: Objective
    habits: Mapping[int, tuple[str, str]]  # by seat, a name and a note
    others: str
    seats: tuple[int, ...]  # whose changes are reported
    changes: tuple[AdvisedChange, ...]
    usual_intervals: tuple[Interval, ...] = field(repr=False)  # each seat's value with no habits
    value_intervals: tuple[Interval, ...] = field(repr=False)  # and with them and the changes
    change_intervals: tuple[Interval, ...] = field(repr=False)
    earning_intervals: Mapping[int, Interval]
    cost_intervals: Mapping[int, Interval]
    deals: int
    seed: int
    effort: float
    is_cut_short: bool  # by the time limit

    @property
    def value_changes(self) -> list[float]:
        return [each.value for each in self.change_intervals]

    @property
    def adjusting_earns(self) -> dict[int, float]:
        return {seat: each.value for seat, each in self.earning_intervals.items()}

    @property
    def cost_if_wrong(self) -> dict[int, float]:
        return {seat: each.value for seat, each in self.cost_intervals.items()}
