"""The bridge chapters: the claims and their verdicts."""

import sys

import pytest

from reports.study import bridge
from reports.study.bridge import evidence, greedy
from reports.study.content import NamedTable
from reports.study.files import study_files
from reports.study.sources import Sources
from solver.storage.cache import usual_folder


def test_a_master_that_was_led_is_no_evidence_on_the_papers_rules(monkeypatch):
    sample = [{"greedy": 1, "missed_ducks": [{"lost": 1, "after": []}]}]
    monkeypatch.setattr(evidence.BridgeEvidence, "defences", lambda _: sample)
    (claim,) = greedy._saving_cards(evidence.BridgeEvidence(Sources(quick=True, cache=None)))
    assert claim.verdict is None


@pytest.mark.slow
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
