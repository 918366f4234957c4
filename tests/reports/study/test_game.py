"""The study's chapter on larger hands and the whole game."""

import re
from collections import Counter

import pytest

import cutthroat as ct
from reports.study import game
from reports.study.content import Bullets, NamedTable
from reports.study.files import study_files
from reports.study.game import seats
from reports.study.game.evidence import QUICK, GameEvidence
from reports.study.game.guide_page import costly_runs, page
from reports.study.sources import Sources
from solver.analysis.forecasts import bidding_rounds
from solver.analysis.point_counts import GuidePrice
from solver.play import experiments
from solver.storage.cache import usual_folder
from tests.support.sheets import RANKS, turns_of


@pytest.mark.slow
def test_the_quick_chapter_agrees_with_the_exact_hand_and_follows_its_figures(monkeypatch):
    monkeypatch.setattr(game.evidence, "QUICK", QUICK._replace(searched_deals=12))
    sources = Sources(quick=True, cache=usual_folder())
    chapter, *_ = game.chapters(sources)
    tables = {part.name: part.table for part in chapter.all_parts if isinstance(part, NamedTable)}
    exact, sampled = (list(map(float, row[1:])) for row in tables["game-dealer"].rows[:2])
    assert sampled == pytest.approx(exact, abs=0.5) and min(exact) > 2
    assert tables["game-habits"].rows[-1][0] == "max"
    assert len(tables["game-check"].rows) == 3
    assert "falls less far behind" in study_files([chapter], {}, quick=True)["README.md"]
    evidence = GameEvidence(sources)
    evidence.seats[4]["leads"] = [(0, 0.1), (2, 0.1), (-2, 0.1), (0, 0.1)]
    assert "worth 4.0 points more than the worst" in seats.start_answer(evidence)
    evidence.seats[4]["leads"] = [(0, 2), (2, 2), (-2, 2), (0, 2)]
    assert "no clearly best" in seats.start_answer(evidence)
    assert (
        "agree, within sampling error, at both" in seats.dealer_section(evidence, sources).parts[-1]
    )
    evidence.seats[4]["handicaps"]["NT"][0], evidence.first_bids[4] = (3.9, 0.02), 1.0
    words = seats.dealer_section(evidence, sources).parts[-1]
    assert re.search("1 of the 2.*3.90 ± 0.02.*3.56.*100%.*92%.*bid 1 more often", words)


def printed_bid(sheet, turn):
    """Follows the page, knowing nothing but its words."""
    rules, seat, total = turn.rules, len(turn.bids), sum(turn.bids)
    table = next(part.table for part in sheet.parts if isinstance(part, NamedTable))
    rows = {row[0]: dict(zip(table.columns, row, strict=True)) for row in table.rows}
    is_dealer = turn.seat == rules.players
    place = ("dealer" if is_dealer else f"seat {turn.seat}") + f" after {total}" * bool(seat)
    row = rows.get(f"{rules.cards}, {place}") or rows[str(rules.cards)]

    def cell(column, index=0):
        numbers = row.get(column, "0").split(" / ")
        return int(numbers[index if numbers[1:] else 0])

    longest = max(Counter(card.suit for card in turn.hand).values())
    points = cell("Start, by seat", seat) + total * cell("Trick bid", is_dealer)
    points += longest * cell("Longest suit", seat > 0)
    for column in table.columns:
        if named := re.fullmatch(r"(Trump |Side |)([AKQJ\d –]+)", column):
            ranks = [RANKS[word] for word in re.split("[ –]", named[2])]
            cards = turn.trumps if named[1] == "Trump " else turn.side_cards
            points += cell(column) * sum(ranks[-1] <= card.rank <= ranks[0] for card in cards)
    lines = [line for part in sheet.parts if isinstance(part, Bullets) for line in part.items]
    for line in (line for line in lines if line.startswith(f"{rules.cards} cards")):
        for where, more in re.findall(r"[:;] ([^:]+): ([-+]\d+)", line):
            points += int(more) * (where in (place, f"bids {','.join(map(str, turn.bids))}"))
    bid = min(max(points // 10, 0), rules.cards)
    if bid in turn.legal:
        return bid
    return bid + 1 if bid == 0 or (points % 10 >= 5 and bid < rules.cards) else bid - 1


@pytest.mark.parametrize("trump", ["S", "NT"])
@pytest.mark.slow
def test_the_printed_guides_are_those_that_were_priced(trump):
    kinds = [ct.Rules(3, cards, trump) for cards in (3, 5, 17)]
    guides, prices = zip(*experiments.guides(kinds, 20_000), strict=True)
    sheet = page(*(dict(zip(kinds, each, strict=True)) for each in (guides, prices)))
    assert any(guide.own_counts for guide in guides) and any(guide.adjustments for guide in guides)
    for rules, guide in zip(kinds, guides, strict=True):
        for turn, _ in turns_of(rules, bidding_rounds(rules, 400, seed=2)):
            assert printed_bid(sheet, turn) == guide.bid(turn), turn


def test_a_clearly_costly_run_is_admitted():
    safe = GuidePrice((0.1, 0.01), (0.3, 0.1), 50, 3, 0)
    assert re.search("50 such runs, 3 .*no more than chance", costly_runs({ct.Rules(3, 4): safe}))
    words = costly_runs({ct.Rules(3, 4): safe, ct.Rules(3, 5): safe._replace(clear_misses=2)})
    assert words.endswith("can explain for 2 runs with 5 cards for 3 players with trump.")
