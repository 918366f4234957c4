"""The study's two-card sheets and restarts, against the deal-by-deal reference."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
import pytest

import cutthroat as ct
from gametree.cards import RANK_LETTERS
from gametree.symmetry import SUITED, UNSUITED, by_strength, hand_classes
from reports.study.content import Bullets, NamedTable
from reports.study.sources import Sources
from reports.study.two_card import heat_maps, playing, spread
from reports.study.two_card.sheet_page import page
from solver.analysis.sheets import fitting
from solver.analysis.sheets.bid_rules import MIDDLE, Spot
from solver.analysis.sheets.fitting import find_sheet
from solver.analysis.sheets.play_rules import ANY_BAND, ANY_RANK
from solver.cfr.bidding import bid_nodes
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
        game = ("With trump", "Without trump")[self.column]
        lists = [part.items for part in printed.parts if isinstance(part, Bullets)] + [[]]
        self.counts, self.exceptions = ([x for x in xs if x.startswith(game)] for xs in lists[:2])
        tables = [part.table for part in printed.parts if isinstance(part, NamedTable)]
        self.bids, self.plays = ({row[0]: row[1:] for row in table.rows} for table in tables[:2])

    def place(self, seat, bids):
        who = "the dealer" if seat == self.rules.players - 1 else f"seat {seat + 1}"
        return f"{who} after {','.join(map(str, bids))}" if bids else who

    def count(self, hand, seat, line):
        line = line or next(c for c in self.counts if ("seat 1" in c) == (seat == 0))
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
        middle = "Seat 2 or 3" if self.rules.players == 4 else "Seat 2"
        who = "Dealer" if seat == self.rules.players - 1 else middle if seat else "Seat 1"
        label = f"{who}, after {total if total < 3 else '3+'}" if seat else who
        own = (line for line in self.exceptions if f", {self.place(seat, earlier)}: bid" in line)
        cell, _, count = next(own, self.bids[label][self.column]).partition(" Count: ")
        for bid, least in re.findall(r"(\d) with (-?\d+)\+", cell):
            if self.count(hand, seat, count) >= int(least):
                return int(bid)
        return int(cell.rstrip(".")[-1])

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

    def holds(self, line, hand, played):
        for card, rank, way in re.findall(r"your (\w+) card's rank is (\d+) or (\w+)", line):
            excess = hand[card in ("low", "side")].rank - int(rank)
            if excess > 0 if way == "less" else excess < 0:
                return False
        for way, rank in re.findall(r"to beat is (at least |below |)a (?:trump|side (\w+))", line):
            winning = played[self.rules.trick_winner(played)]
            least = int({"queen": 12, "": 15}.get(rank, rank))
            is_high = winning.suit == self.rules.trump or winning.rank >= least
            return is_high == (way != "below ")
        return True

    def policy(self, info):
        history, hand = info.history, by_strength(self.rules, info.hand)
        if history.is_bidding:
            return {self.bid(hand, history.bids): 1}
        if hand[0].rank == hand[1].rank and hand[0].suit != self.rules.trump:
            return dict.fromkeys(hand, 0.5)
        aim = (0, 1 + (sum(history.bids) > 2), 3)[history.bids[history.seat]]
        situation = self.situation(hand, history.played)
        word = self.plays[situation][aim].split(" / ")[-self.column]
        for line in self.exceptions:
            is_here = f"“{situation}”" in line and self.place(history.seat, history.bids) in line
            if is_here and self.holds(line, hand, history.played):
                word = re.search(r"”: (\w+)", line)[1]
        return {hand[word in ("low", "side")]: 1}


def worst_losses(slow, rules, seat):
    """After a common run of bids, whole or part, and with any one hand."""
    own, runs, hands = slow._lines.seats[seat], [0.0], [0.0]
    sums = defaultdict(lambda: np.zeros((3, len(own.hands), rules.cards + 1)))
    for bids in slow._auctions:
        worths, play = slow._move_worths(seat, bids), slow._move_chances(seat, bids)
        deals = np.bincount(own.move_of_line, slow._others_chance(seat, bids))
        by_move = play * deals, play * worths, slow._best_moves(seat, worths) * worths
        found = np.array([np.bincount(own.hand_of_move, each) for each in by_move])
        sums[bids[:seat]][:, :, bids[seat]] += found
        reach, value, best = found @ slow._bid_chances(bids[:seat])[:, bids[seat]]
        runs += [(best - value) / reach] if reach >= 0.001 else []
    for earlier, found in sums.items():
        reach, value = (found[:2] * slow._bid_chances(earlier)).sum(axis=2)
        lost = found[2][:, rules.legal_bids(earlier)].max(axis=1) - value
        runs += [lost.sum() / reach.sum()] if reach.sum() >= 0.001 else []
        hands += list(lost[reach > 0] / reach[reach > 0])
    return max(runs), max(hands)


def assert_priced_as_printed(equilibria, column):
    sheets, usual = [find_sheet(each) for each in equilibria], equilibria[column]
    reader = Reader(page(sheets), usual.rules)
    for seat, cost in enumerate(sheets[column].costs):

        def policy(info, seat=seat):
            return (reader if info.history.seat == seat else usual.strategy).policy(info)

        slow = evaluate(usual.rules, policy)
        assert cost == pytest.approx(usual.values[seat] - slow.values[seat], abs=1e-9)
        stated = sheets[column].worst_runs[seat], sheets[column].worst_hands[seat]
        assert stated == pytest.approx(worst_losses(slow, usual.rules, seat), abs=1e-9)
    return sheets[column]


@pytest.mark.parametrize(("players", "column"), [(2, 0), (2, 1), (3, 0)])
@pytest.mark.slow
def test_following_the_printed_page_costs_what_it_says(players, column):
    sheet = assert_priced_as_printed([solved(small(players, t)) for t in ("S", "NT")], column)
    assert max(sheet.costs) < 0.3


@pytest.mark.parametrize(("players", "ranks", "condition"), [(3, 5, "ranks"), (2, 9, "bands")])
@pytest.mark.slow
def test_exceptions_of_every_kind_are_priced_as_printed(monkeypatch, players, ranks, condition):
    for name in ("RUN_LOSS_AIM", "_WORTH_A_LINE", "_SIMPLER_BY"):
        monkeypatch.setattr(fitting, name, 1e-4)
    games = [solved(ct.Rules(players, 2, trump, 2, ranks)) for trump in ("S", "NT")]
    sheet = assert_priced_as_printed(games, 0)
    found = {getattr(it, condition) for each in sheet.reversed_plays.values() for it in each}
    assert sheet.bidding.exceptions and found - {ANY_RANK, ANY_BAND}


@pytest.mark.parametrize("players", [2, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_no_common_run_of_bids_loses_much_with_the_full_deck(players):
    equilibria = [ct.solve(ct.Rules(players, 2, trump)) for trump in ("S", "NT")]
    sheets = list(map(find_sheet, equilibria))
    for solution, sheet in zip(equilibria, sheets, strict=True):
        rules, reader = solution.rules, Reader(page(sheets), solution.rules)
        hands = [by_strength(rules, hand) for hand in hand_classes(rules).hands]
        assert max(sheet.worst_runs) <= 0.25
        for earlier in bid_nodes(rules):
            if (reach := solution.strategy.hand_reach(earlier)).sum() >= 0.001:
                values = np.nan_to_num(solution.strategy.bid_values(earlier), nan=-1.0)
                bids = [reader.bid(hand, earlier) for hand in hands]
                lost = reach @ (values.max(axis=0) - values[bids, range(len(bids))]) / reach.sum()
                assert lost <= sheet.worst_runs[len(earlier)] + 1e-9


def test_sheets_are_priced_against_a_dealer_computed_on_demand(monkeypatch):
    monkeypatch.setattr(tuning, "stores_dealer", lambda rules: False)
    equilibria = [solved.__wrapped__(small(2, trump)) for trump in ("S", "NT")]
    assert equilibria[0].strategy.profile.answers_on_demand
    assert_priced_as_printed(equilibria, 0)


def test_a_sheet_bids_sensibly_after_a_bid_that_is_never_made():
    solution = solved(ct.Rules(3, 2, "NT", 4, 3))
    assert not solution.strategy.hand_reach((1,)).any()
    assert 0 in find_sheet(solution).bidding.steps[Spot(MIDDLE, 1)]


def test_other_equilibria_are_certified_listed_and_different():
    sources, usual = Sources(quick=True, cache=usual_folder()), solved(small(2, "NT"))
    family = spread.family_of(sources, usual)
    assert list(sources.used.values()) == family[1:] != []
    for solution in family[1:]:
        slow = evaluate(solution.rules, solution.strategy.policy)
        assert solution.values == pytest.approx(slow.values, abs=1e-9)
        assert sum(slow.gains) <= usual.target
    assert spread.widest_spread([family]) > 10 * usual.target


@pytest.mark.parametrize(
    ("shares", "rule"),
    [
        ((0.95, 0.99, 0.91, 1), "win"),
        ((0.05, 0.3, 0.01, 0), "usually duck"),
        ((1, 0.2, 0.6, 0.25), "usually win with trump; usually duck without trump"),
        ((0.08, 0.01, 0.7, 0.9), "duck with 2 players; usually win with 3 players"),
        ((0, 0, 1, 0), "win for 3 players with trump; duck otherwise"),
        ((0.5, 0.499, 0.501, 0.5), "either card"),
    ],
)
def test_a_rule_of_play_names_what_divides_the_games(shares, rule):
    games = [small(players, trump) for players in (2, 3) for trump in ("S", "NT")]
    assert playing.rule_of_play(dict(zip(games, shares, strict=True)), "duck", "win") == rule


def test_heat_maps_put_suited_hands_above_the_diagonal():
    solution = solved(small(2))
    cells = heat_maps.cells(heat_maps.usual_bidding(solution, 0), (SUITED, UNSUITED))
    for (across, up), chances in cells.items():
        hand = f"{RANK_LETTERS[across]}H {RANK_LETTERS[up]}{'H' if up > across else 'D'}"
        assert list(chances) == list(solution.policy(hand).values())
    assert any(cells[across, up].argmax() != cells[up, across].argmax() for across, up in cells)
