"""The bidding guides for one table size and kind of trump, as printable pages."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil

from gametree.parsing import parse_cards
from gametree.rules import Rules
from reports.study.content import Bullets, Chapter, Part, table
from reports.study.game.evidence import plus_minus
from reports.study.phrases import COMMON, TRUMP_LABELS, game_words, rough, seat_words, trump_words
from reports.words import counted, listed, spaced, spell_bids
from solver.analysis.point_counts import PER_TRICK, Adjustment, Guide, GuidePrice
from solver.analysis.sheets.aims import RUN_LOSS_AIM
from solver.core.turns import BidTurn

_EXAMPLE = parse_cards("KS 4S AH 7D 3C")
# What a guide counts, in the order of its weights after the starts.
_WITH_TRUMP = "Trump A K Q", "Trump J 10 9", "Trump 8–2", "Side A", "Side K", "Side Q J", "Side 5–2"
_WITHOUT = "A", "K", "Q", "J 10", "5–2", "Longest suit"
_TRICKS_BID = "Trick bid"
_MOST_SIZES, _MOST_LINES = 11, 46  # on one page: sizes of hand, and lines of rows and adjustments
_ADJUSTMENTS_PER_LINE = 6


def costly_runs(prices: Mapping[Rules, GuidePrice]) -> str:
    """How many common runs of bids lose more than the fitting allows."""
    clear = [
        f"{counted(price.clear_misses, 'run')} with {rules.cards} cards for {game_words(rules)}"
        for rules, price in prices.items()
        if price.clear_misses
    ]
    runs, over = (sum(it.runs for it in prices.values()), sum(it.over for it in prices.values()))
    words = f"Of the {runs:,} such runs, {over or 'none'} came out above {RUN_LOSS_AIM} points"
    if clear:
        return f"{words}. The excess is more than chance can explain for {listed(clear)}."
    return words + ", but by no more than chance can explain" * bool(over) + "."


def _after_total(rules: Rules, seat: int, total: int) -> str:
    return seat_words(rules, seat).removeprefix("the ") + f" after {total}" * bool(seat)


def _rows(rules: Rules, guide: Guide, price: GuidePrice) -> Iterator[list[object]]:
    players = rules.players
    cards = slice(players, -2 if rules.has_trump_suit else -4)
    weights = guide.weights
    pairs = zip(weights[cards.stop :: 2], weights[cards.stop + 1 :: 2], strict=True)
    yield [
        rules.cards,
        " / ".join(map(str, weights[:players])),
        *weights[cards],
        *(f"{one} / {other}" for one, other in pairs),
        rough(price.cost[0]),
        plus_minus(price.worst_run),
    ]
    for seat, total, own in guide.own_counts:
        longest = [] if rules.has_trump_suit else [own[cards.stop + bool(seat)]]
        label = f"{rules.cards}, {_after_total(rules, seat, total)}"
        yield [label, own[seat], *own[cards], *longest, 0, "", ""]


def _adjustment(rules: Rules, found: Adjustment) -> str:
    seat, total, run, points = found
    where = f"bids {spell_bids(run)}" if run else _after_total(rules, seat, total)
    return f"{where}: {points:+}"


def _example(guides: Mapping[Rules, Guide]) -> str:
    for rules, guide in guides.items():
        if rules.cards == len(_EXAMPLE):
            turn = BidTurn(rules, 1, _EXAMPLE, ())
            return (
                f" In seat 1{' with spades trump' * rules.has_trump_suit}, {spaced(_EXAMPLE)} "
                f"counts {guide.points(turn)}, and bids {guide.bid(turn)}."
            )
    return ""


def page(guides: Mapping[Rules, Guide], prices: Mapping[Rules, GuidePrice]) -> Chapter:
    rules, *_, last = guides
    prices = {kind: prices[kind] for kind in guides}
    hands = f"{rules.cards} to {last.cards} cards"
    name = f"sheet {hands} {rules.players} players {TRUMP_LABELS[rules.trump]}".replace(" ", "-")
    columns = ["Cards", "Start, by seat", *(_WITH_TRUMP if rules.has_trump_suit else _WITHOUT)]
    columns += [_TRICKS_BID, "Cost", "Worst run"]
    rows = (row for kind in guides for row in _rows(kind, guides[kind], prices[kind]))
    longest = "Longest suit is for each card in it: seat 1 / the others. "
    note = (
        longest
        * (not rules.has_trump_suit)
        + f"{_TRICKS_BID} is for each trick bid before you: other seats / the dealer. A row for "
        "“seat 2 after 3” replaces the usual one when the earlier bids total 3."
    )
    adjusted = [
        f"{kind.cards} cards: {'; '.join(_adjustment(kind, it) for it in each.adjustments)}."
        for kind, each in guides.items()
        if each.adjustments
    ]
    heading = (
        "Then add each of these that fits. “Bids 2,3” means just those earlier bids, in order."
    )
    error = max(price.cost[1] for price in prices.values())
    parts: list[Part] = [
        "Find your size of hand, and to your seat's start add the points for each card. "
        f"Bid one trick for every full {PER_TRICK} points. If the hook bars that bid, go up with "
        f"{PER_TRICK // 2} or more left over, and otherwise down." + _example(guides),
        table(name, "Points to count", columns, rows, "l".ljust(len(columns), "r"), note),
        *list[Part]([heading, Bullets(adjusted)] if adjusted else []),
        "The losses are estimates, in points, against the best bid by the bot's own forecasts. "
        f"The cost is the average per hand, with a standard error of at most {error:.3f}. The "
        f"worst run is the largest average loss after any run of bids, among those that {COMMON}, "
        f"± a standard error. {costly_runs(prices)}",
    ]
    title = f"Cheat sheet: {hands}, {rules.players} players, {trump_words(rules)}"
    return Chapter(name, title, parts, is_sheet=True)


def _fit_one_page(guides: Sequence[Guide]) -> bool:
    lines = sum(
        1 + len(it.own_counts) + ceil(len(it.adjustments) / _ADJUSTMENTS_PER_LINE) for it in guides
    )
    return len(guides) <= _MOST_SIZES and lines <= _MOST_LINES


def pages(guides: Mapping[Rules, Guide], prices: Mapping[Rules, GuidePrice]) -> list[Chapter]:
    parts = []
    kinds = sorted(guides, key=lambda rules: rules.players)
    for _, group in groupby(kinds, lambda rules: (rules.players, rules.trump)):
        alike = list(group)
        half = (len(alike) + 1) // 2
        parts += (
            [alike] if _fit_one_page([guides[it] for it in alike]) else [alike[:half], alike[half:]]
        )
    return [page({it: guides[it] for it in part}, prices) for part in parts]
