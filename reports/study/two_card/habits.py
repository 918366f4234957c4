"""The chapter's section on answering an opponent's known habit."""

from collections.abc import Sequence
from typing import NamedTuple

from gametree.rules import Rules
from reports.changes import Change, changes
from reports.document import Heading
from reports.study.content import Bullets, NamedTable, Part
from reports.study.phrases import seat_words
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
    Opponent("trump", 1, "trump bidder", "bids one trick for each trump, and plays well"),
    Opponent("coin", 1, "coin flipper", "picks any bid at random, and plays well"),
    Opponent(
        "greedy",
        2,
        "greedy player",
        "takes a trick when that is safe or cheap, whatever it bid, and bids to suit that",
    ),
)


def _change_words(rules: Rules, change: Change) -> str:
    who = seat_words(rules, change.seat - 1)
    after = f" after bids of {change.bids}" if change.bids != "none" else ""
    verb = "plays " if change.stage == "play" else ""
    action = f"{verb}{change.after}, not {change.before.removeprefix('bid ')}"
    action = action.replace("bid ", "bids ")
    return f"{who}{after} {action} ({change.holding}), in {share(change.how_often)} of hands"


def _answer(opponent: Opponent, response: Response) -> str:
    rules = response.solution.rules
    found = [change for change in changes(response) if change.seat != opponent.seat]
    if not found:
        return f"{rules.players} players: nobody else changes anything that matters."
    risk = max(response.cost_if_wrong.values())
    return (
        f"{rules.players} players. The commonest change: {_change_words(rules, found[0])}. "
        f"A seat that adapts to a habit that is not there loses up to {points(risk)} per hand."
    )


def _summary(opponent: Opponent, responses: Sequence[Response]) -> str:
    """Of the largest table."""
    rules, shifts = responses[-1].solution.rules, responses[-1].value_changes
    own = shifts[opponent.seat - 1]
    rivals = (seat for seat in range(rules.players) if seat != opponent.seat - 1)
    best = max(rivals, key=lambda seat: shifts[seat])
    others = "no other seat gains"
    if shifts[best] > 0:
        most = " most:" * (rules.players > 2)
        others = f"{seat_words(rules, best)} gains{most} {points(shifts[best])}"
    return (
        f"The {opponent.name}, in seat {opponent.seat}, {opponent.behaviour}. With {rules.players} "
        f"players it {'loses' if own < 0 else 'gains'} {points(abs(float(own)))} points per hand, "
        f"and {others}."
    )


def _table(opponent: Opponent, responses: Sequence[Response]) -> NamedTable:
    rows = [
        [r.solution.rules.players, *(points(change, signed=True) for change in r.value_changes)]
        for r in responses
    ]
    title = f"Change in points per hand, with the {opponent.name} in seat {opponent.seat}"
    note = " ".join(
        f"With {r.solution.rules.players} players the solve stopped short of its target, at a gap "
        f"of {points(r.solution.nash_conv)}."
        for r in responses
        if not r.solution.reached_target
    )
    return games_table(f"habit-{opponent.habit}", title, ["Players"], rows, note)


def habits_section(sources: Sources, games: Sequence[Rules]) -> list[Part]:
    parts: list[Part] = [
        Heading("Against a habit"),
        "One seat has a habit that everyone knows, and all the others adapt. These games have a "
        "trump. Each result is one equilibrium among many, so read small changes beside the "
        "spread in the next section.",
    ]
    for opponent in _OPPONENTS:
        responses = [sources.respond(rules, {opponent.seat: opponent.habit}) for rules in games]
        parts += [
            _summary(opponent, responses),
            _table(opponent, responses),
            Bullets([_answer(opponent, response) for response in responses]),
        ]
    return parts
