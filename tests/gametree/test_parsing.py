"""Cards, trump and bids as people type them."""

import re

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gametree.cards import Card, spell
from gametree.errors import InputError
from gametree.parsing import parse_bids, parse_card, parse_cards, parse_trump
from gametree.rules import Rules

SPELLINGS = {
    "AS": ["AS", "as", "SA", "A♠", "A♤", "A♠\ufe0f", "♠A", "🂡", "ace of spades", "ＡＳ"],
    "TH": ["10h", "Th", "H10", "10♥", "10♡", "10❤\ufe0f", "🂺", "The Ten of Hearts"],
    "2C": ["deuce of clubs", "two clubs", "2 of clubs", "c2", "🃒"],
    "JD": ["🃋", "jack of diamonds", Card(11, "D")],
    "QD": ["🃍"],
    "KD": ["🃎"],
}


@pytest.mark.parametrize(("card", "text"), [(c, t) for c in SPELLINGS for t in SPELLINGS[c]])
def test_spellings_of_a_card(card, text):
    assert str(parse_card(text)) == card


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("KD QD 3D", "KD QD 3D"),
        ("kd,qd, 3d", "KD QD 3D"),
        ("KDQD3D", "KD QD 3D"),
        ("DKH10", "KD TH"),
        ("10h10s", "TH TS"),
        ("A♠\ufe0fK♥\ufe0f", "AS KH"),
        ("🂡🂺", "AS TH"),
        ("7..6.AJ6", "7S 6D AC JC 6C"),
        ("...2", "2C"),
        ("A10.-.-.-", "AS TS"),
        ("ace of spades and deuce of clubs", "AS 2C"),
        (["AS", Card(2, "C")], "AS 2C"),
        ("", ""),
        (None, ""),
    ],
)
def test_hands(text, hand):
    assert spell(parse_cards(text)) == hand


def test_every_card_reads_back():
    deck = Rules(2).deck
    assert parse_cards(spell(deck)) == parse_cards("".join(map(str, deck))) == deck


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("KD 1S", "'1S'"),
        ("11S KD", "'11S'"),
        ("KD 7", "'7'"),
        (7, "7 is not"),
        ("KD 🂬", "knight"),
        ("🃏", "joker"),
        ("AS KD as", "AS is given twice"),
        ("AA...", "AS is given twice"),
        ("7..6", "'7..6' is not a PBN"),
        ("AX", "'AX'"),
        ([Card(1, "S")], "(1, 'S')"),
        ("AS " * 1000, "too long"),
    ],
)
def test_bad_cards_are_named(text, named):
    with pytest.raises(InputError, match=re.escape(named)):
        parse_cards(text)


def test_one_card_means_one():
    with pytest.raises(InputError, match="Expected one card"):
        parse_card("AS KS")


def test_trump():
    assert set(map(parse_trump, ["hearts", "Heart", "h", "♥", "♥\ufe0f"])) == {"H"}
    assert set(map(parse_trump, ["NT", "none", "no trump", "No-Trumps"])) == {"NT"}
    with pytest.raises(InputError, match="'stars' is not a trump"):
        parse_trump("stars")


@pytest.mark.parametrize("text", ["1,0", "1 0", "1-0", "1 - 0", "[1, 0]", [1, 0], np.array([1, 0])])
def test_bids(text):
    assert parse_bids(text) == (1, 0)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("-1", "'-1'"),
        ("1,-1", "'-1'"),
        ("0 -1", "'-1'"),
        ("1,x", "'x'"),
        ("010", "'010'"),
        ("1.0", "'1.0'"),
        ([0.5], "0.5"),
        ([True], "True"),
    ],
)
def test_bad_bids_are_named(text, named):
    with pytest.raises(InputError, match=f"^{re.escape(named)} is not a bid"):
        parse_bids(text)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text("AKT1027shdc♠🂡🂬.,- \x1b\n", max_size=8))
@example("s\N{LATIN SMALL LETTER DOTLESS I}x of hearts")
@example("K\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}NG OF HEARTS")
@pytest.mark.slow
def test_any_text_is_read_or_refused_in_one_line(text):
    for parse in (parse_cards, parse_bids, parse_trump):
        try:
            parse(text)
        except InputError as error:
            assert str(error).isprintable()
