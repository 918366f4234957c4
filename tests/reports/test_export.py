"""The explicit tree, and the files made from it."""

import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import networkx
import pytest

import cutthroat as ct
from cutthroat.cli import run
from gametree.explicit.size import most_endings
from gametree.files.saving import write_lines
from reports.export import export_lines
from tests.support.reference import evaluate, random_policy

TINY = "-n 2 --suits 1 --ranks 3 --no-hook"
TINY_RULES = ct.Rules(2, suits=1, ranks=3, hook=False)
SVG = "{http://www.w3.org/2000/svg}"


def exported(capsys, flags, *more):
    assert run(["export", *flags.split(), *more]) == 0
    return capsys.readouterr().out


def endings(tree):
    return [node for node, kind in tree.nodes(data="kind") if kind == "end"]


def first_seats_random_value(tree):
    reach, values = {0: Fraction(1)}, 0
    for parent, child in networkx.bfs_edges(tree, 0):
        even = Fraction(1, tree.out_degree(parent))
        reach[child] = reach[parent] * tree.edges[parent, child].get("probability", even)
    for node in endings(tree):
        values += reach[node] * tree.nodes[node]["payoffs"][0]
    return values


@pytest.mark.parametrize("objective", ["points", "margin"])
@pytest.mark.parametrize(
    "rules",
    [
        ct.Rules(3, suits=2, ranks=3, turned="KH", scoring="miss-penalty"),
        ct.Rules(2, 2, suits=2, ranks=3),
        ct.Rules(2, 2, suits=3, ranks=2, hook=False, free_lead=True),
    ],
)
def test_the_tree_is_the_game(rules, objective):
    tree = ct.game_tree(rules, objective)
    assert networkx.is_arborescence(tree)
    expected = evaluate(rules, random_policy, objective).values[0]
    assert first_seats_random_value(tree) == pytest.approx(expected)
    assert len(endings(tree)) <= most_endings(rules)


@pytest.mark.parametrize("hook", [True, False])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_count_is_exact_for_one_card(players, hook):
    rules = ct.Rules(players, suits=2, ranks=2, hook=hook)
    assert most_endings(rules) == len(endings(ct.game_tree(rules)))


def test_an_information_set_hides_only_the_other_hand():
    tree = ct.game_tree(TINY_RULES)
    paths = [
        [tree.edges[edge]["label"] for edge in networkx.utils.pairwise(path)]
        for node in tree.graph["info_sets"]["seat 2 holds KS after bids 1"]
        for path in networkx.all_simple_paths(tree, 0, node)
    ]
    assert paths == [["QS", "KS", "bid 1"], ["AS", "KS", "bid 1"]]
    assert len(tree.graph["info_sets"]) == 3 + 6


def test_three_cards_reach_a_second_choice_of_card():
    tree = ct.game_tree(ct.Rules(2, 3, suits=1, ranks=6))
    assert len(endings(tree)) == 20 * 12 * 6 * 6  # deals, auctions, and each seat's orders
    assert {sum(tree.nodes[node]["tricks"]) for node in endings(tree)} == {3}


def test_graphml_reads_back(capsys):
    tree = ct.game_tree(TINY_RULES, "margin")
    read = networkx.parse_graphml(exported(capsys, f"{TINY} --objective margin --as graphml"), int)
    assert set(read.edges) == set(tree.edges)
    assert dict(read.nodes(data="info_set")) == dict(tree.nodes(data="info_set"))
    for node in endings(tree):
        assert read.nodes[node]["payoff_2"] == tree.nodes[node]["payoffs"][1]
    assert read.edges[0, 1]["probability"] == 1 / 3


def test_dot_has_every_branch_and_information_set(capsys):
    tree, text = ct.game_tree(TINY_RULES), exported(capsys, f"{TINY} --as dot")
    branches = re.findall(r"(\d+) -> (\d+) \[label", text)
    assert {(int(a), int(b)) for a, b in branches} == set(tree.edges)
    links = re.findall(r"(\d+) -> (\d+) \[style=dashed", text)
    assert [[int(a), int(b)] for a, b in links] == list(tree.graph["info_sets"].values())


