"""The bridge chapters: the claims and their verdicts."""

import re
import sys

import pytest

from reports.study import bridge
from reports.study.bridge import evidence, greedy, verdicts
from reports.study.content import NamedTable
from reports.study.files import study_files
from reports.study.markdown import chapter_markdown
from reports.study.sources import Sources
from solver.analysis.intervals import mean
from solver.storage.cache import usual_folder


def test_a_master_that_was_led_is_no_evidence_on_the_papers_rules(monkeypatch):
    sample = [{"greedy": 1, "missed_ducks": [{"lost": 1, "after": []}]}]
    monkeypatch.setattr(evidence.BridgeEvidence, "defences", lambda _: sample)
    (claim,) = greedy._saving_cards(evidence.BridgeEvidence(Sources(quick=True, cache=None)))
    assert claim.verdict is None


def test_an_interval_stops_at_what_is_possible():
    few = mean([1, 1, 0])
    assert few.low < 0 and few.high > 1
    assert verdicts.in_percent(few) == "66.7% (0.0 to 100.0)"
    assert verdicts.in_losses(few).startswith("0.67 (0.00 to 2.")


@pytest.mark.slow
def test_the_preview_leaves_out_what_its_samples_cannot_say():
    chapters = bridge.chapters(Sources(quick=True, cache=usual_folder()))
    text = "".join(map(chapter_markdown, chapters))
    assert text.count("This preview") == 2 and "is balanced" not in text
    bounds = [float(it) for pair in re.findall(r"% \((\S+) to (\S+)\)", text) for it in pair]
    assert bounds and min(bounds) >= 0 and max(bounds) <= 100
    assert not re.search(r"\b(inf|nan)\b", text)


@pytest.mark.slow
def test_the_quick_chapters_need_no_endplay_and_judge_every_claim(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    monkeypatch.setattr(evidence, "QUICK", evidence.QUICK._replace(tables=2, shaped=1))
    chapters = bridge.chapters(Sources(quick=True, cache=usual_folder()))
    tables = [
        part for chapter in chapters for part in chapter.parts if isinstance(part, NamedTable)
    ]
    found = {row[0]: row[1] for t in tables if t.name.endswith("claims") for row in t.table.rows}
    assert len(found) == 22 + 6
    assert found["AT1: the last trick's leader is worse off, with random cards"] == "true"
    assert {found[f"AT{n}: no side can take all 13 tricks"] for n in (1, 2, 3)} == {"false"}
    assert found["The worked result, 3 tricks for the defence, is optimal"] == "false"
    assert found["None of South's cards in the worked deal loses a trick"] == "true"
    assert found["More than 40 invites wild bids: game pays on a thinner chance"] == "true"
    assert found["40 a trick is balanced"] == "unsettled"  # on two deals
    cached = bridge.chapters(Sources(quick=True, cache=usual_folder()))
    assert study_files(cached, {}, True) == study_files(chapters, {}, True)
