"""Each formula and bound that the study proves, against the solver."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import comb, prod

import pytest

from cutthroat import solve
from gametree.cards import Card
from gametree.rules import Rules
from solver.analysis.cut_offs import checks
from solver.analysis.cut_offs.effects import DealerRecord, steps_up
from solver.analysis.cut_offs.formulas import second_seat_factors
from solver.analysis.cut_offs.recursion import COIN, deal_ways
from solver.analysis.cut_offs.turns import free_turns, ladder, turn_after, turns
from solver.methods.one_card.counting import Row
from solver.methods.one_card.odds import Odds, card_classes

ANY_TRUMP = 13  # its place on the ladder
RANKS = range(2, 15)


@cache
def solved(players, trump="S", seat=None, habit=None):
    return solve(Rules(players, trump=trump), habits={seat: habit} if habit else None)


def kind(solution, rank, suit="S"):
    return card_classes(solution.rules)[Card(rank, suit)]


@pytest.mark.parametrize("n", [2, 3, 4, 6])
@pytest.mark.parametrize(
    ("trump", "suit", "top"), [("S", "S", 14), ("S", "H", 27), ("NT", "H", 14)]
)
def test_theorem_1_2_as_printed(n, trump, suit, top):
    solution = solved(n, trump)
    for rank in RANKS:
        b = top - rank
        ratio = Fraction(comb(51 - b, n - 1), comb(51, n - 1))
        factors = prod(Fraction(m - b, m) for m in range(53 - n, 52))
        assert ratio == factors == turn_after(solution).win[kind(solution, rank, suit)]


@pytest.mark.parametrize("trump", ["S", "NT"])
@pytest.mark.parametrize("seed", range(6))
def test_lemmas_2_2_and_2_3_hold_for_any_earlier_bidding(trump, seed):
    chance = random.Random(seed)
    rules = Rules(chance.randint(2, 5), trump=trump, ranks=4)
    kinds = ladder(rules)
    rows = [
        Row.of(Fraction(chance.choice([0, 0, 1, 5, 9]), 9) if k else 1 for k in range(len(kinds)))
        for _ in range(chance.randint(1, rules.players - 1))
    ]
    odds = Odds(rules, rows, leads=not rows)
    sides, trumps = (
        [odds.win[k] for k in part if odds.reach[k]] for part in (kinds[:4], kinds[4:])
    )
    assert max(sides, default=0) <= Fraction(1, len(rules.side_suits))
    assert trumps == sorted(trumps) and any(odds.reach)


def test_the_bound_of_lemma_2_2_is_reached():
    solution = solved(2, "NT", 1, "from:A")
    assert turn_after(solution, (0,)).win[kind(solution, 14)] == Fraction(1, 4)


@pytest.mark.parametrize(
    ("ones", "zeros"), [((), ()), ((1, 1), ()), ((2, 5), (3,)), ((4,), (0, 6))]
)
def test_the_two_counting_rules_count_every_deal(ones, zeros):
    def fits(deal):
        tops = [card < top for card, top in zip(deal, ones + zeros, strict=False)]
        return all(tops[: len(ones)]) and not any(tops[len(ones) :])

    assert deal_ways(7, 4, ones, zeros) == sum(map(fits, permutations(range(7), 4)))


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_theorem_2_4(players):
    assert checks.recursion_agrees(solved(players))


@pytest.mark.parametrize("seat", [1, 2, 3, 4])
@pytest.mark.parametrize(("habit", "cut_off"), [("coin", COIN), ("trump", ANY_TRUMP)])
def test_theorems_4_1_4_2_and_4_4_give_the_recursion_against_a_habit(seat, habit, cut_off):
    adapted = solved(5, "S", seat, habit)
    assert checks.recursion_agrees(adapted, {seat: cut_off})
    assert not checks.recursion_agrees(adapted)
    assert adapted.values[: seat - 1] == solved(5).values[: seat - 1]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_corollary_2_5(players):
    solution = solved(players)
    bids_one = [c for c, k in card_classes(solution.rules).items() if turn_after(solution).ones[k]]
    for rank in RANKS:
        u = sum(card != Card(rank, "S") for card in bids_one)
        zero, one = (prod(second_seat_factors(solution.rules, 14 - rank, u, a)) for a in (0, 1))
        wins = [turn_after(solution, (bid,)).win[kind(solution, rank)] for bid in (0, 1)]
        assert [zero, one] == wins


@pytest.mark.parametrize("habit", [None, "coin", "zero"])
@pytest.mark.parametrize("players", [3, 5])
def test_corollaries_2_6_and_4_6_and_theorem_3_1_without_trump(players, habit):
    solution = solved(players, "NT", 1, habit)
    later = free_turns(solution, range(2, players + 1))
    assert later and not any(turn.bids_one for turn in later)
    assert DealerRecord.of(solution).free == 0


@pytest.mark.parametrize("players", [3, 6, pytest.param(12, marks=pytest.mark.slow)])
def test_the_deal_in_the_proof_of_theorem_3_2(players):
    solution, dealers = solved(players), (1, 1, *[0] * (players - 3))
    for bids, rank in ((), 11), ((1,), 13), (dealers, 14):
        turn = turn_after(solution, bids)
        assert turn.is_free and turn.reach[kind(solution, rank)] and turn.ones[kind(solution, rank)]


@pytest.mark.parametrize("top", [1, 2])
def test_lemma_2_7_for_every_way_to_confine_three_seats_to_five_cards(top):
    chances = {}
    for ends in product(combinations(range(6), 2), repeat=3):
        deals = [deal for deal in product(*(range(*end) for end in ends)) if len(set(deal)) == 3]
        if deals:
            chances[sum(ends, ())] = Fraction(sum(max(d) < 5 - top for d in deals), len(deals))
    drops = [
        chance - chances[raised]
        for ends, chance in chances.items()
        for place in range(6)
        if (raised := (*ends[:place], ends[place] + 1, *ends[place + 1 :])) in chances
    ]
    assert min(drops) == 0 < max(drops)


@pytest.mark.parametrize("players", [3, 4, 5, 6, pytest.param(10, marks=pytest.mark.slow)])
def test_theorem_2_8(players):
    steps = steps_up([solved(players)])
    assert min(steps) >= 0 and max(steps) > 0


@pytest.mark.parametrize("trump", ["S", "NT"])
@pytest.mark.parametrize("seat", [1, 2, 3])
def test_theorems_4_2_and_4_3(trump, seat):
    solution, score = solved(4, trump, seat, "coin"), 0
    for turn in (turn for turn in turns(solution, 4) if not turn.bids[seat - 1]):
        other = turn_after(solution, (*turn.bids[: seat - 1], 1, *turn.bids[seat:]))
        assert (other.reach, other.win) == (turn.reach, turn.win)
        for reach, p in zip(turn.reach, turn.win, strict=True):
            best = max(6 * p, 5 * (1 - p))
            score += (
                2 * reach * [(5 * (1 - p) + 6 * p) / 2, (6 * p + best) / 2, best][sum(turn.bids)]
            )
    assert score == solution.values[-1]
    assert DealerRecord.of(solution).forced[1] <= Fraction(1, 2)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_theorem_4_4_and_corollary_4_5(players):
    usual = solved(players)
    side_ace = turn_after(usual).win[kind(usual, 14, "H")]
    assert side_ace == Fraction(703, 1275) if players == 3 else side_ace <= Fraction(8436, 20825)
    for seat in range(1, players):
        after_one = [it for it in free_turns(usual, [seat + 1]) if it.bids[-1]]
        adapted = solved(players, "S", seat, "trump")
        moves = [turn_after(adapted, it.bids).cut_off - it.cut_off for it in after_one]
        assert min(moves) > 0 if (players, seat) == (3, 1) else max(moves) <= 0


def test_a_tie_is_found():
    assert checks.has_ties(solve(Rules(3, scoring="7 + bid"))) and not checks.has_ties(solved(3))


@pytest.mark.parametrize("trump", ["S", "NT"])
@pytest.mark.parametrize("players", [2, 3, 4, 7])
def test_all_at_once_a_later_seat_bids_only_the_trumps_that_seat_1_does(players, trump):
    usual, blind = (solve(Rules(players, trump=trump, bidding=b)) for b in ("in-turn", "together"))
    first = turn_after(usual).ones
    assert turn_after(blind).ones == first
    for seat in range(1, players):
        turn = turn_after(blind, (0,) * seat)
        for card, place in card_classes(usual.rules).items():
            assert turn.ones[place] == first[place] * (card.suit == trump)
            assert card.suit == trump or turn.win[place] <= Fraction(12, 51)
    assert all(blind.values[seat] <= usual.values[seat] for seat in range(players - 1))
