"""A cut-off is a place on the ladder of cards: bid 1 from there upwards."""

from collections.abc import Iterable, Sequence
from functools import cache

from gametree.cards import NO_TRUMP, Card
from gametree.rules import Rules
from reports.one_card_words import as_shown, class_cards, describe_row, rank_name
from solver.runtime.arrays import Number

LEGEND = (
    "A cut-off is the lowest card on which to bid 1. A side card is one that is not a trump, and "
    "every trump counts as higher: “side J+” is a side jack or better, or any trump."
)


@cache
def ladder(rules: Rules) -> tuple[int, ...]:
    """The hand classes from weakest to strongest: side cards, then trumps."""
    cards = class_cards(rules)
    return tuple(sorted(range(len(cards)), key=lambda k: (cards[k].suit == rules.trump, cards[k])))


def ladder_cards(rules: Rules) -> list[Card]:
    cards = class_cards(rules)
    return [cards[kind] for kind in ladder(rules)]


def chances_from(rules: Rules, cut_off: int) -> list[int]:
    """[hand class]: the chance of bidding 1. A cut-off above the ladder means never."""
    bidding = ladder(rules)[cut_off:]
    return [int(kind in bidding) for kind in range(len(ladder(rules)))]


def lowest_one(rules: Rules, chances: Sequence[Number]) -> int:
    """The first place at which 1 is the likelier bid."""
    rungs = ladder(rules)
    return next((place for place, kind in enumerate(rungs) if 2 * chances[kind] > 1), len(rungs))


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


def name_chances(rules: Rules, chances: Sequence[Number]) -> str:
    """A trained mixture counts as its likelier bid. Ties and gaps are spelled out."""
    shown = [as_shown(round(c) if isinstance(c, float) else c) for c in chances]
    cut_off = lowest_one(rules, shown)
    is_cut_off = shown == list(chances_from(rules, cut_off))
    return name_cut_off(rules, cut_off) if is_cut_off else describe_row(rules, shown)


def spell_cut_off(rules: Rules, cut_off: int) -> str:
    """For a sentence, where a table would use `name_cut_off`."""
    return describe_row(rules, chances_from(rules, cut_off))
