"""Chapter 4: the trump bidder and the coin flipper, in every seat."""

from typing import NamedTuple

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, SymLogNorm

from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Chapter, Figure, Part, table
from reports.study.figures import ORANGE, SKY, drawing, to_figure
from reports.study.one_card.cut_offs import Shift, shifts
from reports.study.phrases import between, how_many, name_seats, rough, runs, seat_words, small
from reports.study.sources import Sources
from reports.words import points
from solver.analysis.cut_offs.effects import adjusting_gain
from solver.analysis.cut_offs.turns import free_turns, turn_after
from solver.runtime.arrays import Number

_HABITS = {"trump": "trump bidder", "coin": "coin flipper"}
_DEFINITIONS = {
    "trump": "This player bids 1 with any trump and 0 with anything else.",
    "coin": "This player bids 0 or 1 at random, so the bid says nothing about the card.",
}
_SIZES, _MARGIN_SIZES = range(3, 7), range(3, 5)
_EXAMPLE_PLAYERS = 4


class Case(NamedTuple):
    """One seat has a habit, and every other adapts. Seats count from 1."""

    players: int
    seat: int
    value_changes: dict[int, Number]
    shifts: list[Shift]
    moves_after_one: list[int]  # of later cut-offs, in ranks, when the habit bids 1
    worth: Number  # of adjusting, to the seat that gains most

    @classmethod
    def of(cls, sources: Sources, habit: str, players: int, seat: int) -> "Case":
        usual = sources.solve(Rules(players))
        adapted = sources.solve(usual.rules, habits={seat: habit})
        seats = range(1, players + 1)
        return cls(
            players,
            seat,
            {each: adapted.values[each - 1] - usual.values[each - 1] for each in seats},
            shifts(usual, adapted, (each for each in seats if each != seat)),
            [
                turn.cut_off - turn_after(usual, turn.bids).cut_off
                for turn in free_turns(adapted, seats[seat:])
                if turn.bids[seat - 1]
            ],
            adjusting_gain(usual, adapted),
        )

    @property
    def moves_earlier_seats(self) -> bool:
        return any(shift.seat < self.seat for shift in self.shifts)

    @property
    def own_loss(self) -> Number:
        return -self.value_changes[self.seat]


def chapter(sources: Sources) -> Chapter:
    places = [(players, seat) for players in _SIZES for seat in range(1, players + 1)]
    cases = {habit: [Case.of(sources, habit, *place) for place in places] for habit in _HABITS}
    every = [case for some in cases.values() for case in some]
    earlier = sum(case.moves_earlier_seats for case in every)
    worth = {habit: rough(max(case.worth for case in some)) for habit, some in cases.items()}
    loss = {habit: rough(max(case.own_loss for case in some)) for habit, some in cases.items()}
    answer = (
        f"{who_adjusts(every)} With {runs(_SIZES)} players, adjusting gains a seat up to "
        f"{worth['trump']} points a hand against the trump bidder and up to {worth['coin']} "
        f"against the coin flipper. The habits cost their owners up to {loss['trump']} and "
        f"{loss['coin']}."
    )
    parts: list[Part] = [
        answer,
        "In this chapter there is a trump suit, one seat has a habit, and the others know it and "
        "all adapt. A dealer with a habit still obeys the hook. Changes are measured from the "
        "equilibrium with no habits.",
        *(part for habit, some in cases.items() for part in _section(habit, some)),
        Heading("Why earlier seats need not care"),
        "Under the points objective, a later bid changes neither your card nor your score, and you "
        "must bid before you hear it. A seat before the habit changes its bids in "
        f"{how_many(earlier, len(every))} cases above.",
        *_under_margin(sources),
    ]
    return Chapter("habits", "Habits", parts, {4: answer})


def who_adjusts(cases: list[Case]) -> str:
    moves = [move for case in cases for move in case.moves_after_one if move]
    if not moves:
        return "Later seats need not answer that player's 1 any differently."
    way = "lower" if 2 * sum(move < 0 for move in moves) > len(moves) else "higher"
    earlier = "sometimes" if any(case.moves_earlier_seats for case in cases) else "never"
    return (
        f"Seats that bid after a player with either habit should adjust, mostly by bidding 1 on "
        f"{way} cards after that player's 1. Earlier seats {earlier} need to, if they play for "
        "points."
    )


def who_gains(cases: list[Case]) -> str:
    gains = [
        (change, seat, case.players, case.seat)
        for case in cases
        for seat, change in case.value_changes.items()
        if seat != case.seat and change
    ]
    if not gains:
        return "No other seat's score changes."
    sentences = []
    for word, sign, extreme in ("gain", 1, max), ("loss", -1, min):
        change, seat, players, _ = extreme(gains)
        tied = [gain[-1] for gain in gains if gain[:-1] == (change, seat, players)]
        who = seat_words(Rules(players), seat - 1)
        sentences.append(
            f"The largest {word} to another seat is {points(sign * change)}, for {who} with "
            f"{players} players and the habit in {name_seats(tied)}."
            if sign * change > 0
            else f"No other seat sees a {word}."
        )
    return " ".join(sentences)


