"""The one-card solvers against published values and against a count of every deal."""

import json
import random
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction as F
from functools import cache
from itertools import permutations
from math import prod

import numpy as np
import pytest

import cutthroat as ct
from gametree.cards import RANK_LETTERS
from gametree.errors import TooLargeError
from gametree.hand import History, InfoSet
from gametree.objective import MARGIN, POINTS
from gametree.rules import Rules
from gametree.situation import read_info_set
from gametree.symmetry import hand_classes
from solver.core.job import Job
from solver.methods.one_card import cfr, exact
from solver.methods.one_card.certificate import certify_mix
from solver.methods.one_card.records import restore
from solver.methods.one_card.responding import best_response
from tests.support.one_card import HABITS, erratic, lock, solve, train


def assess(solution, hand, bids=()):
    return solution.strategy.assess(read_info_set(solution.rules, hand, bids, None))


def cut_offs(solution, histories):
    """The lowest trump that bids 1, checking that every higher one does too."""
    found = {}
    for history in histories:
        bids = [int(bid) for bid in history]
        ranks = [rank for rank in RANK_LETTERS.values() if rank + "S" != solution.rules.turned]
        ones = [solution.policy(rank + "S", bids)[1] for rank in ranks]
        assert ones == sorted(ones) and set(ones) <= {0, 1}
        found[history] = ranks[ones.index(1)]
    return found


def pairs(text):
    return dict(pair.split(":") for pair in text.split())


@pytest.mark.parametrize(
    ("trump", "values"),
    [
        ("S", "141/34 63/34"),
        ("NT", "90/17 12/17"),
        ("S", "19784/5525 205063/44200 36376/16575"),
        ("NT", "1994/425 1136/255 278/425"),
        ("S", "41858/10829 1090903/232050 31010593/6497400 13280849/6497400"),
        ("NT", "226888/54145 18716/4165 18716/4165 135467/162435"),
        (
            "S",
            "4496901/1082900 81070363/17326400 742231619/155937600 10025473/2079168 "
            "152194747/77968800",
        ),
        ("NT", "613427/154700 43111/9520 43111/9520 43111/9520 981173/618800"),
    ],
)
def test_exact_values(trump, values):
    values = [F(value) for value in values.split()]
    solution = solve(Rules(len(values), trump=trump))
    assert solution.values == values
    assert solution.gains == [0] * len(values)


def test_cut_offs():
    four, three = solve(Rules(4)), solve(Rules(3))
    expected = pairs(":3 0:2 1:T 00:2 01:9 10:9 11:K 011:Q 101:Q 110:K 111:A")
    assert cut_offs(four, expected) == expected
    assert not any(four.policy("AH", list(map(int, history)))[1] for history in expected)
    expected = pairs(":2 0:2 1:4 11:T")
    assert cut_offs(three, expected) == expected
    assert [three.policy(card)[1] for card in ("TH", "JH", "AC")] == [0, 1, 1]


@pytest.mark.parametrize(
    ("seat", "habit", "values", "lowest"),
    [
        (0, "trump", [3.44353, 4.71345, 2.20232], "0:2 1:9 11:Q"),
        (0, "coin", [2.74569, 4.62882, 2.67231], "0:2 1:2 11:9"),
        (1, "coin", [3.58081, 2.62716, 2.77295], ":2 11:4"),
        (0, "trump", [3.86204, 4.69474, 4.76540, 2.05249], "0:2 00:2 01:9 1:9 10:9 11:Q"),
        (0, "coin", [2.68025, 4.60198, 4.70115, 2.72888], "0:3 00:2 01:T 1:3 10:2 11:T"),
        (1, "trump", [3.86536, 4.59866, 4.77089, 2.17150], ":3 00:2 01:9 10:9 11:J"),
    ],
)
def test_answers_to_habits(seat, habit, values, lowest):
    rules = Rules(len(values))
    solution = solve(rules, {seat: lock(rules, seat, HABITS[habit])})
    assert solution.values == pytest.approx(values, abs=5e-6)
    assert cut_offs(solution, pairs(lowest)) == pairs(lowest)


@pytest.mark.slow
def test_published_chances_of_the_lead():
    solutions = [solve(Rules(players)) for players in range(2, 9)]
    percents = {c: [round(100 * assess(s, c).made[1]) for s in solutions] for c in ("2S", "AH")}
    assert percents == {"2S": [76, 58, 44, 33, 25, 18, 13], "AH": [75, 55, 41, 30, 21, 15, 11]}


