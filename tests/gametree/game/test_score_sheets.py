"""Score sheets as people keep them, their faults, and writing any record back."""

import re

import pytest

import cutthroat as ct
from gametree.game.files import game_text, read_game, read_score_sheet
from tests.support.paths import DATA, ROOT

TYPED = DATA / "typed"
HEADER = "Cards,Ann bid,Ann tricks,Bob bid,Bob tricks,Cy bid,Cy tricks\n"
ROWS = "3,1,1,0,1,1,1\n2,1,1,1,1,1,0\n1,0,0,1,1,1,0\n"
TOTALS = {"Ann": 17, "Bob": 12, "Cy": 6}
LONG = [
    (hand, int(row[0]), name, *row[1 + 2 * place : 3 + 2 * place])
    for hand, row in enumerate((line.split(",") for line in ROWS.split()), start=1)
    for place, name in enumerate(TOTALS)
]


def lines(pattern, rows=LONG):
    return "".join(f"{pattern.format(*row)}\n" for row in rows)


@pytest.fixture
def scored(tmp_path):
    """Also checks that the record can be written and read back."""

    def score(text, name="sheet.csv", **settings):
        (tmp_path / name).write_text(text, encoding="utf-8")
        card = ct.score(tmp_path / name, chances=False, **settings)
        (tmp_path / "again.toml").write_text(game_text(card.record), encoding="utf-8")
        assert read_score_sheet(tmp_path / "again.toml") == card.record
        return card

    return score


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("sheet-without-cards.toml", {"Ann": 5, "Bob": 13}),
        ("score-sheet.csv", TOTALS),
        ("no-hook-on-one-card.toml", {"Ann": 12, "Bob": 5, "Cy": 10}),
        ("highest-bidder-leads.toml", {"Ann": 5, "Bob": 7, "Cy": 0}),
    ],
)
def test_the_typed_sheets(command, scored, name, totals):
    found = command("score --no-chances --format json", TYPED / name).json
    assert (found["totals"], found["problems"]) == (totals, [])
    assert scored((TYPED / name).read_text(), name).totals == totals


@pytest.mark.parametrize(
    "text",
    [
        "cards,Bid Ann,Won Ann,bid_Bob,won_Bob,Bid (Cy),Tricks taken (Cy)\n" + ROWS,
        "# of cards,Ann’s bid,Ann's tricks,BobBid,BobTricks,Cy - called,Cy: tricks won\n" + ROWS,
        "Friday\n,Ann,,Bob,,Cy,\nCards,Bid,Got,Bid,Got,Bid,Got\n" + ROWS,
        "Cards,Ann,Ann,Bob,Bob,Cy,Cy\n,Bid,Got,Bid,Got,Bid,Got\n" + ROWS,
        (HEADER + ROWS).replace(",", "\t"),
        "sep=;\n" + (HEADER + ROWS).replace(",", ";"),
        HEADER + ROWS.replace(",", ".0, ") + HEADER + "Total,,17,,12,,6\nThanks for coming!\n",
        HEADER + ROWS.replace(",0\n", ",\n"),
        HEADER.replace("Cards", "Round") + ROWS,
        HEADER + "(each)" + ",(tricks)" * 6 + "\n" + ROWS.replace(",", ".0E+00,"),
        "Hand,Cards,Player,Bid,Tricks\n" + lines("{},{},{},{},{}"),
        "Name;Bid;Tricks won\n" + lines("{2};{3};{4}"),
        "Round,Player,Bid,Took\n" + lines("{0},{2},{3},{4}", sorted(LONG, key=lambda row: row[2])),
        "Cards,Player,Bid,Took\n" + lines("{1},{2},{3},{4}", sorted(LONG, key=lambda row: row[2])),
        "Hand,Player,Bid,Took\n" + lines("{0},{2},{3},{4}").replace("2,Bob", ",BOB"),
    ],
    ids=range(15),
)
def test_one_game_in_many_layouts(scored, text):
    card = scored(text)
    assert (card.totals, card.problems) == (TOTALS, [])
    assert [hand.totals["Ann"] for hand in card.hands] == [6, 12, 17]
    assert (card.next.cards, card.next.trump, card.next.dealer) == (2, "D", "Cy")


def test_whatever_is_passed_over_is_named(scored):
    card = scored(HEADER.replace("\n", ",Snacks\n") + ROWS + "Total,,17,,12,,6\n")
    assert card.record.notes == (
        "These columns were not read: 'Snacks'.",
        "These rows were not read: 5.",
    )


