"""Habits from rule files and from hands seen at the table, however they were saved."""

import random
import shutil
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import cutthroat as ct
from gametree.cards import spell
from gametree.errors import InputError, TooLargeError
from gametree.files.sheets import MAX_ROWS
from gametree.rules import Rules
from gametree.situation import read_info_set
from gametree.symmetry import hand_classes
from solver.habits.locking import build_locks
from solver.habits.observations import MAX_BYTES, read_sample
from tests.support.habits import (
    EXAMPLES,
    bid_mix,
    exact_equilibrium,
    lock_of,
    no_solve,
    play_chances,
)

ONE, SMALL = Rules(4), Rules(3, 2, ranks=7)
HEADER = "player,seat,cards,earlier bids,bid\n"
HANDS = HEADER + 'Zoë,1,AH,,1\nZoë,3,2S,"1,0",0\nBo,2,3D,0,0\n'


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def learned(habit, seat=1):
    return lock_of(ONE, habit, seat, lambda: exact_equilibrium(ONE))


@pytest.mark.parametrize(
    ("hand", "bids", "mix"),
    [
        ("9S TS", [], (0, 0, 1)),
        ("8S AS", [2], (0, 1, 0)),
        ("JS AH", [1], (1, 0, 0)),
        ("JS AH", [0], (Fraction(2, 5), Fraction(3, 5), 0)),
        ("9S TS", [0, 0], (0, 1, 0)),
        ("AD AH", [], (1, 0, 0)),
    ],
)
def test_the_cautious_example(hand, bids, mix):
    lock = lock_of(SMALL, EXAMPLES / "cautious.toml", len(bids) + 1)
    assert (lock.name, lock.parts) == ("Cautious Carl", (True, False))
    assert bid_mix(SMALL, lock, hand, bids) == mix


def test_the_ducking_example():
    lock = lock_of(SMALL, EXAMPLES / "ducker.toml")
    assert bid_mix(SMALL, lock, "AS AH") == (Fraction(1, 30), Fraction(28, 30), Fraction(1, 30))
    for bid in (0, 1):
        info = read_info_set(SMALL, "AH 9D", [bid, 2, 2], [])
        assert play_chances(lock, info)[info.hand[0]] == bid


@pytest.mark.parametrize(
    ("condition", "fits", "misses"),
    [
        ("earlier_bids = [1, 2]", ("AS AH", [1, 2]), ("AS AH", [2, 1])),
        ("Last-Bid = '1-2'", ("AS AH", [2, 1]), ("AS AH", [2, 0])),
        ("highest_side = ['J', 'K+']", ("JD 9H", []), ("AS QH", [])),
        ("lowest_side = 10", ("TD AH", []), ("TD 9H", [])),
        ("suited = true", ("TD AD", []), ("TD AH", [])),
        ("seat = 2", ("AS AH", [0]), ("AS AH", [])),
        ("dealer = true", ("AS AH", [2, 2]), ("AS AH", [2])),
    ],
)
def test_conditions(saved, condition, fits, misses):
    path = saved("a.toml", f"[[rule]]\n{condition}\nbid = 2\n[[rule]]\nbid = 1")
    for (hand, bids), chance in [(fits, 1), (misses, 0)]:
        assert bid_mix(SMALL, lock_of(SMALL, path, len(bids) + 1), hand, bids)[2] == chance