def test_turned_ace():
    three, *larger = (solve(Rules(n, turned="AS", scoring="tricks-plus-10")) for n in range(3, 8))
    assert three.values == [F(25849, 3675), F(191392, 20825), F(278906, 62475)]
    assert [three.policy(card)[1] for card in ("JH", "QH")] == [0, 1]
    assert [cut_offs(solution, [""])[""] for solution in larger] == list("3678")


def test_off_path_dealer_bids_the_ace():
    solution = solve(Rules(5))
    advice = assess(solution, "AS", [1, 1, 1, 1])
    assert solution.policy("AS", [1, 1, 1, 1]) == {0: 0, 1: 1}
    assert advice.values[1] == 6 and advice.off_path


def test_a_habits_cost_is_a_gain_but_not_a_gap():
    solution = solve(Rules(3), {0: lock(Rules(3), 0, HABITS["coin"])})
    assert solution.gains == [F(3257, 3900), 0, 0] and solution.nash_conv == 0


def test_a_tie_splits_evenly():
    solution = solve(Rules(3, scoring="7 + bid"))
    assert assess(solution, "JH").values == {0: F(56, 15), 1: F(56, 15)}
    assert solution.policy("JH") == {0: F(1, 2), 1: F(1, 2)}


class EveryDeal:
    """Lists every deal with every run of bids, sharing only the rules with the solvers."""

    SLIP = F(1, 10**40)

    def __init__(self, rules, strategies, objective):
        self.rules, self.strategies = rules, strategies
        self.deals = list(permutations(rules.deck, rules.players))
        self.auctions = list(rules.bid_histories(rules.players))
        self.policy, self.winner = cache(self.policy), cache(rules.trick_winner)
        seats = range(rules.players)
        self.payoffs = {
            (bids, winner): rules.payoffs(bids, [s == winner for s in seats], objective)
            for bids in self.auctions
            for winner in seats
        }

    def policy(self, bids, card):
        return self.strategies[len(bids)].policy(InfoSet(History(self.rules, bids), (card,)))

    def others(self, deal, bids, seat, slip=0):
        chances = (self.policy(bids[:s], deal[s])[bid] for s, bid in enumerate(bids) if s != seat)
        return prod(F(chance) + slip if slip else chance for chance in chances)

    def certificate(self):
        values, gains = [], []
        for seat in range(self.rules.players):
            worth = defaultdict(lambda: defaultdict(int))
            for deal in self.deals:
                for bids in self.auctions:
                    if chance := self.others(deal, bids, seat):
                        payoff = self.payoffs[bids, self.winner(deal)][seat]
                        worth[bids[:seat], deal[seat]][bids[seat]] += chance * payoff
            value = sum(self.policy(*key)[b] * of[b] for key, of in worth.items() for b in of)
            values.append(value / len(self.deals))
            gains.append((sum(max(of.values()) for of in worth.values()) - value) / len(self.deals))
        return values, gains

    def check(self, info):
        history, (card,), seat = info.history, info.hand, info.history.seat
        found = self.strategies[seat].assess(info)
        seen = history.played
        deals = [d for d in self.deals if d[seat] == card and d[: len(seen)] == seen]
        assert found.off_path == (not any(self.others(d, history.bids, None) for d in deals))
        assert set(found.values) == set(info.legal_actions)
        for action in info.legal_actions:
            start = history.after(action).bids
            endings = [
                (deal, bids, self.others(deal, bids, seat, self.SLIP))
                for deal in deals
                for bids in self.auctions
                if bids[: len(start)] == start
            ]
            total = sum(weight for *_, weight in endings)
            endings = [(deal, bids, float(weight / total)) for deal, bids, weight in endings]
            value = sum(w * self.payoffs[b, self.winner(d)][seat] for d, b, w in endings)
            made = sum(w for d, b, w in endings if b[seat] == (self.winner(d) == seat))
            assert found.values[action] == pytest.approx(value, abs=1e-9)
            assert found.made[action] == pytest.approx(made, abs=1e-9)
            assert found.trembling_values[action] == pytest.approx(value, abs=1e-2)
        assert set(found.beliefs) == set(range(self.rules.players)) - {seat}
        for other, belief in found.beliefs.items():
            expected = dict.fromkeys(belief, 0)
            for deal, _, weight in endings:
                expected[() if other < len(seen) else (deal[other],)] += weight
            assert belief == pytest.approx(expected, abs=1e-9)
        return found.off_path


