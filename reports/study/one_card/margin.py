"""Points against margin in the one-card hand, and the bids that are aimed at the dealer."""

from dataclasses import replace

from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Part, table
from reports.study.one_card.cut_offs import advice, shifts
from reports.study.one_card.games import TRUMPS, by_trump
from reports.study.phrases import rough, runs
from reports.study.sources import Sources
from reports.words import gap, share
from solver.analysis.cut_offs.effects import sacrifices
from solver.analysis.cut_offs.formulas import threshold
from solver.analysis.cut_offs.turns import turn_after

_SIZES = range(3, 7)
_EXAMPLE = Rules(4)
_TABLES = [Rules(players, trump=trump) for trump in TRUMPS.values() for players in _SIZES]


def _bolder(sources: Sources, hook: bool) -> int:
    """The tables at which margin lowers seat 1's cut-off. Under points the hook cannot move it."""
    return sum(
        turn_after(sources.solve(replace(rules, hook=hook), "margin")).cut_off
        < turn_after(sources.solve(rules)).cut_off
        for rules in _TABLES
    )


def summary(sources: Sources) -> str:
    hooked, unhooked = _bolder(sources, True), _bolder(sources, False)
    if not hooked:
        return "Playing for a lead over the others does not make seat 1 bolder."
    often = "usually" if 2 * hooked > len(_TABLES) else "sometimes"
    reason = ", so as to hook the dealer" if unhooked < hooked else ""
    return (
        f"If players want a lead over the others rather than points, seat 1 {often} bids 1 on "
        f"weaker cards{reason}."
    )


def section(sources: Sources) -> list[Part]:
    total = len(_TABLES)
    return [
        Heading("Playing for a lead"),
        "A seat's margin is its score less the mean of the others' scores. When seats play for "
        "margin, spoiling a rival's bid pays, so Theorem 1.1 no longer applies and the game is "
        "solved numerically. The hook gives a way to spoil a bid: a lone 1 forces the dealer to "
        "bid 1, while a second 1 sets the dealer free. That is a reason to make the first 1 on a "
        "slightly worse card, and to hold back the second.",
        f"We solved {total} games, for {runs(_SIZES)} players with and without trump. Playing for "
        f"margin lowers seat 1's cut-off in {_bolder(sources, True) or 'none'} of them. With the "
        f"hook removed, it does so in {_bolder(sources, False) or 'none'}.",
    ]


def tables(sources: Sources) -> list[Part]:
    solutions = [sources.solve(Rules(players), "margin") for players in _SIZES]
    moved = shifts(sources.solve(_EXAMPLE), sources.solve(_EXAMPLE, "margin"))
    return [
        *(_first_seat(sources, title, trump) for title, trump in TRUMPS.items()),
        table(
            "margin-changes",
            f"Every cut-off that margin moves, with {_EXAMPLE.players} players and trump",
            ["Who", "Points", "Margin"],
            ([shift.where, shift.before, shift.after] for shift in moved),
        ),
        table(
            "margin-values",
            "Playing for margin with trump: bids that give up points, and the leads that result",
            ["Players", "Bold 1", "Held back", "Seat 1's lead", "Dealer's lead"],
            (
                [each.rules.players, *map(share, sacrifices(each))]
                + [rough(each.values[0]), rough(each.values[-1])]
                for each in solutions
            ),
            "rrrrr",
            f"A bold 1 is a first 1 on a chance below {threshold(_EXAMPLE)}, and a bid is held "
            "back if it is a 0 on a higher chance, after a single 1. Both are shares of all hands. "
            "Leads are in points per hand. These games are solved numerically, and all the seats "
            f"together could gain at most {gap(max(each.nash_conv for each in solutions))} by "
            "changing their bids. The leads can be off by much more than that, so their last digit "
            "is rough. In the cut-offs above, a card that mixes its bids counts as its likelier "
            "bid.",
        ),
    ]


def _first_seat(sources: Sources, title: str, trump: str) -> Part:
    def row(players: int) -> list[object]:
        rules = Rules(players, trump=trump)
        games = (rules, "points"), (rules, "margin"), (replace(rules, hook=False), "margin")
        return [players, *(advice(turn_after(sources.solve(*game))) for game in games)]

    return table(
        by_trump("margin-seat-1", title),
        f"{title}: the cards on which seat 1 bids 1",
        ["Players", "Points", "Margin", "Margin, no hook"],
        map(row, _SIZES),
        "r",
    )
