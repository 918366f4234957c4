"""One-card strategies as JSON and plain arrays. Saved files depend on these layouts.

Both hold one array, "bids", whose first axis runs over the seats in turn and over each seat's
histories in ascending order, and whose last axis runs over hand classes.

    "one-card-exact"   [history, class]: indexes "chances", the chances of bidding 1, as "p/q"
    "one-card-float"   [history, bid, class]: float64 chances
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from gametree.objective import POINTS
from gametree.rules import Bids, Rules
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_tree
from solver.core.job import Job
from solver.core.strategy import Array
from solver.methods.one_card.counting import Row
from solver.methods.one_card.strategy import ExactStrategy, OneCardStrategy
from solver.methods.one_card.trained import FloatStrategy

EXACT, FLOAT = "one-card-exact", "one-card-float"


def _histories(rules: Rules) -> list[Bids]:
    return [bids for seat in range(rules.players) for bids in rules.bid_histories(seat)]


def exact_record(strategy: ExactStrategy) -> tuple[dict[str, Any], Mapping[str, Array]]:
    rows = {row: row.chances for row in set(strategy.ones.values())}
    chances = sorted({chance for row in rows.values() for chance in row})
    place = {chance: index for index, chance in enumerate(chances)}
    indices = {row: [place[chance] for chance in values] for row, values in rows.items()}
    table = [indices[strategy.ones[bids]] for bids in _histories(strategy.rules)]
    meta = {"kind": EXACT, "chances": [str(chance) for chance in chances]}
    return meta, {"bids": np.array(table, dtype=np.int32)}


def restore(job: Job, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> OneCardStrategy:
    """The inverse of `to_record`. Raises ValueError unless the record is a strategy for `job`."""
    _require(job.rules.cards == 1 and "bids" in arrays, "it has no table of one-card bids")
    table = arrays["bids"]
    _require(table.shape[:1] == (2**job.rules.players - 1,), "its table has the wrong shape")
    if meta.get("kind") == FLOAT:
        return _restore_float(job, table)
    _require(meta.get("kind") == EXACT, "its kind is unknown")
    return _restore_exact(job, meta.get("chances"), table)


def _restore_exact(job: Job, texts: Any, table: Array) -> ExactStrategy:
    rules = job.rules
    _require(job.objective == POINTS, "exact strategies are for points")
    _require(isinstance(texts, list) and all(map(_is_fraction, texts)), "a chance is unreadable")
    chances = [Fraction(text) for text in texts]
    _require(all(chance <= 1 for chance in chances), "a chance exceeds 1")
    _require(table.shape[1:] == (len(hand_classes(rules)),), "its table has the wrong shape")
    in_range = table.dtype.kind in "iu" and table.min() >= 0 and table.max() < len(chances)
    _require(in_range, "its table points outside its chances")
    lines = [tuple(line) for line in table.tolist()]
    rows = {line: Row.of(chances[index] for index in line) for line in set(lines)}
    ones = {bids: rows[line] for bids, line in zip(_histories(rules), lines, strict=True)}
    for bids, row in ones.items():
        if len(legal := rules.legal_bids(bids)) == 1:
            _require(row == Row(legal * len(row.weights), 1), "a bid breaks the hook")
    return ExactStrategy(rules, ones)


def _restore_float(job: Job, table: Array) -> FloatStrategy:
    tree = bid_tree(job.rules)
    _require(table.shape == tree.shape, "its table has the wrong shape")
    _require(table.dtype.kind == "f" and table.dtype.itemsize == 8, "its table is not float64")
    _require(bool(((table >= 0) & (table <= 1)).all()), "a chance is not between 0 and 1")
    _require(np.abs(table.sum(axis=1) - 1).max() < 1e-9, "its chances do not add up to 1")
    _require(not (table * ~tree.legal).any(), "a bid breaks the hook")
    return FloatStrategy(job.rules, job.objective, table.astype(float))


def _is_fraction(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(r"[0-9]+(/[1-9][0-9]*)?", text))


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(f"Not a one-card strategy for this game: {otherwise}.")
