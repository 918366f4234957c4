"""Games that turn a card or run to a target, and the commands that start from a score sheet."""

import csv
import io

import numpy as np
import pytest

import cutthroat as ct
from cutthroat.games import turn_in_game
from gametree.game.files import read_game
from gametree.game.standings import Standings
from solver.core.race import Race
from solver.engine import forecaster
from tests.support.paths import DATA

TYPED = DATA / "typed"
SHEET = TYPED / "score-sheet.csv"


def said(outcome):
    return " ".join(f"{outcome.out} {outcome.err}".split())


def watched_match(game, games):
    turns = []

    def watching(turn):
        turns.append(turn)
        return turn.random.choice(turn.legal)

    return ct.match(game, [watching] * game.players, games), turns


@pytest.fixture
def seat_one_scores(monkeypatch):
    """A model in which seat 1 scores 10 in each hand to come, and nobody else scores."""

    def self_play(_cache, _name, _function, arguments):
        return [[10] + [0] * (arguments[0].players - 1)] * 4

    monkeypatch.setattr(forecaster, "cached_result", self_play)


def test_there_is_no_trump_when_no_card_is_left_to_turn():
    game = ct.GameRules(source=TYPED / "turned-up-to-thirteen.toml")
    dealt = [game.deal(0, number).history.rules for number in range(13)]
    assert all(rules.turned for rules in dealt[:12])
    assert dealt[12] == ct.Rules(4, 13, "NT", free_lead=True)
    assert ct.GameRules(**game.settings).schedule == game.schedule
    whole_deck = ct.GameRules(4, turned=True, cards=13)
    assert ct.GameRules(**whole_deck.settings).schedule == ((13, "NT"),)
    to_come = Standings.of(ct.Win([0] * 4, "12..13"), ct.Rules(4, 11, turned="7H")).to_come
    assert [rules.trump for rules in to_come] == ["H", "NT"]


@pytest.mark.slow
def test_the_typed_matches(command):
    def match(name, players):
        bots = ",".join(["random"] * players)
        return command(f"match --games {players} --format json --bots {bots} --rules", TYPED / name)

    found = match("turned-up-to-thirteen.toml", 4).json
    assert found["hands"] == [13] * 4 and found["rules"]["trumps"] == [None] * 12 + ["NT"]
    assert match("zero-bid-by-hand-size.toml", 3).json["hands"] == [3] * 3
    game = ct.GameRules(source=TYPED / "zero-bid-by-hand-size.toml")
    assert [rules.scores[0][0] for rules in game.hand_rules] == [6, 7, 8]


def test_a_match_game_ends_with_the_hand_that_reaches_the_target():
    match, turns = watched_match(ct.GameRules(3, hand_sizes=[1, 2], play_to=20), games=12)
    assert all(20 <= max(totals) < 27 for totals in match.totals)
    assert max(max(turn.scores) for turn in turns) < 20 and {it.play_to for it in turns} == {20}
    assert len(set(match.hands)) > 1
    assert sum(match.hands) == sum(it.is_bidding and it.seat == 1 for it in turns)
    mean = sum(totals[0] for totals in match.totals) / sum(match.hands)
    assert match.standings[0].points_per_hand.value == pytest.approx(mean)


def test_a_limit_on_hands_also_ends_a_game_to_a_target():
    game = ct.GameRules(2, cards=1, play_to=1000, hands=3)
    assert watched_match(game, games=2)[0].hands == [3, 3]
    assert ct.GameRules(**game.settings).describe() == game.describe()
    assert "at most 3 hands of 1 card, played to 1,000" in game.describe()


@pytest.mark.parametrize("target", [0, -5, 1.5, "many", True])
def test_a_bad_target(target):
    with pytest.raises(ct.InputError, match="score to play to"):
        ct.GameRules(3, play_to=target)


def test_a_race_agrees_with_playing_each_sample_out():
    random = np.random.default_rng(1)
    hands = random.integers(-3, 8, (12, 60, 3)).astype(float)
    rows = np.vstack([random.integers(-25, 15, (30, 3)), [[20, 21, 0], [20, 20, 3]]]).astype(float)
    expected = np.zeros(rows.shape)
    for row, start in enumerate(rows):
        for sample in range(60):
            totals = start
            for scores in hands[:, sample]:
                totals = totals if max(totals) >= 20 else totals + scores
            expected[row] += (totals == max(totals)) / sum(totals == max(totals)) / 60
    race = Race(lambda: hands, 20)
    assert race.chances(rows[-5:]) == pytest.approx(expected[-5:])
    assert race.chances(rows) == pytest.approx(expected)


