"""Solves many small games, and lists those that stall.

stalls.py REPORT COUNT SEED
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import cutthroat as ct

_SCORINGS = "cutthroat", "tricks-plus-10", "ten-plus-bid", "miss-penalty"


def small_games(seed: int) -> Iterator[tuple[ct.Rules, str]]:
    """Two-card games with every preset, trump, named scoring and objective, without end."""
    pick = Random(seed).choice
    while True:
        table = {"players": pick([2, 2, 3]), "cards": 2, "trump": pick(["S", "S", "NT", "AT"])}
        deck = {"suits": pick([1, 2, 3, 4, 4]), "ranks": pick([2, 3, 4, 5])}
        house = {"hook": pick([True, True, False]), "scoring": pick(_SCORINGS)}
        with suppress(ct.InputError):  # the deck is too small
            rules = ct.load_rules(
                pick(["cutthroat", "cutthroat", "oh-hell"]), **table, **deck, **house
            )
            yield rules, pick(["points", "margin"])


if __name__ == "__main__":
    report, count, seed, *to_win = sys.argv[1:]
    games: Iterator[tuple[ct.Rules, Any]] = islice(small_games(int(seed)), int(count))
    if to_win:
        close = Random(int(seed))
        games = ((it, ct.Win(close.choices(range(8), k=it.players))) for it, _ in games)
    solved = (ct.solve(rules, objective, cache=False) for rules, objective in games)
    stalled = [f"{s.rules.describe()}, {s.job.objective}" for s in solved if not s.reached_target]
    Path(report).write_text(json.dumps(stalled))