SMALL = [
    Rules(2, suits=1, ranks=4),
    Rules(3, suits=3, ranks=3),
    Rules(3, suits=3, ranks=3, trump="NT", scoring="miss-penalty"),
    Rules(3, suits=3, ranks=3, turned="KH", hook=False, scoring="tricks-plus-10"),
    Rules(3, suits=4, ranks=2, trump="D", scoring=[[1, F(5, 2)], [3, -2]]),
    Rules(4, suits=2, ranks=3),
    Rules(4, suits=2, ranks=2, trump="NT"),
    Rules(3, suits=4, ranks=1, turned="AS"),
    Rules(3, suits=4, ranks=2, trump="AT", hook=False),
    Rules(3, suits=3, ranks=2, trump="AT"),
    Rules(4, suits=2, ranks=3, trump="AT"),
]


def some_locks(rules):
    return {seat: erratic(rules, seat) for seat in {0, 2, rules.players - 1} - {rules.players}}


def some_info_sets(rules):
    draw = random.Random(1)
    for length in range(rules.players + 1):
        for bids in rules.bid_histories(length):
            *played, card = draw.sample(rules.deck, draw.randint(1, rules.players))
            shown = tuple(played) if length == rules.players else ()
            yield InfoSet(History(rules, bids, shown), (card,))


@pytest.mark.parametrize("rules", SMALL, ids=Rules.describe)
@pytest.mark.parametrize("has_habits", [False, True])
@pytest.mark.slow
def test_exact_solver_agrees_with_every_deal(rules, has_habits):
    locks = some_locks(rules) if has_habits else {}
    solution = solve(rules, locks)
    brute = EveryDeal(rules, [solution.strategy] * rules.players, "points")
    values, gains = brute.certificate()
    assert (solution.values, solution.gains) == (values, gains)
    assert not any(gain for seat, gain in enumerate(gains) if seat not in locks)
    for info in some_info_sets(rules):
        brute.check(info)


@pytest.mark.parametrize("rules", SMALL, ids=Rules.describe)
@pytest.mark.parametrize("objective", ["points", "margin"])
@pytest.mark.slow
def test_trainer_agrees_with_every_deal(rules, objective):
    locks = {0: erratic(rules, 0)}
    solution = train(rules, objective, locks, rounds=2)
    brute = EveryDeal(rules, [solution.strategy] * rules.players, objective)
    values, gains = brute.certificate()
    assert solution.values == pytest.approx(values, abs=1e-12)
    assert solution.gains == pytest.approx(gains, abs=1e-12)
    assert sum(gains[1:]) < 1e-3
    assert np.array_equal(solution.strategy.bid_chances(()), locks[0].bid_chances()[0])
    for info in some_info_sets(rules):
        brute.check(info)


def test_off_path_limits_weigh_rival_slips():
    """Three seats claim the one ace, each with its own chance, so two must have slipped."""
    rules = Rules(4, suits=2, ranks=3)
    locks = {
        seat: lock(rules, seat, lambda bids, card, seat=seat: F(str(card) == "AS", seat + 2))
        for seat in range(3)
    }
    brute = EveryDeal(rules, [solve(rules, locks).strategy] * 4, "points")
    for card in rules.deck:
        assert brute.check(InfoSet(History(rules, (1, 1, 1)), (card,)))


@pytest.mark.parametrize("objective", ["points", "margin"])
def test_only_the_responder_adapts(objective):
    rules = Rules(4, suits=2, ranks=3, hook=False)
    locks = {0: lock(rules, 0, lambda bids, card: card.suit != "S")}
    if objective == "points":
        usual, answer = solve(rules), solve(rules, locks, 2)
    else:
        usual = train(rules)
        answer = best_response(replace(usual.job, locks=locks, responder=2), usual.strategy)
    for seat in (1, 3):
        for bids in rules.bid_histories(seat):
            assert answer.strategy.bid_chances(bids) == usual.strategy.bid_chances(bids)
    values, gains = EveryDeal(rules, [answer.strategy] * 4, objective).certificate()
    assert answer.values == pytest.approx(values, abs=1e-12)
    assert gains[2] < 1e-12 < gains[1] + gains[3]
    assert answer.certificate.free_gains == pytest.approx([0, *gains[1:]], abs=1e-12)

    misjudged = [usual.strategy, usual.strategy, answer.strategy, usual.strategy]
    values, gains = EveryDeal(rules, misjudged, objective).certificate()
    mixed = certify_mix(usual.job, misjudged)
    assert mixed.values == pytest.approx(values, abs=1e-12)
    assert mixed.gains == pytest.approx(gains, abs=1e-12) and gains[2] > 0
    assert isinstance(mixed.values[0], F) == (objective == "points")


