"""What has been learned of each player, as a document."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from gametree.hand import YOU
from reports.document import Block, Document, Table
from reports.game.words import interval_fields
from reports.words import counted, decimals
from solver.analysis.intervals import CONFIDENCE, Interval
from solver.habits.evidence import tallied
from solver.habits.leanings import FALSE_CLAIMS
from solver.play.learners import LearnedHabit

_PLAIN = (
    "player",
    "description",
    "is_clear",
    "bids",
    "bids_with_cards",
    "bid_minus_taken",
    "setting",
    "style",
)
_VERBS = ("bids", "bid"), ("shows", "show"), ("has made", "have made")


def habit_sentence(habit: LearnedHabit) -> str:
    words = habit.description
    for third, second in _VERBS if habit.player == YOU else ():
        words = words.replace(third, second)
    return f"{habit.player} {words}."


def allowed_for(habits: Sequence[LearnedHabit]) -> str:
    opening = "This advice allows for what the earlier hands show."
    return " ".join([opening, *map(habit_sentence, habits)])


def _tricks(value: float | None) -> str:
    return "" if value is None else decimals(value, 1, "+" if round(value, 1) else "")


def _lean(lean: Interval | None) -> str:
    return "" if lean is None else "{} ({} to {})".format(*map(_tricks, lean))


def learned_blocks(habits: Sequence[LearnedHabit]) -> list[Block]:
    rows = []
    for it in habits:
        counts = f"{it.bids:,}", f"{it.bids_with_cards:,}"
        rows.append([it.player, *counts, _lean(it.lean), _tricks(it.bid_minus_taken)])
        if it.setting:
            rows.append([f"{it.player}, {it.setting}", "", "", _lean(it.setting_lean), ""])
    note = (
        "The lean is how many more tricks the player bids than the solver would, on average. It "
        f"is an estimate, with its {CONFIDENCE:.0%} confidence interval. A habit is put into words "
        f"only on stronger evidence, so that luck gives one to at most {FALSE_CLAIMS:.0%} of "
        "players. More games, and games with their cards, show smaller habits."
    )
    columns = ["Player", "Bids", "With cards", "Lean", "Bid minus taken"]
    blocks: list[Block] = ["\n".join(map(habit_sentence, habits))]
    blocks.append(Table("The evidence", columns, rows, "lrrrr", note))
    if left_out := sum((Counter(it.left_out) for it in habits), Counter[str]()):
        blocks.append(f"Some bids were left out: {tallied(left_out)}.")
    return blocks


def _fields(habit: LearnedHabit, is_flat: bool) -> dict[str, Any]:
    fields = {key: getattr(habit, key) for key in _PLAIN}
    for key in "lean", "setting_lean":
        fields |= interval_fields(key, getattr(habit, key), is_flat)
    return fields | {"left_out": sum(habit.left_out.values()) if is_flat else habit.left_out}


def learned_document(habits: Sequence[LearnedHabit], files: Sequence[str]) -> Document:
    return Document(
        f"Habits learned from {counted(len(files), 'game')}",
        lambda: learned_blocks(habits),
        lambda: [_fields(habit, is_flat=True) for habit in habits],
        lambda: {
            "files": files,
            "confidence": CONFIDENCE,
            "players": [_fields(habit, is_flat=False) for habit in habits],
        },
    )
