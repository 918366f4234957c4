"""Work that reports no progress still stops when it is cancelled."""

import threading
from contextlib import contextmanager

import pytest

import cutthroat as ct
from gametree.bridge.deals import parse_deal
from gametree.bridge.play import Position
from gametree.bridge.strains import Strain
from gametree.situation import read_info_set
from solver.bridge import open_hands
from solver.habits.locking import build_locks
from solver.runtime.scope import Scope, within
from solver.search.model import Model


@contextmanager
def cancelled_meanwhile():
    with within(Scope(cancelled=(cancelled := threading.Event()))), pytest.raises(ct.Cancelled):
        cancelled.set()
        yield


@pytest.mark.parametrize("habit", ["coin", "greedy"])
def test_tabulating_a_habit_stops(habit):
    with cancelled_meanwhile():
        build_locks(ct.Rules(3, 2, suits=2, ranks=5), {1: habit}, pytest.fail)


def test_a_bots_search_and_a_simulation_stop():
    model = Model(rules := ct.Rules(3, 3))
    with cancelled_meanwhile():
        model.choose(read_info_set(rules, "AS KS 2H", None, None), 0, 0.0001)
    with cancelled_meanwhile():
        model.simulate(1, 0)


def test_even_a_short_bridge_search_stops(monkeypatch):
    monkeypatch.setattr(open_hands, "walk", lambda *_: open_hands.state.REACHED)
    position = Position.opening(parse_deal("N:A.2.3. K.A..2 .K.A.3 2..K.A"), Strain("S"), 0)
    with cancelled_meanwhile():
        open_hands.OpenHands(table_bytes=0).value(position)


def asking_advice(session):
    """A bot or a habit whose own call finds this session cancelled."""

    def bid(turn):
        session.cancel()
        return ct.advise(turn.rules, turn.hand, turn.bids, session=session).best[0]

    return bid


def test_a_users_function_is_not_blamed_for_being_cancelled():
    with pytest.raises(ct.Cancelled):
        ct.match(ct.Rules(2), [asking_advice(session := ct.Session())] * 2, 2, session=session)
    with pytest.raises(ct.Cancelled):
        ct.solve(ct.Rules(2), habits={1: asking_advice(session := ct.Session())}, session=session)


def test_a_bot_that_cancels_only_its_own_session_has_failed():
    with pytest.raises(ct.InputError, match=r"The bot bid .* failed"):
        ct.match(ct.Rules(2), [asking_advice(ct.Session())] * 2, 2)
