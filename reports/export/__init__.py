"""Writes the explicit tree of a small game for other programs or as a picture, or a policy."""

from collections.abc import Iterator
from pathlib import PurePath

from gametree.errors import InputError, one_of
from gametree.explicit.graph import MAX_GRAPH_ENDINGS
from gametree.explicit.size import SizeLimit
from gametree.objective import ObjectiveLike, parse_objective
from gametree.rules import Rules
from reports.export.efg import efg_lines
from reports.export.graphs import dot_lines, graphml_lines
from reports.export.policy import POLICY_LIMIT
from reports.export.svg import svg_lines

EFG, POLICY = "efg", "policy"
_LIMITS = {
    EFG: SizeLimit("a Gambit .efg file", 2_000_000, can_merge=True),
    "graphml": SizeLimit("GraphML", MAX_GRAPH_ENDINGS),
    "dot": SizeLimit("DOT", MAX_GRAPH_ENDINGS),
    "svg": SizeLimit("a picture", 150),
    POLICY: POLICY_LIMIT,
}
_GRAPHS = {"graphml": graphml_lines, "dot": dot_lines, "svg": svg_lines}
_OTHER_SUFFIXES = {"gv": "dot", "csv": POLICY}
KINDS = tuple(_LIMITS)


def choose_kind(asked: str | None, path: str | None) -> str:
    if asked is not None:
        return one_of("kind of export", asked.strip().removeprefix("."), KINDS)
    suffix = PurePath(path or "").suffix.lower().removeprefix(".")
    if (kind := _OTHER_SUFFIXES.get(suffix, suffix)) not in KINDS:
        raise InputError(f"Say what to write with --as or the suffix of --out: {', '.join(KINDS)}.")
    return kind


def check_export(rules: Rules, kind: str, merge_suits: bool) -> None:
    if merge_suits and not _LIMITS[kind].can_merge:
        raise InputError(f"Only {EFG} and {POLICY} can merge suits, and not {kind}.")
    _LIMITS[kind].check(rules, merge_suits)


def export_lines(
    rules: Rules, objective: ObjectiveLike, kind: str, merge_suits: bool = False
) -> Iterator[str]:
    """A tree's ASCII lines, with newlines. A game that is too large is refused before the first."""
    objective = parse_objective(objective)
    check_export(rules, kind, merge_suits)
    return (
        efg_lines(rules, objective, merge_suits) if kind == EFG else _GRAPHS[kind](rules, objective)
    )
