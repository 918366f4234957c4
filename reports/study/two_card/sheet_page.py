"""A cheat sheet as one printable page."""

from collections.abc import Mapping, Sequence

from gametree.cards import ACE
from gametree.rules import Rules
from reports.study.content import Bullets, Chapter, NamedTable, Part, table
from reports.study.phrases import seat_words, trump_words
from reports.study.two_card.games import AIMS, games_table
from reports.two_card.styles import card_words
from reports.words import listed, points
from solver.analysis.sheets.bid_rules import DEALER, HIGH_TOTAL, LEADER, MIDDLE, Count, Spot
from solver.analysis.sheets.play_rules import Dilemma
from solver.analysis.sheets.pricing import Sheet

COST_AIM = 0.1  # points per hand
_DILEMMAS = {
    Dilemma.LEAD_SIDE: "Lead from two side cards",
    Dilemma.LEAD_TRUMPS: "Lead from two trumps",
    Dilemma.BOTH_WIN: "Both cards win",
    Dilemma.HIGHER_WINS: "Only the higher wins",
    Dilemma.NEITHER_WINS: "Neither wins",
    Dilemma.TRUMP_WINS: "Void, one trump, it wins",
    Dilemma.TRUMP_LOSES: "Void, one trump, it loses",
    Dilemma.DISCARD: "Void, two side cards",
}
_LOWER_WEIGHTS = {0: "only the stronger card counts", 2: "double the weaker card"}


def count_words(rules: Rules, count: Count) -> str:
    side = "side card" if rules.has_trump_suit else "card"
    clauses = []
    if rules.has_trump_suit:
        clauses.append("trump = rank" + f" + {count.trump_bonus}" * bool(count.trump_bonus))
    if count.side_floor == ACE:
        clauses.append(f"{side} = 0")
    else:
        clauses.append(f"{side} = rank" + f" - {count.side_floor}" * bool(count.side_floor))
    if count.lower_weight in _LOWER_WEIGHTS:
        clauses.append(_LOWER_WEIGHTS[count.lower_weight])
    if count.suited:
        verb = "add" if count.suited > 0 else "subtract"
        clauses.append(f"{verb} {abs(count.suited)} for two {side}s of one suit")
    return "; ".join(clauses)


def _spot_label(rules: Rules, spot: Spot) -> str:
    if spot.role == LEADER:
        return "Seat 1"
    middle = "Seat " + " or ".join(map(str, range(2, rules.players)))
    who = {MIDDLE: middle, DEALER: "Dealer"}[spot.role]
    return f"{who}, after {spot.total}{'+' * (spot.total == HIGH_TOTAL)}"


def bid_table(sheets: Sequence[Sheet]) -> NamedTable:
    rules = sheets[0].rules
    rows = [
        [_spot_label(rules, spot), *(_steps_words(sheet.bidding.steps[spot]) for sheet in sheets)]
        for spot in sorted(sheets[0].bidding.steps)
    ]
    columns = ["Seat, tricks bid so far", *(trump_words(s.rules).capitalize() for s in sheets)]
    note = (
        '"1 with 8+" means: bid 1 with a count of 8 or more. An earlier bid that the equilibrium '
        "never makes is taken to say nothing about the cards."
    )
    return table(f"two-card-sheet-bids-{rules.players}", "What to bid", columns, rows, note=note)


def _steps_words(steps: Mapping[int, int]) -> str:
    lowest, *higher = steps
    if not higher:
        return f"always {lowest}"
    return ", ".join([*(f"{bid} with {steps[bid]}+" for bid in reversed(higher)), f"else {lowest}"])


def play_table(sheets: Sequence[Sheet]) -> NamedTable:
    """The first sheet has a trump, and so meets every situation."""
    rows = []
    for dilemma in sheets[0].play:
        plays = [sheet.play[dilemma] for sheet in sheets if dilemma in sheet.play]
        cards = [word.removesuffix(" card") for word in card_words(dilemma.holding)]
        words = [[cards[stronger] for stronger in by_game] for by_game in zip(*plays, strict=True)]
        rows.append([_DILEMMAS[dilemma], *(" / ".join(dict.fromkeys(each)) for each in words)])
    note = (
        "Two words: with trump / without. Under, over: all the bids total less, or more, than 2. "
        "Wins: beats the trick so far. The rows on both, the higher and neither are for two cards "
        "of the suit led, or two trumps. With side cards of equal rank, toss a coin."
    )
    name = f"two-card-sheet-play-{sheets[0].rules.players}"
    return table(name, "Which card to play first", ["Situation", *AIMS], rows, note=note)


def cost_table(sheets: Sequence[Sheet]) -> NamedTable:
    players = sheets[0].rules.players
    rows = [[trump_words(s.rules).capitalize(), *map(points, s.costs)] for s in sheets]
    misses = [
        f"{seat_words(sheet.rules, seat)} {trump_words(sheet.rules)}"
        for sheet in sheets
        for seat, cost in enumerate(sheet.costs)
        if cost >= COST_AIM
    ]
    verdict = f"missed for {listed(misses)}" if misses else "met in every seat"
    note = (
        "Exact, for one seat that bids and plays by this page while the others keep to the "
        f"equilibrium. The aim of under {COST_AIM} is {verdict}."
    )
    return games_table(f"sheet-costs-{players}", "Cost in points per hand", ["Game"], rows, note)


def _count_lines(sheet: Sheet) -> list[str]:
    """A count is left out if no bid depends on it."""
    rules, steps, lines = sheet.rules, sheet.bidding.steps, []
    later = "dealer" if rules.players == 2 else "later seats"
    for is_later, count in enumerate(sheet.bidding.counts):
        if any(len(steps[spot]) > 1 for spot in steps if (spot.role != LEADER) == is_later):
            who = later if is_later else "seat 1"
            lines.append(f"{trump_words(rules).capitalize()}, {who}: {count_words(rules, count)}.")
    return lines


def page(sheets: Sequence[Sheet]) -> Chapter:
    """From one table size's sheets, with trump and without."""
    players = sheets[0].rules.players
    parts: list[Part] = [
        "Add up your two cards. Jack is 11, queen 12, king 13 and ace 14; no card counts below 0."
        " Any trump is stronger than any side card.",
        Bullets([line for sheet in sheets for line in _count_lines(sheet)]),
        bid_table(sheets),
        play_table(sheets),
        cost_table(sheets),
    ]
    title = f"Cheat sheet: two cards, {players} players"
    return Chapter(f"sheet-two-cards-{players}-players", title, parts, is_sheet=True)
