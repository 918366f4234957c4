"""GraphML, for graph tools, and DOT, for Graphviz."""

from collections.abc import Iterator

from gametree.explicit.graph import Attributes, game_tree
from gametree.objective import Objective
from gametree.rules import Rules
from reports.export.titles import game_title


def _flatten(attributes: Attributes) -> None:
    """GraphML holds only single numbers and text, with one type to a name."""
    for seat, payoff in enumerate(attributes.pop("payoffs", ()), start=1):
        attributes[f"payoff_{seat}"] = float(payoff)
    for name in ("bids", "tricks"):
        if name in attributes:
            attributes[name] = ",".join(map(str, attributes[name]))
    for name, convert in (("probability", float), ("action", str)):
        if name in attributes:
            attributes[name] = convert(attributes[name])


def graphml_lines(rules: Rules, objective: Objective) -> Iterator[str]:
    import networkx

    tree = game_tree(rules, objective)
    tree.graph = {"name": game_title(rules, objective), "objective": objective.name}
    for *_, attributes in (*tree.nodes(data=True), *tree.edges(data=True)):
        _flatten(attributes)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    for line in networkx.generate_graphml(tree, named_key_ids=True):
        yield f"{line}\n"


def _dot_style(node: Attributes) -> str:
    if node["kind"] == "deal":
        return f'shape=diamond, label="deal to seat {node["seat"]}"'
    if node["kind"] == "choice":
        return f'shape=box, style=rounded, label="{node["info_set"]}"'
    return f'shape=plaintext, label="{", ".join(map(str, node["payoffs"]))}"'


def dot_lines(rules: Rules, objective: Objective) -> Iterator[str]:
    """Written directly: through pydot or graphviz, a large export takes over twice as long."""
    tree = game_tree(rules, objective)
    title = game_title(rules, objective).replace("\\", "\\\\").replace('"', '\\"')
    yield "digraph game {\n"
    yield f'  graph [label="{title.replace("&", "&amp;")}", labelloc=t, rankdir=LR];\n'
    for number, node in tree.nodes(data=True):
        yield f"  {number} [{_dot_style(node)}];\n"
    for parent, child, edge in tree.edges(data=True):
        chance = f" ({edge['probability']})" if "probability" in edge else ""
        yield f'  {parent} -> {child} [label="{edge["label"]}{chance}"];\n'
    for members in tree.graph["info_sets"].values():
        if len(members) > 1:
            chain = " -> ".join(map(str, members))
            yield f"  {chain} [style=dashed, dir=none, constraint=false, color=gray50];\n"
    yield "}\n"
