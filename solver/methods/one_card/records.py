"""Reads one-card strategies back from JSON and plain arrays. Saved files depend on these layouts.

Both hold one array, "bids", whose first axis runs over the seats in turn and over each seat's
histories in ascending order, and whose last axis runs over hand classes. Where all bid at once, a
seat has one history.

    "one-card-exact"   [history, class]: indexes "chances", the chances of bidding 1, as "p/q"
    "one-card-float"   [history, bid, class]: float64 chances
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.cfr.bidding import bid_nodes, bid_tree
from solver.core.job import Job
from solver.core.records import Arrays, check_bid_chances, checked_array
from solver.methods.one_card.counting import Row
from solver.methods.one_card.strategy import ExactStrategy, OneCardStrategy
from solver.methods.one_card.trained import FloatStrategy


def _is_chance(text: Any) -> bool:
    return bool(re.fullmatch(r"[0-9]+(/[1-9][0-9]*)?", str(text))) and Fraction(text) <= 1


def restore(job: Job, meta: Mapping[str, Any], arrays: Arrays) -> OneCardStrategy:
    if meta.get("kind") == ExactStrategy.kind and job.objective == ExactStrategy.objective:
        if job.rules.leader_needs_bids:
            raise ValueError("its kind of strategy does not fit its rules.")
        return _restore_exact(job.rules, meta.get("chances"), arrays)
    if meta.get("kind") != FloatStrategy.kind:
        raise ValueError("its kind of strategy does not fit its game.")
    tree = bid_tree(job.rules)
    table = checked_array(arrays, "bids", tree.shape, np.float64, most=1)
    check_bid_chances(table, tree.legal, axis=1, tolerance=1e-9)
    return FloatStrategy(job.rules, job.objective, table)


def _restore_exact(rules: Rules, texts: Any, arrays: Arrays) -> ExactStrategy:
    if not (isinstance(texts, list) and all(map(_is_chance, texts))):
        raise ValueError("a chance is unreadable, or exceeds 1.")
    chances, nodes = list(map(Fraction, texts)), bid_nodes(rules)
    shape = len(nodes), len(hand_classes(rules))
    table = checked_array(arrays, "bids", shape, np.int32, most=len(chances) - 1)
    lines = [tuple(line) for line in table.tolist()]
    rows = {line: Row.of(chances[index] for index in line) for line in set(lines)}
    ones = {bids: rows[line] for bids, line in zip(nodes, lines, strict=True)}
    for bids, row in ones.items():
        if len(legal := rules.legal_bids(bids)) == 1 and row != Row(legal * shape[1], 1):
            raise ValueError("a bid breaks the hook.")
    return ExactStrategy(rules, ones)
