"""`cutthroat bridge`, its files, and the greedy defender."""

import csv
import io
import sys

import pytest

from cutthroat import bridge
from gametree.bridge import files
from gametree.bridge.deals import parse_deal
from gametree.bridge.play import Position
from gametree.bridge.strains import parse_strain
from gametree.parsing import parse_cards
from reports.formats import FORMATS
from reports.study.bridge.papers import WORKED_DEAL, WORKED_PLAY
from solver.bridge import policies
from tests.support.paths import ROOT

PBN, LIN = ROOT / "examples/bridge/boards.pbn", ROOT / "tests/data/bridge-board.lin"
ENDING = "N:.3.6.QJ 72.QJ.. 86.T..K 5.A2.5."
RECORD = [str(card) for card in parse_cards(WORKED_PLAY)]
AT3 = parse_strain("AT")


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


def test_an_ending(command):
    found = command("bridge solve --strain AT --leader N --format json", ENDING).json
    assert (found["ns_tricks"], found["strain"], found["deal"]) == (3, "AT3", ENDING)
    assert max(found["values"].values()) == 3 and len(found["values"]) == 4
    assert found["line"][0] in found["best"]
    assert bridge.solve(ENDING, "AT", "N", found["line"]) == bridge.Analysis(3, {}, [], [])
    assert bridge.solve(ENDING, "AT2", "N").ns_tricks == 2


@pytest.mark.slow
def test_a_whole_deal_with_its_auction_table_and_par(command):
    arguments = WORKED_DEAL, "--auction", "1H P 4H AP"
    found = command(
        "bridge solve --dealer W --vulnerable EW --table --format json", *arguments
    ).json
    assert (found["contract"], found["declarer"], found["leader"]) == ("4H", "W", "N")
    assert (found["ns_tricks"], found["ns_score"]) == (0, -710)
    assert set(found["values"].values()) == {0}
    assert found["table"] == bridge.table(WORKED_DEAL)
    assert found["table"]["AT"]["W"] == 13 - bridge.solve(WORKED_DEAL, "AT", "N").ns_tricks
    assert found["par"] == {"ns_score": -2210, "contracts": ["7H by EW"]}


def test_the_table_plays_all_trump_by_the_rule_asked_for(command):
    tables = [
        command(f"bridge solve {flags} --format json", ENDING).json
        for flags in ("", "--table --strain AT1")
    ]
    assert [found["table"]["AT"]["W"] for found in tables] == [1, 2]
    assert tables[0]["par"] is None


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("action", ["solve --table", "defend"])
def test_every_format(command, action, format):
    outcome = command(f"bridge {action} --strain AT2 --cap 3 --leader E --format {format}", ENDING)
    assert outcome.status == 0 and "AT2" in outcome.out and "QH" in outcome.out
    if format == "csv":
        assert len(list(csv.DictReader(io.StringIO(outcome.out)))) == (
            16 if action == "defend" else 4 + 24
        )


def test_the_papers_worked_deal(command):
    arguments = WORKED_DEAL, "--record", WORKED_PLAY
    line = "bridge defend --contract 1H --declarer W --greedy S"
    found = command(f"{line} --format json", *arguments).json
    assert [play["card"] for play in found["plays"]] == RECORD
    assert not any(play["rule"] == "recorded" for play in found["plays"] if play["seat"] == "S")
    assert (found["defence_tricks"], found["best_defence_tricks"]) == (3, 0)
    errors = [(p["trick"], p["card"], 13 - p["ns_tricks"]) for p in found["plays"] if p["lost"]]
    assert errors == [(6, "5C", 10), (10, "5S", 11), (12, "QS", 10)]
    assert "takes 3 tricks. With best play" in command(line, *arguments).out


def test_a_record_is_left_once_the_play_departs_from_it():
    plays = bridge.defend(WORKED_DEAL, "H", "N", "KD", record=WORKED_PLAY)
    assert [play.rule for play in plays[:2]] == ["given", "recorded"]
    first = next(place for place, play in enumerate(plays) if play.card != RECORD[place])
    assert plays[first].seat == "N" and "recorded" not in {play.rule for play in plays[first:]}


