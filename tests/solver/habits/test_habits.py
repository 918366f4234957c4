"""Built-in habits, the syntax that combines them, and habits written in Python."""

import random
import runpy
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from gametree.cards import spell
from gametree.errors import InputError, TooLargeError
from gametree.hand import History, State
from gametree.objective import POINTS
from gametree.parsing import parse_cards
from gametree.rules import Rules
from gametree.situation import read_info_set
from solver.core.job import Job
from solver.habits.given import Habit
from solver.habits.greedy import greedy_cards
from solver.habits.locking import build_locks
from solver.habits.play_tables import PlayTabulator
from solver.habits.reading import parse_habit_flags
from solver.methods.one_card.exact import solve_exact
from tests.support.habits import EXAMPLES, bid_mix, lock_of, no_solve, play_chances

ONE, TWO, SMALL = Rules(3), Rules(3, 2), Rules(3, 2, ranks=4)
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def tenths(*counts):
    return tuple(Fraction(number, 10) for number in counts)


@pytest.mark.parametrize(
    ("rules", "habit", "hand", "bids", "mix"),
    [
        (ONE, "trump", "2S", [], (0, 1)),
        (ONE, "trump", "AH", [1], (1, 0)),
        (ONE, "trump", "AH", [1, 0], (0, 1)),
        (ONE, " Coin ", "AH", [], (HALF, HALF)),
        (ONE, "coin", "AS", [0, 0], (1, 0)),
        (TWO, "trump", "2S 3S", [], (0, 0, 1)),
        (TWO, "trump", "2S AH", [1, 0], (1, 0, 0)),  # hooked: the lower on a tie
        (TWO, "zero", "2S AH", [1, 1], (0, 1, 0)),
        (TWO, "max", "2D 3H", [0, 0], (0, 1, 0)),
        (TWO, "coin", "2S AH", [2], (THIRD, THIRD, THIRD)),
        (TWO, "coin", "2S AH", [0, 1], (HALF, 0, HALF)),
        (ONE, "from:trump-9", "9S", [], (0, 1)),
        (ONE, "from trump 9 up", "8S", [], (1, 0)),
        (ONE, "from:9", "AH", [], (1, 0)),
        (Rules(3, trump="NT"), "from:10", "TH", [], (0, 1)),
        (TWO, "from:side-J", "2S JD", [], (0, 0, 1)),
        (TWO, "from:side-J", "TH JD", [], (0, 1, 0)),
        (ONE, "80%trump,coin", "2S", [], tenths(1, 9)),
        (ONE, "80% trump, otherwise coin", "2H", [], tenths(9, 1)),
        (ONE, "80%trump", "2S", [], tenths(1, 9)),
        (ONE, "70%zero,30%max", "2S", [], tenths(7, 3)),
        (ONE, "0%zero,0%coin,max", "2S", [], (0, 1)),
        (TWO, "50%trump,20%max,zero", "2S 2H", [], tenths(3, 5, 2)),
        (TWO, "50%trump,20%max,zero", "2S 2H", [0, 1], tenths(8, 0, 2)),
        (ONE, lambda turn: turn.bids == (1,), "2H", [1], (0, 1)),
        (ONE, lambda turn: {0: 1 / 3, 1: 1 - 1 / 3}, "2H", [], (THIRD, 2 * THIRD)),
        (TWO, lambda turn: {1: 0.7, 2: 0.3}, "2H 2D", [1, 0], tenths(7, 0, 3)),
    ],
)
def test_bids(rules, habit, hand, bids, mix):
    assert bid_mix(rules, lock_of(rules, habit, len(bids) + 1), hand, bids) == mix


@pytest.mark.parametrize(
    ("habit", "name", "parts"),
    [
        ("TRUMP", "trump", (True, False)),
        ("greedy", "greedy", (False, True)),
        ("random", "random", (True, True)),
        ("trump + greedy", "trump+greedy", (True, True)),
        ("trump+random", "trump+random", (True, True)),
        ("80%trump,random", "80% trump, otherwise random", (True, False)),
        ("12.5%greedy", "12.5% greedy, otherwise random", (False, True)),
        ("from:9+duck", "from:trump-9+duck", (True, True)),
        (Habit(play="random", name="Ann"), "Ann", (False, True)),
    ],
)
def test_what_a_habit_locks(habit, name, parts):
    lock = lock_of(SMALL, habit)
    assert (lock.name, lock.parts) == (name, parts)


