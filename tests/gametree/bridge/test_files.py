"""PBN, LIN and links: what is read, and what is skipped and named."""

import sys
from urllib.parse import quote, quote_plus

import pytest

from gametree.bridge import files
from gametree.bridge.strains import parse_strain
from gametree.errors import InputError, TooLargeError
from gametree.parsing import parse_cards
from reports.study.bridge.papers import WORKED_DEAL, WORKED_PLAY
from tests.support.paths import ROOT

PBN, LIN = ROOT / "examples/bridge/boards.pbn", ROOT / "tests/data/bridge-board.lin"
RECORD = [str(card) for card in parse_cards(WORKED_PLAY)]
VIEWER = "https://example.org/handviewer.html"
DEAL = f'[Deal "{WORKED_DEAL}"]'
MD = "md|{}|".format(LIN.read_text().partition("md|")[2].partition("|")[0])


def read(source):
    return files.read_boards(source, parse_strain("AT"))


def clean(source):
    """The boards of a source from which nothing is skipped."""
    found = read(source)
    assert found.skipped == []
    return found.boards


def skips(source):
    return [skip[:3] for skip in read(source).skipped]


@pytest.fixture
def edited(tmp_path):
    """A copy of a sample file, with pairs of old and new text."""

    def edit(sample, *changes):
        text = sample.read_text()
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / sample.name).write_text(text, encoding="utf-8", newline="")
        return str(tmp_path / sample.name)

    return edit


@pytest.mark.parametrize(
    "changes",
    [
        ("\n", "\r\n", "% PBN", "\ufeff% PBN"),
        ("\n\n", "\n"),
        ("\n", "\n\n"),
        ("\n[Deal ", "\n\n[Deal ", "\n[Play ", "\n\n[Play ", "\nC6 CQ", "\n\nC6 CQ"),
        ("]\n[", "] ["),
        ("A random deal", 'A "random" deal', '[Play "E"]', '[Site "C:\\deals\\"]\n[Play "E"]'),
        ('[Board "2"]', '[Board "2"]\n[ScoreTable "Names;Score"]\n"Ann [EW]" 420'),
        ('[Play "N"]\n', '[Play "N"] { a [comment]\n\n} ; another\n'),
        ("1AT Pass", "1AT! =1= $3 {strong} Pass", "\n*", '\n*\n[Note "no colon; {"]'),
        ('[Auction "N"]\n', '[auction "W"]\n- '),
        ("Pass Pass Pass", "AP", '[Event "A random deal in All-Trump"]', '[Event "#"]'),
        ("- C2 C9 -", "-- C2 C9 --"),
        ("- C2 C9 -", "\N{EN DASH} C2 C9 \N{EM DASH}"),
        ("- C2 C9 -\n*", "- C2 C9 +"),
        ("- C2 C9 -\n*", "+ C2 C9 -"),
        ("Pass Pass Pass", "Pass Pass Pass -"),
        ('[Auction "N"]\n', '[Auction "W"]\n^S '),
        ("1AT Pass 3AT", "4AT Pass ^I 3AT"),
        ('[Board "2"]', "[Board “2”]"),
        ("% PBN 2.1", '[Event "A title page"] [Board ""] [Deal "?"]\n'),
    ],
)
def test_pbn_as_other_programs_write_it(edited, changes):
    assert clean(edited(PBN, *changes)) == clean(PBN)


def test_a_lin_file(edited):
    (board,) = clean(edited(LIN))
    assert (str(board.deal), board.name, board.dealer) == (WORKED_DEAL, "4", 3)
    assert (str(board.contract), board.vulnerability) == ("1H by West", (True, True))
    assert list(map(str, board.record)) == RECORD[:6]
    twice = edited(
        LIN, "mc|10|", LIN.read_text().replace("Board 4", "Board 5").partition("st||")[2]
    )
    assert [board.name for board in clean(twice)] == ["4", "5"]


