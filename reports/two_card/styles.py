"""Play in summary: for each kind of choice, how often the stronger card goes first."""

from collections.abc import Iterable, Iterator
from itertools import product

from gametree.cards import ALL_TRUMP, NO_TRUMP
from gametree.rules import Bids, Rules
from gametree.symmetry import ONE_TRUMP, SUITED, TWO_TRUMPS, UNSUITED
from reports.document import Block, Cell, Record, Table
from reports.two_card.hands import ADJACENT, ADJACENT_KEY, OPPOSITE
from reports.words import SIDE_CARD, after_bids, spaced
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


def holdings_key(names: Iterable[str]) -> str:
    """What the terms in these names of holdings mean, each sentence after a space."""
    meanings = {
        "void": "A void hand has none of the suit led.",
        "can win": 'A card "can win" if it beats the trick so far.',
        "side ": SIDE_CARD,
        ADJACENT: ADJACENT_KEY,
    }
    text = " ".join(names)
    return "".join(f" {meaning}" for term, meaning in meanings.items() if term in text)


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
    after = f", {after_bids(bids)}" if bids else ""
    who = "The seats that follow" if seat is None else f"Seat {seat + 1}"
    if seat is not None:
        seats, title = [seat], "What to lead" if leads else f"How seat {seat + 1} follows{after}"
    own_bids = range(rules.cards + 1) if bids is None else [bids[seats[0]]]
    kinds = kinds_of_choice(rules, styles_by_own_bid(solution, seats, bids), leads)
    rows = [
        [Cell(name), *(_cell(words, counts[bid]) for bid in own_bids)]
        for name, words, counts in kinds
        if counts[:, FACED].max() >= _RARE
    ]
    if not rows:
        return [f"{who} hardly ever {'have' if seat is None else 'has'} a choice of card{after}."]
    note = "Each cell names the card to play first, and how often if that varies."
    note += holdings_key(row[0].text for row in rows)
    if leads and rules.has_trump_suit and not rules.free_lead:
        note += " A hand with one trump has to lead its other card."
    if rules.trump == ALL_TRUMP and not leads:
        note += " Here a trump is a card of the suit that trumps the one led."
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