@pytest.mark.parametrize(
    ("habits", "values"),
    [({1: "trump"}, [3.44353, 4.71345, 2.20232]), ({2: "coin"}, [3.58081, 2.62716, 2.77295])],
)
def test_locks_give_the_independent_values(habits, values):
    job = Job(ONE, POINTS, "exact", 0, build_locks(ONE, habits, no_solve))
    assert list(map(float, solve_exact(job).values)) == pytest.approx(values, abs=1e-5)


def test_equal_behaviour_has_one_digest():
    habits = ["trump", "from:2", "100%trump", "50%trump,trump", lambda turn: len(turn.trumps)]
    assert len({lock_of(ONE, habit, 3).digest for habit in habits}) == 1


def test_habits_with_nothing_to_act_on_say_so():
    lock = lock_of(ONE, "greedy")
    assert lock.parts == (False, False) and "one card" in lock.note
    assert "Without trump" in lock_of(Rules(3, trump="NT"), "trump").note


@pytest.mark.parametrize(
    ("hand", "trick", "fallen", "choice"),
    [
        ("AH 2D 3D", "", "", "AH"),
        ("AH AD", "", "", "AH AD"),
        ("KH 5D", "", "", "5D"),
        ("KH 5D", "", "AH 2H", "KH"),
        ("AS KH", "", "", "KH"),  # the ace of trumps may not be led yet
        ("AS KH", "", "2H 2S", "AS"),
        ("KS 2S", "", "", "2S"),
        ("AH 2H", "KH", "", "AH"),
        ("KH 2H", "QH", "", "2H"),
        ("AH 2H", "KH 2S", "", "2H"),
        ("9S 3S 2D", "KH", "", "3S"),
        ("9S 3S 2D", "KH 5S", "", "9S"),
        ("3S AD", "KH 5S", "", "AD"),
        ("4S 3S", "KH 5S", "", "3S"),
        ("4D 4C 9C", "KH", "", "4D 4C"),
    ],
)
def test_greedy(hand, trick, fallen, choice):
    assert spell(greedy_cards(Rules(3, 5), *map(parse_cards, (hand, trick, fallen)))) == choice


@pytest.mark.parametrize(
    "rules",
    [
        TWO,
        Rules(3, 2, trump="NT", ranks=4),
        Rules(4, 2, turned="AD", ranks=4, free_lead=True),
        Rules(4, 2, trump="AT", ranks=3),
        Rules(3, 2, trump="AT", suits=3, ranks=3),
    ],
    ids=Rules.describe,
)
@pytest.mark.slow
def test_the_play_table_is_the_procedure(rules):
    lock, rng = lock_of(rules, "75%greedy"), random.Random(1)
    for _ in range(300):
        cards = iter(rng.sample(rules.deck, 2 * rules.players))
        state = State(History(rules, (2,) * rules.players), tuple(zip(cards, cards, strict=True)))
        for _ in range(rules.players):
            info = state.info_set
            best, legal = greedy_cards(rules, info.hand, info.history.trick), info.legal_actions
            assert play_chances(lock, info) == {
                card: 0.75 * (card in best) / len(best) + 0.25 * (card in legal) / len(legal)
                for card in info.hand
            }
            state = state.after(rng.choice(legal))
    assert PlayTabulator(rules, 0).asymmetry(lock.play) is None
    either = lock.play + lock.play.swapaxes(3, 4)
    assert (either == 1 - np.eye(either.shape[-1])).all()


@pytest.mark.parametrize(
    ("habit", "hand", "played", "card"),
    [
        ("highest", "JS AD", "QH", "JS"),
        ("lowest", "JS AD", "QH", "AD"),
        ("duck", "AD JD", "QH", "AD"),
        ("duck", "AH JH", "QH", "JH"),
        ("duck", "AH KH", "QH", "KH"),
    ],
)
def test_other_ways_to_play(habit, hand, played, card):
    chances = play_chances(lock_of(SMALL, habit, 2), read_info_set(SMALL, hand, [0] * 3, played))
    assert chances[parse_cards(card)[0]] == 1