@pytest.mark.parametrize(
    "changes",
    [
        ("1H!|an|natural|mb|p|mb|p|mb|p", "1H!ppp"),
        ("mb|p|", "mb|Pass|"),
        ("pc|DK|pc|D5|", "pc|DKD5|pc||"),
        ("natural", '[see "the card"]'),
        ("ah|Board 4|", "qx|o4|"),
        ("|mb|", "|\r\nMB|"),
        ("|mb|p|pg||", "||mb|p|pg|||"),
        ("st||", "st|"),
        ("natural", "see https://example.org/?lin=1|nt|mb"),
        ("ah|Board 4|", "qx|start|ah|Board 4|", "pg||", "qx|the play|"),
    ],
)
def test_lin_as_other_programs_write_it(edited, changes):
    assert clean(edited(LIN, *changes)) == clean(LIN)


@pytest.mark.parametrize("layout", ["{0}{1}", "{1}{0}", "{0}{1}mb|p|", "pn|A,B,C,D|{0}{1}"])
def test_lin_headings_go_with_their_own_deal(edited, layout):
    text = LIN.read_text()
    deal = "md|{}|".format(text.partition("md|")[2].partition("|")[0])
    boards = [layout.format(headings, deal) for headings in ("ah|7|sv|n|", "ah|8|sv|e|")]
    found = read(edited(LIN, text, "\n".join(boards))).boards
    assert [(b.name, b.vulnerability) for b in found] == [
        ("7", (True, False)),
        ("8", (False, True)),
    ]


