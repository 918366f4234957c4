"""The one-card tables, read back as a player would read them."""

import random
import re
from fractions import Fraction as F
from itertools import product

import pytest

from gametree.errors import InputError
from gametree.hand import History
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from reports.focus import Focus, read_focus
from reports.one_card import blocks, records
from reports.one_card_words import describe_histories, describe_row
from reports.words import percent
from tests.support.one_card import HABITS, erratic, lock, solve, train

RANKS = {str(rank): rank for rank in range(2, 11)} | {
    "jack": 11,
    "queen": 12,
    "king": 13,
    "ace": 14,
}


def after(solution, bids):
    return Focus(len(bids), History(solution.rules, bids))


def overview(solution):
    return blocks(solution, Focus())


def text_rows(blocks):
    return [[getattr(cell, "text", cell) for cell in row] for row in blocks[-1].rows]


def names_card(rules, phrase, card):
    is_trump = card.suit == rules.trump
    if phrase == "any card":
        return True
    if phrase in ("any trump", "any side card"):
        return is_trump == (phrase == "any trump")
    kind, rank, rest = re.fullmatch(r"(trump|a side|an?) (\w+) ?(.*)", phrase).groups()
    low = 2 if rest == "or lower" else RANKS[rank]
    high = 14 if rest in ("or higher", "or better") else RANKS[rest[3:] if "to" in rest else rank]
    return is_trump == (kind == "trump") and low <= card.rank <= high


def read_chance(rules, text, card):
    text = re.sub(r" \(.*\)", "", text)
    for part in [] if text in ("never", "no card") else text.split("; "):
        share, _, phrases = part.rpartition("% with ")
        if any(names_card(rules, phrase, card) for phrase in phrases.split(", or ")):
            return float(share or 100) / 100
    return 0


def names_history(label, bids):
    spelled = ",".join(map(str, bids)) or "none"
    for part in re.split("; | or ", label):
        part, _, exceptions = part.removesuffix(")").partition(" (except ")
        count, _, seats = re.sub(", (first )?by seat ", "|", part).partition("|")
        count = {"all 0": "0 bids of 1", "one 1": "1 bids of 1"}.get(count, count)
        if part in ("any", spelled):
            return True
        if count.endswith("bids of 1") and within(count.split()[0], sum(bids)):
            is_placed = not seats or any(within(s, bids.index(1) + 1) for s in seats.split(", "))
            if is_placed and spelled not in exceptions.split(" and "):
                return True
    return False


def within(span, number):
    ends = span.replace("+", "-99").split("-")
    return int(ends[0]) <= number <= int(ends[-1])


@pytest.mark.parametrize("rules", [Rules(2), Rules(2, trump="NT"), Rules(2, turned="7H")])
def test_any_row_reads_back(rules):
    draw, hands = random.Random(0), hand_classes(rules).hands
    for _ in range(30):
        levels = draw.choice([[0, 1], [1] * 9 + [0], [0] * 9 + [1], [0, 1, F(1, 3), F(4, 5)]])
        row = [F(draw.choice(levels)) for _ in hands]
        text = describe_row(rules, row)
        assert [read_chance(rules, text, c) for (c,) in hands] == pytest.approx(row, abs=5e-4)


def test_any_set_of_histories_reads_back():
    draw = random.Random(0)
    for length, share in list(product(range(1, 7), (0.1, 0.5, 0.9, 1))) * 4:
        every = list(product((0, 1), repeat=length))
        chosen = [bids for bids in every if draw.random() < share] or every[:1]
        label = describe_histories(chosen)
        assert [bids for bids in every if names_history(label, bids)] == chosen


