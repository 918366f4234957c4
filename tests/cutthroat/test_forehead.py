"""The forehead hand from the command line, and in whole games."""

import csv
import io
from pathlib import Path

import pytest

import cutthroat as ct
from cutthroat.cli.play_dialogue import Dialogue
from gametree.game.files import read_game
from tests.support.paths import ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules.toml").write_text('forehead = true\nhand_sizes = "1 1 1"')


@pytest.mark.parametrize("form", ["table", "markdown", "latex", "csv", "json"])
def test_a_saved_solution_shows_as_it_was_solved(command, form):
    solved = command(f"solve -n 3 --forehead --ranks 5 --save kept --format {form}")
    assert solved.status == 0 and "up to side" in solved.out
    assert command(f"show kept --format {form}").out == solved.out


def test_a_seats_csv_holds_every_view(command):
    text = command("solve -n 3 --forehead --ranks 5 --seat 2 --format csv").out
    rows = list(csv.DictReader(io.StringIO(text)))
    assert sum(float(row["reach"]) for row in rows) == pytest.approx(1)
    solution = ct.solve(ct.Rules(3, ranks=5, forehead=True))
    assert all(solution.policy(it["seen"], it["bids"])[1] == float(it["bid_1"]) for it in rows)


def test_explain_counts_the_cards_that_fit_the_bids(command):
    found = command("explain -n 3 --forehead --bids 0 --format json --seen", "5S 9H").json
    assert (found["best"], found["chance"], found["threshold"]) == ([1], "3/4", "5/11")
    assert found["seen"] == ["5S", "9H"] and set(found["card_chances"]) == {"2"}


@pytest.mark.parametrize("flags", ["", "--objective margin --habit 2=coin", "--bids 0,0,1"])
@pytest.mark.parametrize("question", ["advise", "explain"])
def test_a_large_table_gets_a_labelled_estimate(command, question, flags):
    done = command(f"{question} -n 6 --forehead {flags} --seen 2H,9D,JC,4H,5C")
    assert done.status == 0 and "This is an estimate" in done.out and "±" not in done.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--forehead --hand AS", "you cannot see your own card"),
        ("--forehead", "you cannot see your own card"),
        ("--seen AS,KS", "add --forehead"),
        ("--forehead --cards 2 --seen AS,KS", "this hand has 2 cards each"),
        ("--forehead --seen AS", "sees 2 cards"),
        ("--forehead --seen AS,AS", "given twice"),
    ],
)
def test_the_wrong_cards_get_one_message(command, flags, message):
    done = command(f"advise -n 3 {flags}")
    assert done.status == 2 and message in " ".join(done.err.split())


def test_a_users_bot_is_never_shown_its_own_card_before_it_plays():
    turns = []

    def spy(turn):
        turns.append(turn)
        return turn.legal[0]

    ct.match(ct.GameRules(3, forehead=True, hand_sizes="1"), [spy, "zero", "max"], games=6)
    assert len(turns) == 12
    for bidding, playing in zip(turns[::2], turns[1::2], strict=True):
        assert bidding.hand == () and len(bidding.seen) == 2
        assert playing.hand[0] not in bidding.seen and str(playing.hand[0]) not in str(bidding)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 5, 10])
def test_a_habit_that_needs_its_own_card_bids_as_the_bot_does(players):
    game = ct.GameRules(players, forehead=True, hand_sizes="1 1")
    others = ["winner", *["random"] * (players - 2)]
    matches = (ct.match(game, [bot, *others], games=players) for bot in ("trump", "solver"))
    assert next(matches).totals == next(matches).totals


@pytest.mark.slow
def test_a_game_mixes_the_forehead_hand_with_others_and_with_a_learned_habit():
    learned = f"{ROOT / 'examples/habits/made_up_hands.csv'}:Ann"
    game = ct.GameRules(3, forehead=True, hand_sizes="2 1 2")
    standings = ct.match(game, ["winner", learned, "zero"], games=6).standings
    assert len(standings) == 3 and all(0 < each.bids_made.value < 1 for each in standings)


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 6])
def test_a_person_plays_and_reviews_a_game(command, monkeypatch, players):
    orders = iter(["hint", "why"])
    monkeypatch.setattr(
        Dialogue, "_ask", lambda _, info: next(orders, None) or str(info.legal_actions[-1])
    )
    played = command(f"play -n {players} --rules rules.toml --seed 5 --seat 2")
    assert played.status == 0 and "Hint: bid" in played.out and "your own card is" in played.out
    game = read_game("cutthroat-game-1.toml")
    hand = game.hands[0]
    ((turn, bid),) = hand.turns(1)
    others = tuple(hand.history.played_by(seat)[0] for seat in range(players) if seat != 1)
    assert (turn.hand, bid) == (others, 1) and 1 not in hand.dealt
    before_the_bid = played.out[: played.out.index("Hint")]
    assert str(others[0]) in before_the_bid
    assert str(hand.history.played_by(1)[0]) not in before_the_bid.split("Hand 1")[1]
    review = command("review cutthroat-game-1.toml")
    assert review.status == 0 and "you saw" in " ".join(review.out.split())