def test_conditions_on_play(saved):
    rules = "[[rule]]\nled = 'side'\ncan_win = true\nplay = 'highest'\n[[rule]]\nplay = 'lowest'"
    lock = lock_of(SMALL, saved("a.toml", rules), 2)
    for hand, led, chance in [("KC 9C", "QC", 1), ("KC 9C", "AC", 0), ("KS 9S", "QS", 0)]:
        info = read_info_set(SMALL, hand, [0, 0, 0], led)
        assert play_chances(lock, info)[info.hand[0]] == chance


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[rule]]\nname = 'keen'\nbid = {0 = 0.6, 1 = 0.6}", r"Rule 1 \('keen'\).* up to 120%"),
        ("[[rule]]\nbid = {0 = 20, 1 = 80}", "20 is not a chance"),
        ("[[rule]]\nbid = 3", "Rule 1: It bids 3"),
        ("[[rule]]\nbid = -1", "Unknown bid -1"),
        ("[[rule]]\nseat = 0\nbid = 1", "In seat: There is no seat 0"),
        ("[[rule]]\ntrumps = 1", "exactly one of"),
        ("[[rule]]\ntrumps = '1+'\nbid = 1", "No rule says what to bid for seat 1 holding"),
        ("[[rule]]\nown_bid = 0\nplay = 'duck'", "No rule says what to play"),
        ("[[rule]]\nbid = 0\n[[rule]]\ntrumps = 1\nbid = 1", "Rule 2 can never apply"),
        ("[[rule]]\ntrump = 1\nbid = 1", "Did you mean 'trumps'"),
        ("[[rule]]\nearlier_total = 1\nplay = 'duck'", "condition for a play rule"),
        ("[[rule]]\ntrumps = 'many'\nbid = 1", "In trumps: Cannot read 'many'"),
        ("[[rule]]\nhearts = 1\nbid = 1", "Rule 1: hearts = 1 picks out particular suits"),
        ("[[rule]]\nhighest_side = 'AH'\nbid = 1", "'AH' names a particular suit"),
        ("[[rule]]\nled = 'clubs'\nplay = 'duck'", "'clubs' names a particular suit"),
        ("[[rule]]\nbid = 1\nBID = 0", "'bid' is given twice"),
        ("[rule]\nbid = 1", "double brackets"),
        ("[[rules]]\nbid = 1", "Did you mean 'rule'"),
        ("[[rule]]\n\nbid = one\n", "line 3"),
        ("[[rule]]\nbid = [", "line 2"),
        ("[[rule]]\nbid = “coin”", "straight quotes"),
        (b"PK\x03\x04\0\0", "not plain text"),
    ],
)
def test_bad_rule_files(saved, text, cause):
    with pytest.raises(InputError, match=f"a.toml.*{cause}"):
        lock_of(SMALL, saved("a.toml", text))


