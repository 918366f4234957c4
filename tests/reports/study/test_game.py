"""The study's chapter on larger hands and the whole game."""

import pytest

from reports.study import game
from reports.study.content import NamedTable
from reports.study.files import study_files
from reports.study.game import seats
from reports.study.game.evidence import GameEvidence
from reports.study.sources import Sources
from solver.storage.cache import usual_folder


@pytest.mark.slow
def test_the_quick_chapter_agrees_with_the_exact_hand_and_follows_its_figures():
    sources = Sources(quick=True, cache=usual_folder())
    chapter = game.chapter(sources)
    tables = {part.name: part.table for part in chapter.parts if isinstance(part, NamedTable)}
    exact, sampled = (list(map(float, row[1:])) for row in tables["game-dealer"].rows[:2])
    assert sampled == pytest.approx(exact, abs=0.5) and min(exact) > 2
    assert tables["game-habits"].rows[-1][0] == "max"
    assert "dealer's handicap" in study_files([chapter], {}, quick=True)["README.md"]
    evidence = GameEvidence(sources)
    evidence.seats[4]["leads"] = [(0, 0.1), (2, 0.1), (-2, 0.1), (0, 0.1)]
    assert "seat 2 is worth 4.0 points more than in seat 3" in seats.start_answer(evidence)
    evidence.seats[4]["leads"] = [(0, 2), (2, 2), (-2, 2), (0, 2)]
    assert "no starting seat" in seats.start_answer(evidence)
