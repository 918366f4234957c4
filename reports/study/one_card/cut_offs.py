"""Cut-offs in words, and how they move from one solution to another."""

from collections.abc import Iterable
from typing import NamedTuple

from gametree.cards import NO_TRUMP, Card
from gametree.rules import Bids, Rules
from reports.one_card_words import (
    as_shown,
    describe_histories,
    describe_row,
    rank_name,
)
from solver.analysis.cut_offs.turns import (
    SolvedTurn,
    chances_from,
    free_turns,
    ladder_cards,
    lowest_one,
    turn_after,
)
from solver.core.solution import Solution
from solver.runtime.arrays import Number

ONES_BEFORE = ("No 1 yet", "One 1", "Two or more")
LEGEND = (
    "Each entry gives the lowest card on which to bid 1. A side card is one that is not a trump, "
    "and every trump counts as higher, so “side J+” means a side jack or better, or any trump."
)


def short_rank(card: Card) -> str:
    name = rank_name(card.rank)
    return name if name.isdigit() else name[0].upper()


def name_cut_off(rules: Rules, cut_off: int) -> str:
    cards = ladder_cards(rules)
    if cut_off in (0, len(cards)):
        return "never" if cut_off else "any card"
    card = cards[cut_off]
    if card.suit != cards[cut_off - 1].suit:
        return "any trump"
    suit = "" if rules.trump == NO_TRUMP else "trump " if card.suit == rules.trump else "side "
    return suit + short_rank(card) + "+" * (card != cards[-1])


def name_range(rules: Rules, cut_offs: Iterable[int]) -> str:
    names = [name_cut_off(rules, cut_off) for cut_off in sorted(set(cut_offs))]
    if len(names) < 2:
        return "".join(names) or "–"
    suit = names[0].rpartition(" ")[0]
    return f"{names[0]} to {names[-1].removeprefix(suit + ' ')}"


def advice(turn: SolvedTurn) -> str:
    """A trained mixture counts as its likelier bid. Ties and gaps are spelled out."""
    rules = turn.rules
    shown = [as_shown(round(c) if isinstance(c, float) else c) for c in turn.ones]
    cut_off = lowest_one(rules, shown)
    is_cut_off = shown == list(chances_from(rules, cut_off))
    return name_cut_off(rules, cut_off) if is_cut_off else describe_row(rules, shown)


def spell_cut_off(rules: Rules, cut_off: int) -> str:
    """For a sentence, where a table would use `name_cut_off`."""
    return describe_row(rules, chances_from(rules, cut_off))


class Shift(NamedTuple):
    seat: int
    bids: str
    before: str
    after: str
    how_often: Number  # the chance per hand of bidding differently

    @property
    def where(self) -> str:
        return "seat 1" if self.seat == 1 else f"seat {self.seat} after {self.bids}"

    @property
    def what(self) -> str:
        return f"{self.before} → {self.after}"


def shifts(before: Solution, after: Solution, seats: Iterable[int] | None = None) -> list[Shift]:
    """The cut-offs that move, where that changes a bid that arises in `after`."""
    alike: dict[tuple[int, str, str], dict[Bids, Number]] = {}
    for turn in free_turns(after, seats):
        usual = turn_after(before, turn.bids)
        rate, old, new = turn.departs_from(usual), advice(usual), advice(turn)
        if rate and old != new:
            alike.setdefault((len(turn.bids) + 1, old, new), {})[turn.bids] = rate
    return [
        Shift(seat, describe_histories(list(rates)), old, new, sum(rates.values()))
        for (seat, old, new), rates in alike.items()
    ]
