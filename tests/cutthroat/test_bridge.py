"""`cutthroat bridge`, its files, and the greedy defender."""

import csv
import io

import pytest

from cutthroat import InputError, bridge
from gametree.bridge.deals import parse_deal
from gametree.bridge.play import Position
from gametree.bridge.strains import parse_strain
from gametree.parsing import parse_cards
from reports.formats import FORMATS
from reports.study.bridge.papers import WORKED_DEAL, WORKED_PLAY
from solver.bridge import open_hands, policies, questions
from tests.support.paths import ROOT

PBN, CASES = ROOT / "examples/bridge/boards.pbn", ROOT / "tests/data/bridge"
ENDING = "N:.3.6.QJ 72.QJ.. 86.T..K 5.A2.5."
RECORD = [str(card) for card in parse_cards(WORKED_PLAY)]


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


def test_a_pbn_file_may_hold_all_trump(command):
    first, second = command("bridge solve --as-recorded --format json", PBN).json["boards"]
    assert (first["board"], first["played"], first["ns_tricks"]) == ("1", RECORD, 3)
    assert (second["contract"], second["declarer"], second["vulnerable"]) == ("3ATX", "N", "NS")
    assert len(second["played"]) == 14
    alone = command("bridge defend --board 1 --greedy S --as-recorded --format json", PBN).json
    assert [play["card"] for play in alone["plays"]] == RECORD


@pytest.mark.parametrize(
    ("name", "tricks", "skipped"),
    [
        ("second-table-no-deal.pbn", [4, 3], []),
        ("stray-bar.lin", [3], ["text"]),
        ("row-out-of-columns.pbn", [4], ["play"]),
        ("two-dashes.pbn", [4], []),
        ("suit-letters.pbn", [4], []),
        ("hand-viewer-link.txt", [3], []),
    ],
)
def test_odd_files_give_the_tricks_that_dds_gives(command, name, tricks, skipped):
    for source in CASES / name, (CASES / name).read_text():
        outcome = command("bridge solve --format json", source)
        assert [board["ns_tricks"] for board in outcome.json["boards"]] == tricks
        assert [skip["part"] for skip in outcome.json["skipped"]] == skipped
        assert outcome.err.count("Skipped") == len(skipped)
        assert outcome.json["file"] == (None if isinstance(source, str) else str(source))
        boards = bridge.read(source).boards
        assert [bridge.solve(b.deal, b.strain, b.leader).ns_tricks for b in boards] == tricks


MIXED = f"""[Board "1"]
[Deal "{ENDING}"]
[Declarer "W"]
[Contract "1S"]

[Board "2"]
[Deal "N:.3.6.QJ - 86.T..K -"]

[Board "3"]
[Deal "{ENDING}"]
[Declarer "W"]
[Contract "1S"]
[Play "N"]
SA

[Board "4"]
[Deal "{ENDING}"]
"""


@pytest.mark.parametrize(
    ("action", "names", "skipped", "words"),
    [
        ("solve", "134", ["board 2", "play 3"], "leaves out 1 board: board 2 at line 6."),
        (
            "defend",
            "13",
            ["board 2", "play 3", "board 4"],
            "2 boards: board 2 at line 6 and board 4",
        ),
        ("solve --board 3", "3", ["play 3"], "play of 1 board: board 3 at line 9."),
    ],
)
def test_whatever_is_skipped_is_counted_and_named(command, action, names, skipped, words):
    outcome = command(f"bridge {action} --format json", MIXED)
    found = outcome.json
    assert [board["board"] for board in found["boards"]] == list(names)
    assert [f"{skip['part']} {skip['board']}" for skip in found["skipped"]] == skipped
    assert found["skipped_counts"]["play"] == 1
    assert sum(found["skipped_counts"].values()) == len(skipped)
    assert all(skip["reason"] in outcome.err for skip in found["skipped"])
    assert words in " ".join(command(f"bridge {action}", MIXED).out.split())