@pytest.mark.parametrize(
    "make",
    [
        lambda: solve(Rules(10)),
        lambda: solve(Rules(10, trump="NT")),
        lambda: solve(Rules(4, turned="7S"), {1: erratic(Rules(4, turned="7S"), 1)}),
        lambda: train(Rules(6)),
    ],
)
@pytest.mark.slow
def test_merged_tables_say_what_the_policy_says(make):
    solution = make()
    rules, rows, by_seat = solution.rules, text_rows(overview(solution)), []
    assert len(rows) <= 45
    for seat, *row in rows:
        by_seat += [[]] if seat else []
        by_seat[-1].append(row)
    assert len(by_seat) == rules.players
    for seat, rows in enumerate(by_seat):
        arises = dict.fromkeys(map(tuple, rows), 0)
        for bids in rules.bid_histories(seat):
            matches = [row for row in arises if names_history(row[0], bids)]
            reach = sum(solution.strategy.hand_reach(bids))
            assert len(matches) == 1 or not (matches or reach)
            for row in matches:
                arises[row] += reach
                said = [read_chance(rules, row[1], c) for (c,) in hand_classes(rules).hands]
                assert said == pytest.approx(solution.strategy.bid_chances(bids)[1], abs=0.005)
                assert ("the hook forces" in row[1]) == (len(rules.legal_bids(bids)) == 1)
        assert [row[2] for row in arises] == [percent(round(p, 12)) for p in arises.values()]


def test_wording():
    assert text_rows(overview(solve(Rules(3))))[0][2] == "any trump, or a side jack or better"
    assert text_rows(overview(solve(Rules(4))))[2] == ["", "1", "trump 10 or higher", "23.1%"]


def test_ties_and_habits_are_marked():
    tied = solve(Rules(3, scoring="7 + bid"))
    assert text_rows(overview(tied))[0][2].endswith("50% with a side jack (a tie)")
    detail = text_rows(blocks(tied, after(tied, ())))
    assert ["side jack", "1 (50%)", "46.7%", "3.733", "3.733", "tie"] in detail
    coin = solve(Rules(3), {0: lock(Rules(3), 0, HABITS["coin"])})
    assert text_rows(overview(coin))[0][2] == "50% with any card (by habit)"


def test_rare_rows_fold_and_open_by_seat():
    rules = Rules(6)
    solution = solve(rules, {4: erratic(rules, 4)})
    folded = ["other", "various cards (see --seat 5)"]
    assert folded in [row[1:3] for row in text_rows(overview(solution))]
    assert len(text_rows(blocks(solution, Focus(4)))) == 16


def test_off_path_histories_are_flagged():
    six = solve(Rules(6))
    assert text_rows(blocks(six, Focus(5)))[-1] == ["1,1,1,1,1", "trump ace", "never"]
    assert "never arises" in blocks(six, after(six, (1,) * 5))[0]
    # At five, four bids of 1 can arise, but not while the dealer holds the ace.
    five = solve(Rules(5))
    ace, *_, deuce = text_rows(blocks(five, after(five, (1,) * 4)))
    assert (ace[-1], deuce[-1]) == ("never arises", "")


def test_records_cover_the_deck_without_the_turned_card():
    rules = Rules(3, turned="7S")
    solution = solve(rules)
    rows = records(solution, Focus())
    assert len(rows) == 7 * 25
    last = records(solution, after(solution, (1, 0)))
    cards = [card for row in last for card in row["cards"].split()]
    assert sorted(cards) == sorted(map(str, rules.deck)) and "7S" not in cards
    for row in rows:
        policy = solution.policy(row["cards"].split()[-1], row["earlier_bids"] or None)
        assert (row["bid_0"], row["bid_1"]) == (policy.get(0, 0), policy.get(1, 0))
    earned = [r["reach"] * r[f"bid_{b}"] * (r[f"value_{b}"] or 0) for r in rows for b in (0, 1)]
    assert sum(earned) == pytest.approx(sum(solution.values))
    with pytest.raises(InputError, match="turned-up"):
        solution.policy("7S")


@pytest.mark.parametrize(("seat", "bids"), [(4, None), (1, "1"), (None, "1,1,1")])
def test_impossible_situations_are_refused(seat, bids):
    with pytest.raises(InputError):
        read_focus(Rules(3), seat, bids, None)
