"""The bridge chapters: their intervals, their verdicts and their samples."""

import sys
from fractions import Fraction
from random import Random

import pytest
from scipy import stats

from gametree.bridge.auction import Bid
from gametree.bridge.deals import holdings
from reports.study import bridge
from reports.study.bridge import bidding, evidence, greedy, samples
from reports.study.bridge.verdicts import every, mean, share, unpaired
from reports.study.content import NamedTable
from reports.study.files import study_files
from reports.study.sources import Sources
from solver.storage.cache import usual_folder


def test_intervals_agree_with_scipy():
    values = [0, 1, 1, 2, 5, 3]
    assert mean(values)[1:3] == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    wilson = stats.binomtest(3, 40).proportion_ci(method="wilson")
    assert share([True] * 3 + [False] * 37)[1:3] == pytest.approx(wilson)
    # Newcombe's first example: 56 of 70 against 48 of 80.
    gap = unpaired(share(n < 56 for n in range(70)), share(n < 48 for n in range(80)))
    assert gap[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_verdict_needs_an_interval_that_clears_the_test():
    sample = mean([0, 1] * 50)
    assert [sample.exceeds(bar) for bar in (0.3, 0.45, 0.7)] == [True, None, False]
    assert [sample.is_below(bar) for bar in (0.3, 0.45, 0.7)] == [False, None, True]
    assert mean([1] * 5).exceeds(0) is None
    assert [every(v) for v in ([True, True], [True, None], [None, False])] == [True, None, False]


def test_game_and_its_break_even_chance():
    games = [bidding.game_bid("AT", value) for value in (30, 40, 50)]
    assert games == [Bid(4, "AT"), Bid(3, "AT"), Bid(2, "AT")]
    assert bidding.break_even(Bid(3, "AT"), 40) == Fraction(130 + 50, 180 + 420 - 170)


def test_a_shaped_deal_has_its_shapes():
    deal = samples.shaped_deal(Random(1), (5, 2, 1, 5), (1, 5, 5, 2))
    lengths = [list(map(len, holdings(hand))) for hand in deal.hands[::2]]
    assert lengths == [[5, 2, 1, 5], [1, 5, 5, 2]]
    assert samples.points(samples.side_cards(deal, 0)) >= 20


def test_samples_do_not_depend_on_the_threads_and_losses_add_up(monkeypatch):
    found = []
    for threads in "12":
        monkeypatch.setenv("CUTTHROAT_THREADS", threads)
        found.append(samples.defences(cards=6, deals=20))
    assert found[0] == found[1]
    for record in found[0]:
        assert sum(record["lost_by_rule"].values()) == record["greedy"] <= record["due"]
        assert sum(record["cards_by_rule"].values()) == 12


def test_a_master_that_was_led_is_no_evidence_on_the_papers_rules(monkeypatch):
    sample = [{"greedy": 1, "missed_ducks": [{"lost": 1, "after": []}]}]
    monkeypatch.setattr(evidence.Evidence, "defences", lambda _: sample)
    (claim,) = greedy._saving_cards(
        evidence.Evidence(Sources(quick=True, cache=usual_folder()))
    ).claims
    assert claim.verdict is None


def test_the_quick_chapters_need_no_endplay_and_judge_every_claim(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    monkeypatch.setattr(evidence, "QUICK", evidence.QUICK._replace(tables=2, shaped=0))
    chapters = bridge.chapters(Sources(quick=True, cache=usual_folder()))
    tables = [
        part for chapter in chapters for part in chapter.parts if isinstance(part, NamedTable)
    ]
    verdicts = {row[0]: row[1] for t in tables if t.name.endswith("claims") for row in t.table.rows}
    assert len(verdicts) == 22 + 6
    assert verdicts["AT1: the last trick's leader is worse off, with random cards"] == "true"
    assert {verdicts[f"AT{n}: no side can take all 13 tricks"] for n in (1, 2, 3)} == {"false"}
    assert verdicts["The worked result, 3 tricks for the defence, is optimal"] == "false"
    assert verdicts["None of South's cards in the worked deal loses a trick"] == "true"
    assert verdicts["More than 40 invites wild bids: game pays on a thinner chance"] == "true"
    assert verdicts["40 a trick is balanced"] == "unsettled"  # on two deals
    cached = bridge.chapters(Sources(quick=True, cache=usual_folder()))
    assert study_files(cached, {}, True) == study_files(chapters, {}, True)
