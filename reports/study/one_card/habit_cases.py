"""Each habit in each seat: what the others change, and the tables and figures that show it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, SymLogNorm

from gametree.rules import Rules
from reports.study.content import Figure, Part, table
from reports.study.figures import ORANGE, SKY, drawing, to_figure
from reports.study.one_card.cut_offs import Shift, shifts
from reports.study.phrases import name_seats, small
from reports.study.sources import Sources
from reports.words import points
from solver.analysis.cut_offs.effects import adjusting_gain
from solver.core.solution import Solution
from solver.runtime.arrays import Number

HABITS = {"trump": "trump bidder", "coin": "coin flipper"}
SIZES = range(3, 7)
EXAMPLE_PLAYERS = 4
_WHO = ("itself", "the dealer")


class Case(NamedTuple):
    """One seat has a habit, and every other adapts. Seats count from 1."""

    seat: int
    usual: Solution
    adapted: Solution
    value_changes: dict[int, Number]
    shifts: list[Shift]
    worth: Number  # of adjusting, to the seat that gains most

    @classmethod
    def of(cls, sources: Sources, habit: str, rules: Rules, seat: int) -> "Case":
        if habit == "trump" and not rules.has_trump_suit:
            habit = "zero"  # which is what bidding a trick for each trump comes to
        usual, adapted = sources.solve(rules), sources.solve(rules, habits={seat: habit})
        seats = range(1, rules.players + 1)
        return cls(
            seat,
            usual,
            adapted,
            {each: adapted.values[each - 1] - usual.values[each - 1] for each in seats},
            shifts(usual, adapted, (each for each in seats if each != seat)),
            adjusting_gain(usual, adapted),
        )

    @property
    def players(self) -> int:
        return self.usual.rules.players

    @property
    def own_loss(self) -> Number:
        return -self.value_changes[self.seat]


Cases = dict[str, list[Case]]  # by habit


def every_case(sources: Sources, trump: str) -> Cases:
    places = [(Rules(n, trump=trump), seat) for n in SIZES for seat in range(1, n + 1)]
    return {habit: [Case.of(sources, habit, *place) for place in places] for habit in HABITS}


def details(habit: str, cases: Sequence[Case]) -> list[Part]:
    name = HABITS[habit]
    return [
        _figure(habit, cases),
        table(
            f"habit-{habit}-adjustments",
            f"Who adjusts to the {name}, with trump",
            ["Players", "Habit in seat", "Commonest change", "Who adjusts", "Worth"],
            (_adjustments(case) for case in cases if case.shifts),
            "rrllr",
            "The last column is the most that one seat gains per hand by adjusting, while the rest "
            "keep to the equilibrium. Nobody adjusts to a habit in a seat that is not listed.",
        ),
        table(
            f"habit-{habit}-example",
            f"Every change against the {name}, with {EXAMPLE_PLAYERS} players and trump",
            ["Habit in seat", "Who", "Usual cut-off", "New cut-off"],
            (
                [case.seat, shift.where, shift.before, shift.after]
                for case in cases
                if case.players == EXAMPLE_PLAYERS
                for shift in case.shifts
            ),
            "r",
        ),
    ]


def _adjustments(case: Case) -> list[object]:
    commonest = max(case.shifts, key=lambda shift: shift.how_often)
    who = name_seats(shift.seat for shift in case.shifts)
    return [case.players, case.seat, f"{commonest.where}: {commonest.what}", who, small(case.worth)]


def without_trump(cases: Cases) -> Part:
    columns = [f"{name.capitalize()}: {who}" for name in HABITS.values() for who in _WHO]
    rows = (
        [alike[0].players, alike[0].seat]
        + [
            _change(case.value_changes[seat])
            for case in alike
            for seat in (case.seat, case.players)
        ]
        for alike in zip(*cases.values(), strict=True)
        if alike[0].seat < alike[0].players
    )
    return table(
        "habits-no-trump",
        "Change in points per hand that each habit makes, without trump",
        ["Players", "Habit in seat", *columns],
        rows,
        "r" * (len(columns) + 2),
    )


def _change(change: Number) -> str:
    return points(change, signed=True) if change else "0"


def _figure(habit: str, cases: Sequence[Case]) -> Figure:
    grid = np.full((len(cases), max(SIZES)), np.nan)
    with drawing(5.6, 5.0) as figure:
        axes = figure.subplots()
        for row, case in enumerate(cases):
            if row and case.seat == 1:
                axes.axhline(row - 0.5, color="black", linewidth=0.8)
            for seat, change in case.value_changes.items():
                grid[row, seat - 1] = change
                text = _change(change)
                weight = "bold" if seat == case.seat else "normal"
                axes.text(seat - 1, row, text, ha="center", va="center", size=9, weight=weight)
        colours = LinearSegmentedColormap.from_list("change", [ORANGE, "white", SKY], N=255)
        most = np.nanmax(np.abs(grid))
        columns, rows = np.arange(grid.shape[1]), np.arange(len(cases))
        axes.pcolor(columns, rows, grid, cmap=colours, norm=SymLogNorm(most / 20, 1, -most, most))
        axes.invert_yaxis()
        axes.set_xticks(columns, [str(column + 1) for column in columns])
        axes.set_yticks(rows, [f"{case.seat} of {case.players}" for case in cases])
        axes.set(xlabel="Seat whose score changes", ylabel=f"Seat of the {HABITS[habit]}")
        caption = (
            f"Points per hand that each seat gains (blue) or loses (orange) when there is a "
            f"{HABITS[habit]} and a trump suit. The habit's own seat is in bold."
        )
        return to_figure(f"habit-{habit}-gains", caption, figure)
