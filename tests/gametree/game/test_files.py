"""Schedules, seeded deals, and the files of games."""

from collections import Counter

import pytest

import cutthroat as ct
from gametree.cards import spell
from gametree.game.files import game_text, read_game
from gametree.hand import History
from gametree.schedule import game_schedule, parse_hand_sizes, parse_trumps
from tests.support.paths import DATA, ROOT

SAVED = DATA / "v1-game.toml"
EXAMPLES = ROOT / "examples"
TOP = 'players = ["Ann", "Bob", "Cy"]\nyou = "Ann"\n'


@pytest.fixture
def written(tmp_path):
    def write(text, name="file.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("players", range(2, 11))
def test_the_default_schedule_is_the_real_one(players):
    assert list(ct.GameRules(players).schedule) == game_schedule(players)


@pytest.mark.parametrize("sizes", ["3..1..2", "3-1, 2", "3 2 1 2", [3, "2 to 1", 2], "3…1–2"])
def test_hand_sizes_as_people_write_them(sizes):
    assert parse_hand_sizes(sizes) == (3, 2, 1, 2)


@pytest.mark.parametrize("sizes", ["", [], 0, "27", 1.5, True, "3..", [[1]], "1..26.." * 9 + "1"])
def test_bad_hand_sizes(sizes):
    with pytest.raises(ct.InputError, match="hand.size"):
        parse_hand_sizes(sizes)


def test_trumps_as_people_write_them():
    for trumps in ("hearts, no trump, ♣ all trump", ["H", "No Trump", "c", "AT"]):
        assert parse_trumps(trumps) == ("H", "NT", "C", "AT")


def test_a_rules_file_gives_a_schedule_that_flags_displace_and_one_hand_ignores(written, command):
    path = written('players = 3\ncards = 1\nhand-sizes = "2..4"\ntrumps = "H NT"')
    assert ct.GameRules(source=path).schedule == ((2, "H"), (3, "NT"), (4, "H"))
    assert ct.GameRules(source=path, cards=5, hands=2).schedule == ((5, "H"), (5, "NT"))
    assert ct.GameRules(source=path, trump="AT", hands=2).schedule == ((2, "AT"), (3, "AT"))
    assert ct.GameRules(source=path, turned="7D", hands=1).hand_rules[0].turned == "7D"
    assert ct.load_rules(path) == ct.Rules(3)
    assert command("solve --format json --rules", path).json["rules"] == ct.Rules(3).to_json()


def test_a_small_deck_has_its_own_sizes_and_suits():
    schedule = ct.GameRules(2, suits=2, ranks=3).schedule
    assert schedule == ((3, "S"), (2, "H"), (1, "NT"), (2, "S"), (3, "H"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 11}, "at most 10 players"),
        ({"players": 4, "hand_sizes": [2, 14]}, "Hand 2 .* need 56 cards"),
        ({"players": 4, "hand_sizes": [13, 1], "turned": "7H"}, "Hand 1 .* deck has 51"),
        ({"players": 3, "scoring": [[5, 0], [0, 6]]}, "Hand 1 .* row for each bid from 0 to 17"),
        ({"players": 2, "suits": 2, "trumps": "S C"}, "Hand 2 .* cannot be clubs"),
        ({"players": 3, "turned": "7H", "trumps": "S H"}, "cannot rotate"),
        ({"players": 3, "hands": 0}, "number of hands"),
        ({}, "how many players"),
    ],
)
def test_a_game_that_cannot_be_finished_is_refused(settings, message):
    with pytest.raises(ct.InputError, match=message):
        ct.GameRules(**settings)


