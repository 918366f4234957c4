"""The explicit tree as a networkx graph."""

from functools import cache
from typing import TYPE_CHECKING, Any

from gametree.cards import spell
from gametree.explicit.size import SizeLimit
from gametree.explicit.walk import Choice, Deal, action_label, walk
from gametree.objective import ObjectiveLike, parse_objective
from gametree.rules import Rules

if TYPE_CHECKING:
    import networkx

MAX_GRAPH_ENDINGS = 100_000  # networkx takes about a kilobyte a node

Attributes = dict[str, Any]


def game_tree(rules: Rules, objective: ObjectiveLike = "points") -> "networkx.DiGraph":
    """See `cutthroat.game_tree`."""
    objective = parse_objective(objective)
    SizeLimit("a graph", MAX_GRAPH_ENDINGS).check(rules)
    import networkx

    info_sets: dict[str, list[int]] = {}
    tree = networkx.DiGraph(rules=rules, objective=objective.name, info_sets=info_sets)
    payoffs = cache(rules.payoffs)
    loose_edges: list[tuple[int, Attributes]] = []  # the last leads to the next node
    for number, node in enumerate(walk(rules)):
        edges: list[Attributes] = []
        if isinstance(node, Deal):
            tree.add_node(number, kind="deal", seat=node.seat + 1)
            outcomes = zip(node.hands, node.chances, strict=True)
            edges = [{"label": spell(hand), "probability": chance} for hand, chance in outcomes]
        elif isinstance(node, Choice):
            known = {"hand": spell(node.hand), "bids": node.bids, "played": spell(node.played)}
            tree.add_node(number, kind="choice", seat=node.seat + 1, info_set=node.label, **known)
            info_sets.setdefault(node.label, []).append(number)
            edges = [
                {"label": action_label(act), "action": act if isinstance(act, int) else str(act)}
                for act in node.actions
            ]
        else:
            result = {"tricks": node.tricks, "payoffs": payoffs(node.bids, node.tricks, objective)}
            tree.add_node(number, kind="end", bids=node.bids, played=spell(node.played), **result)
        if loose_edges:
            parent, attributes = loose_edges.pop()
            tree.add_edge(parent, number, **attributes)
        loose_edges += [(number, attributes) for attributes in reversed(edges)]
    return tree
