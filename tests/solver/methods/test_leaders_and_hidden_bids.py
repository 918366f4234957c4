"""Solutions under another first leader and bids made together, against every state of the game."""

from fractions import Fraction
from functools import cache
from itertools import permutations
from random import Random

import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from solver.analysis.explaining.by_solution import play_by_solution
from solver.analysis.explaining.one_card import derive, is_derivable
from tests.support.paths import DATA
from tests.support.storage import forbid_solving
from tests.support.whole_tree import SeatValues

TOGETHER = {"bidding": "together"}
DEALER, HIGHEST = {"first_lead": "dealer"}, {"first_lead": "highest-bid"}
HOUSES = [TOGETHER, DEALER, HIGHEST, TOGETHER | DEALER, TOGETHER | HIGHEST]
WIN = ct.Win([6, 0, 3], to_come=[])
each_house = pytest.mark.parametrize("house", HOUSES, ids=lambda it: "+".join(it.values()))


def small(house, trump="S"):
    return ct.Rules(3, trump=trump, suits=3, ranks=2, **house)


def leaning(turn):
    """Mixed, and different for each card, so that no term of a count vanishes."""
    one = Fraction(turn.hand[0].rank - 12 + 2 * len(turn.trumps), 5)
    return {0: 1 - one, 1: one} if turn.legal[1:] else turn.legal[0]


def check_against_every_state(solution, turns_each=8):
    job, worst = solution.job, 0.0
    for seat in range(job.rules.players):
        slow = SeatValues(job.rules, solution.chances, job.objective, seat)
        assert solution.values[seat] == pytest.approx(slow.value, abs=1e-9)
        assert solution.gains[seat] == pytest.approx(slow.best - slow.value, abs=1e-9)
        turns = [turn for turn, reach in slow.reach.items() if reach > 1e-6]
        bidding = [turn for turn in turns if turn.history.is_bidding]
        if seat in job.free_seats(is_bidding=True):
            worst = max(worst, *map(slow.loss, bidding))
        for turn in Random(seat).sample(bidding, 4) + Random(seat).sample(turns, turns_each):
            assert solution.strategy.assess(turn).values == pytest.approx(slow.worths[turn])
    assert solution.worst_loss == pytest.approx(worst, abs=1e-7)


@each_house
@pytest.mark.parametrize(
    ("objective", "trump", "habits"),
    [
        ("points", "S", None),
        ("points", "AT", {2: leaning}),
        ("margin", "NT", {1: leaning, 3: leaning}),
        (WIN, "S", {2: leaning}),
    ],
    ids=["points", "habit", "margin", "win"],
)
def test_one_card_agrees_with_every_state(house, objective, trump, habits):
    solution = ct.solve(small(house, trump), objective, habits)
    check_against_every_state(solution)
    assert solution.reached_target
    is_induced = objective == "points" and not solution.rules.leader_needs_bids
    assert isinstance(solution.values[0], Fraction) == is_induced


@each_house
def test_one_seat_responds_while_the_others_keep_their_bids(house):
    found = ct.respond(small(house), {1: leaning}, seat=2, others="fixed")
    check_against_every_state(found.solution)
    assert found.solution.gains[1] == pytest.approx(0, abs=1e-12)
    assert found.adjusting_earns[2] >= -1e-12


@each_house
@pytest.mark.parametrize("trump", ["S", "AT"])
def test_chances_of_the_trick_agree_with_every_deal(house, trump):
    rules = small(house, trump)
    solution = ct.solve(rules, habits=dict.fromkeys((1, 2, 3), leaning))
    bidding = cache(lambda bids, card: solution.chances(InfoSet(History(rules, bids), (card,))))
    sums = {}  # by turn and action: the weight of the deals, and of those that the seat wins
    for deal in permutations(rules.deck, 3):
        for bids in rules.bid_histories(3):
            chances = [bidding(rules.as_heard(bids[:s]), deal[s])[bids[s]] for s in range(3)]
            leader = rules.first_leader(bids)
            trick = deal[leader:] + deal[:leader]
            winner = (leader + rules.trick_winner(trick)) % 3
            for seat, card in enumerate(deal):
                weight = chances[seat - 1] * chances[seat - 2]
                played = History(rules, bids, trick[: trick.index(card)])
                for turn in (History(rules, bids[:seat]).as_seen, bids[seat]), (played, card):
                    total = sums.setdefault((*turn, card, bids[seat]), [0, 0])
                    total[:] = total[0] + weight, total[1] + weight * (winner == seat)
    derived = 0
    for (history, action, card, bid), (deals, wins) in Random(0).sample(list(sums.items()), 120):
        info, chance = InfoSet(history, (card,)), wins / deals
        made = solution.strategy.assess(info).made[action]
        assert made == pytest.approx(chance if bid else 1 - chance)
        if is_derivable(info):
            derived += 1
            assert derive(solution, info).chance == pytest.approx(chance)
    assert derived > 60


