"""Lessons from self-play, the weights' file, and training, which needs the extra `train`."""

import numpy as np
import pytest

import cutthroat as ct
from solver.runtime.bits import random_state
from solver.search.kernel import data, entries
from solver.search.kernel.policy import PLAY_SCALE
from solver.search.kernel.practice import BID_ROW, CARD_ROW, Lessons, practise
from solver.search.tables import (
    WEIGHTS,
    action_number,
    knowledge_of,
    new_context,
    read_weights,
    table_record,
    write_weights,
)
from solver.search.training.curriculum import practice_tables

ROUNDING = 0.002  # the kernel works in whole numbers, and JAX in floats
NO_CLAUSES = data.records(data.CLAUSE, 0)


def lessons_at(rules, rows):
    """Of bids, and of cards."""
    tables = table_record(rules)
    context = new_context(tables[0], knowledge_of(read_weights(WEIGHTS)), NO_CLAUSES)
    picking, context.desk.random = random_state(0, count=2)[:, None]
    bids, cards = (
        Lessons(np.zeros((count, width), np.float32), np.zeros(1, np.int64))
        for count, width in ((rows + 1, BID_ROW), (rows, CARD_ROW))
    )
    practise(context, tables, picking, bids, cards, 0.04, 0.1)
    return bids.rows[:rows], cards.rows


def needing_jax():
    pytest.importorskip("optax")
    from solver.search.training import networks

    return networks


def test_the_weights_are_small_and_of_this_version(tmp_path):
    assert WEIGHTS.stat().st_size < 2 * 10**6
    weights = read_weights(WEIGHTS)
    write_weights(path := tmp_path / "weights.npz", weights)
    np.testing.assert_equal(read_weights(path), weights)
    np.savez(path, **weights)  # as they were first released
    with pytest.raises(ct.InputError, match="weights of version 1"):
        read_weights(path)


def test_the_curriculum_has_every_way_to_bid_and_lead():
    tables, _ = practice_tables(150, 0)
    leaders = {0 if it.first_leader == 0 else np.sign(it.first_leader) for it in tables}
    assert leaders == {0, 1, data.NONE} and set(tables.together) == {0, 1}


@pytest.mark.slow
def test_lessons_hold_what_came_of_each_action():
    bids, cards = lessons_at(ct.Rules(4, 5), 4000)
    bid, taken, gains = bids[:, data.BID_INPUTS], bids[:, -1], cards[:, -1]
    assert set(taken) <= set(range(6)) and np.corrcoef(bid, taken)[0, 1] > 0.2
    assert gains.mean() < -2 * gains.std() / len(gains) ** 0.5  # the card played is the better


@pytest.mark.slow
@pytest.mark.parametrize("first_lead", ["left", "highest-bid"])
def test_the_networks_that_learn_are_those_that_play(first_lead):
    networks, weights = needing_jax(), read_weights(WEIGHTS)
    from solver.search.model import Model
    from tests.solver.search.test_search import random_states

    rules, compared = ct.Rules(3, 4, first_lead=first_lead), 0
    model = Model(rules)
    for state in random_states(rules, 0, hands=3):
        info, search = state.info_set, model.search(state.info_set)
        desk, last = search._context.desk, max(info.legal_actions)
        if info.history.is_bidding:
            rough = (desk.likely_sum + 4 / 3) / 2
            claims = first_lead != "left" and last > max(info.history.bids, default=0)
            facts = last, 4, -rough / 1.1, (1 - rough) / 1.1, sum(info.history.bids) + last - 4
            row = np.array([[*desk.bid_inputs, *facts, claims, 0, 0]], np.float32)
            odds = np.exp(networks.trick_odds(weights, row)[0, :5])
            assert odds / odds.sum() == pytest.approx(desk.forecast[:5], abs=ROUNDING)
            compared += 1
        elif len(info.legal_actions) > 1 and any(search.hunches().values()):
            blank = np.zeros(data.CARD_INPUTS)  # for a card that only one side describes
            row = np.array([[*desk.turn_inputs, *blank, *desk.card_inputs, 0, 0]], np.float32)
            hidden = np.append(desk.turn_inputs, blank)
            for depth in range(3):
                hidden = hidden @ weights[f"play_weights_{depth}"] + weights[f"play_biases_{depth}"]
                hidden = np.maximum(hidden, 0) if depth < 2 else hidden
            card = action_number(max(info.legal_actions, key=action_number))
            gains = np.array([desk.worth[card], desk.favour[card]]) - PLAY_SCALE * hidden
            found = np.array(networks.card_gains(weights, row)[0])
            assert found == pytest.approx(gains, abs=ROUNDING)
            compared += 1
    assert compared > 12


@pytest.mark.slow
def test_a_little_self_play_already_makes_more_bids():
    start = needing_jax().fresh_weights(0)
    from solver.search.training.train import train

    def made(weights):
        context = new_context(table_record(ct.Rules(4, 5))[0], knowledge_of(weights), NO_CLAUSES)
        bids, tricks = np.zeros((2, 2000, 4), np.int64)
        entries.simulate(context, np.ones(1, np.uint64), bids, tricks)
        return (bids == tricks).mean()

    trained = train(start, practice_tables(50, 0), 50, 0.03, 0, lambda *_: None)
    assert made(trained) > made(start) + 0.1
