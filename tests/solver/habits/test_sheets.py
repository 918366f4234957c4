"""The headings, names and quotes of a file of hands."""

import pytest

from gametree.errors import InputError, TooLargeError
from gametree.files.sheets import MAX_COLUMNS
from gametree.rules import Rules
from solver.habits.observations import read_all_hands
from tests.support.paths import DATA

TYPED = DATA / "typed"
HEADER = "player,seat,cards,earlier bids,bid"


def tables(path, player=None):
    """The trump and the number of players that each row is read under, and the note."""
    _, rows, note = read_all_hands(path, player, Rules(3, trump="NT"))
    return [(rules.trump, rules.players) for rules, _ in rows], note


@pytest.fixture
def read(tmp_path):
    def through_a_file(text):
        (tmp_path / "a.csv").write_text(text, encoding="utf-8")
        return tables(tmp_path / "a.csv")

    return through_a_file


@pytest.mark.parametrize(
    ("name", "player", "rows"),
    [
        ("nearly-a-heading", None, 1),
        ("two-apostrophes", None, 2),
        ("two-apostrophes", "o`neil", 2),
        ("cell-over-two-lines", None, 1),
    ],
)
def test_files_as_typed(name, player, rows):
    assert tables(TYPED / f"{name}.csv", player)[0] == [("H", 3)] * rows


@pytest.mark.parametrize(
    ("headings", "cells", "table"),
    [
        ("Trump suit,Number of players", "H,5", ("H", 5)),
        ("No. of players,TRUMPS", "5,hearts", ("H", 5)),
        ("trumps,trump", "S,H", ("H", 3)),
        ('"Trump\nsuit"', "H", ("H", 3)),
    ],
)
def test_other_names_for_the_optional_columns(read, headings, cells, table):
    assert read(f"{HEADER},{headings}\nAnn,1,2H,,1,{cells}\n")[0] == [table]


@pytest.mark.parametrize(
    ("heading", "cell", "column"),
    [
        ("trmup", "H", "trump"),
        ("Trump (S/H/D/C)", "H", "trump"),
        ("Trumpf", "NT", "trump"),
        ("Other players", "3", "players"),
        ("Plyers at table", "4", "players"),
        ("TotalPlayers", "4", "players"),
    ],
)
def test_a_heading_that_may_mean_a_column_is_named(read, heading, cell, column):
    with pytest.raises(InputError) as caught:
        read(f"{HEADER},{heading}\nAnn,1,2H,,1,{cell}\n")
    assert f"The heading {heading!r} is close to {column!r}" in str(caught.value)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *[("Trumps", "1"), ("Trumped?", "yes"), ("Atout", "H"), ("Players set", "0")],
        *[("Player ID", "7"), ("Player score", "12"), ("PlayerScore", "12")],
        *[("Player's total", "12"), ("Hands played", "12")],
    ],
)
def test_a_column_about_something_else_is_ignored_aloud(read, heading, cell):
    found, note = read(f"{HEADER},{heading}\nAnn,1,2H,,1,{cell}\n")
    assert found == [("NT", 3)] and note.endswith(f"Columns ignored: {heading!r}.")


def test_a_heading_over_two_lines_keeps_the_line_numbers(read):
    header = 'Friday\nplayer,seat,cards,"earlier\nbids",bid\n'
    assert read(header + "Ann,1,2H,,1\n")[0] == [("NT", 3)]
    with pytest.raises(InputError, match="Line 7: '1H' is not a card"):
        read(header + "Ann,1,2H,,1\n\n,,,,\nAnn,1,1H,,1\n")


@pytest.mark.parametrize(
    "rows",
    [
        'Ann,1,2H,,1,"\nAnn,1,3H,,1,"\n',
        'Ann,1,2H,,1,"late\nAnn,1,3H,,1,\n',
        'Ann,1,2H,,1,"late\nAnn,1,3H,,1,\nAnn,3,4H,"1,0",1,\n',
        'Ann,1,2H,",1,\nAnn,1,3H,",1,\n',
    ],
)
def test_stray_quotes_never_swallow_a_row(read, rows):
    with pytest.raises(InputError, match="Line 2 opens a quote that runs on"):
        read(f"{HEADER},notes\n{rows}")


def test_a_stray_quote_in_the_header_swallows_no_row(read):
    with pytest.raises(InputError, match="Line 1 opens a quote that runs on"):
        read(f'{HEADER},"notes\nAnn,1,2H,,1,"late"\nAnn,1,3H,,1,\n')


@pytest.mark.slow
def test_a_sheet_as_wide_as_excel_allows(read):
    extra = "".join(f",Column{number}" for number in range(16_379))
    assert len(read(f"{HEADER}{extra}\n" + "Ann,1,2H,,1\n" * 1000)[0]) == 1000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + ",bid" * MAX_COLUMNS, "Line 1 has over 20,000 columns"),
        (f"{HEADER}\nAnn,1,2H,,1" + "," * MAX_COLUMNS, "Line 2 has over 20,000 columns"),
        (f"{HEADER}\n{'A' * 2001},1,2H,,1", "Line 2: .* limit is 2,000 characters"),
    ],
    ids=["header", "row", "cell"],
)
def test_sheets_past_the_limits(read, text, cause):
    with pytest.raises(TooLargeError, match=cause):
        read(text)
