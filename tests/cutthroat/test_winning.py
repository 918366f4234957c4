"""Playing to win through every command."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest

import cutthroat as ct
from gametree.game.files import read_game
from gametree.game.standings import Standings
from gametree.hand import History, InfoSet
from gametree.objective import POINTS
from gametree.parsing import parse_cards
from solver.play.lineup import read_bot
from solver.play.match import THINKING
from solver.play.seating import Seating

slow = pytest.mark.slow
WIN = "-n 3 --objective win --scores 40,45,44"


def said(outcome):
    assert outcome.status == 0, outcome.err
    return " ".join(outcome.out.split())


def test_solve_gives_chances_and_says_how_ties_are_broken(command, tmp_path):
    line = "solve -n 3 --objective win --scores 30,45,44"
    data = command(f"{line} --format json --save", tmp_path / "saved").json
    assert (data["objective"], data["scores"], data["to_come"]) == ("win", [30, 45, 44], [])
    assert data["values"] == ct.solve(ct.Rules(3), ct.Win([30, 45, 44])).values
    text = said(command("show", tmp_path / "saved"))
    assert "Seat 1 cannot win" in text and "broken by its points" in text and "model" not in text
    assert "totals of 30, 45, 44 in the last hand" in said(command("cache list --format csv"))


@slow
def test_with_hands_to_come_the_output_says_that_it_rests_on_a_model(command):
    for line in "solve", "advise --hand 9S", "respond --habit 1=coin":
        assert "holds for the model" in said(command(f"{line} {WIN} --to-come 2"))


@slow
def test_a_rules_file_sets_the_trumps_to_come(command, tmp_path):
    (tmp_path / "house.toml").write_text('trumps = ["NT", "S"]')
    data = command(
        f"solve {WIN} --to-come 1,1,1 --format json --rules", tmp_path / "house.toml"
    ).json
    assert data["trumps_to_come"] == ["NT", "S", "NT"]


def test_advice_says_when_winning_and_points_differ(command):
    line = f"advise {WIN} --bids 1 --hand"
    assert (
        "The best move is to bid 0. That differs from the best for points, which is to bid 1"
        in said(command(line, "9S"))
    )
    data = command(line, "9S", "--format", "json").json
    assert (data["best"], data["best_for_points"]) == ([0], 1)
    assert data["points"]["1"] == pytest.approx(6 * data["make_chances"]["1"])
    assert "differs" not in said(command(line, "2H"))
    hopeless = said(command("advise -n 3 --objective win --scores 0,45,44 --hand AS"))
    assert "The best move is to bid 1" in hopeless and "no chance of winning from here" in hopeless


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "csv", "json"])
@pytest.mark.parametrize(
    "line", ["solve", "solve --bids 1", "advise --hand 9S", "respond --habit 2=coin"]
)
def test_every_format_takes_it(command, line, format):
    assert said(command(f"{line} {WIN} --ranks 6 --format {format}"))


@pytest.mark.parametrize(
    "name", ["solve", "respond --habit 1=coin", "advise --hand AS", "export --as efg"]
)
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--scores 1,2,3", "Add --objective win"),
        ("--objective margin --to-come 2..4", "--to-come matters only"),
        ("--objective win", "Give --scores"),
        ("--objective win --to-come 2", "Give --scores"),
        ("--objective win --scores 1,2", "3 players, but 2 scores"),
        ("--objective win --scores 1,2,3 --to-come 0", "not a hand size"),
    ],
)
def test_bad_flags_get_one_message(command, name, flags, cause):
    status, out, err = command(f"{name} -n 3 --ranks 2 {flags}")
    assert (status, out) == (2, "") and cause in err and len(err.splitlines()) == 1


def test_an_exported_tree_pays_chances(command):
    tree = ct.game_tree(ct.Rules(2, suits=1, ranks=2), ct.Win([5, 0]))
    ends = {node["payoffs"] for node in tree.nodes.values() if node["kind"] == "end"}
    assert ends == {(1, 0), (0.5, 0.5), (0, 1)}
    text = said(command("export -n 2 --suits 1 --ranks 2 --objective win --scores 0,0 --as efg"))
    assert "{ 1 0 }" in text and "chances of winning" in text


def test_a_bot_is_told_the_standings_and_the_hands_to_come():
    seen = []

    def bot(turn):
        if turn.is_bidding:
            seen.append((turn.scores[turn.seat - 1], sum(turn.scores), turn.to_come))
        return turn.legal[0]

    def totals(hands):
        game = ct.GameRules(3, hand_sizes=[3, 2, 4], hands=hands)
        return ct.match(game, [bot, lambda t: t.legal[-1], lambda t: t.legal[0]], 3).totals

    after_two = totals(2)
    seen.clear()
    totals(3)
    assert seen[:3] == [(0, 0, (2, 4))] * 3
    assert seen[6:] == [(game[0], sum(game), ()) for game in after_two]
    assert any(game[0] != game[1] for game in after_two)


@slow
def test_the_winner_gives_up_points_to_hook_the_leader():
    rules = ct.Rules(3)
    turn = InfoSet(History(rules, (1,)), parse_cards("JS"))

    def bid(name, totals):
        table = Seating({1: read_bot(name, [rules])}, POINTS, THINKING, hide_habits=False)
        return table.policy(rules, range(3), 1, Standings(totals, ())).move(turn, 0).action

    assert bid("solver", [0, 45, 44]) == bid("winner", [0, 0, 44]) == 1
    assert bid("Winner", [0, 46, 44]) == 0


@slow
def test_a_match_for_the_win_is_repeatable_on_any_number_of_threads(command):
    game, bots = ct.GameRules(3, hand_sizes="2,1,3"), "winner,solver,trump+greedy"
    one, two = (ct.match(game, bots, 6, session=ct.Session(threads=n)).totals for n in (1, 2))
    assert one == two == ct.match(game, bots, 6, objective="points").totals
    all_win = ct.match(game, "winner,winner,trump+greedy", 6).totals
    assert ct.match(game, "solver,solver,trump+greedy", 6, objective="win").totals == all_win
    with pytest.raises(ct.InputError, match="keeps its own standings"):
        ct.match(game, bots, objective=ct.Win([1, 2, 3]))
    assert "playing to win" in said(
        command("match --bots winner,solver --cards 2 --objective win --games 2")
    )


GAME = """
players = ["Ann", "$Bob^$", "_Cy"]
hand_sizes = [2, 1]
trump = "S"
[[hand]]
bids = "1 2 0"
tricks = [1, 1, 0]
[[hand]]
bids = "1 0 1"
tricks = ["2H AS 3H"]
"""


@slow
def test_a_review_ranks_by_the_chance_lost_and_plots_the_chances(command, tmp_path):
    (path := tmp_path / "game.toml").write_text(GAME)
    assert read_game(path).standings(1) == ([0, 5, 6], (), None)
    review = ct.review(path, "all", objective="win")
    chances = np.array(list(review.chances.values()))
    assert chances.sum(axis=0) == pytest.approx([1] * 3)
    assert chances[:, -1].tolist() == [1, 0, 0]
    assert chances[1, 1] < min(chances[0, 1], chances[2, 1])
    for mistake in review.mistakes:
        advice = ct.advise(ct.Rules(3), mistake.held, mistake.bids, objective=ct.Win([0, 5, 6]))
        assert mistake.loss == advice.values[mistake.better] - advice.values[mistake.action]
    assert review.mistakes and ct.review(path, "all").chances is None
    text = said(command("review", path, "--objective", "win", "--plot", tmp_path / "plot.svg"))
    assert "100% 0% 0% " + "A" * 40 in text
    labels = {it.text for it in ElementTree.parse(tmp_path / "plot.svg").iter()}
    assert set(review.chances) <= labels
    assert "Add --objective win" in command("review", path, "--plot", tmp_path / "plot.svg").err
    assert "must end in" in command("review", path, "--plot", tmp_path / "plot.txt").err


def test_a_record_that_follows_the_usual_schedule_has_the_rest_of_it_to_come(tmp_path):
    (path := tmp_path / "game.toml").write_text('players = 10\n[[hand]]\ncards = 5\nbids = "0"')
    assert [rules.cards for rules in read_game(path).standings(0).to_come] == [
        4,
        3,
        2,
        1,
        2,
        3,
        4,
        5,
    ]
    path.write_text(path.read_text().replace("5", "3"))
    assert [rules.cards for rules in read_game(path).standings(0).to_come] == [2, 1, 2, 3]
    path.write_text(path.read_text() + "\n[[hand]]\ncards = 5")
    assert read_game(path).standings(1).to_come == ()


@slow
def test_a_game_for_the_win_shows_the_chances_and_is_reviewed_by_them(
    command, monkeypatch, tmp_path
):
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n" + "0\n1\n\n" * 6))
    path = tmp_path / "game.toml"
    text = said(
        command("play -n 3 --cards 1 --hands 2 --objective win --seed 1 --effort 0.1 --save", path)
    )
    assert "Wins the game" in text and "Chance of winning" in text and "Final scores" in text
    assert len(command("review --format json", path).json["chances"]["You"]) == 3


@pytest.mark.parametrize(
    "flags", ["--scores 0,5", pytest.param("--scores 3,4 --to-come 1", marks=slow)]
)
def test_the_normal_form_has_the_value_that_solve_finds(command, flags):
    game = f"-n 2 --suits 2 --ranks 2 --objective win {flags} --format json"
    values = command(f"solve {game} --target 1e-6").json["values"]
    equilibria = command(f"normal-form {game}").json["equilibria"]
    assert equilibria and all(it["values"] == pytest.approx(values, abs=1e-5) for it in equilibria)


@slow
def test_a_review_names_a_hand_that_is_missing_from_the_standings(command, tmp_path):
    (path := tmp_path / "game.toml").write_text(GAME.replace("tricks = [1, 1, 0]", ""))
    assert "Hand 1: It has no result" in said(command("review", path))
