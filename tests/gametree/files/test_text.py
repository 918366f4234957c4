"""Users' files in each encoding, with the short texts that mislead a detector."""

import pytest

from gametree.errors import InputError
from gametree.files.headings import SheetLayout
from gametree.files.sheets import read_sheet
from gametree.files.text import MEGABYTE, read_text

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture
def read(tmp_path):
    def through_a_file(content):
        (tmp_path / "hands.csv").write_bytes(content)
        return read_text(tmp_path / "hands.csv", "habit file", MEGABYTE)

    return through_a_file


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("name", ["Ann", "Zoë", "Søren", "Šárka", "O’Neil", "ÅÄÖ", "€"])
@pytest.mark.slow
def test_one_accented_name_is_read_as_written(read, name, encoding):
    text = f"player,cards,bid\n{name},AS,1\n"
    assert read(text.encode(encoding)) == text
    assert read(f"{text}\x1a".encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("rows", ["Дмитрий,A♠ K♥,1\n李明,🂡,0\n", "Ann,A♠,1\n", ""])
def test_suit_symbols_and_other_scripts(read, encoding, rows):
    text = "player,cards,bid\n" + rows * 5
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("stray", ["\x1b[31m", "\a", "\f"])
def test_a_stray_control_character_does_not_make_a_file_binary(read, stray, encoding):
    text = f"player,cards,bid\n{stray}Zoë,AS,1\n"
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_last(read, encoding):
    text = "Ann,AS,1\n" * 50_000 + "Zoë,KD,0"
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "content",
    [
        b"PK\x03\x04\0\0",
        b"Zo\x81,AS,1",
        bytes(range(256)),
        b"Ann,AS,1\n" * 50 + b"\0",
        "players = 3".encode("utf-16")[:-1],
    ],
)
def test_what_is_not_text_is_refused(read, content):
    with pytest.raises(InputError, match="not plain text"):
        read(content)


@pytest.mark.parametrize("delimiter", ";\t|")
def test_commas_in_titles_and_cells_do_not_hide_the_delimiter(delimiter):
    titles = "Club night, 3 May, room 2\nScorer: Ann, with Bob, Cy\nPrinted 4 May, 10:00, page 1\n"
    text = titles + "player;cards;note\nAnn;AS,KH\n".replace(";", delimiter)
    layout = SheetLayout({"player": "player", "cards": "cards"}, ["player", "cards"], {}, any)
    (row,) = read_sheet(text, layout).rows
    assert row == (5, {"player": "Ann", "cards": "AS,KH"})


def test_an_empty_file_is_empty_text(read):
    assert read(b"") == ""