@pytest.mark.usefixtures("seat_one_scores")
def test_the_chances_know_the_seats_and_the_target():
    # From 17, 12 and 6, Ann and then Bob sit in seat 1, and Cy would be next.
    assert ct.score(SHEET).chances == {"Ann": 1, "Bob": 0, "Cy": 0}
    assert ct.score(SHEET, dealer="Ann", hook=False, hand_sizes="3..1,2").chances["Bob"] == 1
    assert ct.score(SHEET, dealer="Bob", hook=False, play_to=20).chances["Ann"] == 1
    assert ct.score(SHEET, dealer="Ann", hook=False, play_to=20).chances["Bob"] == 1
    assert ct.score(SHEET, dealer="Ann", hook=False, play_to=25).chances["Ann"] == 1


@pytest.mark.usefixtures("seat_one_scores")
def test_playing_to_win_a_game_to_a_target(command, tmp_path):
    # Seat 2 leads the next hand and would win it, so seat 1 must make a bid of 1 now.
    line = "advise -n 2 --hand 9H --objective win --scores 14,10 --to-come 1 --format json"
    assert command(line).json["values"]["0"] == 0
    win = ct.Win([14, 10], [1], play_to=20)
    rules = ct.Rules(2, hook=False)
    values = ct.advise(rules, "AS", objective=win).values
    assert values[1] == 1 and values[0] == 0
    assert ct.advise(rules, "AS", objective=ct.Win([14, 10], [1])).values[1] < 1
    ct.solve(rules, win).save(tmp_path / "race.solution")
    assert ct.load(tmp_path / "race.solution").job.objective.play_to == 20
    assert command(f"{line} --play-to 20").json["play_to"] == 20
    assert "Add --objective win" in command("solve -n 2 --play-to 20").err
    assert "--to-come" in command("solve -n 2 --play-to 20 --objective win --scores 1,2").err
    assert "already over" in command(f"{line} --play-to 14").err


def test_a_sheet_stops_at_its_target(command):
    card = ct.score(SHEET, play_to=12)
    assert card.totals == {"Ann": 12, "Bob": 6, "Cy": 6} and card.winners == ["Ann"]
    assert [(it.hand, it.is_scored) for it in card.problems] == [(3, False)]
    assert "After 2 hands, the scores are Ann 12" in said(command("review --play-to 12", SHEET))
    assert "game is over" in command("advise --play-to 12 --hand AS --game", SHEET).err


def test_play_stops_at_the_target(command, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("0\n1\n\n" * 200))
    path = tmp_path / "game.toml"
    assert command("play -n 2 --cards 1 --play-to 12 --seed 1 --save", path).status == 0
    game = read_game(path)
    assert game.is_over and max(game.totals_after(len(game.hands) - 1)) < 12 <= max(game.totals)


@pytest.mark.usefixtures("seat_one_scores")
def test_what_score_prints(command):
    text = said(command("score", SHEET))
    assert "17 (0/0) 12 (1/1) 6 (0/1)" in text and "The chances are estimates" in text
    assert (
        "hand 4 of 5: 2 cards, diamonds trump. Cy deals" in text and "taken to be 3..1..3" in text
    )
    outcome = command("score --hook --dealer Ann --play-to 12 --format csv", SHEET)
    rows = list(csv.DictReader(io.StringIO(outcome.out)))
    assert [row["total"] for row in rows[3:]] == ["12", "6", "6"] and "Row 6" in outcome.err


def test_a_review_of_a_sheet_gives_its_totals(command):
    outcome = command("review", SHEET)
    assert outcome.status == 0
    assert "Ann 17, Bob 12 and Cy 6" in said(outcome) and "nothing could be judged" in said(outcome)
    assert ct.review(SHEET, scoring="ten-plus-bid").totals == {"Ann": 32, "Bob": 22, "Cy": 11}


def test_a_review_is_refused_if_the_cards_could_not_be_read(tmp_path):
    (path := tmp_path / "game.toml").write_text('players = 2\n[[hand]]\ndealt.1 = "1S"')
    with pytest.raises(ct.InputError, match="Hand 1: '1S' is not a card"):
        ct.review(path)


def test_a_review_does_not_hear_bids_that_were_made_together(command, tmp_path):
    (path := tmp_path / "game.toml").write_text(
        'players = "Ann Bob"\nyou = "Bob"\nbidding = "together"\n'
        '[[hand]]\ndealt = "AS"\nbids = "1 0"\ntricks = [0, 1]'
    )
    (mistake,) = ct.review(path).mistakes
    assert (mistake.seat, mistake.bids, mistake.better) == (2, [], 1)
    assert "at the same time" in said(command("review", path))


