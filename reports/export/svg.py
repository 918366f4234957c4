"""A picture of a tiny game: the tree runs left to right, with one row for each ending."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import pairwise
from textwrap import wrap
from typing import Any

from gametree.explicit.graph import Attributes, game_tree
from gametree.objective import Objective
from gametree.rules import Rules
from reports.export.titles import game_title

# Lengths are in pixels.
_MARGIN, _ROW, _COLUMN, _RADIUS, _LINE = 24, 28, 132, 12, 19
_LETTER = 7  # a generous width for one character: a picture cannot measure its fonts
_NUMBER_COLUMN, _LEAST_WIDTH = 54, 640
_INK, _FAINT = "#222222", "#777777"
_SEAT_COLOURS = ("#0b62a4", "#b8480a", "#0a7a58", "#8f3f97")  # distinct to the colour-blind

Point = tuple[float, float]


def _colour(seat: int) -> str:
    return _SEAT_COLOURS[(seat - 1) % len(_SEAT_COLOURS)]


def _text(
    x: float, y: float, text: str, anchor: str = "start", fill: str = _INK, **css: Any
) -> str:
    """Centred on `y`."""
    extra = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in css.items())
    place = f'x="{x:g}" y="{y + 4:g}" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}"{extra}>{escape(text)}</text>'


def _diamond(x: float, y: float) -> str:
    return f'<path d="M{x - 9:g} {y:g} l9 -9 l9 9 l-9 9 z" fill="#dddddd" stroke="{_INK}"/>'


def _disc(x: float, y: float, name: str, seat: int) -> str:
    circle = f'<circle cx="{x:g}" cy="{y:g}" r="{_RADIUS}" fill="white" stroke="{_colour(seat)}"'
    size = 10 if len(name) <= 3 else 8
    return f'{circle} stroke-width="1.5"/>' + _text(
        x, y - 0.5, name, "middle", _colour(seat), font_size=size, font_weight="bold"
    )


def _dashes(path: str, seat: int) -> str:
    stroke = f'stroke="{_colour(seat)}" stroke-width="1.5" stroke-dasharray="4 3"'
    return f'<path d="{path}" fill="none" {stroke}/>'


class _Picture:
    def __init__(self, rules: Rules, objective: Objective) -> None:
        self._rules, self._objective = rules, objective
        self._tree = game_tree(rules, objective)
        self._nodes: dict[int, Attributes] = dict(self._tree.nodes(data=True))
        self._names = self._name_info_sets()
        stages = {self._stage(node): node for node in self._nodes.values()}
        self._columns = {
            stage: _MARGIN + 24 + _COLUMN * n for n, stage in enumerate(sorted(stages))
        }
        self._headings = {stage: self._heading(node) for stage, node in stages.items()}
        self._payoffs_x = max(self._columns.values()) + _LETTER * (2 * rules.players + 6)
        self.width = max(self._payoffs_x + _NUMBER_COLUMN * rules.players + _MARGIN, _LEAST_WIDTH)
        self.title = game_title(rules, objective)
        self._title_lines = wrap(self.title, (self.width - 2 * _MARGIN) // (_LETTER + 2))
        self._top = _MARGIN + _LINE * (len(self._title_lines) + 2)
        self._places = self._place_nodes()
        self._legend_y = max(y for _, y in self._places.values()) + 1.5 * _ROW
        self._key_width = _LETTER * max(map(len, self._names)) + 3 * _RADIUS
        self._key_rows = -(-len(self._names) // ((self.width - 2 * _MARGIN) // self._key_width))
        self._key_y = self._legend_y + 4.3 * _ROW
        self.height = round(self._key_y + self._key_rows * _ROW)

    def _name_info_sets(self) -> dict[str, tuple[int, str]]:
        """{label: (seat, name)}, where 2.3 names seat 2's third, as in the .efg file."""
        counts: Counter[int] = Counter()
        names = {}
        for label, members in self._tree.graph["info_sets"].items():
            seat = self._nodes[members[0]]["seat"]
            counts[seat] += 1
            names[label] = seat, f"{seat}.{counts[seat]}"
        return dict(sorted(names.items(), key=lambda item: item[1][0]))

    def _stage(self, node: Attributes) -> int:
        """How many events precede the node, so that an information set shares a column."""
        if node["kind"] == "deal":
            return node["seat"] - 1
        return self._rules.players + len(node["bids"]) + len(node["played"].split())

    def _heading(self, node: Attributes) -> str:
        if node["kind"] == "end":
            return ""
        if node["kind"] == "deal":
            return f"Deal to seat {node['seat']}"
        if len(node["bids"]) < self._rules.players:
            return f"Seat {node['seat']} bids"
        return f"Card {len(node['played'].split()) + 1}"

    def _place_nodes(self) -> dict[int, Point]:
        ends = [number for number, node in self._nodes.items() if node["kind"] == "end"]
        heights = {number: float(self._top + _ROW * row) for row, number in enumerate(ends, 1)}
        for number in reversed(self._nodes):  # children come after their parent
            if children := list(self._tree.successors(number)):
                heights[number] = (heights[children[0]] + heights[children[-1]]) / 2
        return {
            n: (self._columns[self._stage(node)], heights[n]) for n, node in self._nodes.items()
        }

    def _result_cells(self, y: float, tricks: str, payoffs: list[str]) -> Iterator[str]:
        yield _text(max(self._columns.values()) + 12, y, tricks, fill=_FAINT)
        for seat, payoff in enumerate(payoffs, start=1):
            yield _text(self._payoffs_x + _NUMBER_COLUMN * seat, y, payoff, "end", _colour(seat))

    def _header(self) -> Iterator[str]:
        for row, line in enumerate(self._title_lines):
            yield _text(_MARGIN, _MARGIN + _LINE * row, line, font_size=14, font_weight="bold")
        for stage, heading in self._headings.items():
            if heading:
                yield _text(self._columns[stage] - 2 * _RADIUS, self._top, heading, fill=_FAINT)
        seats = [f"Seat {seat + 1}" for seat in range(self._rules.players)]
        yield from self._result_cells(self._top, "Tricks", seats)
        for y in (self._top + 11, self._legend_y - 0.75 * _ROW):
            yield f'<path d="M{_MARGIN} {y:g} H{self.width - _MARGIN}" stroke="#cccccc"/>'

    def _links(self) -> Iterator[str]:
        """Only between neighbours in a column: arcs of interleaved sets would tangle."""
        choices = sorted(
            (*self._places[number], node["info_set"])
            for number, node in self._nodes.items()
            if node["kind"] == "choice"
        )
        for (x, upper, label), (_, lower, next_label) in pairwise(choices):
            if label == next_label:
                yield _dashes(f"M{x} {upper:g} V{lower:g}", self._names[label][0])

    def _branches(self) -> Iterator[str]:
        for parent, child, edge in self._tree.edges(data=True):
            (x, y), (child_x, child_y) = self._places[parent], self._places[child]
            path = f"M{x} {y:g} L{x + 48} {child_y:g} H{child_x}"
            yield f'<path d="{path}" fill="none" stroke="{_INK}"/>'
            chance = f" ({edge['probability']})" if "probability" in edge else ""
            yield _text(x + 53, child_y - 9, edge["label"] + chance, font_size=11)

    def _marks(self) -> Iterator[str]:
        for number, node in self._nodes.items():
            x, y = self._places[number]
            if node["kind"] == "deal":
                yield _diamond(x, y)
            elif node["kind"] == "choice":
                yield _disc(x, y, self._names[node["info_set"]][1], node["seat"])
            else:
                yield f'<circle cx="{x}" cy="{y:g}" r="2.5" fill="{_INK}"/>'
                payoffs = [f"{float(payoff):.5g}" for payoff in node["payoffs"]]
                yield from self._result_cells(y, ", ".join(map(str, node["tricks"])), payoffs)

    def _legend(self) -> Iterator[str]:
        x = _MARGIN + _RADIUS
        rows = [self._legend_y + _ROW * row for row in range(4)]
        yield _diamond(x, rows[0])
        yield _disc(x, rows[1], "1.1", 1)
        yield _dashes(f"M{x - _RADIUS} {rows[2]:g} h{2 * _RADIUS}", 1)
        yield f'<circle cx="{x}" cy="{rows[3]:g}" r="2.5" fill="{_INK}"/>'
        meanings = (
            "Chance deals a hand, with the probability shown.",
            "A seat acts: here seat 1, in its first information set. Forced cards are not drawn.",
            "A seat cannot tell apart the nodes that share a number. Dashes join neighbours.",
            f"The hand ends: each seat's tricks, then its {self._objective.meaning}.",
        )
        for y, meaning in zip(rows, meanings, strict=True):
            yield _text(x + _RADIUS + 8, y, meaning)
        for place, (label, (seat, name)) in enumerate(self._names.items()):
            column, row = divmod(place, self._key_rows)
            left, y = x + column * self._key_width, self._key_y + row * _ROW
            yield _disc(left, y, name, seat) + _text(left + _RADIUS + 8, y, label)

    def shapes(self) -> Iterator[str]:
        for layer in (self._header, self._links, self._branches, self._marks, self._legend):
            yield from layer()


def svg_lines(rules: Rules, objective: Objective) -> Iterator[str]:
    picture = _Picture(rules, objective)
    size = f'width="{picture.width}" height="{picture.height}"'
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {picture.width} {picture.height}" role="img" '
        'font-family="Helvetica, Arial, sans-serif" font-size="12">\n'
    )
    yield f"<title>{escape(picture.title)}</title>\n"
    yield f'<rect {size} fill="white"/>\n'
    yield from (f"{shape}\n" for shape in picture.shapes())
    yield "</svg>\n"
