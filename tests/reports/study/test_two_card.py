"""The study's two-card sheets and restarts, against the deal-by-deal reference."""

import re
from functools import cache

import pytest

import cutthroat as ct
from gametree.cards import RANK_LETTERS
from gametree.symmetry import SUITED, UNSUITED, by_strength
from reports.study.content import Bullets, NamedTable
from reports.study.sources import Sources
from reports.study.two_card import heat_maps, playing, spread
from reports.study.two_card.sheet_page import cost_table, page
from solver.analysis.sheets.bid_rules import MIDDLE, Spot
from solver.analysis.sheets.play_rules import ONE_OVER, Dilemma
from solver.analysis.sheets.pricing import find_sheet
from solver.methods.two_card import tuning
from solver.storage.cache import usual_folder
from tests.support.reference import evaluate


def small(players, trump="S"):
    return ct.Rules(players, 2, trump, 3 if players == 2 else 2, 4)


@cache
def solved(rules):
    return Sources(quick=True, cache=usual_folder()).solve(rules)


class Reader:
    """Follows a printed page, knowing nothing but its words."""

    def __init__(self, printed, rules):
        self.rules, self.column = rules, int(rules.trump == "NT")
        self.counts = next(part for part in printed.parts if isinstance(part, Bullets)).items
        tables = [part.table for part in printed.parts if isinstance(part, NamedTable)]
        self.bids, self.plays = ({row[0]: row[1:] for row in table.rows} for table in tables[:2])

    def count(self, hand, seat):
        game = ("With trump", "Without trump")[self.column]
        (line,) = (c for c in self.counts if c.startswith(game) and ("seat 1" in c) == (seat == 0))
        worths = []
        for card in hand:
            name = "trump" if card.suit == self.rules.trump else "card"
            shift = re.search(rf"{name} = rank(?: ([-+]) (\d+))?", line)
            worths.append(max(card.rank + int("".join(shift.groups("0"))), 0) if shift else 0)
        weight = 2 if "double the weaker" in line else 0 if "only the stronger" in line else 1
        total, suited = worths[0] + weight * worths[1], re.search(r"(add|subtract) (\d+)", line)
        if suited and hand[0].suit == hand[1].suit != self.rules.trump:
            total += int(suited[2]) * (1 if suited[1] == "add" else -1)
        return total

    def bid(self, hand, earlier):
        seat, total = len(earlier), sum(earlier)
        who = "Dealer" if seat == self.rules.players - 1 else f"Seat {seat + 1}"
        label = f"{who}, after {total if total < 3 else '3+'}" if seat else who
        cell = self.bids[label][self.column]
        for bid, least in re.findall(r"(\d) with (-?\d+)\+", cell):
            if self.count(hand, seat) >= int(least):
                return int(bid)
        return int(cell[-1])

    def situation(self, hand, played):
        trumps = sum(card.suit == self.rules.trump for card in hand)
        if not played:
            return "Lead from two trumps" if trumps else "Lead from two side cards"
        winning = played[self.rules.trick_winner(played)]
        winners = sum(self.rules.beats(card, winning) for card in hand)
        if trumps == 2 or hand[0].suit == played[0].suit:
            return ("Neither wins", "Only the higher wins", "Both cards win")[winners]
        if trumps:
            return f"Void, one trump, it {'wins' if winners else 'loses'}"
        return "Void, two side cards"

    def policy(self, info):
        history, hand = info.history, by_strength(self.rules, info.hand)
        if history.is_bidding:
            return {self.bid(hand, history.bids): 1}
        if hand[0].rank == hand[1].rank and hand[0].suit != self.rules.trump:
            return dict.fromkeys(hand, 0.5)
        aim = (0, 1 + (sum(history.bids) > 2), 3)[history.bids[history.seat]]
        word = self.plays[self.situation(hand, history.played)][aim].split(" / ")[-self.column]
        return {hand[word in ("low", "side")]: 1}


def assert_priced_as_printed(equilibria, column):
    sheets, usual = [find_sheet(each) for each in equilibria], equilibria[column]
    reader = Reader(page(sheets), usual.rules)
    for seat, cost in enumerate(sheets[column].costs):

        def policy(info, seat=seat):
            return (reader if info.history.seat == seat else usual.strategy).policy(info)

        value = evaluate(usual.rules, policy).values[seat]
        assert cost == pytest.approx(usual.values[seat] - value, abs=1e-9)
    return sheets[column].costs


@pytest.mark.parametrize(("players", "column"), [(2, 0), (2, 1), (3, 0)])
def test_following_the_printed_page_costs_what_it_says(players, column):
    costs = assert_priced_as_printed([solved(small(players, t)) for t in ("S", "NT")], column)
    assert max(costs) < 0.3


def test_sheets_are_priced_against_a_dealer_computed_on_demand(monkeypatch):
    monkeypatch.setattr(tuning, "stores_dealer", lambda rules: False)
    equilibria = [solved.__wrapped__(small(2, trump)) for trump in ("S", "NT")]
    assert equilibria[0].strategy.profile.answers_on_demand
    assert_priced_as_printed(equilibria, 0)


def test_a_sheet_bids_sensibly_after_a_bid_that_is_never_made():
    solution = solved(ct.Rules(3, 2, "NT", 4, 3))
    assert not solution.strategy.hand_reach((1,)).any()
    assert 0 in find_sheet(solution).bidding.steps[Spot(MIDDLE, 1)]


def test_a_missed_aim_names_its_seat():
    sheet = find_sheet(solved(small(2)))
    assert "met in every seat" in cost_table([sheet._replace(costs=[0.09, 0])]).table.note
    assert "missed for the dealer" in cost_table([sheet._replace(costs=[0, 0.11])]).table.note


def test_other_equilibria_are_certified_listed_and_different():
    sources, usual = Sources(quick=True, cache=usual_folder()), solved(small(2, "NT"))
    family = spread.family_of(sources, usual)
    assert list(sources.used.values()) == family[1:] != []
    for solution in family[1:]:
        slow = evaluate(solution.rules, solution.strategy.policy)
        assert solution.values == pytest.approx(slow.values, abs=1e-9)
        assert sum(slow.gains) <= usual.target
    assert spread.widest_spread([family]) > 10 * usual.target


def test_advice_names_the_games_that_disagree(monkeypatch):
    games = [solved(small(2)), solved(small(3))]
    shares = dict(zip(games, (0.01, 0.7), strict=True))
    monkeypatch.setattr(playing, "stronger_shares", lambda game, _: [shares[game]] * 4)
    words = playing.consensus(games, Dilemma.TRUMP_WINS, ONE_OVER, "duck", "win")
    assert words == "duck. The exceptions: for 3 players with trump, usually win"


def test_heat_maps_put_suited_hands_above_the_diagonal():
    solution = solved(small(2))
    cells = heat_maps.cells(solution, 0, (SUITED, UNSUITED))
    for (across, up), chances in cells.items():
        hand = f"{RANK_LETTERS[across]}H {RANK_LETTERS[up]}{'H' if up > across else 'D'}"
        assert list(chances) == list(solution.policy(hand).values())
    assert any(cells[across, up].argmax() != cells[up, across].argmax() for across, up in cells)