def test_a_forehead_hand_in_a_game_takes_the_cards_seen(command, last_hand):
    line = "advise --forehead --format json --seen 2H,3C"
    flags = "-n 3 --trump H --scoring ten-plus-bid --bids 1"
    assert command(f"{line} --game", last_hand).json == command(f"{line} {flags}").json
    assert "--seen" in command("advise --forehead --hand 2H,3C --game", last_hand).err


@pytest.fixture
def last_hand(tmp_path):
    """Ann deals the last hand, and Bob has bid 1."""
    path = tmp_path / "game.toml"
    path.write_text(
        'players = ["Ann", "Bob", "Cy"]\nyou = "Cy"\nhand_sizes = [2, 1]\n'
        'scoring = "ten-plus-bid"\n'
        '[[hand]]\nbids = "1 0 0"\ntricks = [1, 0, 1]\n[[hand]]\nbids = "1"\n'
    )
    return path


@pytest.mark.parametrize("name", ["advise", "explain"])
@pytest.mark.parametrize("aim", ["points", "win"])
def test_a_game_takes_the_place_of_the_flags(command, last_hand, name, aim):
    flags = "-n 3 --trump H --scoring ten-plus-bid --bids 1" + " --scores 10,0,11" * (aim == "win")
    line = f"{name} --hand 9H --format json --objective {aim}"
    outcome = command(f"{line} --game", last_hand)
    assert outcome.json == command(f"{line} {flags}").json and "Cy sits in seat 2" in outcome.err


def test_the_cards_dealt_need_not_be_typed_again(command, last_hand):
    typed = command("advise --hand 9H --game", last_hand)
    last_hand.write_text(f'{last_hand.read_text()}dealt = "9H"')
    assert command("advise --game", last_hand) == typed and typed.status == 0


def test_advice_from_a_game_in_python(last_hand):
    rules, win = ct.Rules(3, trump="H", scoring="ten-plus-bid"), ct.Win([10, 0, 11])
    last_hand.write_text(f'objective = "win"\n{last_hand.read_text()}')
    assert ct.advise_in_game(last_hand, "9H") == ct.advise(rules, "9H", [1], objective=win)
    as_dealer = ct.advise_in_game(last_hand, "9H", "1 1", player="Ann", objective="points")
    assert as_dealer == ct.advise(rules, "9H", [1, 1])
    together = turn_in_game(last_hand, "9H", None, None, "Ann", {"bidding": "together"}).info
    assert (together.history.seat, together.history.shown_bids) == (2, ())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--hand 9H --bids 0", "The file has the bids 1"),
        ("--hand 9H --bids 1,0", "turn of Ann, not of Cy"),
        ("--hand 9H,2C", "holds 1 card"),
        ("--hand 9H --objective win --scores 1,2,3", "takes the place of --scores"),
        ("--hand 9H -n 4", "It has 3 players"),
        ("--hand 9H --rules oh-hell", "--turned 7S"),
    ],
)
def test_flags_that_do_not_fit_the_game(command, last_hand, flags, message):
    outcome = command(f"advise {flags} --game", last_hand)
    assert outcome.status == 2 and message in outcome.err


def test_a_player_needs_a_game(command):
    assert "Add --game" in command("advise -n 3 --hand 9H --player Ann").err


def test_an_end_that_is_only_guessed_is_not_announced(command, tmp_path):
    (path := tmp_path / "one.toml").write_text(
        'players = ["Ann", "Bob"]\n[[hand]]\nbids = "1 1"\ntricks = ["AS KS"]'
    )
    guessed, known = (said(command(f"score {flag}", path)) for flag in ("", "--hand-sizes 1"))
    assert "Ann wins with 6 points, if the game ends here." in guessed
    assert "is over" not in guessed and "The game is over. Ann wins with 6 points." in known


@pytest.mark.slow
def test_one_hand_that_deals_the_whole_deck_has_no_trump_either(command):
    assert ct.load_rules("oh-hell", players=4, cards=13).trump == "NT"
    assert ct.load_rules("oh-hell", players=4, cards=12).turned == "AS"
    table = "-n 2 --suits 2 --ranks 2 --rules oh-hell --format json"
    for line in "solve --cards 2", "advise --hand AS,KH":
        rules = command(f"{line} {table}").json["rules"]
        assert (rules["trump"], rules["turned"]) == ("NT", None)
    assert "Say which" in command(f"advise --hand AS {table}").err