def test_paths(tmp_path):
    odd, plain = tmp_path / "a+b, c.TOML", tmp_path / "carl.toml"
    for path in (odd, plain):
        shutil.copy(EXAMPLES / "cautious.toml", path)
    assert lock_of(ONE, str(odd)).name == "Cautious Carl"
    assert (
        lock_of(ONE, f"50%zero,{plain}+greedy").name == "50% zero, otherwise Cautious Carl+greedy"
    )
    (tmp_path / "folder.toml").mkdir()
    for name, cause in [("folder.toml", "is a folder"), ("absent.csv", "does not exist")]:
        with pytest.raises(InputError, match=cause):
            lock_of(ONE, tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_rule_files_in_other_encodings(saved, encoding):
    text = "Name = 'Zoë'\r\n[[Rule]]\r\nbid\xa0= 'TRUMP'\r\n"
    lock = lock_of(ONE, saved("a.toml", text.encode(encoding)))
    assert (lock.name, lock.digest) == ("Zoë", lock_of(ONE, "trump").digest)


@pytest.mark.parametrize(
    "content",
    [
        HANDS.encode("utf-8-sig"),
        HANDS.encode("cp1252"),
        HANDS.replace("\n", "\r\n").encode("utf-16"),
        HANDS.replace("\n", "\r"),
        HANDS.replace("\n", "\n,,,,\n\n"),
        HANDS.replace("ë", "e\N{COMBINING DIAERESIS}"),
        HANDS + HEADER,
        "Friday, at Bo's\n\n" + HANDS,
        "sep=;\nBid;Player;Seat;Cards;Earlier_Bids;Note\n1;Zoë;1;a♥;-;hm\n0.0; ZOË ;3;s2;1,0",
        HANDS.replace('"1,0"', "1 0").replace(",", "\t"),
    ],
    ids=lambda content: ascii(content[-12:]),
)
def test_hands_as_people_save_them(saved, content):
    expected = read_sample(saved("plain.csv", HANDS), "Zoë", ONE)
    assert len(expected[1]) == 2
    name, observations, note = read_sample(saved("other.csv", content), "zoë", ONE)
    assert (name, observations, note.removesuffix(" Columns ignored: 'Note'.")) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a header"),
        ("Title\nplayer,seat,cards,bid\n", "Line 2 lacks earlier bids"),
        (HEADER.strip() + ",Bid\n", "two columns for 'bid'"),
        (HEADER, "no rows below"),
        (HANDS, "rows for 'Zoë', 'Bo'. Pick one"),
        (HEADER + "\nBo,3,AS,1,0,1", "Line 3 has more cells"),
        (HEADER + "Bo,3,AS,10,1", "Line 2: Seat 3 bids after 2 others"),
        (HEADER + 'Bo,1,AS,,"1\nBo,1,KS,,1\n', "Line 2 opens a quote"),
        (HEADER + "Bo,0,AS,,1", "Line 2: Seats count from 1"),
        (HEADER + "Bo,1,1S,,1", "Line 2: '1S' is not a card"),
        (HEADER + "Bo,1,AS,,", "Line 2: The bid must be"),
        (HEADER + "Bo,1,AS,,2", "Line 2: A bid of 2"),
        (HEADER + "Bo,1,AS,,1\n,1,KS,,1", "Line 3 names no player"),
        (HEADER + "Bo,1,AS KS,,1", "No row for 'Bo' shows a choice.*1 with another hand size"),
    ],
)
def test_bad_files_of_hands(saved, text, cause):
    with pytest.raises(InputError, match=f"a.csv.*{cause}"):
        lock_of(ONE, saved("a.csv", text))


@pytest.mark.parametrize(
    ("name", "piece", "times"),
    [
        ("a.csv", "x", MAX_BYTES),
        ("a.csv", "Bo,1,AS,,1\n", MAX_ROWS + 1),
        ("a.toml", "[[rule]]\n", 501),
    ],
)
@pytest.mark.slow
def test_files_past_the_limits(saved, name, piece, times):
    with pytest.raises(TooLargeError, match="limit"):
        lock_of(ONE, saved(name, HEADER * name.endswith("csv") + piece * times))


def test_the_note_accounts_for_every_row(saved):
    rows = [
        "1,AH,,1,H,4",
        "1,AH,,1,NT,4",
        "1,AH,,1,S,5",
        "1,AH KH,,1,S,4",
        "4,AH,0 0 0,0,S,4",
        "4,AH,0 0 0,1,S,4",
    ]
    text = f"{HEADER.strip()},trump,players\n" + "".join(f"Bo,{row}\n" for row in rows)
    _, observations, note = read_sample(saved("a.csv", text), None, ONE)
    assert [spell(seen.hand) for seen in observations] == ["AS"]  # a trump stays a trump
    assert note == (
        "Learned from 1 row for Bo; 5 left out (1 forced by the hook, 1 from a table of another "
        "size, 1 played without trump, 1 with a bid that the hook bars, 1 with another hand size)."
    )


def test_picking_the_player(saved):
    path = saved("a.csv", HANDS.replace("Bo", '"=Bo, Jr"'))
    assert learned(f'{path}:"=bo, jr"+greedy').name == "=Bo, Jr (learned)+greedy"
    assert learned(f"50%{path}:Zoë,zero").name == "50% Zoë (learned), otherwise zero"
    with pytest.raises(InputError, match="no rows for 'Al', only for 'Zoë'"):
        learned(f"{path}:Al")


