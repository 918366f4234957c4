"""The study's chapter on larger hands and the whole game."""

import numpy as np
import pytest

import cutthroat as ct
from gametree.parsing import parse_cards
from gametree.schedule import game_schedule
from reports.study import game
from reports.study.content import NamedTable
from reports.study.files import study_files
from reports.study.game import samples, seats
from reports.study.game.evidence import Evidence
from reports.study.game.point_counts import Guide, fit_guide
from reports.study.sources import Sources
from solver.search.model import Model
from solver.storage.cache import usual_folder

GUIDE = Guide((1, 4, 3, 2, 2, 1))


@pytest.mark.parametrize(
    ("hand", "bids", "points", "bid"),
    [
        ("AS 9S 2S", (), 10, 2),
        ("AH KH 2D", (), 4, 1),
        ("AH KH 2D", (1, 1), 4, 0),  # barred, with nothing left over
        ("AH KH 2S", (1, 1), 6, 2),  # barred, with 2 left over
        ("2H 3H 4H", (2, 1), 1, 1),
        ("AS KS QS", (0, 0), 13, 2),
    ],
)
def test_a_guide_bids_as_the_chapter_says(hand, bids, points, bid):
    turn = ct.BidTurn(ct.Rules(3, 3), len(bids) + 1, parse_cards(hand), bids)
    assert (GUIDE.points(turn), GUIDE.bid(turn)) == (points, bid)


def test_fitting_finds_a_guide_that_bids_like_its_teacher(monkeypatch):
    def policy(self, info):
        turn = ct.BidTurn(self.rules, info.history.seat + 1, info.hand, info.history.bids)
        return {bid: float(bid == GUIDE.bid(turn)) for bid in turn.legal}

    monkeypatch.setattr(Model, "chances", policy)
    assert fit_guide([ct.Rules(4, 6), ct.Rules(4, 8)], 100, seed=0) == GUIDE


def test_whole_games_follow_the_moving_dealer(monkeypatch):
    """Here only the dealer scores, a point for each card, unless it has a habit."""

    def scores(rules, hands, seed, habits):
        points = 0 if rules.players in habits else rules.cards
        return np.tile([0] * (rules.players - 1) + [points], (hands, 1))

    monkeypatch.setattr(samples, "scores", scores)
    totals = np.zeros(5)
    for number, (cards, _) in enumerate(game_schedule(5)):
        totals[(number - 1) % 5] += cards
    found = samples.seats(5, games=2)
    assert [lead for lead, _ in found["leads"]] == pytest.approx(totals - totals.mean())
    assert found["handicaps"]["NT"][2] == (-3, 0)
    cost = samples.habit_costs(5, ["zero"], games=5)["zero"]["cost"]
    assert cost[0] == pytest.approx(totals.mean())


def test_the_quick_chapter_agrees_with_the_exact_hand_and_follows_its_figures():
    sources = Sources(quick=True, cache=usual_folder())
    chapter = game.chapter(sources)
    tables = {part.name: part.table for part in chapter.parts if isinstance(part, NamedTable)}
    exact, sampled = (list(map(float, row[1:])) for row in tables["game-dealer"].rows[:2])
    assert sampled == pytest.approx(exact, abs=0.5) and min(exact) > 2
    assert tables["game-habits"].rows[-1][0] == "max"
    assert "dealer's handicap" in study_files([chapter], {}, quick=True)["README.md"]
    evidence = Evidence(sources)
    evidence.seats[4]["leads"] = [(0, 0.1), (2, 0.1), (-2, 0.1), (0, 0.1)]
    assert "seat 2 is worth 4.0 points more than in seat 3" in seats.start_answer(evidence)
    evidence.seats[4]["leads"] = [(0, 2), (2, 2), (-2, 2), (0, 2)]
    assert "no starting seat" in seats.start_answer(evidence)
