"""Contests between bots: duplicate deals, separate revisions and a fair ISMCTS."""

from itertools import islice
from random import Random

import pytest

import cutthroat as ct
from benchmarks.contests import Answer, bot_of, contest, lead, stranger
from benchmarks.measurement import Failure
from benchmarks.strength import duel
from gametree.files.rules import load_rules
from gametree.situation import read_info_set
from solver.play.match import THINKING
from tests.support.paths import ROOT


def lowest(turns):
    return [Answer(info.legal_actions[0], seconds=1) for info, _ in turns]


def test_the_luck_of_the_deal_and_the_seat_cancels():
    one, other, _ = contest([stranger, stranger, lowest], (0, 1, 2, 2), [ct.Rules(4, 3)] * 60)
    assert lead(one, other) == (0, 0, 0) and len(set(one.scores)) > 3


def test_the_lead_has_the_sign_of_the_better_player():
    one, other = contest([stranger, lowest], (0, 1, 0, 1), [ct.Rules(4, 5)] * 60)
    assert lead(one, other).low > 0 and (one.pace, other.pace) == (0, 1)


@pytest.mark.slow
def test_a_revision_ties_with_itself():
    assert duel(ROOT, ROOT, [ct.Rules(4, 3)] * 4, effort=0.1).points == (0, 0, 0)


def test_a_bot_that_stops_is_reported(tmp_path):
    (tmp_path / "gametree.py").write_text("raise SystemExit(7)")
    with pytest.raises(Failure, match="exit status 7"), bot_of(tmp_path, THINKING) as broken:
        contest([broken, lowest], (0, 1), [ct.Rules(2, 1)])


@pytest.mark.slow
def test_the_tree_search_bids_sure_tricks_and_takes_the_trick_that_it_needs():
    from benchmarks.tree_search import tree_searcher

    sure = read_info_set(ct.Rules(4, 3), "AS KS QS", "0", None)
    need = read_info_set(ct.Rules(2, 2, "NT"), "AH 2H", "2,2", "KH")
    bid, card = (answer.action for answer in tree_searcher(3000, [(sure, 0), (need, 0)]))
    assert (bid, str(card)) == (3, "AH")


def test_ismcts_is_dealt_from_every_unseen_card_that_fits():
    pytest.importorskip("pyspiel")
    from benchmarks.ismcts import fair_states, searcher

    rules = load_rules("oh-hell", players=4, cards=3, turned="2C")
    info = read_info_set(rules, "AS KH 3D", "1,0,0,1", "9D 4H")
    states = list(islice(fair_states(info, Random(0)), 600))
    assert len({state.information_state_string() for state in states}) == 1
    held = [{c for it in states for c in it.history()[2 + seat : 14 : 4]} for seat in range(4)]
    assert [len(cards) for cards in held] == [46 + 1, 46 - 11 + 1, 3, 46]  # seat 2 has no diamond
    assert searcher(20, [(info, 0)])[0].action in info.legal_actions