def test_all_input_is_checked_before_the_equilibrium_is_solved(saved):
    habits = {1: saved("a.csv", HEADER + "Bo,1,AS KS,,1"), 2: saved("a.toml", "")}
    habits[2].write_text("[[rule]]\nown_bid = 0\nplay = 'duck'")
    with pytest.raises(InputError, match="No rule says"):
        build_locks(SMALL, habits, no_solve)


def watched(saved, rules, count, wish, unseen=()):
    """A file of `count` random hands from the seats before the dealer, none with a rank unseen."""
    rng, text = random.Random(count), HEADER
    for _ in range(count):
        hand = rng.sample([card for card in rules.deck if card.rank not in unseen], rules.cards)
        earlier = [rng.randint(0, rules.cards) for _ in range(rng.randrange(rules.players - 1))]
        text += f"Bo,{len(earlier) + 1},{spell(hand)},{' '.join(map(str, earlier))},{wish(hand)}\n"
    return saved("watched.csv", text)


def trumps(hand):
    return sum(card.suit == "S" for card in hand)


def shifts(lock, seat):
    strategy = exact_equilibrium(ONE).strategy
    usual = [strategy.bid_chances(bids) for bids in ONE.bid_histories(seat - 1)]
    return abs(lock.bid_chances() - np.array(usual, dtype=float))


def test_ten_wild_rows_give_no_wild_model(saved):
    lock = learned(watched(saved, ONE, 10, lambda hand: 1 - trumps(hand)), 2)
    assert 0.2 < shifts(lock, 2).max() <= 1 / 3 + 0.001
    assert "Learned from 10 rows" in lock.note


@pytest.mark.parametrize(
    ("wish", "ones", "zeros"),
    [
        (trumps, ["2S", "7S", "QS"], ["7H", "AD"]),
        (lambda hand: int(hand[0].rank >= 10), ["QH", "QS"], ["7H", "4S"]),
        (lambda hand: 0, [], ["QS", "7H"]),
    ],
)
def test_hundreds_of_rows_show_the_habit_on_unseen_hands(saved, wish, ones, zeros):
    lock = learned(watched(saved, ONE, 400, wish, unseen=(7, 12)), 3)
    for bids in ONE.bid_histories(2):
        assert all(bid_mix(ONE, lock, hand, bids)[1] > 0.8 for hand in ones)
        assert all(bid_mix(ONE, lock, hand, bids)[0] > 0.8 for hand in zeros)


def test_learning_two_cards_obeys_the_hook(saved):
    def bid_chances(bids):
        legal = np.isin(range(3), SMALL.legal_bids(bids))
        return np.outer(legal / legal.sum(), np.ones(len(hand_classes(SMALL))))

    even = SimpleNamespace(rules=SMALL, strategy=SimpleNamespace(bid_chances=bid_chances))
    lock = lock_of(SMALL, watched(saved, SMALL, 400, trumps, unseen=(11,)), 3, lambda: even)
    assert all(sum(mix) == 1 for mix in lock.mixes)
    assert bid_mix(SMALL, lock, "JS JH", [2, 1])[1] > 0.8
    assert bid_mix(SMALL, lock, "JS JH", [0, 1])[1] == 0
    assert bid_mix(SMALL, lock, "JS 9S", [2, 1])[2] > 0.7


def test_the_made_up_hands():
    lock = learned(f"{EXAMPLES / 'made_up_hands.csv'}:Ann")
    assert bid_mix(ONE, lock, "AH")[1] > 0.3 > bid_mix(ONE, lock, "5H")[1]


@pytest.mark.slow
@pytest.mark.parametrize("wide", ["1-99", "1-1000"])
def test_a_range_may_run_past_any_hand(saved, wide):
    def advice(trumps):
        path = saved("a.toml", f"[[rule]]\ntrumps = '{trumps}'\nbid = 1\n[[rule]]\nbid = 0")
        return ct.advise(Rules(3, 3), "AS KH 2D", [0], habits={1: path}, effort=0.01)

    assert advice(wide) == advice("1+") != advice("2+")
