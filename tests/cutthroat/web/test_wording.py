"""A page is never told to give a flag, or to put a key in a file."""

import pickle

import pytest

from gametree.errors import InputError, Phrase, blaming, on_page
from solver.methods.two_card.size import check_room

PLAYERS = 'players = ["Ann", "Bob"]\nhand_sizes = "1,1"\n'


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ('[[hand]]\ndealt.Ann = "AS"\nbids = "1 0"', "allows that, change the house rules."),
        ('turned = true\n[[hand]]\ndealt.Ann = "AS"', "turn up a card. Enter it under Setup."),
        ('trump_choice = true\n[[hand]]\ndealt.Ann = "AS"', "the trump. Enter it under Setup."),
    ],
)
def test_a_faulty_hand(server, games, text, ending):
    (games / "game.toml").write_text(PLAYERS + text)
    (problem,) = server.answer("table?game=game.toml")["problems"]
    assert f"{ending} The hand is" in problem
    assert "=" not in server.refusal("games/review?game=game.toml")


def test_a_game_that_cannot_be_played(server, games):
    (games / "game.toml").write_text(f"{PLAYERS}jokers = 2")
    why = server.answer("table?game=game.toml")["why_no_advice"]
    assert why.endswith("here. Only its score can be kept.")
    (games / "game.toml").write_text(f'{PLAYERS}you = "Ann"\nplay.seed = 1\n[[hand]]')
    assert server.refusal("play?game=game.toml") == "Every player but you needs a bot."


def test_an_unknown_habit(server):
    message = server.refusal("explore/table", {"rules": {"players": "2"}, "habits": {1: "con"}})
    assert "Did you mean 'coin'?" in message and message.endswith("solver-1.")
    message = server.refusal("play/new", {"rules": {"players": "2"}, "bots": ["con"]})
    assert message.endswith("solver-1.")


def test_a_schedule_that_cannot_be_played(server):
    body = {"rules": {"players": "4", "hand_sizes": "1,13", "ranks": "5"}, "bots": ["zero"]}
    message = server.refusal("play/new", body)
    assert message.startswith("Hand 2 of the game cannot be played.") and "--" not in message


def test_both_wordings_survive_joining_blaming_and_pickling():
    with pytest.raises(InputError) as refused, blaming("Hand 1"):
        raise InputError("No trump. " + Phrase("Give --trump", "Choose one") + ".")
    error = pickle.loads(pickle.dumps(refused.value))
    assert str(error) == "Hand 1: No trump. Give --trump."
    assert on_page(error.message) == "Hand 1: No trump. Choose one."


def test_a_users_own_words_are_never_reworded(server):
    rules = {"players": "2", "trump": "H Other forms: none"}
    assert "'H Other forms: none'" in server.refusal("explore/table", {"rules": rules})


def test_too_little_memory():
    with pytest.raises(InputError) as refused:
        check_room(1e18, " Or solve with --cluster or --method compact.")
    assert on_page(refused.value.message).endswith("Try fewer players, or a smaller deck.")