def _section(habit: str, cases: list[Case]) -> list[Part]:
    name = _HABITS[habit]
    dealer = [case.value_changes[case.players] for case in cases if case.seat < case.players]
    return [
        Heading(f"The {name}"),
        f"{_DEFINITIONS[habit]} The habit costs its owner "
        f"{between((case.own_loss for case in cases), points)} points a hand. {who_gains(cases)} "
        "A later seat's score moves because the bid tells it more or less than before. The "
        "dealer's also moves because the habit changes which bid the hook forces. The dealer "
        f"gains in {how_many(sum(change > 0 for change in dealer), len(dealer))} cases where "
        "someone else has the habit.",
        _figure(habit, cases),
        table(
            f"habit-{habit}-adjustments",
            f"Who adjusts to the {name}",
            ["Players", "Habit in seat", "Commonest change", "Who adjusts", "Worth"],
            map(_adjustments, cases),
            "rrllr",
            "Worth is the most that any one seat gains per hand by adjusting while the rest keep "
            "to the equilibrium.",
        ),
        table(
            f"habit-{habit}-example",
            f"Every change against the {name}, with {_EXAMPLE_PLAYERS} players",
            ["Habit in seat", "Who", "Usually", "Now"],
            (
                [case.seat, shift.where, shift.before, shift.after]
                for case in cases
                if case.players == _EXAMPLE_PLAYERS
                for shift in case.shifts
            ),
            "r",
        ),
    ]


def _adjustments(case: Case) -> list[object]:
    commonest = max(case.shifts, key=lambda shift: shift.how_often, default=None)
    change = f"{commonest.where}: {commonest.what}" if commonest else "–"
    who = name_seats(shift.seat for shift in case.shifts)
    return [case.players, case.seat, change, who, small(case.worth)]


def _figure(habit: str, cases: list[Case]) -> Figure:
    grid = np.full((len(cases), max(_SIZES)), np.nan)
    with drawing(5.6, 5.4) as figure:
        axes = figure.subplots()
        for row, case in enumerate(cases):
            if row and case.seat == 1:
                axes.axhline(row - 0.5, color="black", linewidth=0.8)
            for seat, change in case.value_changes.items():
                grid[row, seat - 1] = change
                text = points(change, signed=True) if change else "0"
                weight = "bold" if seat == case.seat else "normal"
                axes.text(seat - 1, row, text, ha="center", va="center", size=9, weight=weight)
        colours = LinearSegmentedColormap.from_list("change", [ORANGE, "white", SKY], N=255)
        most = np.nanmax(np.abs(grid))
        columns, rows = np.arange(grid.shape[1]), np.arange(len(cases))
        axes.pcolor(columns, rows, grid, cmap=colours, norm=SymLogNorm(most / 20, 1, -most, most))
        axes.invert_yaxis()
        axes.set_xticks(columns, [str(column + 1) for column in columns])
        axes.set_yticks(rows, [f"{case.seat} of {case.players}" for case in cases])
        axes.set(xlabel="Seat whose score changes", ylabel=f"Seat of the {_HABITS[habit]}")
        caption = (
            f"Points per hand that each seat gains (blue) or loses (orange) with a "
            f"{_HABITS[habit]} at the table. The habit's own seat is in bold."
        )
        return to_figure(f"habit-{habit}-gains", caption, figure)


def _under_margin(sources: Sources) -> list[Part]:
    found = {
        (players, seat, habit): shifts(
            sources.solve(Rules(players), "margin"),
            sources.solve(Rules(players), "margin", {seat: habit}),
            range(1, seat),
        )
        for players in _MARGIN_SIZES
        for seat in range(2, players + 1)
        for habit in _HABITS
    }
    return [
        "Under margin, where a seat plays for its lead over the others' mean, that argument fails. "
        "Your bid changes what later seats bid and so what they score, which now counts against "
        f"you. With {runs(_MARGIN_SIZES)} players and either habit after seat 1, an earlier seat "
        f"moves a cut-off in {how_many(sum(map(bool, found.values())), len(found))} cases.",
        table(
            "habits-margin",
            "Earlier seats that adjust under margin",
            ["Players", "Habit", "Who", "Change"],
            (
                [players, f"{habit} in seat {seat}", shift.where, shift.what]
                for (players, seat, habit), moved in found.items()
                for shift in moved
            ),
            "r",
            "These come from CFR. A card that mixes counts as its likelier bid.",
        ),
    ]
