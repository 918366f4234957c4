"""The chapter's section on answering an opponent's known habit."""

from collections.abc import Sequence
from typing import NamedTuple

from gametree.rules import Rules
from reports.changes import changes
from reports.document import Heading
from reports.study.content import Bullets, NamedTable, Section, table
from reports.study.phrases import game_words, seat_words
from reports.study.sources import Sources
from reports.study.two_card.games import games_table
from reports.words import points, share
from solver.engine.response import Response


class Opponent(NamedTuple):
    habit: str
    seat: int  # from 1
    name: str
    behaviour: str


# The greedy player sits second, where it has tricks to take as well as cards to throw.
_OPPONENTS = (
    Opponent("trump", 1, "trump bidder", "bids one trick for each trump, but plays its cards well"),
    Opponent("coin", 1, "coin flipper", "picks any bid at random, but plays its cards well"),
    Opponent(
        "greedy",
        2,
        "greedy player",
        "takes a trick when that is safe or cheap, whatever it bid, and bids to suit that",
    ),
)


def _commonest_change(opponent: Opponent, response: Response) -> list[object]:
    rules = response.solution.rules
    game = [opponent.name.capitalize(), rules.players]
    change = next((it for it in changes(response) if it.seat != opponent.seat), None)
    if change is None:
        return [*game, "nobody changes"]
    after = f" after {change.bids}" if change.bids != "none" else ""
    verb = "play " * (change.stage == "play")
    return [
        *game,
        seat_words(rules, change.seat - 1) + after,
        change.holding,
        f"{verb}{change.before} → {change.after.removeprefix('bid ')}",
        share(change.how_often),
        points(max(response.cost_if_wrong.values())),
    ]


def _summary(opponent: Opponent, response: Response) -> str:
    rules, shifts = response.solution.rules, response.value_changes
    own = shifts[opponent.seat - 1]
    rivals = (seat for seat in range(rules.players) if seat != opponent.seat - 1)
    best = max(rivals, key=lambda seat: shifts[seat])
    others = "No other seat gains."
    if shifts[best] > 0:
        most = " most, with" * (rules.players > 2)
        others = f"{seat_words(rules, best).capitalize()} gains{most} {points(shifts[best])}."
    return (
        f"The {opponent.name}, in seat {opponent.seat}, {opponent.behaviour}. It "
        f"{'loses' if own < 0 else 'gains'} {points(abs(float(own)))} points a hand. {others}"
    )


def _table(opponent: Opponent, responses: Sequence[Response]) -> NamedTable:
    rows = [
        [r.solution.rules.players, *(points(change, signed=True) for change in r.value_changes)]
        for r in responses
    ]
    title = (
        f"Change in points per hand, with two cards and the {opponent.name} in seat {opponent.seat}"
    )
    note = " ".join(
        f"With {r.solution.rules.players} players the solve stopped short of its target, at a gap "
        f"of {points(r.solution.nash_conv)}."
        for r in responses
        if not r.solution.reached_target
    )
    return games_table(f"habit-{opponent.habit}", title, ["Players"], rows, note)


def habits_section(sources: Sources, games: Sequence[Rules]) -> Section:
    found = {
        opponent: [sources.respond(rules, {opponent.seat: opponent.habit}) for rules in games]
        for opponent in _OPPONENTS
    }
    adjustments = table(
        "two-card-habit-changes",
        "The commonest change that another seat makes against each habit",
        ["Habit", "Players", "Who", "Holding", "Change", "Share of hands", "Risk"],
        (_commonest_change(opponent, it) for opponent, some in found.items() for it in some),
        "lrlllrr",
        "Spades are trump. The risk is the most that any seat loses, in points per hand, by "
        "adapting to a habit that is not there.",
    )
    return Section(
        [
            Heading("Against a habit"),
            "Here one seat has a habit that everyone knows, and all the others adapt. These "
            f"figures are for {game_words(games[-1])}. Each compares two equilibria out of many, "
            "so a change of a few hundredths of a point means little.",
            Bullets([_summary(opponent, some[-1]) for opponent, some in found.items()]),
        ],
        [*(_table(opponent, some) for opponent, some in found.items()), adjustments],
    )