def test_the_picture_shows_every_node_inside_its_frame(capsys):
    picture = ElementTree.fromstring(exported(capsys, f"{TINY} --as svg"))
    texts = picture.findall(f"{SVG}text")
    counts = Counter(text.text for text in texts)
    assert counts["2.6"] == 2 + 1  # its two nodes, and the key
    assert counts["seat 2 holds KS after bids 1"] == 1
    assert counts["5"] == counts["6"] == 12
    assert len({(text.get("x"), text.get("y")) for text in texts}) == len(texts)
    for axis, size in (("x", "width"), ("y", "height")):
        assert all(0 < float(text.get(axis)) < float(picture.get(size)) for text in texts)


def test_a_users_text_stays_text(capsys):
    scoring = ["--scoring", '5 + bid # "<b>&é\x1b\\']
    for kind in ("svg", "graphml"):
        root = ElementTree.fromstring(exported(capsys, f"{TINY} --as {kind}", *scoring))
        assert '"<b>&' in "".join([*root.itertext(), *(e.get("name", "") for e in root.iter())])
    title = exported(capsys, f"{TINY} --as efg", *scoring).splitlines()[0]
    assert re.fullmatch(r'EFG 2 R "[^"\\]*" \{ "Seat 1" "Seat 2" \}', title)
    title = exported(capsys, f"{TINY} --as dot", *scoring).splitlines()[1]
    assert re.fullmatch(r'  graph \[label="([^"\\]|\\.)*", labelloc=t, rankdir=LR\];', title)


@pytest.mark.parametrize("name", ["game.efg", "game.GraphML", "game.dot", "game.svg"])
def test_the_suffix_chooses_the_kind(name, tmp_path, capsys):
    assert exported(capsys, TINY, "--out", str(tmp_path / name)) == ""
    assert (tmp_path / name).read_text() == exported(capsys, f"{TINY} --as {name[5:]}")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_interrupted_export_leaves_the_old_file(tmp_path):
    def lines():
        yield "new"
        raise KeyboardInterrupt

    (tmp_path / "game.efg").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_lines(str(tmp_path / "game.efg"), lines())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "rules",
    [ct.Rules(2, 2, ranks=3), ct.Rules(2, 2, ranks=5), ct.Rules(3, 2, suits=3, ranks=3)],
)
def test_benchmark_games_are_admitted(rules):
    assert next(export_lines(rules, "points", "efg")).startswith("EFG 2 R")


@pytest.mark.parametrize("kind", ["efg", "graphml", "dot", "svg"])
@pytest.mark.parametrize("game", ["-n 4 --cards 13", "-n 52", "-n 2 --cards 2"])
def test_a_refusal_suggests_a_game_that_fits(game, kind, capsys):
    assert run(["export", *game.split(), "--as", kind]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "endings, and the limit is" in err
    players, cards, suits, ranks = map(int, re.findall(r"\d+", err.split("Try")[1]))
    export_lines(ct.Rules(players, cards, suits=suits, ranks=ranks), "points", kind)


def test_the_graph_has_a_limit():
    with pytest.raises(ct.TooLargeError, match="663,000 endings"):
        ct.game_tree(ct.Rules(3))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "--as"),
        ("--out game.txt", "--as"),
        ("--as svgg", "Did you mean 'svg'"),
        ("--as efg --objective luck", "Unknown objective"),
        ("--out absent/game.efg", "no folder"),
    ],
)
def test_bad_requests(flags, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["export", *TINY.split(), *flags.split()]) == 2
    out, err = capsys.readouterr()
    assert out == "" and message in err


@pytest.mark.slow
def test_a_one_card_solve_imports_nothing_heavy():
    script = (
        "import sys; from cutthroat.cli import run; assert run(['solve', '-n', '4']) == 0; "
        "assert not {'networkx', 'scipy', 'nashpy', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