def test_a_real_card_is_turned_up_each_hand():
    game = ct.GameRules(4, "oh-hell")
    assert [cards for cards, _ in game.schedule] == [*range(12, 0, -1), *range(2, 13)]
    states = [game.deal(1, number) for number in range(len(game.schedule))]
    for state in states:
        rules, cards = state.history.rules, [str(c) for hand in state.hands for c in hand]
        assert rules.turned[1] == rules.trump and rules.turned not in cards
        assert len(set(cards)) == 4 * rules.cards
    assert len({state.history.rules.trump for state in states}) == 4
    rotating = ct.GameRules(4, "oh-hell", trumps="D NT")
    assert rotating.deal(1, 0).history.rules.turned[1] == "D"
    assert rotating.deal(1, 1).history.rules.turned is None


def test_deals_are_fair():
    game = ct.GameRules(3, suits=1, ranks=3, cards=1)
    orders = Counter(game.deal(seed, 0).hands for seed in range(3000))
    assert len(orders) == 6 and all(420 < count < 580 for count in orders.values())


def test_a_history_built_at_once_is_the_one_built_card_by_card():
    state = ct.GameRules(4, cards=6).deal(0, 0)
    while not state.history.is_over:
        state = state.after(state.info_set.legal_actions[-1])
        history = state.history
        fresh = History(history.rules, history.bids, history.played)
        assert (fresh.plays, fresh.leaders) == (history.plays, history.leaders)
        finished = history.played[: len(history.played) // 4 * 4]
        assert history.trump_broken == any(card.suit == "S" for card in finished)


def test_a_saved_game_of_version_1_opens_and_survives_another_save(written):
    game = read_game(SAVED)
    assert game.names[game.you] == "You" and game.play.seed == 7
    assert game.totals == [0, 0, 8] and spell(game.hands[1].history.played) == "3C 9S JS 4S"
    assert read_game(written(game_text(game))) == game


def test_the_typed_example():
    game = read_game(EXAMPLES / "games" / "evening.toml")
    assert game.totals == [0, 6, 5]
    assert [hand.history.rules.cards for hand in game.hands] == [3, 4, 5]
    assert [game.names[hand.dealer] for hand in game.hands] == ["Cy", "Ann", "Bob"]
    assert spell(game.hands[0].known_hand(1)) == "4H KD 5C"
    assert game.hands[2].known_hand(0) is None


@pytest.mark.parametrize(
    "hand",
    [
        'bids = [0, 1, 0]\ntricks = "ah 4h 9h 3d kd 7d"',
        'Bids = "0-1-0"\ntricks = """\nA♥ 4♥ 9♥\n\n3♦ K♦ 7♦\n"""',
        'bids = "0,1,0"\ntricks = "AH4H9H / three of diamonds, DK, 7D"\ncards = "2"',
        'bids = "0 1 0"\ntricks = [["AH", "4H", "9H"], ["3D", "KD", "7D"]]\ndealer = "cy"',
        'bids = "0 1 0"\ntricks = ["AH", "4H", "9H", "3D", "KD", "7D"]\ndealt.bob = ".4.K."',
    ],
)
def test_a_hand_as_people_type_it(written, hand):
    (found,) = read_game(written(f"{TOP}[[hand]]\n{hand}")).hands
    assert spell(found.history.played) == "AH 4H 9H 3D KD 7D"
    assert found.history.rules == ct.Rules(3, 2) and found.scores == (0, 6, 5)


def test_a_game_takes_its_house_rules_from_a_file_beside_it(written):
    written('hook = false\nscoring = "ten-plus-bid"\nturned = true', "house.toml")
    hand = 'turned = "2D"\nbids = "0 1"\ntricks = "AH 3D"'
    game = read_game(written(f'players = 2\nrules = "house.toml"\n[[hand]]\n{hand}'))
    assert dict(zip(game.names, game.totals, strict=True)) == {"Player 1": 10, "Player 2": 11}


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        ('tricks = ["AH 4H 9H", "3D 1D 7D"]', "Trick 2: '1D' is not a card"),
        ('tricks = ["AH 4H 9H", "3D 4H 7D"]', "4H is given twice"),
        ('tricks = ["AH 4H", "3D KD 7D"]', r"Trick 1 \(AH 4H\) has 2 cards"),
        ('tricks = ["AH 4D 9H", "3D KH 7D"]', "Trick 1 .* Bob cannot play 4D .* holding KH"),
        ('tricks = ["AS 4H 9H", "3D KD 7D"]', "Ann cannot lead AS while holding 3D"),
        ('tricks = "AH 4H 9H"\ndealt = "KH 3D"', "Ann does not hold AH"),
        ('tricks = "KH 3D"\ndealt = "KH 3D"', "3D comes in the turn of Bob, but was dealt to Ann"),
        ('tricks = "AH 4H 9H 3D"', "give cards = N"),
        ('cards = 2\ndealt = "KH"', r"1 was dealt to Ann \(KH\)"),
        ('dealt = {Ann = "KH 2D", Bob = "KH 3D"}', "KH is given twice"),
        ('cards = 2\ntricks = "1 1 1"', "3 tricks were given for a hand of 2"),
        ('tricks = "1 0 0"', "The hook bars the dealer"),
        ('turned = "AH"\ntricks = ["AH 4H 9H", "3D KD 7D"]', "AH is the turned-up card"),
        ('cards = 17\ntricks = "AS 4D 9D"', "No deal fits"),
        ('dealer = "Di"', "There is no player 'Di'"),
        ('trick = "AH"', "Did you mean 'tricks'"),
    ],
)
def test_an_impossible_hand_is_refused_by_its_number(written, hand, message):
    first = '[[hand]]\ndealer = "Bob"\nbids = "0 0 0"\ntricks = "1 0 0"\n'
    trump = "" if "turned" in hand else 'trump = "S"\n'
    path = written(f'{TOP}{first}[[hand]]\n{trump}bids = "0 1 0"\n{hand}')
    with pytest.raises(ct.InputError, match=f"file.toml': Hand 2: .*{message}"):
        read_game(path)


