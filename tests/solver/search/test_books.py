"""The opening books, held to the solver."""

from itertools import combinations

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History, InfoSet
from gametree.objective import MARGIN
from gametree.symmetry import hand_classes
from solver.search.books import GAMES, book_number, read_books
from solver.search.kernel.data import BOOK_SURE, NONE
from solver.search.model import Model


@pytest.mark.parametrize(
    ("house", "has_book"),
    [
        ({"trump": "D"}, True),
        ({"forehead": True, "hook_from": 2}, True),
        ({"trump": "NT"}, False),
        ({"trump": "AT"}, False),
        ({"hook_from": 3}, False),
        ({"hook": False}, False),
        ({"turned": "9S"}, False),
        ({"ranks": 12}, False),
        ({"free_lead": True}, False),
        ({"scoring": "ten-plus-bid"}, False),
        ({"first_lead": "dealer"}, False),
        ({"bidding": "together"}, False),
        ({"cards": 3}, False),
        ({"cards": 1}, True),
        ({"players": 10, "cards": 1, "trump": "H"}, True),
        ({"cards": 1, "trump": "AT"}, False),
        ({"cards": 1, "trump": "NT"}, True),
        ({"cards": 1, "trump": "NT", "hook_from": 2}, False),
        ({"players": 30, "cards": 1}, False),
    ],
    ids=str,
)
def test_a_book_serves_only_the_game_that_was_solved(house, has_book):
    assert (book_number(ct.Rules(**{"players": 3, "cards": 2} | house)) != NONE) == has_book


def test_margin_and_habits_close_the_book():
    rules = GAMES[1]
    turns = [InfoSet(History(rules), hand) for hand in hand_classes(rules).hands[::10]]

    def is_from_book(model):
        parts = np.array([list(model.chances(turn).values()) for turn in turns]) * BOOK_SURE
        return np.allclose(parts, parts.round(), rtol=0, atol=1e-9)

    assert is_from_book(Model(rules))
    assert not is_from_book(Model(rules, MARGIN))
    assert not is_from_book(Model(rules, habits={2: "trump"}))


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_every_hand_has_a_line_on_every_page(number):
    rules, totals = GAMES[number], read_books()[number].sum(axis=1)
    pages = sum((rules.cards + 1) ** seat for seat in range(rules.players))
    assert (totals == BOOK_SURE).sum() == pages * len(hand_classes(rules))


@pytest.mark.slow
def test_the_instant_policy_bids_as_well_as_the_solution_that_it_meets():
    rules = ct.Rules(2, 2, "H")
    strategy, model, classes = ct.solve(rules).strategy, Model(rules), hand_classes(rules)
    for bids in (), (0,), (1,):
        values, losses = np.array(strategy.bid_values(bids)), []
        for hand in list(combinations(rules.deck, 2))[::3]:
            chances = model.chances(InfoSet(History(rules, bids), hand))
            own = {bid: values[bid, classes.index(hand)] for bid in chances}
            losses.append(max(own.values()) - sum(chances[bid] * own[bid] for bid in own))
        assert np.mean(losses) < 0.005 and max(losses) < 0.1


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES[3:], ids=ct.Rules.describe)
def test_one_card_is_bid_as_the_exact_solution_bids(rules):
    solution, model = ct.solve(rules), Model(rules)
    runs = [bids for seat in range(rules.players) for bids in rules.bid_histories(seat)]
    for bids in runs[:: 1 + len(runs) // 16]:
        for card in rules.deck[::3]:
            turn = InfoSet(History(rules, bids), (card,))
            assert model.chances(turn) == pytest.approx(dict(solution.chances(turn)), abs=0.005)
