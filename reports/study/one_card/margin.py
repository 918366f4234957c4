"""Points against margin in the one-card hand, and the bids that are aimed at the dealer."""

from dataclasses import replace

from gametree.rules import Rules
from reports.document import Heading
from reports.study.content import Part, table
from reports.study.one_card.cut_offs import advice, shifts
from reports.study.one_card.games import TRUMPS, by_trump
from reports.study.phrases import how_many, rough, runs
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
        return "Playing for margin does not make seat 1 bolder."
    often = "usually" if 2 * hooked > len(_TABLES) else "sometimes"
    reason = ", to hook the dealer" if unhooked < hooked else ""
    return f"Playing for a lead over the others, seat 1 {often} bids 1 on weaker cards{reason}."


def section(sources: Sources) -> list[Part]:
    solutions = [sources.solve(Rules(players), "margin") for players in _SIZES]
    moved = shifts(sources.solve(_EXAMPLE), sources.solve(_EXAMPLE, "margin"))
    total = len(_TABLES)
    return [
        Heading("Points against margin"),
        "Under margin a seat plays for its score minus the mean of the others', so spoiling a bid "
        "pays. The hook is the means. A lone 1 forces the dealer to bid 1, and a second 1 sets "
        "the dealer free. That is a reason to make the first 1 on a slightly worse card, and to "
        "hold back the second.",
        f"Margin lowers seat 1's cut-off in {how_many(_bolder(sources, True), total)} cases "
        f"below. With the hook removed, it does so in {how_many(_bolder(sources, False), total)}.",
        *(_first_seat(sources, title, trump) for title, trump in TRUMPS.items()),
        table(
            "margin-changes",
            f"Every cut-off that margin moves, with {_EXAMPLE.players} players and trump",
            ["Who", "Points", "Margin"],
            ([shift.where, shift.before, shift.after] for shift in moved),
        ),
        f"The next table counts the bids that give up points of their own: a first 1 with less "
        f"than a {threshold(_EXAMPLE)} chance, and a 0 after a single 1 with more.",
        table(
            "margin-values",
            "Under margin with trump: such bids as a share of hands, and leads in points per hand",
            ["Players", "Bold 1", "Held back", "Seat 1", "Dealer"],
            (
                [each.rules.players, *map(share, sacrifices(each))]
                + [rough(each.values[0]), rough(each.values[-1])]
                for each in solutions
            ),
            "rrrrr",
            f"Margin is solved by CFR. With {runs(_SIZES)} players, all seats together could gain "
            f"at most {gap(max(each.nash_conv for each in solutions))} by changing. Values can "
            "move by much more than that gap, so take their last digit as rough. In a cut-off, a "
            "card that mixes counts as its likelier bid.",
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
