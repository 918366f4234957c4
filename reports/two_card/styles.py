"""Play in summary: for each kind of choice, how often the stronger card goes first."""

from collections.abc import Iterator
from itertools import product

from gametree.cards import ALL_TRUMP, NO_TRUMP
from gametree.rules import Bids, Rules
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED
from reports.document import Block, Cell, Record, Table
from reports.two_card.hands import ADJACENT, OPPOSITE
from reports.words import spaced, spell_bids
from solver.analysis.bid_rates import bid_rates
from solver.analysis.play_styles import styles_by_own_bid
from solver.core.solution import Solution
from solver.methods.two_card.planes import FACED, PLAYED_STRONGER
from solver.runtime.arrays import Array

_RARE = 1e-5  # per hand dealt
_NEARLY_ALWAYS = 0.995
_WINNERS = {2: "both can win", 1: "one can win", 0: "neither can win"}

Words = tuple[str, str]  # for the weaker card, and the stronger


def card_words(holding: int) -> Words:
    return ("side card", "trump") if holding == ONE_TRUMP else ("low", "high")


def kinds_of_choice(rules: Rules, styles: Array, leads: bool) -> Iterator[tuple[str, Words, Array]]:
    """(name, words, counts [..., count]) from `styles[..., holding, winners, follows, count]`."""
    side = "" if rules.trump == NO_TRUMP else "side "
    if leads:
        names = {TWO_TRUMPS: "two trumps", ONE_TRUMP: "one trump"}
        names |= {SUITED: f"suited {side}cards", UNSUITED: f"unsuited {side}cards"}
        if rules.trump == ALL_TRUMP:
            yield ADJACENT, ("ruffed suit", "ruffing suit"), styles[..., ONE_TRUMP, 2, 0, :]
            names = {SUITED: "suited", UNSUITED: OPPOSITE}
        for holding, name in names.items():
            yield name, card_words(holding), styles[..., holding, 2, 0, :]
        return
    rows = {
        "two of the suit led": (SUITED, 1),
        "two trumps on a trump": (TWO_TRUMPS, 1),
        "void: two trumps": (TWO_TRUMPS, 0),
        "void: one trump": (ONE_TRUMP, 0),
    }
    for (name, (holding, follows)), (winners, outlook) in product(rows.items(), _WINNERS.items()):
        counts = styles[..., holding, winners, follows, :]
        yield f"{name}, {outlook}", card_words(holding), counts
    discards = styles[..., SUITED, 0, 0, :] + styles[..., UNSUITED, 0, 0, :]
    yield f"void: two {side}cards", card_words(UNSUITED), discards


def _cell(words: Words, counts: Array) -> Cell:
    if counts[FACED] < _RARE:
        return Cell("-")
    stronger = counts[PLAYED_STRONGER] / counts[FACED]
    usual, rate = int(stronger >= 0.5), max(stronger, 1 - stronger)
    word = words[usual]
    if rate < 0.505:
        return Cell("either", faint=True)
    return Cell(word if rate >= _NEARLY_ALWAYS else f"{word} {rate:.0%}", usual)


def play_table(
    solution: Solution, seat: int | None = None, bids: Bids | None = None
) -> list[Block]:
    """For one seat or else all that follow, after the given bids or else after any."""
    rules, leads = solution.rules, seat == 0
    seats, title = list(range(1, rules.players)), "How to follow"
    if seat is not None:
        after = f", after bids of {spell_bids(bids)}" if bids else ""
        seats, title = [seat], "What to lead" if leads else f"How seat {seat + 1} follows{after}"
    own_bids = range(rules.cards + 1) if bids is None else [bids[seats[0]]]
    kinds = kinds_of_choice(rules, styles_by_own_bid(solution, seats, bids), leads)
    rows = [
        [Cell(name), *(_cell(words, counts[bid]) for bid in own_bids)]
        for name, words, counts in kinds
        if counts[:, FACED].max() >= _RARE
    ]
    if not rows:
        return [f"{title}: a choice of card hardly ever arises."]
    note = "The card played first, and how often where it varies with the cards and bids."
    note += " Can win: beats the trick so far." * (not leads)
    if leads and rules.has_trump_suit and not rules.free_lead:
        note += " With one trump, the side card has to be led."
    if rules.trump == ALL_TRUMP:
        note += (
            " Adjacent: one card is of the suit that ruffs the other's."
            if leads
            else " A trump is a card of the suit that ruffs the one led."
        )
    return [Table(title, ["Holding", *(f"Bid {bid}" for bid in own_bids)], rows, note=note)]


def commonest_bids(solution: Solution) -> Bids:
    bids: Bids = ()
    for _ in range(solution.rules.players):
        bids += (int(bid_rates(solution, bids).argmax()),)
    return bids


def records(solution: Solution, seat: int, bids: Bids) -> list[Record]:
    styles = styles_by_own_bid(solution, [seat], bids)[bids[seat]]
    return [
        {
            "seat": seat + 1,
            "bids": spaced(bids),
            "holding": name,
            "reach": max(float(counts[FACED]), 0.0),
            "play_stronger": (
                float(counts[PLAYED_STRONGER] / counts[FACED]) if counts[FACED] > 1e-12 else None
            ),
        }
        for name, _, counts in kinds_of_choice(solution.rules, styles, leads=False)
    ]