def test_an_indifferent_responder_keeps_its_choice():
    rules = Rules(2, suits=1, ranks=3, hook=False, scoring="1; 0")
    usual = solve(rules, {})
    locks = {0: lock(rules, 0, lambda bids, card: 1)}
    in_floats = best_response(Job(rules, POINTS, "cfr", 0, locks, 1), usual.strategy)
    for answer in (solve(rules, locks, 1), in_floats):
        assert assess(answer, "KS", [1]).values == {0: 0.5, 1: 0.5}
        assert answer.policy("KS", [1]) == usual.policy("KS", [1]) == {0: 1, 1: 0}


def test_reach_is_the_chance_of_the_bids_and_the_card():
    rules = Rules(3, suits=3, ranks=3)
    for solution in (solve(rules, some_locks(rules)), train(rules, locks=some_locks(rules))):
        brute = EveryDeal(rules, [solution.strategy] * 3, solution.objective)
        for bids in [(), (1,), (0, 1), (1, 1)]:
            expected = [0] * len(hand_classes(rules))
            for deal in brute.deals:
                kind = hand_classes(rules).index([deal[len(bids)]])
                expected[kind] += brute.others(deal, bids, None) / len(brute.deals)
            assert solution.strategy.hand_reach(bids) == pytest.approx(expected, abs=1e-15)


@pytest.mark.slow
def test_margin_values():
    three, four = train(Rules(3), rounds=12), train(Rules(4))
    assert three.nash_conv < 2e-6 and four.nash_conv < 1e-6
    # These three come from a solve to NashConv 1e-6, which moves the first and last by up to 300
    # times as much: see docs/one-card.md.
    assert three.values == pytest.approx([0.2606, 1.7783, -2.0389], abs=300 * 1e-6)
    assert [three.policy(card)[1] for card in ("9H", "TH")] == [0, 1]
    assert four.values == pytest.approx([0.05162, 1.15355, 1.25004, -2.45521], abs=5e-6)


@pytest.mark.parametrize("trump", ["S", "NT"])
def test_margin_converges_and_is_sensible_off_the_path(trump):
    solution = train(Rules(6, trump=trump))
    assert solution.nash_conv < 1e-3
    advice = assess(solution, "AS", [1] * 5)
    assert advice.off_path
    assert solution.policy("AS", [1] * 5)[max(advice.values, key=advice.values.get)] == 1


def test_training_resumes_from_its_state():
    job = Job(Rules(3), MARGIN, "cfr", 1e-3)
    first, second = cfr.OneCardTrainer(job), cfr.OneCardTrainer(job)
    first.step(1)
    for name, array in second.state().items():
        array[:] = first.state()[name]
    assert first.step(2) == second.step(2)
    assert first.certify(latest=False).certificate == second.certify(latest=False).certificate


@pytest.mark.parametrize("solver", [solve, train])
def test_records_round_trip_and_refuse_damage(solver):
    rules = Rules(3, suits=2, ranks=3)
    solution = solver(rules, locks={0: erratic(rules, 0)})
    meta, arrays = solution.strategy.to_record()
    job, table = replace(solution.job, locks={}), arrays["bids"]
    restored = restore(job, json.loads(json.dumps(meta)), arrays)
    for info in some_info_sets(rules):
        assert restored.policy(info) == solution.strategy.policy(info)
        assert restored.assess(info) == solution.strategy.assess(info)
    broken = [table[1:], table[..., 1:], table + 99, table - 1, table[::-1], table * np.nan]
    damaged = [(meta, {"bids": bids}) for bids in broken] + [({}, arrays), (meta, {})]
    if "chances" in meta:
        for text in ("3/2", "1/0", "-1", "1e999999999", 0.5):
            damaged.append((meta | {"chances": [text, *meta["chances"][1:]]}, arrays))
    for record in damaged:
        with pytest.raises(ValueError, match="does not fit|outside|hook|add up|unreadable"):
            restore(job, *record)


def test_too_many_players_are_refused():
    with pytest.raises(TooLargeError, match=f"up to {exact.MAX_PLAYERS} players"):
        ct.solve(Rules(exact.MAX_PLAYERS + 1))
    with pytest.raises(TooLargeError, match=f"at most {cfr.MAX_PLAYERS} players"):
        ct.solve(Rules(cfr.MAX_PLAYERS + 1), "margin")
    crowded = Rules(12)
    with pytest.raises(TooLargeError, match="fewer habits"):
        solve(crowded, {seat: erratic(crowded, seat) for seat in range(8)})


def test_heavy_libraries_stay_unloaded():
    code = "import sys, solver.methods.one_card.exact, reports.one_card; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"numba", b"scipy"} & set(loaded.split())
