"""The one-card chapters: sentences and tables follow the numbers."""

import re
from fractions import Fraction

import pytest

from gametree.rules import Rules
from reports.study.content import Figure, Formula, NamedTable
from reports.study.figures import drawing, to_figure
from reports.study.one_card import dealer, habits, later_seats, more, seat_one
from reports.study.one_card.cut_offs import advice, name_range, shifts
from reports.study.phrases import between, how_many, rough, runs, small, trend
from reports.study.sources import Sources
from solver.analysis.cut_offs.effects import sacrifices, steps_up
from solver.analysis.cut_offs.turns import chances_from, free_turns, ladder_cards, turn_after
from solver.storage.cache import usual_folder


@pytest.fixture(scope="module")
def sources():
    return Sources(quick=True, cache=usual_folder())


def tables(chapter):
    return {part.name: part.table for part in chapter.parts if isinstance(part, NamedTable)}


@pytest.mark.slow
def test_the_worked_example_adds_up_as_printed(sources):
    parts = later_seats.chapter(sources).parts
    bids = []
    for formula in (part.text for part in parts if isinstance(part, Formula)):
        first, second = map(Fraction, re.findall(r"\d+/\d+", formula))
        percent, one, zero = map(float, re.findall(r"\d+\.\d+", formula))
        win = float(first * second)
        assert percent == pytest.approx(100 * win, abs=0.05)
        assert (one, zero) == pytest.approx((6 * win, 5 * (1 - win)), abs=0.0005)
        bids.append(formula[-1])
    assert bids == ["1", "0"]


def test_the_first_chapter_gives_the_known_cut_offs(sources):
    chapter = seat_one.chapter(sources)
    rows = tables(chapter)["seat-1-cut-offs"].rows
    assert rows[1:3] == [["3", "side J+", "any card"], ["4", "trump 3+", "3+"]]
    # A king wins (52 - n)/51 of the time, which is above 5/11 up to 28 players.
    assert tables(chapter)["seat-1-large-tables"].rows[-1] == ["29 to 52", "trump A", "A"]
    assert "5/11" in chapter.answers[1]


def test_a_habit_moves_the_known_cut_offs(sources):
    case = habits.Case.of(sources, "trump", 3, 1)
    assert [(shift.where, shift.what) for shift in case.shifts] == [
        ("seat 2 after 1", "trump 4+ → trump 9+"),
        ("seat 3 after 1,1", "trump 10+ → trump Q+"),
    ]
    assert float(case.own_loss) == pytest.approx(19784 / 5525 - 3.44353, abs=1e-5)


def test_sentences_on_habits_follow_the_cases(sources):
    trump, coin, last = (
        habits.Case.of(sources, habit, 3, seat)
        for habit, seat in (("trump", 1), ("coin", 1), ("coin", 3))
    )
    assert "higher cards" in habits.who_adjusts([trump])
    assert re.search("lower cards.*Earlier seats never", habits.who_adjusts([coin]))
    assert "Earlier seats sometimes" in habits.who_adjusts([coin._replace(seat=3)])
    assert "need not" in habits.who_adjusts([last])
    assert "0.478, for the dealer" in habits.who_gains([coin])
    assert "No other seat sees a loss" in habits.who_gains([trump])
    assert habits.who_gains([last]) == "No other seat's score changes."


def test_only_margin_gives_up_points_of_its_own(sources):
    for_points, for_margin = (sources.solve(Rules(3), aim) for aim in ("points", "margin"))
    assert sacrifices(for_points) == (0, 0)
    assert sacrifices(for_margin)[0] == pytest.approx(3 / 52)  # the side tens
    assert [shift.what for shift in shifts(for_points, for_margin, [1])] == ["side J+ → side 10+"]


def test_sentences_on_seats_follow_the_solutions(sources):
    trump, plain = (
        {players: sources.solve(Rules(players, trump=suit)) for players in (2, 3, 4)}
        for suit in ("S", "NT")
    )
    assert more.best_seats(trump) == "the one just before the dealer (but seat 1 with 2 players)"
    assert more.best_seats(plain).startswith("seat 1 (but any between")
    assert "trump 10 or higher with 3 players" in dealer.free_ones(trump)
    assert "never right" in dealer.free_ones(plain)
    assert "no seat" in later_seats.without_trump(free_turns(plain[4], [2, 3]))
    one_suit = sources.solve(Rules(3, trump="NT", suits=1))
    assert "only with 3 players" in later_seats.without_trump(free_turns(one_suit, [2]))
    assert steps_up([trump[3]]) == [2]  # from any trump to the 4
    effects = [later_seats.effect_of_a_one(steps) for steps in ([1, 2], [0, 2], [-1, 2], [0])]
    assert len(set(effects)) == 4 and ["never" in each for each in effects] == [0, 1, 0, 0]


def test_a_row_that_is_no_cut_off_is_spelled_out(sources):
    rules = Rules(3, scoring="7 + bid")
    turn = turn_after(sources.solve(rules))
    assert "50% with a side jack" in advice(turn)
    trained = [0.06 + 0.9 * one for one in chances_from(rules, 20)]
    assert advice(turn._replace(ones=trained)) == "trump 9+"
    top = len(ladder_cards(rules))
    assert name_range(rules, [top - 1, top - 3]) == "trump Q+ to A"


def test_phrases_follow_their_numbers():
    words = [trend(values) for values in ([1, 1, 2], [2, 1], [1, 1], [1, 2, 1])]
    assert words == ["rises", "falls", "stays the same", "moves both ways"]
    assert runs([8, 2, 3, 5, 6, 7]) == "2, 3 and 5 to 8"
    assert [how_many(count, 2) for count in range(3)] == ["none of the 2", "1 of the 2", "all 2"]
    assert (between([2, 1], rough), between([1, 1.001], rough)) == ("1.00 to 2.00", "1.00")
    assert [small(cost) for cost in (0, 1e-9, 0.00123)] == ["0", "<0.0001", "0.0012"]


def test_figures_repeat_exactly_and_share_no_ids():
    def draw(name) -> Figure:
        with drawing(2, 2) as figure:
            figure.subplots().plot([1, 2], marker="o")
            return to_figure(name, "A line", figure)

    first, second = draw("first"), draw("second")
    assert draw("first") == first
    first_ids, second_ids = (set(re.findall(r' id="(.*?)"', f.svg)) for f in (first, second))
    assert first_ids and not first_ids & second_ids
