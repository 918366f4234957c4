"""Players' names in a game file, and tables given where lists are meant."""

import unicodedata

import pytest

from gametree.errors import InputError
from gametree.game.files import read_game
from gametree.game.players import find_player, read_names
from tests.support.paths import DATA

TYPED = DATA / "typed"


def test_players_in_one_string():
    assert read_game(TYPED / "players-in-one-string.toml").names == ("Ann", "Bob", "Cy")


@pytest.mark.parametrize(
    "text",
    [
        "Ann Bob Cy",
        "Ann, Bob, and Cy",
        "Ann, and Bob, and Cy",
        "Ann; Bob; Cy;",
        "Ann, Bob & Cy",
        "Ann and Bob AND Cy",
        "Ann + Bob + Cy",
        "\nAnn,\nBob,\nCy\n",
        "Ann\nBob\tCy",
        "Ann\N{FULLWIDTH COMMA}Bob\N{FULLWIDTH COMMA}Cy",
    ],
)
def test_ways_to_separate_names(text):
    assert read_names(text) == ("Ann", "Bob", "Cy")


def test_names_that_hold_a_separator():
    assert read_names("Mary Ann, Sandy, M&M and Andy") == ("Mary Ann", "Sandy", "M&M", "Andy")
    assert read_names(["Mum and Dad", "Bo, Jr"]) == ("Mum and Dad", "Bo, Jr")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Ann Bob and Cy", "not clear where each name ends"),
        ("Ann Lee\nBob", "not clear where each name ends"),
        ("Mum and Dad, Bob, Cy", "not clear where each name ends"),
        ("3 players", "not clear where each name ends"),
        ("Ann / Bob", "not clear where each name ends"),
        ("Ann,, Cy", "1 to 30 characters"),
        ("four", "Give players as"),
        (["Ann, Bob, Cy"], "Give players as"),
        ({"Ann": 1, "Bob": 2}, "Give players as"),
        (["O'Neil", "O’Neil"], "Two players are named"),
        ([f"P{number}" for number in range(50_000)], "at most 10 players, not 50,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unclear_players(written, cause):
    with pytest.raises(InputError, match=cause):
        read_names(written)


def test_a_name_in_two_forms():
    assert read_game(TYPED / "name-in-two-forms.toml").you == 0


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("O'Neil", "o’neil"),
        ("O\N{MODIFIER LETTER APOSTROPHE}Neil", "O\N{ACUTE ACCENT}Neil"),
        ("Mary Ann", "mary\N{NO-BREAK SPACE} ann"),
        ("Bo Jr.", "Bo Jr"),
        ("Jo-Ann", "Jo\N{NON-BREAKING HYPHEN}Ann"),
        ("Ann", "\N{LEFT-TO-RIGHT MARK}Ａｎｎ"),
        (unicodedata.normalize("NFD", "é" * 30), "É" * 30),
    ],
)
def test_one_name_however_it_is_typed(listed, typed):
    assert find_player(read_names(["Bob", listed]), typed) == 1


def test_accents_still_tell_names_apart():
    assert find_player(read_names(["Zoe", "Zoë"]), "zoë") == 1


def test_bids_as_a_table():
    with pytest.raises(InputError, match="Hand 1: Give the bids as a list, in order"):
        read_game(TYPED / "bids-as-a-table.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[hand]]\nbids = "0 0"\ntricks = {Ann = 1, Bob = 0}', "Give the tricks as a list"),
        ('[[hand]]\nbids = "0 0"\ntricks = [{AH = 1, KH = 2}]', "Give the cards as a list"),
        ("[[hand]]\ndealt.Ann = {AH = 1}", "Give the cards as a list"),
        ('trumps = {1 = "H"}\n[[hand]]', "Give the trumps as a list"),
        ('bots = {Bob = "zero", 2 = "max"}\n[[hand]]', "Bob is given two bots"),
    ],
)
def test_other_tables(tmp_path, text, cause):
    (path := tmp_path / "game.toml").write_text(f'players = "Ann Bob"\n{text}')
    with pytest.raises(InputError, match=cause):
        read_game(path)
