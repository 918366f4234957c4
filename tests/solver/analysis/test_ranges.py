"""Ranges, against a walk of every deal of a small game."""

from collections import defaultdict
from itertools import combinations, permutations

import pytest

import cutthroat as ct
from gametree.hand import History, State
from gametree.symmetry import canonical_hand
from solver.analysis.exploring.ranges import bid_odds, seat_range
from solver.analysis.exploring.walk import has_ended, read_walk, still_held


def deals(rules):
    hands = permutations(combinations(rules.deck, rules.cards), rules.players)
    return [deal for deal in hands if len(set(sum(deal, ()))) == rules.players * rules.cards]


def reached(solution):
    """By history, then by the hand of the seat to act: the chance of coming there."""
    found, every = defaultdict(lambda: defaultdict(float)), deals(solution.rules)

    def walk(state, chance):
        if chance and not has_ended(state.history):
            found[state.history][state.info_set.hand] += chance
            for action, share in solution.chances(state.info_set).items():
                walk(state.after(action), chance * float(share))

    for deal in every:
        walk(State(History(solution.rules), deal), 1 / len(every))
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        ct.Rules(3, suits=3, ranks=3),
        ct.Rules(3, suits=2, ranks=3, bidding="together"),
        ct.Rules(2, cards=2, suits=3, ranks=3, trump="H"),
        ct.Rules(2, cards=2, suits=2, ranks=3, first_lead="dealer"),
    ],
    ids=ct.Rules.describe,
)
def test_a_range_is_what_the_solution_does(rules):
    solution = ct.solve(rules)
    for history, hands in reached(solution).items():
        found = seat_range(solution, history)
        place = {frozenset(hand): at for at, hand in enumerate(found.hands)}
        for hand, chance in hands.items():
            at = place[frozenset(canonical_hand(rules, hand) if history.is_bidding else hand)]
            policy = solution.policy(hand, history.bids, history.played)
            assert {str(a): p for a, p in found.chances[at].items()} == {
                str(action): p for action, p in policy.items()
            }
            assert found.is_possible[at] or chance < 1e-7
        if history.is_bidding and not rules.bids_together:
            arises, shares = bid_odds(solution, history)
            assert arises == pytest.approx(sum(hands.values()), abs=1e-5)
            for bid, share in shares.items():
                made = sum(p * solution.policy(h, history.bids)[bid] for h, p in hands.items())
                assert arises * share == pytest.approx(made, abs=1e-5)


def test_a_seats_own_bid_rules_out_its_cards():
    solution = ct.solve(ct.Rules(4))
    found = seat_range(solution, read_walk(solution.rules, "1,0,0,1", ""))
    held = [hand[0] for hand, is_so in zip(found.hands, found.is_possible, strict=True) if is_so]
    assert held and set(held) == {it for it in solution.rules.deck if solution.policy([it])[1]}


def test_a_walk_may_end_but_only_legally():
    rules = ct.Rules(2, cards=2)
    assert has_ended(read_walk(rules, "1,0", "AH KH 2C 3C"))
    with pytest.raises(ct.InputError, match="must follow suit"):
        read_walk(rules, "1,0", "AH 3C 2C KH")


def test_a_chosen_hand_follows_the_play():
    history = read_walk(ct.Rules(2, cards=2), "1,0", "AH KH")
    assert list(map(str, still_held(history, "AH 2C"))) == ["2C"]
    for dealt, fault in ("AH KH", "Another seat has played KH"), ("2C 3C", "too many"):
        with pytest.raises(ct.InputError, match=fault):
            still_held(history, dealt)
