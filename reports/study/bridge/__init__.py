"""The study's two chapters on bridge, each of which tests the claims of one paper."""

from reports.study.bridge import all_trump, greedy
from reports.study.bridge.evidence import BridgeEvidence
from reports.study.content import Chapter
from reports.study.sources import Sources


def chapters(sources: Sources) -> list[Chapter]:
    evidence = BridgeEvidence(sources)
    return [all_trump.chapter(evidence), greedy.chapter(evidence)]