@pytest.mark.parametrize(
    ("strain", "played", "card", "rule"),
    [
        ("S", "", "AD", "lead a master"),
        ("NT", "AD 2D 3D 2C", "2H", "lead low"),
        ("H", "AD 2D 3D 2C", "3C", "lead low"),
        ("S", "2H", "AH", "win with a master"),
        ("S", "2H AH", "4H", "follow low"),
        ("S", "2H AH 4H", "2C", "partner is winning"),
        ("S", "AD 2D 3D", "2S", "ruff"),
        ("C", "AD 2D 3D", "2C", "ruff"),
        ("AT", "AD 2D 3D", "2C", "throw"),
        ("AT", "2H 3H 4H", "2S", "ruff"),
        ("AT1", "AD 2D 3D", "2C", "ruff"),
    ],
)
def test_each_greedy_rule(strain, played, card, rule):
    deal = parse_deal("N:3.2.A.3 .A3.2.4 4.4.3.5 A2...A2")
    position = Position.opening(deal, parse_strain(strain), 0).after(parse_cards(played))
    assert tuple(map(str, policies.greedy(position))) == (card, rule)


@pytest.mark.parametrize(
    ("deal", "flags", "message"),
    [
        ("N:A... A... K... Q...", "", "AS is dealt twice, to North and to East"),
        ("N:AA... K2... Q3... J4...", "", "North's hand, AS is given twice"),
        (
            WORKED_DEAL.replace("K52", "K5"),
            "",
            "North 12, East 13, South 13, West 13. Nobody holds 2S",
        ),
        ("N:A... K... Q...", "", "is not a PBN deal"),
        ("N:A... K... Q... Z...", "", "West's hand, 'Z...' is not a PBN hand"),
        ("X:A... K... Q... J...", "", "'X' is not a seat"),
        ("missing.pbn", "", "'missing.pbn' does not exist"),
        (ENDING, "--strain S", "Say who leads"),
        (ENDING, "--leader N", "Say which strain"),
        (ENDING, "--contract 3AT", "Say who plays 3AT"),
        (ENDING, "--contract 3AT --strain S --leader N", "contract is 3AT, but the strain is S"),
        (ENDING, "--strain S --leader N --declarer N", "If North declares, East leads"),
        (ENDING, "--auction P,P,P,P", "All four passed"),
        (ENDING, "--cap 3", "Only AT2 has a cap"),
        (ENDING, "--at-value 0", "from 1 to 1,000"),
        (ENDING, "--board 2", "typed out"),
        (ENDING, "--as-recorded", "--as-recorded needs a file"),
        (
            ENDING,
            "--strain S --leader N --played 3H,7S",
            "East cannot play 7S to trick 1: the hand",
        ),
        (ENDING, "--strain S --leader N --played AH", "West holds it"),
    ],
)
def test_bad_input(command, deal, flags, message):
    outcome = command(f"bridge solve {flags}", deal)
    assert (outcome.status, outcome.out) == (2, "") and message in outcome.err


def test_only_a_defender_can_be_greedy(command):
    outcome = command("bridge defend --strain S --leader N --greedy E", ENDING)
    assert outcome.status == 2 and "East does not defend" in outcome.err
    for both in "both", "NS", "south, north":
        assert bridge.defend(ENDING, "S", "N", greedy=both) == bridge.defend(ENDING, "S", "N")


def test_a_pbn_file_may_hold_all_trump(command, edited):
    first, second = command("bridge solve --as-recorded --format json", edited(PBN)).json["boards"]
    assert (first["board"], first["played"], first["ns_tricks"]) == ("1", RECORD, 3)
    assert (second["contract"], second["declarer"], second["vulnerable"]) == ("3ATX", "N", "NS")
    assert len(second["played"]) == 14
    alone = command("bridge defend --board 1 --greedy S --as-recorded --format json", PBN).json
    assert [play["card"] for play in alone["plays"]] == RECORD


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
    ],
)
def test_pbn_as_other_programs_write_it(edited, changes):
    assert files.read_boards(edited(PBN, *changes), AT3) == files.read_boards(str(PBN), AT3)