@pytest.mark.parametrize("house", [TOGETHER, TOGETHER | HIGHEST], ids=["left", "highest"])
def test_sampled_deals_use_the_bids_that_were_hidden(house):
    solution = ct.solve(rules := small(house), habits={1: leaning})
    info = InfoSet(History(rules, (0, 0)), (rules.deck[2],))
    played = play_by_solution(solution, info, [0, 1], False, seed=0, effort=1)
    weights = played.weights / played.weights.sum()
    others = [InfoSet(History(rules), (card,)) for card in rules.deck if card not in info.hand]
    ones = sum(solution.chances(turn)[1] for turn in others) / len(others)
    assert weights @ played.bids[:, 0, 0] == pytest.approx(float(ones), abs=0.03)
    made = weights @ (played.bids == played.tricks)[:, :, 2]
    assert made == pytest.approx(list(solution.strategy.assess(info).made.values()), abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("house", "objective", "habits"),
    [(TOGETHER, "margin", None), (TOGETHER | HIGHEST, "points", {2: "trump"})],
)
def test_bids_together_on_a_small_deck(house, objective, habits):
    rules = ct.Rules(2, 2, suits=3, ranks=2, **house)
    solution = ct.solve(rules, objective, habits)
    check_against_every_state(solution)
    assert solution.method == "explicit" and solution.reached_target
    assert solution.policy("AS KH", [1]) == solution.policy("AS KH", seat=2)


def test_the_policy_of_a_seat_that_has_heard_nothing():
    solution = ct.solve(ct.Rules(3, trump="NT", **TOGETHER))
    assert solution.policy("AH") == solution.policy("AH", seat=1) == {0: 0, 1: 1}
    assert solution.policy("AH", seat=3) == solution.policy("AH", [1, 0]) == {0: 1, 1: 0}
    assert solution.worst_situation.bids == ()
    with pytest.raises(ct.InputError, match="no seat 4"):
        solution.policy("AH", seat=4)


def test_limits_and_refusals():
    assert ct.solve(ct.Rules(14, **TOGETHER)).nash_conv == 0
    with pytest.raises(ct.InputError, match=r"exact does not solve .* the highest bidder leads"):
        ct.solve(ct.Rules(3, **HIGHEST), method="exact")
    with pytest.raises(ct.TooLargeError, match="one card with up to 10 players"):
        ct.solve(ct.Rules(11, **HIGHEST))


@each_house
def test_saved_and_cached_solutions_come_back_whole(house, tmp_path, monkeypatch):
    asked = small(house), "margin", {1: "trump"}
    for solution in ct.solve(small(house), habits={2: "coin"}), ct.solve(*asked):
        solution.save(tmp_path / "saved")
        loaded = ct.load(tmp_path / "saved")
        assert (loaded.rules, loaded.values) == (solution.rules, solution.values)
        check_against_every_state(loaded)
    assert ct.solve(small({}), *asked[1:]).rules == small({})
    forbid_solving(monkeypatch)
    assert ct.solve(*asked).values == solution.values


def test_a_file_of_version_6_opens():
    solution = ct.load(DATA / "v6-one-card-together.solution")
    assert solution.rules == small(TOGETHER | DEALER)
    check_against_every_state(solution)


@pytest.mark.slow
def test_a_habit_that_builds_on_the_solver_starts_from_its_own_seat():
    rules = ct.Rules(2, 2, "NT", suits=3, ranks=2, **TOGETHER)
    usual, bold = ct.solve(rules).strategy, ct.solve(rules, habits={2: "solver+1"}).strategy
    first, second = (usual.bid_chances(bids)[0] for bids in ((), (0,)))
    assert first != pytest.approx(second, abs=0.1)
    assert bold.bid_chances((0,))[1] == pytest.approx(second, abs=1e-3)