@pytest.mark.parametrize(
    ("row", "words", "ann"),
    [
        ("2,1,1,1,1,1,1", "3 tricks were given for a hand of 2", 11),
        ("2,1,1,1,1,0,0", "The hook bars .* add --no-hook", 17),
        ("2,1,1,3,1,1,0", "Bob cannot bid 3", 11),
        ("2,1,1,one,1,1,0", "The bid of Bob must be a whole number, not 'one'", 11),
        ("2,1,1,,1,1,0", "The bid of Bob is missing", 11),
        ("2,1,1,1,,1,0", "The tricks of Bob are missing", 11),
        ("2,1,,1,,1,", "no result", 11),
        ("two,1,1,1,1,1,0", "The cards must be a number", 11),
    ],
)
def test_a_faulty_row_is_named_and_the_rest_is_scored(scored, row, words, ann):
    card = scored("Title\n" + HEADER + ROWS.replace("2,1,1,1,1,1,0", f"\n{row}"))
    (problem,) = card.problems
    assert (problem.row, problem.hand, problem.is_scored) == (5, 2, ann == 17)
    assert re.match(rf"Row 5 \(hand 2\): .*{words}", str(problem))
    assert card.totals["Ann"] == ann and card.next.dealer == "Cy"


def test_faults_that_only_some_sheets_can_have(scored):
    misspelt = scored("Hand,Player,Bid,Took\n" + lines("{0},{2},{3},{4}").replace("2,Bob", "2,Bb"))
    assert "Row 6 names 'Bb'" in misspelt.problems[0].text and [*misspelt.totals] == [*TOTALS]
    no_sizes = scored(HEADER.replace("Cards", "No.") + ROWS.replace("2,1,1,1,1", "2,1,1,1,2"))
    assert "3 tricks were given for a hand of 2" in no_sizes.problems[0].text
    hands = '[[hand]]\nbids = "0 0"\ntricks = [1, 0]\n[[hand]]\ncards = 1\ntrick = 1\n'
    typed = scored(f'players = "Ann Bob"\nhand_sizes = "2..1..2"\n{hands}', "sheet.toml")
    assert [(it.hand, it.row, it.is_scored) for it in typed.problems] == [
        (1, None, False),
        (2, None, False),
    ]
    assert "hook_from = 2" in str(
        scored('players = 2\n[[hand]]\nbids = "1 0"\ntricks = "1 0"', "a.toml").problems[0]
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a header"),
        ("Ann,Bob\n5,6", "needs a header"),
        ("Ann bid,Ann tricks,Bob bid\n1,1,1", "no column for 'Bob tricks'"),
        ("Ann bid,Ann tricks,ann bid,Ann won\n1,1,1,0", "two columns for 'ann bid'"),
        ("Bid,Tricks\n1,1", "no column for 'player'"),
        ("Ann bid,Ann tricks\n1,1", "two players or more"),
        ("Player,Bid,Tricks\n,1,1", "Row 2 names no player"),
        (HEADER + "3,1,1,0,1,1,1,0", "Row 2 has more numbers"),
        (HEADER + '"3,1,1,0,1,1,1\n' + ROWS, "opens a quote"),
        (HEADER + ROWS * 70, "over 200 hands"),
    ],
    ids=lambda value: value[:20],
)
def test_a_sheet_that_cannot_be_read(scored, text, message):
    with pytest.raises(ct.InputError, match=message):
        scored(text)


def test_who_deals(scored):
    assert [hand.dealer for hand in scored(HEADER + ROWS, dealer="ann").hands] == [*TOTALS]
    named = scored(HEADER.replace("\n", ",Dealer\n") + ROWS.replace("\n", ",Bob\n", 1))
    assert named.totals == TOTALS and named.next.dealer == "Bob"
    marks = "Hand,Player,Bid,Took,Dealer\n" + lines("{0},{2},{3},{4}").replace("\n", ",x\n", 1)
    assert scored(marks).next.dealer == "Ann"
    assert scored(HEADER, dealer="Bob").next.dealer == "Bob"


def test_a_half_bid_hand_is_the_next(scored):
    card = scored(HEADER + ROWS + ",1,,0,,,\n")
    assert (card.next.hand, card.next.cards, card.next.bids) == (4, 2, {"Ann": 1, "Bob": 0})
    card = scored(HEADER + ROWS + "2,,,0,,,\n")
    assert "start with Ann, as Cy deals" in card.problems[0].text and card.next.hand == 4


@pytest.mark.parametrize(
    ("dealt", "planned"),
    [
        ("3", "32123"),
        ("3211", "321123"),
        ("1232", "12321"),
        ("1233", "123321"),
        ("44", "44"),
        ("345", "345"),
    ],
)
def test_the_schedule_follows_from_the_sizes(scored, dealt, planned):
    card = scored(HEADER + "".join(f"{size},0,{size},0,0,0,0\n" for size in dealt))
    assert "".join(map(str, card.record.plan.sizes)) == planned
    assert card.is_over == (dealt == planned)


def test_rows_written_in_advance_are_the_schedule(scored):
    card = scored(HEADER + "3,1,1,0,1,1,1\n5,,,,,,\n7,,,,,,\n")
    assert [rules.cards for rules in card.record.schedule] == [3, 5, 7] and card.next.cards == 5
    assert scored(HEADER + ROWS, hand_sizes="3..1").winners == ["Ann"]