@pytest.mark.parametrize("action", ["solve", "defend"])
def test_an_illegal_play_that_is_asked_for_costs_its_board(command, action):
    line = f"bridge {action} --as-recorded --format json"
    alone = command(line, CASES / "row-out-of-columns.pbn")
    assert (alone.status, alone.out) == (2, "") and "Board 1: East cannot play 4D" in alone.err
    found = command(line, MIXED.replace('"1S"]', '"1S"]\n[Play "N"] H3', 1)).json
    assert found["boards"][0]["board"] == "1"
    assert ("board", "3") in [(skip["part"], skip["board"]) for skip in found["skipped"]]


def test_a_table_that_takes_an_earlier_deal_says_so(command):
    text = MIXED.partition("\n\n")[0] + '\n\n[Declarer "N"]\n[Contract "1C"]'
    note = "This table gives no deal, so it takes the one at line 2."
    assert note in command("bridge solve", text).out
    boards = command("bridge solve --format json", text).json["boards"]
    assert [board["notes"] for board in boards] == [[], [note]]
    assert bridge.read(text).boards[1].notes == [note]


def test_an_end_position_is_played_in_its_trump(command):
    text = f'[Deal "{ENDING}"] [Contract "S"] [Play "E"] HQ'
    found = command("bridge solve --as-recorded --format json", text).json
    assert (found["strain"], found["leader"], found["played"]) == ("S", "E", ["QH"])
    assert found["values"] == bridge.solve(ENDING, "S", "E", "QH").values
    assert "needs a file's play" in command("bridge solve --as-recorded --strain H", text).err


def test_python_reads_boards_and_names_what_it_skips():
    found = bridge.read(MIXED)
    assert found.boards[0] == bridge.Board("1", ENDING, "N", "none", "1S", "W", "S", "N", [], [])
    assert [skip[:3] for skip in found.skipped] == [("board", "2", 6), ("play", "3", 9)]
    assert "hands of East and West are not given" in str(found.skipped[0])
    assert [board.name for board in bridge.read(MIXED, 4).boards] == ["4"]
    assert bridge.read(PBN, 1).boards[0].played == RECORD
    assert bridge.read(ENDING).boards[0].name is None
    with pytest.raises(InputError, match="needs a path"):
        bridge.read(0)


def test_every_python_call_takes_a_pasted_board():
    text = "md|3S86HTCK,S5HA2D5,H3D6CQJ,S72HQJ|"
    for pasted in text, f"https://example.org/view?lin={text}":
        assert bridge.solve(pasted, "S", "N") == bridge.solve(ENDING, "S", "N")
        assert bridge.defend(pasted, "S", "N") == bridge.defend(ENDING, "S", "N")
        assert bridge.table(pasted) == bridge.table(ENDING)
    with pytest.raises(InputError, match="has 4 boards"):
        bridge.table(MIXED)


@pytest.mark.slow
def test_the_ordinary_par_is_shown_beside_ours_or_alone(command):
    path = CASES / "ordinary-par.pbn"
    both, alone = (
        command(f"bridge solve {flag} --format json", path).json for flag in ("", "--no-all-trump")
    )
    assert (both["par"]["ns_score"], both["ordinary_par"]["ns_score"]) == (-460, -420)
    assert alone["par"] == alone["ordinary_par"] == both["ordinary_par"]
    assert alone["table"] == bridge.table(alone["deal"], False) and alone["all_trump"] is None
    assert alone["table"] | {"AT": both["table"]["AT"]} == both["table"] != alone["table"]
    assert bridge.par(both["table"], all_trump=False).ns_score == -420
    assert "without All-Trump, par is -420" in " ".join(command("bridge solve", path).out.split())
    text = command("bridge solve --no-all-trump", path).out
    assert "Par is -420" in text and "AT" not in text and "All-Trump" not in text


@pytest.mark.parametrize("strain", ["NT", "AT1", "AT2", "AT3"])
def test_only_a_long_search_under_at2_gets_a_note(monkeypatch, strain):
    monkeypatch.setattr(questions, "_PATIENCE", -1)
    monkeypatch.setattr(open_hands, "_NODES_PER_CALL", 1)
    heard = []
    bridge.solve(ENDING, strain, "N", progress=heard.append)
    assert sum("AT2" in str(event) for event in heard) == (strain == "AT2")