@pytest.mark.parametrize(
    ("bids", "first_trick", "ending"),
    [
        ("1 1 0", "AH 4H 9H", "put hook = false at the top of the file."),
        ("0 1 0", "AS 4H 9H", "put free_lead = true at the top of the file."),
        ("1 1 0", "AS 4H 9H", "put hook = false and free_lead = true at the top of the file."),
        ("0 3 0", "AH 4H 9H", "bids run from 0 to 2 here."),
    ],
)
def test_a_forgotten_house_rule_is_suggested(written, bids, first_trick, ending):
    hand = f'[[hand]]\nbids = "{bids}"\ntricks = ["{first_trick}", "3D KD 7D"]'
    with pytest.raises(ct.InputError) as caught:
        read_game(written(TOP + hand))
    assert str(caught.value).endswith(ending)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 3\nnovelty = 1\n[[hand]]", "version 3"),
        ("players = 4", "no hands"),
        ("[[hand]]", "how many players"),
        ('players = "Ann, ann"\n[[hand]]', "Two players are named"),
        ('players = 2\n[[hand]]\ndealt = "AS"', "Say whose cards"),
        ('players = 2\nrules = "oh-hell"\n[[hand]]\ndealt.1 = "AS"', "Say which"),
        ("players = 2\nhand = [1]", "Expected a table"),
    ],
)
def test_a_bad_game_file(written, text, message):
    with pytest.raises(ct.InputError, match=message):
        read_game(written(text))


@pytest.mark.parametrize("line", ["turned = false", 'trump = "NT"'])
def test_a_saved_game_that_turns_up_no_card_can_be_saved_again(written, line):
    play = '[play]\nseed = 1\n[[hand]]\ncards = 1\nbids = "0"\n'
    game = read_game(written(f"{TOP}{line}\n{play}"))
    again = read_game(written(game_text(game)))
    assert again.hands == game.hands and not again.settings.get("turned")