@pytest.mark.parametrize(
    ("trumps", "following"),
    [("H C D", "NT"), ("♥ ♥ hearts", "H"), ("D H S", None), ("7D 2H Wizard", None)],
)
def test_the_next_trump(scored, trumps, following):
    rows = "".join(f"{row},{it}\n" for row, it in zip(ROWS.split(), trumps.split(), strict=True))
    card = scored(HEADER.replace("\n", ",Trumps\n") + rows)
    assert (card.totals, card.next.trump) == (TOTALS, following)


def test_a_turned_card_need_not_be_noted_on_a_sheet(scored):
    card = scored(HEADER + ROWS, source="oh-hell")
    assert card.totals == {"Ann": 32, "Bob": 23, "Cy": 11}
    assert {hand.trump for hand in (*card.hands, card.next)} == {None}
    hand = '[[hand]]\ndealt.1 = "AS"\nbids = "1 1"\ntricks = [1, 0]'
    (problem,) = scored(f"players = 2\nturned = true\n{hand}", "game.toml").problems
    assert problem.is_scored and "Say which" in problem.text


def test_wizard_can_be_scored_and_nothing_else(scored, command, tmp_path):
    rounds = "".join(f"{size},{size},{size},1,0,0,0\n" for size in range(1, 20))
    card = scored(HEADER + rounds, source="wizard")
    assert card.totals == {"Ann": 19 * 20 + 1900, "Bob": -190, "Cy": 380} and not card.problems
    assert (card.next.cards, card.next.trump) == (20, "NT")
    assert "Wizard cards" in ct.score(card.record).why_no_chances
    undeclared = scored(HEADER + rounds, scoring="wizard")
    assert undeclared.totals == card.totals and not undeclared.problems
    assert "more cards than one deck" in ct.score(undeclared.record).why_no_chances
    for line in "review --objective win", "advise --hand AS --game":
        assert "more cards than one deck" in command(line, tmp_path / "sheet.csv").err


def test_contract_whist(scored):
    assert scored(HEADER + ROWS, source="contract-whist").totals == {"Ann": 32, "Bob": 23, "Cy": 11}


@pytest.mark.parametrize(
    ("key", "flag", "name"),
    [
        ("jokers = true", "--jokers 2", "jokers"),
        ("wizards = true", "--rules wizard", "Wizard cards"),
        ("decks = 2", "--decks 2", "two or more decks"),
        ('trump = "choice"', "--trump choice", "choice of trump"),
    ],
)
def test_unsolved_rules_are_refused_by_name(scored, command, tmp_path, key, flag, name):
    hand = '[[hand]]\ncards = 2\nbids = "2 1"\ntricks = [2, 0]'
    card = scored(f"players = 2\n{key}\n{hand}", "game.toml")
    assert card.totals["Player 1"] == 7 and name in ct.score(card.record).why_no_chances
    with pytest.raises(ct.InputError, match=name):
        read_game(tmp_path / "game.toml")
    (rules := tmp_path / "rules.toml").write_text(key)
    for line in "solve -n 2", "advise -n 2 --hand AS", "match --bots zero,zero", "play -n 2":
        for outcome in command(f"{line} {flag}"), command(f"{line} --rules", rules):
            assert outcome.status == 2 and name in outcome.err
    assert ct.GameRules(2, decks=1, jokers=0).settings == ct.GameRules(2).settings


@pytest.mark.parametrize("card", ["joker", "Wizard", "JESTER"])
def test_their_cards_are_refused_by_name(card):
    with pytest.raises(ct.InputError, match="Jokers and Wizard cards"):
        ct.advise(ct.Rules(3, 2), f"AS {card}")


@pytest.mark.parametrize(
    "text",
    [
        (ROOT / "examples/games/evening.toml").read_text(encoding="utf-8"),
        (DATA / "v1-game-house-rules.toml").read_text(encoding="utf-8"),
        'players = ["A \\"b\\"", "C.d"]',
        'players = 2\nscoring = [[1.5, 0], [0, 2]]\n[[hand]]\ndealt = {1 = "AS", 2 = "KS"}',
        'players = 2\nturned = true\n[[hand]]\ntrump = "H"\n[[hand]]\nturned = false\ntrump = "D"',
        'players = 2\nturned = "7H"\n[[hand]]\ntrump = "S"\n[[hand]]\nbids = "0"',
        'players = 4\nturned = true\n[[hand]]\ncards = 13\n[[hand]]\ncards = 13\ntrump = "C"',
    ],
    ids=range(7),
)
def test_any_record_is_written_as_itself(scored, text):
    card = scored(text, "game.toml")
    assert not card.problems and ct.score(card.record, chances=False) == card


def test_a_file_takes_the_new_version_only_for_something_new():
    assert "version = 1" in game_text(read_game(TYPED / "score-sheet.csv"))
    card = ct.score(DATA / "v2-game.toml", chances=False)
    assert card.totals == {"Ann": 12, "Bob": 0, "Cy": 11} and card.record.play_to == 50
    assert game_text(card.record) == (DATA / "v2-game.toml").read_text(encoding="utf-8")
