"""What users ask about a deal, with notes for them while they wait."""

import re
import time
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gametree.bridge.deals import SEAT_NAMES, SIDES, left_of, parse_seat
from gametree.bridge.play import Position
from gametree.bridge.strains import AT2, Strain
from gametree.cards import Card
from gametree.errors import InputError
from solver.bridge.lines import PricedCard, greedy_defence, play_out
from solver.runtime.events import Note
from solver.runtime.scope import report

if TYPE_CHECKING:
    from solver.bridge.open_hands import OpenHands

_PATIENCE = 3  # seconds


class Solved(NamedTuple):
    position: Position
    ns_tricks: int  # over the whole deal, as in `values`
    values: dict[Card, int]
    line: list[PricedCard]

    @property
    def best(self) -> list[Card]:
        return _best(self.position, self.values)


class Defended(NamedTuple):
    best_ns_tricks: int  # with best play from the opening lead
    moves: list[PricedCard]
    better: dict[int, list[Card]]  # the best cards, by the place of each move that lost a trick


def _best(position: Position, values: Mapping[Card, int]) -> list[Card]:
    best = (min if position.seat % 2 else max)(values.values(), default=0)
    return [card for card in values if values[card] == best]


def open_hands() -> "OpenHands":
    from solver.bridge.open_hands import OpenHands  # loads numba

    started = time.monotonic()
    notes = ["Still searching: under AT2 a whole deal can take minutes. Ctrl-C stops it."]

    def heartbeat(strain: Strain) -> None:
        if strain.name == AT2 and notes and time.monotonic() - started > _PATIENCE:
            report(Note(notes.pop()))

    return OpenHands(heartbeat)


def solve(solver: "OpenHands", position: Position) -> Solved:
    values = solver.card_values(position)
    return Solved(position, solver.value(position), values, play_out(solver, position))


def greedy_seats(opening: Position, text: str | None) -> set[int]:
    """Both defenders, unless `text` names one."""
    defenders = {opening.leader, left_of(opening.leader, 2)}
    letters = str(text).strip().upper()
    if text is None or letters == "BOTH":
        return defenders
    words = list(letters) if letters in SIDES else re.split(r"[\s,-]+", letters)
    seats = set(map(parse_seat, words))
    if others := seats - defenders:
        names = " and ".join(SEAT_NAMES[seat] for seat in sorted(defenders))
        raise InputError(f"{SEAT_NAMES[min(others)]} does not defend: {names} do.")
    return seats


def defend(
    solver: "OpenHands",
    opening: Position,
    seats: Collection[int],
    given: Sequence[Card] = (),
    record: Sequence[Card] = (),
) -> Defended:
    value = solver.value(opening)
    moves = play_out(solver, opening, greedy_defence(seats, given, record))
    better = {
        place: _best(move.before, solver.card_values(move.before))
        for place, move in enumerate(moves)
        if move.lost
    }
    return Defended(value, moves, better)