def test_the_python_example():
    example = runpy.run_path(str(EXAMPLES / "copycat.py"))
    lock = lock_of(SMALL, Habit(example["copy_the_last_bid"], example["chase_tricks"]), 2)
    assert lock.name == "copy_the_last_bid+chase_tricks"
    assert bid_mix(SMALL, lock, "AH KD", [2]) == (0.25, 0, 0.75)
    for bid, chance in [(0, 0.5), (1, 1)]:
        info = read_info_set(SMALL, "AC JC", [2, bid, 2], "QC")
        assert play_chances(lock, info)[info.hand[0]] == chance


def first_of_a_tie(turn):
    return min(turn.legal, key=lambda card: card.rank)


@pytest.mark.parametrize(
    ("habit", "cause"),
    [
        ("trmup", "Did you mean 'trump'"),
        ("", "missing"),
        ("trump+", "missing"),
        ("trump+coin", "both lock the bids"),
        ("trump+greedy+random", "both lock"),
        ("trump,coin", "needs a percentage"),
        ("120%trump", "not a chance"),
        ("60%trump,60%coin", "add up to 120%"),
        ("60%trump,30%coin", "add up to 90%"),
        ("80%greedy,coin", "cannot be mixed"),
        ("from:trump-1", "not a cut-off"),
        ("from:9H", "'9H' names a particular suit"),
        ("hands.xlsx", "save as CSV"),
        (7, "7 is not a habit"),
        (Habit(), "needs bid="),
        (Habit(bid="greedy"), "habit of play"),
        (Habit(play="coin"), "habit of bidding"),
        (lambda turn: None, "None is not a bid"),
        (lambda turn: [0, 1], r"returned \[0, 1\]"),
        (lambda turn: 3, "bids run from 0 to 2"),
        (lambda turn: {0: 0.6, 1: 0.6}, "seat 1 holding .* add up to 120%"),
        (lambda turn: {0: float("nan")}, "not a finite"),
        (lambda turn: 1 // 0, "raised ZeroDivisionError.* for seat 1"),
        (lambda turn: turn.hand[0].suit == "C", "tells side suits apart"),
        (lambda turn, calls=count(): next(calls) % 2, "side suits alike"),  # noqa: B008
        (Habit(play=first_of_a_tie), "'first_of_a_tie': It tells side suits apart"),
        (Habit(play=lambda turn: "AS"), "not in the hand"),
    ],
)
def test_bad_habits(habit, cause):
    with pytest.raises(InputError, match=cause):
        lock_of(SMALL, habit)


def test_seats():
    habits = parse_habit_flags(["1, 2=80%trump,coin", "Dealer = a=b.toml"], players=4)
    assert habits == {1: "80%trump,coin", 2: "80%trump,coin", 4: "a=b.toml"}
    locks = build_locks(ONE, parse_habit_flags(["dealer=zero", "1=max"]), no_solve)
    assert {seat: lock.name for seat, lock in locks.items()} == {0: "max", 2: "zero"}
    assert build_locks(ONE, None, no_solve) == {}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["coin"], "SEAT=HABIT"),
        (["1="], "SEAT=HABIT"),
        (["Ann=coin"], "'Ann' is not a seat"),
        (["-1=coin"], "'-1' is not a seat"),
        (["0=coin"], "no seat 0"),
        (["4=coin"], "no seat 4"),
        (["1=coin", "1=greedy"], "Seat 1 is given two"),
        (["3=coin", "dealer=zero"], "Seat 3 is given two"),
    ],
)
def test_bad_seats(flags, cause):
    with pytest.raises(InputError, match=cause):
        build_locks(ONE, parse_habit_flags(flags), no_solve)


@pytest.mark.parametrize(
    ("rules", "habit"),
    [(Rules(17), "coin"), (Rules(4, 13), "coin"), (Rules(16, 2), "coin"), (Rules(9, 2), len)],
)
def test_tables_too_large(rules, habit):
    with pytest.raises(TooLargeError):
        lock_of(rules, habit, rules.players)
