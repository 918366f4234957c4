"""The printed derivation is checked as a reader would check it: from its text alone."""

import re
from fractions import Fraction as F
from math import prod

import pytest

import cutthroat as ct
from gametree.situation import read_info_set
from reports.explanation.card_sets import describe_unseen
from reports.explanation.one_card import one_card_steps
from solver.analysis.explaining.one_card import derive
from tests.support.one_card import random_questions

NUMBER = r"\d+(?:,\d{3})*(?:/\d+(?:,\d{3})*)?"
EQUATION = re.compile(rf"({NUMBER}(?: [×+-] {NUMBER})+) = ({NUMBER})")


def value(text):
    terms = text.replace(",", "").replace(" - ", " + -").split(" + ")
    return sum(prod(map(F, term.split(" × "))) for term in terms)


def steps_for(rules, hand, bids=None, played=None, **settings):
    return one_card_steps(ct.solve(rules, **settings), read_info_set(rules, hand, bids, played))


def text_of(*question, **settings):
    return " ".join(step.text for step in steps_for(*question, **settings))


@pytest.mark.parametrize("seed", range(40))
def test_the_printed_arithmetic_is_right(seed):
    for solution, info in random_questions(seed):
        steps = one_card_steps(solution, info)
        text = " ".join(step.text for step in steps)
        for left, right in EQUATION.findall(text):
            assert value(left) == value(right), text
        for step in steps:
            if step.table and step.table.columns[0] == "Case":
                *cases, total = step.table.rows
                assert all(prod(map(value, row[2:-1])) == value(row[-1]) for row in cases)
                assert sum(value(row[-1]) for row in cases) == value(total[-1])
                assert f"add up to {total[-1]}." in step.text
        found = re.search(rf"chance of the trick (?:is|at) (?:[^.]* = )?({NUMBER})(\.\d|%)?", text)
        assert found[2] or value(found[1]) == derive(solution, info).chance, text


def test_seat_two_after_a_bid_of_one():
    steps = steps_for(ct.Rules(4), "TS", "1")
    assert steps[1].table.rows == [["1", "1", "trump 3 or higher", "11"]]
    text = " ".join(step.text for step in steps)
    assert "7/11 × 207/245 = 207/385" in text and "5/(5 + 6) = 5/11" in text
    assert text.endswith("So bid 1.")


def test_overlapping_bids_are_split_into_cases():
    rows = steps_for(ct.Rules(4), "QS", "0,1")[2].table.rows
    assert [row[2:] for row in rows] == [["11 × 40", "440"], ["1 × 39", "39"], ["", "479"]]


@pytest.mark.parametrize(
    ("rules", "question", "settings", "words"),
    [
        (ct.Rules(3), ("AS", "0,1"), {}, "The hook bars the dealer from bidding 0"),
        (ct.Rules(3, trump="NT"), ("2H", "1"), {}, "no card that seat 1 can lead"),
        (ct.Rules(3, trump="AT"), ("KH", "1"), {}, "by a ruff"),
        (ct.Rules(3), ("5H", "1,0,1", "9H"), {}, "does not beat the 9H"),
        (ct.Rules(7), ("QS", "1,1,1,1,1,1"), {}, "some seat has slipped"),
        (ct.Rules(3), ("9S", "1"), {"habits": {1: "80%trump"}}, "10% and 90% become 1 and 9"),
        (ct.Rules(3), ("AS",), {"habits": {1: "zero"}}, "Your habit (zero) bids 0 here."),
        (ct.Rules(3, scoring=[[0, 1], [2, 5]]), ("9S",), {}, "there is no threshold"),
        (ct.Rules(3, scoring=[[0, 3], [2, 0]]), ("AS",), {}, "a bid of 0 gains 3"),
        (ct.Rules(2, suits=1, ranks=3, scoring="1; 0"), ("KS",), {}, "The bids tie"),
        (ct.Rules(3, ranks=4), ("KS",), {"objective": "margin"}, "does not settle the bid"),
    ],
)
def test_each_kind_of_situation_has_its_words(rules, question, settings, words):
    assert words in text_of(rules, *question, **settings)


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        (lambda c: c.suit == "S" and c.rank > 8, "trump 9 or higher"),
        (lambda c: c.suit != "S" or c.rank < 4, "trump 3 or lower, or any side card"),
        (lambda c: c.suit == "H" and 4 < c.rank < 8, "heart 5 to 7"),
        (lambda c: c.rank == 14, "an ace"),
    ],
)
def test_sets_of_cards_in_words(chosen, words):
    rules = ct.Rules(3)
    unseen = frozenset(card for card in rules.deck if str(card) != "JS")
    assert describe_unseen(rules, frozenset(filter(chosen, unseen)), unseen) == words
