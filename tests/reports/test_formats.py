"""Every output format, with ordinary text and with text that looks like its markup."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
from html import unescape

import pytest
from markdown_it import MarkdownIt

from gametree.errors import InputError
from reports.document import Cell, Document, Heading, Table
from reports.formats import FORMATS, render
from reports.formats.latex import long_table

SEATS = Table(
    "Seats",
    ["Seat", "Advice", "Points"],
    [["1", Cell("bid 1", tone=1), "3.87"], ["10", Cell("bid 0", tone=0, faint=True), "-12.50"]],
    align="rlr",
    note="Per hand.",
)
MARKUP = [
    "[bold red]Ann[/]",
    ":smile: [/oops]",
    "<script>alert(1)</script> &amp;",
    "a|b \\| *c* _d_ `e` ~~f~~",
    "![x](y) [z](w)",
    "# Ann #",
    "- Ann",
    "1. Ann",
    "---",
    "> Ann",
]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def document(*blocks, records=(), data=None, title="Title"):
    return Document(title, lambda: blocks, lambda: records, lambda: data or {})


def everywhere(text):
    table = Table(text, [text], [[text]], note=text)
    return document(
        Heading(text), text, table, records=[{text: text}], data={"name": text}, title=text
    )


def printed(report, format, stream=None):
    stream = stream or io.StringIO()
    render(report, format, stream)
    return stream.getvalue()


def test_table_when_piped(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert printed(document(Heading("Bids"), "In short.", SEATS), "table").splitlines() == [
        "Title",
        "",
        "Bids",
        "",
        "In short.",
        "",
        "Seats",
        "Seat  Advice  Points",
        "────────────────────",
        "   1  bid 1     3.87",
        "  10  bid 0   -12.50",
        "Per hand.",
    ]


def test_colour_only_where_it_is_wanted(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    coloured = printed(document(SEATS), "table", Terminal())
    assert "\x1b[32mbid 1" in coloured and "\x1b[2;36mbid 0" in coloured
    plain = printed(document(SEATS), "table")
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert printed(document(SEATS), "table", Terminal()) == plain


def test_wide_tables_wrap_words_and_keep_numbers_whole():
    words = [f"word{number}" for number in range(40)]
    table = Table("", ["Advice", "Name", "Points"], [[" ".join(words), "x" * 130, "-1234.5678"]])
    text = printed(document(table), "table")
    assert all(len(line) <= 80 and line == line.rstrip() for line in text.splitlines())
    assert {*words, "-1234.5678"} <= set(text.split())
    assert text.count("x") == 130


@pytest.mark.parametrize(("cell", "fits"), [("0/12", True), ("0/12345678", False)])
def test_a_compact_grid_keeps_each_row_on_one_line(cell, fits):
    grid = Table("", ["", *"AKQJT98765432"], [["A", *[cell] * 13]], compact=True)
    row = printed(document(grid), "table").splitlines()[-1]
    assert row == " ".join(["A", *[cell] * 13])
    assert (len(row) <= 80) == fits


@pytest.mark.parametrize("text", MARKUP)
def test_markup_stays_text(text):
    assert printed(everywhere(text), "table").count(text) == 7
    html = MarkdownIt("gfm-like", {"linkify": False}).render(printed(everywhere(text), "markdown"))
    tags = {"h1", "h2", "p", "strong", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", html)) == tags
    assert unescape(re.sub("<.*?>", "", html)).split("\n").count(text) == 7


@pytest.mark.parametrize("format", FORMATS)
def test_control_characters_never_reach_the_output(format):
    text = printed(everywhere("A\x1b[2J\x07\r\x9b\u202e\udc80nn"), format)
    assert "2J" in text and text.replace("\n", "").isprintable()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_encoding_spells_characters_out(format, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    render(everywhere("李"), format, stream)
    stream.seek(0)
    assert "u674e" in stream.read()


def test_json_is_strict():
    data = {"values": (0.1, float("nan")), "gap": {"most": float("inf")}, "name": "Zoë"}
    expected = {"values": [0.1, None], "gap": {"most": None}, "name": "Zoë"}
    assert json.loads(printed(document(data=data), "json")) == expected


def test_csv_is_rectangular_with_full_precision():
    records = [{"seat": 1, "value": -1 / 3}, {"seat": 2, "bids": "1,0", "forced": True}]
    assert printed(document(records=records), "csv").splitlines() == [
        "seat,value,bids,forced",
        "1,-0.3333333333333333,,",
        '2,,"1,0",true',
    ]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+A1", "@SUM(A1)", " =1"])
def test_csv_disarms_formulas(text):
    assert list(csv.reader(printed(everywhere(text), "csv").splitlines())) == [[f"'{text}"]] * 2


@pytest.mark.parametrize("text", ["-3", "-0.25", "+0.5", "-1e-05", "-141/34", "Ann=Bo"])
def test_csv_leaves_numbers_alone(text):
    assert printed(everywhere(text), "csv").splitlines() == [text] * 2


def test_markdown_table():
    assert printed(document(SEATS), "markdown").splitlines()[4:7] == [
        "| Seat | Advice | Points |",
        "| ---: | --- | ---: |",
        "| 1 | bid 1 | 3.87 |",
    ]


def test_latex_is_a_whole_document():
    text = printed(document(SEATS), "latex")
    assert text.startswith("% Needs the packages") and text.endswith("\\end{document}\n")
    assert "\\begin{longtable}[l]{rlr}" in text and "10 & bid 0 & -12.50 \\\\" in text


def test_latex_fits_a_table_by_its_headings_then_its_type_then_its_cells():
    def layout(heading, cell, columns):
        return long_table(Table("", [heading] * columns, [[cell] * columns])).splitlines()[:2]

    assert layout("A long heading", "1", 3) == [
        r"\begingroup\setlength{\tabcolsep}{6pt}",
        r"\begin{longtable}[l]{lll}",
    ]
    size, columns = layout("A long heading", "1", 9)
    assert "small" not in size and columns.count("p{") == 9
    assert "footnotesize" in layout("A", "0.30 ± 0.05", 10)[0]
    assert "p{" not in layout("A", "0.30 ± 0.05", 10)[1]
    assert layout("A", "a long cell " * 9, 2)[1].count("p{") == 2
    assert layout("A", "x" * 200, 2)[1].count("p{") == 2


def test_latex_escapes():
    text = printed(everywhere("\\input{x} 5% & $_# [Zoë] A♠"), "latex")
    expected = r"\textbackslash{}input\{x\} 5\% \& \$\_\# {[}Zo\"e{]} A$\spadesuit$"
    assert text.count(expected) == 7


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="Did you mean 'markdown'"):
        printed(document(), "markdwn")


def test_rich_is_loaded_late():
    check = "import sys, reports.formats; sys.exit('rich' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_latex_spells_out_what_the_standard_fonts_lack():
    text = printed(everywhere("Łoś Дŉ"), "latex")
    assert text.count(r"\L{}o\'s \textbackslash{}u0414\textbackslash{}u0149") == 7


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles_whatever_the_text(tmp_path):
    lines = ["".join(map(chr, range(start, start + 16))) for start in range(0, 0x2700, 16)]
    text = printed(document(*lines, Table("", ["Name"], [[line] for line in lines[:32]])), "latex")
    (tmp_path / "all.tex").write_text(text, encoding="ascii")
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=batchmode", "all.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
