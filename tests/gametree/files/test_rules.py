"""Rules files, presets, and the flags that override them."""

import json
from fractions import Fraction

import pytest

import cutthroat as ct
from cutthroat.cli import run
from tests.support.paths import ROOT

EXAMPLES = ROOT / "examples" / "rules"
KITCHEN = EXAMPLES / "kitchen-table.toml"
OH_HELL = {"free_lead": True, "scoring": "tricks-plus-10"}


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "house.toml").write_bytes(text.encode(encoding))
        return tmp_path / "house.toml"

    return write


def test_presets():
    assert ct.load_rules("cutthroat", players=4) == ct.Rules(4)
    assert ct.load_rules("Oh Hell", players=4) == ct.Rules(4, turned="AS", **OH_HELL)


def test_example_files():
    kitchen = ct.load_rules(KITCHEN)
    assert (kitchen.players, kitchen.trump, kitchen.turned) == (4, "H", "7H")
    assert (kitchen.hook, kitchen.free_lead, kitchen.scores) == (False, True, ((10, -1), (-1, 12)))
    table = ct.load_rules(EXAMPLES / "score-table.toml", cards=2)
    assert (table.trump, table.scores[2]) == ("NT", (Fraction(-5, 2), 0, 25))


@pytest.mark.parametrize(
    ("text", "overrides", "trump", "turned"),
    [
        ('turned = "7H"', {"trump": "S"}, "S", None),
        ('turned = "7H"', {"trump": "hearts"}, "H", "7H"),
        ('turned = "7H"', {"trump": "NT"}, "NT", None),
        ('turned = "7H"', {"turned": "2S"}, "S", "2S"),
        ('turned = "7H"', {"turned": None}, "H", None),
        ('trump = "NT"', {"turned": "9D"}, "D", "9D"),
        ("turned = true", {"trump": "C"}, "C", "AC"),
        ("turned = true", {"trump": "NT"}, "NT", None),
        ("turned = true", {"turned": "none"}, "S", None),
        ("turned = true", {"ranks": 2}, "S", "AS"),
        ("turned = false", {}, "S", None),
    ],
)
def test_a_new_trump_or_card_replaces_the_files(file, text, overrides, trump, turned):
    rules = ct.load_rules(file(text), players=2, **overrides)
    assert (rules.trump, rules.turned) == (trump, turned)


def test_a_file_as_windows_saves_it_with_keys_as_the_flags_spell_them(file):
    saved = file("Players = 3\r\nfree-lead = true\r\ntrump = '♥'\r\n", "utf-16")
    assert ct.load_rules(saved) == ct.Rules(3, trump="H", free_lead=True)


def test_numbers_and_truths_in_quotes(file):
    quoted = file("players = '3'\nhook = 'False'\nscoring = [['5', '-0.5'], [0, '6']]")
    assert ct.load_rules(quoted) == ct.Rules(3, hook=False, scoring=[[5, -0.5], [0, 6]])
    assert ct.load_rules(file("players = 2\nscoring = '5'")).scores == ((5, 0), (0, 5))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("scorring = 'cutthroat'", "Unknown key 'scorring'. Did you mean 'scoring'"),
        ("no_hook = true", "Did you mean 'hook'"),
        ("[house]\nhook = true", "Unknown key 'house'"),
        ("free_lead = true\nfree-lead = false", "given twice"),
        ("hook = 'no'", "true or false"),
        ("players = 2.5", "whole number"),
        ("turned = 7", "not a card"),
        ("turned = '7H'\ntrump = 'S'", "Give one of the two"),
        ("turned = true\ntrump = 'NT'", "no trump was asked for"),
        ("scoring = '10 + bids'", "Did you mean 'bid'"),
        ("scoring = [[1, 2], [3]]", "needs a row for each bid"),
        ("scoring = [[1, 2], [3, nan]]", "not a finite number"),
        ("hook = ", "not TOML"),
        ("```toml\nhook = true\n```", "Remove the lines that start with ```"),
    ],
)
def test_a_fault_is_named_with_its_file(file, text, message):
    with pytest.raises(ct.InputError, match=f"house.toml.*{message}"):
        ct.load_rules(file(text), players=3)


@pytest.mark.parametrize(
    ("source", "overrides", "message"),
    [
        ("oh-hel", {"players": 3}, "Did you mean 'oh-hell'"),
        ("absent.toml", {"players": 3}, "does not exist"),
        (0, {"players": 3}, "Give a rules file"),
        ("oh-hell", {}, "how many players"),
        ("oh-hell", {"player": 3}, "Did you mean 'players'"),
    ],
)
def test_bad_calls(source, overrides, message):
    with pytest.raises(ct.InputError, match=message):
        ct.load_rules(source, **overrides)


@pytest.mark.parametrize(
    "command", [["solve"], ["respond", "--habit", "1=coin"], ["advise", "--hand", "AS"]]
)
def test_flags_override_the_file_on_every_command(command, capsys):
    flags = ["--rules", str(KITCHEN), "-n", "3", "--hook", "--trump", "D", "--format", "json"]
    assert run([*command, *flags, "--no-cache"]) == 0
    expected = ct.Rules(3, trump="D", free_lead=True, scoring="10 + 2 * bid; -miss")
    assert json.loads(capsys.readouterr().out)["rules"] == expected.to_json()


def test_the_output_owns_up_to_a_stand_in(capsys):
    assert run(["solve", "-n", "3", "--rules", "oh-hell"]) == 0
    out, err = capsys.readouterr()
    assert "AS turned up" in out and "AS stands in" in err
    assert run(["solve", "-n", "3", "--rules", "oh-hell", "--turned", "7H"]) == 0
    assert "stands in" not in capsys.readouterr().err


def test_advice_needs_the_real_turned_card(capsys):
    command = ["advise", "-n", "3", "--rules", "oh-hell", "--hand", "KS"]
    assert run(command) == 2
    assert "--turned" in capsys.readouterr().err
    assert run([*command, "--turned", "7H"]) == 0


def test_any_turned_card_leaves_the_stand_ins_game():
    stand_in = ct.solve(ct.load_rules("oh-hell", players=4))
    real = ct.solve(ct.load_rules("oh-hell", players=4, turned="7S"))
    assert real.values == stand_in.values
    for bids in ([], [1], [1, 1]):
        policies = [stand_in.policy(f"{rank}S", bids) for rank in "23456789TJQK"]
        assert policies == [real.policy(f"{rank}S", bids) for rank in "2345689TJQKA"]
