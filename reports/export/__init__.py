"""Writes the explicit tree of a small game for other programs, or as a picture."""

from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from gametree.errors import InputError, one_of
from gametree.explicit.graph import MAX_GRAPH_ENDINGS
from gametree.explicit.size import check_size
from gametree.objective import Objective, ObjectiveLike, parse_objective
from gametree.rules import Rules
from reports.export.efg import efg_lines
from reports.export.graphs import dot_lines, graphml_lines
from reports.export.svg import svg_lines


class _Kind(NamedTuple):
    name: str
    max_endings: int
    lines: Callable[[Rules, Objective], Iterator[str]]


_KINDS = {
    "efg": _Kind("a Gambit .efg file", 2_000_000, efg_lines),
    "graphml": _Kind("GraphML", MAX_GRAPH_ENDINGS, graphml_lines),
    "dot": _Kind("DOT", MAX_GRAPH_ENDINGS, dot_lines),
    "svg": _Kind("a picture", 150, svg_lines),
}
KINDS = tuple(_KINDS)


def choose_kind(asked: str | None, path: str | None) -> str:
    if asked is not None:
        return one_of("kind of export", asked.strip().removeprefix("."), KINDS)
    suffix = PurePath(path or "").suffix.lower().removeprefix(".")
    if (kind := "dot" if suffix == "gv" else suffix) not in KINDS:
        raise InputError(f"Say what to write with --as or the suffix of --out: {', '.join(KINDS)}.")
    return kind


def export_lines(rules: Rules, objective: ObjectiveLike, kind: str) -> Iterator[str]:
    """ASCII lines with their newlines. A game that is too large is refused before the first."""
    name, max_endings, lines = _KINDS[kind]
    objective = parse_objective(objective)
    check_size(rules, max_endings, name)
    return lines(rules, objective)
