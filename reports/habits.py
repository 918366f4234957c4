"""What reports say of the habits in force. Seats count from 0."""

import re
from collections.abc import Mapping
from typing import Any

from reports.document import Block
from solver.core.solution import Solution

HabitWords = Mapping[int, tuple[str, str]]  # by seat, a name and a note

# Saved files and JSON hold a habit's note in a short form. These make whole sentences of it.
_SENTENCES = {
    r"Without trump, (\S+) finds no trick to bid\.": (
        r'This hand has no trump suit, so "\1" has nothing to count and bids 0 when it may.'
    ),
    r"Learned from ([\d,]+ rows?) for ([^;]*); none left out\.": (
        r"It was learned from \1 for \2, and none was left out."
    ),
    r"Learned from ([\d,]+ rows?) for ([^;]*); ([\d,]+) left out \(": (
        r"It was learned from \1 for \2, leaving out \3 more ("
    ),
}


def _plainer(note: str) -> str:
    for stored, shown in _SENTENCES.items():
        note = re.sub(stored, shown, note)
    return note


def habit_words(solution: Solution) -> HabitWords:
    return {seat: (lock.name, lock.note) for seat, lock in sorted(solution.job.locks.items())}


def ruling_habit(solution: Solution, seat: int, is_bidding: bool) -> str | None:
    """The name of the habit that makes the seat's bids, or else its play, if one does."""
    lock = solution.job.locks.get(seat)
    return lock.name if lock and lock.parts[not is_bidding] else None


def habit_lines(habits: HabitWords) -> list[Block]:
    lines = [
        f'Seat {seat + 1} follows the habit "{name}". {_plainer(note)}'.strip()
        for seat, (name, note) in habits.items()
    ]
    return ["\n".join(lines)] if lines else []


def habits_data(habits: HabitWords) -> dict[str, Any]:
    return {
        "habits": {str(seat + 1): name for seat, (name, _) in habits.items()},
        "habit_notes": {str(seat + 1): note for seat, (_, note) in habits.items() if note},
    }
