"""A cheat sheet as one printable page."""

from collections.abc import Iterator, Sequence

from gametree.cards import ACE
from gametree.rules import Rules
from reports.one_card_words import rank_name
from reports.study.content import Bullets, Chapter, NamedTable, Part, table
from reports.study.phrases import COMMON, rough, seat_words, trump_words
from reports.study.two_card.games import AIMS, UNDER_AND_OVER, games_table
from reports.two_card.styles import card_words
from reports.words import decimals, listed, points, spell_bids
from solver.analysis.sheets.bid_rules import DEALER, HIGH_TOTAL, LEADER, MIDDLE, Count, Spot, Steps
from solver.analysis.sheets.fitting import Sheet
from solver.analysis.sheets.play_rules import (
    ANY_BAND,
    ANY_RANK,
    BAND_RANKS,
    Dilemma,
    Reversal,
    aim_after,
)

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


def _steps_words(steps: Steps) -> str:
    lowest, *higher = steps
    if not higher:
        return f"always {lowest}"
    return ", ".join([*(f"{bid} with {steps[bid]}+" for bid in reversed(higher)), f"else {lowest}"])


def _card(dilemma: Dilemma, stronger: bool) -> str:
    return card_words(dilemma.holding)[stronger].removesuffix(" card")


def play_table(sheets: Sequence[Sheet]) -> NamedTable:
    """The first sheet has a trump, and so meets every situation."""
    rows = []
    for dilemma in sheets[0].play:
        plays = [sheet.play[dilemma] for sheet in sheets if dilemma in sheet.play]
        words = [[_card(dilemma, it) for it in by_game] for by_game in zip(*plays, strict=True)]
        rows.append([_DILEMMAS[dilemma], *(" / ".join(dict.fromkeys(each)) for each in words)])
    note = (
        f"{UNDER_AND_OVER} Where there are two words, the second is for no trump. A card wins if "
        "it beats the trick so far, and void means unable to follow suit. The three rows before "
        "the voids are for two cards of the suit led, or two trumps. With side cards of equal "
        "rank, toss a coin."
    )
    name = f"two-card-sheet-play-{sheets[0].rules.players}"
    return table(name, "Which card to play first", ["Situation", *AIMS], rows, note=note)


def _exception_lines(sheet: Sheet) -> Iterator[str]:
    rules, game = sheet.rules, trump_words(sheet.rules).capitalize()
    for earlier, (count, steps) in sorted(sheet.bidding.exceptions.items()):
        who = seat_words(rules, len(earlier)) + f" after {spell_bids(earlier)}" * bool(earlier)
        is_usual = count == sheet.bidding.usual_count(earlier) or len(steps) == 1
        own = "" if is_usual else f" Count: {count_words(rules, count)}."
        yield f"{game}, {who}: bid {_steps_words(steps)}.{own}"
    places: dict[str, list[str]] = {}
    for (bids, seat), reversals in sorted(sheet.reversed_plays.items()):
        for it in reversals:
            card = _card(it.dilemma, not sheet.play[it.dilemma][aim_after(rules, bids, seat)])
            rule = f"“{_DILEMMAS[it.dilemma]}”: {card}{_condition(it)}"
            places.setdefault(rule, []).append(
                f"{seat_words(rules, seat)} after {spell_bids(bids)}"
            )
    yield from (f"{game}, {listed(where)}, {rule}." for rule, where in places.items())


def _condition(reversal: Reversal) -> str:
    dilemma, card, ranks, bands = reversal
    clauses = []
    if ranks != ANY_RANK:
        limit = f"{ranks[0]} or more" if ACE in ranks else f"{ranks[-1]} or less"
        clauses.append(f"your {_card(dilemma, not card)} card's rank is {limit}")
    if bands != ANY_BAND:
        edges = [*(f"a side {rank_name(rank)}" for rank in BAND_RANKS), "a trump"]
        edge = edges[bands.start or bands.stop]
        way = "below " if not bands.start else "at least " * (len(bands) > 1)
        clauses.append(f"the card to beat is {way}{edge}")
    return f" if {listed(clauses)}" if clauses else ""


def cost_table(sheets: Sequence[Sheet]) -> NamedTable:
    rows = [
        [trump_words(s.rules).capitalize()]
        + [
            f"{points(cost)} / {rough(run)} / {decimals(hand, 1)}"
            for cost, run, hand in zip(s.costs, s.worst_runs, s.worst_hands, strict=True)
        ]
        for s in sheets
    ]
    note = (
        "These are exact, for one seat that bids and plays by this page while the others keep to "
        "the equilibrium. The cost is the average loss per hand. The worst run is the largest "
        f"average loss after any run of bids, among those that {COMMON}. The worst hand is the "
        "most lost with any two cards after any bids that arise, however rarely."
    )
    title = "Points lost: cost / worst run / worst hand"
    return games_table(f"sheet-costs-{sheets[0].rules.players}", title, ["Game"], rows, note)


def _count_lines(sheet: Sheet) -> list[str]:
    """A count is left out if no bid depends on it."""
    rules, steps, lines = sheet.rules, sheet.bidding.steps, []
    later = "dealer" if rules.players == 2 else "later seats"
    for is_later, count in enumerate(sheet.bidding.counts):
        used = [each for spot, each in steps.items() if (spot.role != LEADER) == is_later]
        used += [each for own, each in sheet.bidding.exceptions.values() if own == count]
        if any(len(each) > 1 for each in used):
            who = later if is_later else "seat 1"
            lines.append(f"{trump_words(rules).capitalize()}, {who}: {count_words(rules, count)}.")
    return lines


def page(sheets: Sequence[Sheet]) -> Chapter:
    """From one table size's sheets, with trump and without."""
    players = sheets[0].rules.players
    exceptions = [line for sheet in sheets for line in _exception_lines(sheet)]
    parts: list[Part] = [
        "Add up your two cards. Jack is 11, queen 12, king 13 and ace 14; no card counts below 0."
        " Any trump is stronger than any side card.",
        Bullets([line for sheet in sheets for line in _count_lines(sheet)]),
        bid_table(sheets),
        play_table(sheets),
    ]
    if exceptions:
        parts += ["Exceptions, with the bids in order from seat 1:", Bullets(exceptions)]
    parts.append(cost_table(sheets))
    title = f"Cheat sheet: two cards, {players} players"
    return Chapter(f"sheet-two-cards-{players}-players", title, parts, is_sheet=True)
