"""What the commands print reads as whole sentences, and says only what is so."""

import pytest

from gametree.rules import Rules
from reports.game.scoring import scoring_in_words
from reports.words import gap
from tests.support.paths import DATA


@pytest.fixture
def said(command):
    """What a command prints, on one line. It must succeed, and fit 80 columns."""

    def run(*line):
        status, out, _ = command(*line)
        assert status == 0 and max(map(len, out.splitlines())) <= 80
        return " ".join(out.split())

    return run


@pytest.mark.parametrize(
    ("flags", "sentence"),
    [
        ("--bids 0,0", "The hook forces the dealer to bid 0, whatever its card."),
        ("--bids 1,0", "The hook forces the dealer to bid 1, whatever its card."),
        ("--bids 1", "Seat 2 bids 1 here with trump 4 or higher."),
        ("--bids 1 --trump NT", "Seat 2 bids 0 here with every card."),
        ("--bids 0 --habit 2=coin", "By its habit, seat 2 bids 1 here 50% of the time with any"),
    ],
)
def test_one_turn_to_bid_is_told_in_a_sentence(said, flags, sentence):
    text = said(f"solve -n 3 {flags}")
    assert sentence in text and "Bid 1 with:" not in text


def test_the_table_of_bids_explains_only_the_terms_that_it_uses(said):
    hooked, free = said("solve -n 4"), said("solve -n 3 --no-hook")
    assert "no card (the hook forces 0)" in hooked and "never (" not in hooked
    assert "The hook bars" in hooked and "The hook bars" not in free
    assert "A side card is" in free and "A side card is" not in hooked


def test_advice_opens_and_closes_with_sentences(said):
    text = said("advise -n 3 --hand TS")
    assert "Seat 1 holds TS and bids first. The best move is to bid 1." in text
    assert text.endswith(
        "The solution behind this advice is an exact equilibrium: no seat can gain by changing "
        "strategy (NashConv is 0)."
    )
    assert "the one in brackets is what a random hand would give" in text
    assert "The bids were 1,1,0, and 9S has been played. The only legal move is to play TS." in (
        said("advise -n 3 --hand TS --bids 1,1,0 --played 9S")
    )


def test_a_figure_of_zero_is_put_in_words(said):
    assert "checked exactly: no seat can gain" in said("show", DATA / "v4-one-card-custom.solution")
    text = said("show", DATA / "v4-two-card-win.solution")
    assert "Of the 318 choices of a card that can arise, none loses more than" in text


@pytest.mark.parametrize(
    ("gain", "text"),
    [(0.0004, "0.00040"), (9.7e-6, "0.00001"), (5.2e-8, "0.00000005"), (2e-16, "0"), (-1e-17, "0")],
)
def test_a_tiny_gain_has_no_exponent(gain, text):
    assert gap(gain) == text


def test_a_habit_of_counting_trumps_is_explained_when_there_are_none(said, command):
    line = "solve -n 3 --trump NT --habit 1=trump"
    sentence = 'This hand has no trump suit, so "trump" has nothing to count and bids 0'
    assert sentence in said(line)
    assert sentence in said("show", DATA / "v1-two-card-habit.solution")
    released = {"1": "Without trump, trump finds no trick to bid."}
    assert command(f"{line} --format json").json["habit_notes"] == released


def test_a_learned_habit_says_where_it_came_from(said, tmp_path):
    (sheet := tmp_path / "hands.csv").write_text(
        "player,seat,cards,earlier bids,bid\nAnn,1,AS,,1\n"
    )
    line = "solve -n 3 --habit", f"1={sheet}"
    assert "It was learned from 1 row for Ann, and none was left out." in said(*line)
    sheet.write_text(sheet.read_text() + "Ann,1,AS KS,,2\n")
    assert "for Ann, leaving out 1 more (1 with another hand size)." in said(*line)


@pytest.mark.parametrize(
    ("scoring", "made", "missed"),
    [
        (
            "tricks-plus-10",
            "10 plus the number of tricks that you take",
            "the number of tricks that you take",
        ),
        ("Cutthroat", "5 plus your bid", "nothing"),
        ("2.5+bid;-1", "2.5 plus your bid", "minus 1"),
        ("3 * bid", "3 * bid", 'nothing. Here "bid" is your bid'),
    ],
)
def test_the_scoring_is_told_in_words(scoring, made, missed):
    assert scoring_in_words(Rules(3, scoring=scoring)) == (
        f"If you take exactly your bid, you score {made}. Otherwise you score {missed}."
    )


@pytest.mark.parametrize(
    ("house", "is_standard"),
    [
        ("", True),
        ('scoring = "ten-plus-bid"', True),
        ('hand_sizes = "7..1..7"', False),
        ('trumps = ["H", "NT"]', False),
        ('trump = "H"', False),
        ("cards = 1", False),
        ("turned = true", False),
        ("ranks = 12", False),
    ],
)
def test_a_hand_is_numbered_only_under_the_standard_schedule(said, tmp_path, house, is_standard):
    (path := tmp_path / "house.toml").write_text(house)
    text = said("solve -n 4 --trump NT --rules", path)
    assert ("The standard game for 4 deals one card each in hand 13" in text) == is_standard
    assert ("hand 13" in text) == is_standard