def test_files_are_read_without_endplay(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    assert [len(clean(str(sample))) for sample in (PBN, LIN)] == [2, 1]


@pytest.mark.parametrize(("dealer", "vulnerable"), ["1o", "2N", "3e", "4b"])
def test_lin_codes_agree_with_endplay(edited, dealer, vulnerable):
    types = pytest.importorskip("endplay.types")
    deal = LIN.read_text().partition("md|")[2].partition("|")[0][1:]
    path = edited(LIN, LIN.read_text(), f"md|{dealer}{deal}|sv|{vulnerable}|")
    (board,), expected = clean(path), types.Vul.from_lin(vulnerable)
    assert board.dealer == types.Player.from_lin(int(dealer))
    assert board.vulnerability == tuple(types.Player(side).is_vul(expected) for side in (0, 1))


@pytest.mark.parametrize(
    ("old", "new", "skipped", "reason"),
    [
        ("N:K52", "N:K55", ["board 1"], "In North's hand, 5S is given twice"),
        ("N:K52", "N:A52", ["board 1"], "AS is dealt twice"),
        ("N:K52", "N:K5", ["board 1"], "The hands are unequal"),
        (WORKED_DEAL, "N:K52.6.KQ973.QJ97 - - -", ["board 1"], "East, South and West are not"),
        (WORKED_DEAL, "?", ["board 1"], "It has no deal"),
        (WORKED_DEAL, "A" * 1001, ["board 1"], "limit of 1,000 characters"),
        (DEAL, DEAL[1:], ["board 1"], "Line 6 has a broken tag"),
        ('"None"', '"Some"', ["board 1"], "not a vulnerability"),
        ('[Board "2"]', '[Board "2]', ["board 2"], "Line 25 has a broken tag"),
        ('"1H"', '"8H"', ["contract 1", "play 1"], "'8H' is not a contract"),
        ('[Declarer "W"]', "", ["contract 1", "play 1"], "who plays '1H'"),
        ("3AT X", "1NT X", ["contract 2", "play 2"], "South cannot bid 1NT"),
        ("Pass Pass Pass", "Pass *", ["contract 2", "play 2"], "not over: East is to call"),
        ("3AT X", "^S " * 4000, ["contract 2", "play 2"], "limit of 10,000 characters"),
        ('"1H"]', '"1H"] [Auction "W"] 2H AP', ["auction 1"], "ends in 2H by West"),
        ("DK D5 D2 DA", "DK D5 D2 H9", ["play 1"], "West cannot play 9H to trick 1"),
        ('[Play "N"]', '[Play "?"]', ["play 1"], "whose cards come first"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_in_pbn_costs_only_its_own_part(edited, old, new, skipped, reason):
    found = read(edited(PBN, old, new))
    assert [f"{skip.part} {skip.board}" for skip in found.skipped] == skipped
    assert reason in found.skipped[0].reason
    assert len(found.boards) == 2 - skipped[0].startswith("board")
    assert clean(PBN)[found.skipped[0].board == "1"] in found.boards


@pytest.mark.parametrize(
    ("row", "count", "reason"),
    [
        ("H6 ^R CA H3 H7", 4 + 2, "East revokes in trick 2"),
        ("H6 ^rCA H3 H7", 4 + 2, "East revokes in trick 2"),
        ("H6 H2 ^L H3 H7", 4, "Trick 2 is led out of turn"),
        ("H6 - H3 H7", 4 + 2, "East's card to trick 2 is not given"),
    ],
)
def test_the_play_stops_where_it_is_irregular_or_unknown(edited, row, count, reason):
    found = files.read_boards(edited(PBN, "H6 H2 H3 H7", row), parse_strain("AT"), "1", True)
    assert list(map(str, found.boards[0].record)) == RECORD[:count]
    assert [skip.part for skip in found.skipped] == ["play"]
    assert f"{reason}, so the play stops after {count} of" in found.skipped[0].reason


@pytest.mark.parametrize(
    ("second", "board"),
    [
        ("", "7"),
        ('[Board "7"]', "7"),
        ('[Board "#"] [Deal "?"] [Dealer "e"]', "7"),
        (f'[Board "8"] {DEAL}\n\n[Board "7"]', "7"),
        ('[Board "8"]', None),
        ('[Deal "?"]', None),
        ('[Dealer "S"]', None),
    ],
)
def test_a_second_table_takes_the_deal_of_its_own_board(second, board):
    first = f'[Board "7"] [Dealer "E"] [Vulnerable "NS"] {DEAL} [Declarer "W"] [Contract "1H"]'
    found = read(f'{first}\n\n{second} [Declarer "E"] [Contract "2C"]')
    if board is None:
        assert len(found.boards) == 1 and [s.reason for s in found.skipped] == ["It has no deal."]
    else:
        last = found.boards[-1]
        assert (last.name, last.dealer, last.vulnerability) == (board, 1, (True, False))
        assert (str(last.deal), str(last.contract)) == (WORKED_DEAL, "2C by East")


@pytest.mark.parametrize("later", ["", "{ closed }"])
def test_the_boards_after_an_unclosed_brace_are_read(edited, later):
    path = edited(PBN, '[Dealer "W"]', '[Dealer "W"] { open\nand more', "\n*", f"\n* {later}")
    assert read(path).boards == clean(PBN) and skips(path) == [("text", None, 4)]


def test_boards_that_are_not_read_as_pbn_are_named():
    text = f"{DEAL}\n{{ left out:\n\n{DEAL}\n{DEAL} }}\n{DEAL}\n\n{MD}"
    assert [board.line for board in read(text).boards] == [1, 6]
    assert skips(text) == [("board", None, 4), ("board", None, 5), ("text", None, 8)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("natural", "good | bad"),
        ("natural", "good|ok"),
        ("natural", "a|few|more|bars"),
        ("pn|South,West,North,East|st||", "Tuesday's game\n"),
        ("md|", ""),
    ],
)
def test_lin_goes_on_after_a_stray_bar(edited, old, new):
    text = LIN.read_text().replace(old, new)
    found = read(edited(LIN, LIN.read_text(), f"{LIN.read_text()}\n{text}"))
    assert found.boards == 2 * clean(LIN)
    assert [skip.part for skip in found.skipped] == ["text"] * bool(new)


@pytest.mark.parametrize(
    ("old", "new", "parts", "reason"),
    [
        ("pc|D5|", "pc|C5|", ["play"], "East cannot play 5C"),
        ("pc|D5|", "pc||D5|", ["text", "play"], "'D5' looks like a card"),
        ("natural|mb|", "natural mb|", ["text", "contract", "play"], "'p' looks like a call"),
        ("mb|p|pg", "pg", ["contract", "play"], "The auction is not over"),
    ],
)
def test_a_fault_in_lin_costs_only_its_own_part(edited, old, new, parts, reason):
    found = read(edited(LIN, old, new))
    assert str(found.boards[0].deal) == WORKED_DEAL and not found.boards[0].record
    assert [skip.part for skip in found.skipped] == parts
    assert any(reason in skip.reason for skip in found.skipped)


def test_a_lin_room_takes_the_deal_of_its_own_board():
    text = (
        f"vg|A match|pn|a,b|\nqx|o1|st||{MD}sv|e|mb|1Hppp|\nqx|c1|mb|p1Dppp|\n"
        f"qx|o2|mb|1Sppp|\nqx|c2|pg||\nqx|o3|{MD}\nqx|c3|md|2,,,|mb|2Hppp|"
    )
    assert [(b.name, b.line, str(b.contract), b.vulnerability[1]) for b in read(text).boards] == [
        ("1", 1, "1H by West", True),
        ("1", 3, "1D by North", True),
        ("3", 6, "None", False),
        ("3", 7, "2H by West", False),
    ]
    assert skips(text) == [("board", "2", 4), ("board", "2", 5)]


BY_HANDS = (
    f"{VIEWER}?n=cQJ97dKQ973sK52h6&s=sjt64h3d108642ct62&w=S9873HAK97DACK843&d=w&v=b&b=4"
    "&a=1h!(five%20or%20more)pp{well?}p&nn=Ann Lee&p=dkd5{low}d2dah7h6"
)


@pytest.mark.parametrize(
    "link",
    [
        f"{VIEWER}?lin={quote(LIN.read_text())}",
        f"{VIEWER}?bbo=y&lin={quote_plus(LIN.read_text())}&c=9",
        f"<{VIEWER}?bbo=y&amp;lin={LIN.read_text().strip().replace('natural', 'Q & A')}>",
        f"{VIEWER}?lin={quote(LIN.read_text())}".replace("rh", "r\nh"),
        BY_HANDS,
    ],
)
def test_a_link_holds_its_board(edited, link):
    assert clean(link) == clean(link.replace("https://", "")) == clean(LIN)
    for text in f"Mine: {link}\n\nYours:\n{link}", f"{link} {link}", f"{link}\n{LIN.read_text()}":
        assert clean(edited(LIN, LIN.read_text(), text)) == 2 * clean(LIN)


def test_a_link_without_the_cards_is_named():
    assert skips(f"{BY_HANDS}\nhttps://example.org/short") == [("board", None, 2)]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (f"{VIEWER}?linurl=https://example.org/4.lin", "nothing is fetched"),
        (f"{VIEWER}?s=sakqhakqdakqcakqj", "North, East and West are not given"),
        ("pn|a,b,c,d|", "The pasted text has no deal"),
        (MD.replace("S46TJ", "S44TJ"), "Board 1: In South's hand, 4S is given twice"),
        (2 * MD.replace("md|2", "md|9"), "None of the 2 boards can be read. Board 1: 'md"),
        (f"{{ {DEAL} }}", "Line 1: It is inside a comment"),
    ],
)
def test_a_source_with_no_readable_board_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        read(source)


def test_the_limits(monkeypatch):
    assert files.MAX_ENTRIES * len(DEAL) > files.MAX_BYTES
    monkeypatch.setattr(files, "MAX_ENTRIES", 3)
    assert len(clean(3 * DEAL)) == 3
    for text in (
        4 * DEAL,
        4 * MD,
        DEAL + 3 * '[Dealer "N"]{',
        "N:" + "A." * 500,
        MD + " " * files.MAX_BYTES,
    ):
        with pytest.raises(TooLargeError, match="over the limit"):
            read(text)