def test_a_lin_file(edited):
    (board,) = files.read_boards(edited(LIN), AT3)
    assert (str(board.deal), board.name, board.dealer) == (WORKED_DEAL, "4", 3)
    assert (str(board.contract), board.vulnerability) == ("1H by West", (True, True))
    assert list(map(str, board.record)) == RECORD[:6]
    twice = edited(
        LIN, "mc|10|", LIN.read_text().replace("Board 4", "Board 5").partition("st||")[2]
    )
    assert [board.name for board in files.read_boards(twice, AT3)] == ["4", "5"]


@pytest.mark.parametrize(
    "changes",
    [
        ("1H!|an|natural|mb|p|mb|p|mb|p", "1H!ppp"),
        ("mb|p|", "mb|Pass|"),
        ("pc|DK|pc|D5|", "pc|DKD5|pc||"),
        ("natural", '[see "the card"]'),
        ("ah|Board 4|", "qx|o4|"),
        ("|mb|", "|\r\nMB|"),
    ],
)
def test_lin_as_other_programs_write_it(edited, changes):
    assert files.read_boards(edited(LIN, *changes), AT3) == files.read_boards(str(LIN), AT3)


@pytest.mark.parametrize("layout", ["{0}{1}", "{1}{0}", "{0}{1}mb|p|", "pn|A,B,C,D|{0}{1}"])
def test_lin_headings_go_with_their_own_deal(edited, layout):
    text = LIN.read_text()
    deal = "md|{}|".format(text.partition("md|")[2].partition("|")[0])
    boards = [layout.format(headings, deal) for headings in ("ah|7|sv|n|", "ah|8|sv|e|")]
    found = files.read_boards(edited(LIN, text, "\n".join(boards)), AT3)
    assert [(b.name, b.vulnerability) for b in found] == [
        ("7", (True, False)),
        ("8", (False, True)),
    ]


@pytest.mark.parametrize(
    ("sample", "old", "new", "message"),
    [
        (PBN, "N:K52", "N:K55", "Board 1: In North's hand, 5S is given twice"),
        (PBN, "N:K52", "N:A52", "Board 1: AS is dealt twice"),
        (PBN, "N:K52", "N:K5", "Board 1: The hands are unequal"),
        (PBN, "DK D5 D2 DA", "DK D5 D2 H9", "Board 1: West cannot play 9H to trick 1"),
        (PBN, "3AT X", "1NT X", "Board 2: South cannot bid 1NT"),
        (PBN, '[Board "2"]', '[Board "2]', "broken tag"),
        (PBN, "[Deal ", "[Hands ", "has no deal"),
        (LIN, "S46TJ", "S44TJ", "Board 4: In South's hand, 4S is given twice"),
        (LIN, "pc|D5|", "pc|C5|", "Board 4: East cannot play 5C"),
        (LIN, "md|2", "md|9", "Board 4: 'md|9"),
    ],
)
def test_a_malformed_board_is_named(command, edited, sample, old, new, message):
    outcome = command("bridge solve", edited(sample, old, new))
    assert (outcome.status, outcome.out) == (2, "") and message in outcome.err


def test_files_are_read_without_endplay(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    assert [len(files.read_boards(str(sample), AT3)) for sample in (PBN, LIN)] == [2, 1]


@pytest.mark.parametrize(("dealer", "vulnerable"), ["1o", "2N", "3e", "4b"])
def test_lin_codes_agree_with_endplay(edited, dealer, vulnerable):
    types = pytest.importorskip("endplay.types")
    deal = LIN.read_text().partition("md|")[2].partition("|")[0][1:]
    path = edited(LIN, LIN.read_text(), f"md|{dealer}{deal}|sv|{vulnerable}|")
    (board,), expected = files.read_boards(path, AT3), types.Vul.from_lin(vulnerable)
    assert board.dealer == types.Player.from_lin(int(dealer))
    assert board.vulnerability == tuple(types.Player(side).is_vul(expected) for side in (0, 1))
