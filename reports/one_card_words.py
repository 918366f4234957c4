"""Sets of cards and of bid histories, in a card player's words."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from math import comb

from gametree.cards import SUIT_NAMES, SUITS, Card
from gametree.rules import Bids, Rules
from gametree.symmetry import hand_classes, tells_suits_apart
from reports.words import percent, spell_bids
from solver.runtime.arrays import Number

NEVER = "never"
_HONOURS = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
_LISTED_BIDS = 3  # histories up to this long are clearer spelled out than counted


def class_cards(rules: Rules) -> list[Card]:
    """The card that stands for each hand class."""
    return [card for (card,) in hand_classes(rules).hands]


def rank_name(rank: int) -> str:
    return _HONOURS.get(rank, str(rank))


def card_name(rules: Rules, card: Card) -> str:
    return f"{_suit_word(rules, card)} {rank_name(card.rank)}".strip()


def _suit_word(rules: Rules, card: Card) -> str:
    """Only as much as it takes to tell the card's class from the others of its rank."""
    if rules.has_trump_suit:
        return "trump" if card.suit == rules.trump else "side"
    return SUIT_NAMES[card.suit][:-1] if tells_suits_apart(rules) else ""


def suit_order(rules: Rules, suit: str) -> tuple[bool, int]:
    return suit != rules.trump, SUITS.index(suit)


def as_shown(chance: Number) -> Fraction:
    """A trained chance is good to about a whole percent; an exact one stays as it is."""
    return chance if isinstance(chance, Fraction) else Fraction(round(100 * chance), 100)


def cards_by_chance(rules: Rules, chances_of_one: Sequence[Number]) -> dict[str, str]:
    """The cards that may bid 1, by how often they do: a percentage, or "" for always."""
    cards_at: dict[str, list[Card]] = {}
    shown = zip(map(as_shown, chances_of_one), class_cards(rules), strict=True)
    for chance, card in sorted(shown, reverse=True):
        if chance:
            cards_at.setdefault("" if chance == 1 else percent(chance), []).append(card)
    return {often: describe_cards(rules, cards) for often, cards in cards_at.items()}


def describe_row(rules: Rules, chances_of_one: Sequence[Number]) -> str:
    """The cards with which a seat bids 1, from its chance of doing so with each hand class."""
    found = cards_by_chance(rules, chances_of_one).items()
    return "; ".join(f"{often} with {cards}" if often else cards for often, cards in found) or NEVER


def under_bid_one_with(row: str) -> str:
    """What `describe_row` returns, as it reads in a column headed "Bid 1 with"."""
    return "no card" if row == NEVER else row


def describe_cards(rules: Rules, cards: Collection[Card]) -> str:
    """`cards` stand for their hand classes."""
    every = class_cards(rules)
    if len(cards) == len(every):
        return "any card"
    parts = []
    for suit in sorted({card.suit for card in cards}, key=lambda suit: suit_order(rules, suit)):
        falling = [card for card in reversed(every) if card.suit == suit]
        runs = (list(run) for chosen, run in groupby(falling, cards.__contains__) if chosen)
        parts += [_describe_run(rules, run, falling) for run in runs]
    return ", or ".join(parts)


def _describe_run(rules: Rules, run: list[Card], suit: list[Card]) -> str:
    """Both lists fall in rank."""
    high, low = run[0], run[-1]
    is_trump = high.suit == rules.trump
    if run == suit:
        word = _suit_word(rules, high)
        return f"any {word}{' card' * (word == 'side')}"

    def one(card: Card) -> str:
        name = card_name(rules, card)
        return name if is_trump else f"{'an' if name in ('8', 'ace') else 'a'} {name}"

    if high == low:
        return one(high)
    if high == suit[0]:
        return f"{one(low)} or {'higher' if is_trump else 'better'}"
    if low == suit[-1]:
        return f"{one(high)} or lower"
    return f"{one(low)} to {rank_name(high.rank)}"


def describe_histories(histories: Sequence[Bids]) -> str:
    """Exactly these runs of earlier bids, all of one length."""
    length = len(histories[0])
    if length and len(histories) == 2**length:
        return "any"
    if length <= _LISTED_BIDS and len(histories) <= _LISTED_BIDS:
        return " or ".join(map(spell_bids, histories))
    by_ones = {ones: list(same) for ones, same in groupby(sorted(histories, key=sum), sum)}
    complete = [ones for ones, same in by_ones.items() if len(same) == comb(length, ones)]
    parts = {low: _describe_counts(low, high, length) for low, high in _spans(complete)}
    parts |= {ones: _describe_places(by_ones[ones]) for ones in by_ones.keys() - complete}
    return "; ".join(parts[ones] for ones in sorted(parts))


def _spans(numbers: Iterable[int]) -> list[tuple[int, int]]:
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [(span[0][1], span[-1][1]) for span in (list(run) for _, run in runs)]


def _describe_counts(low: int, high: int, length: int) -> str:
    if high == 0:
        return "all 0"
    if low == high:
        return _ones(low)
    return f"{low}+ bids of 1" if high == length else f"{low}-{high} bids of 1"


def _ones(count: int) -> str:
    return "one 1" if count == 1 else f"{count} bids of 1"


def _describe_places(histories: list[Bids]) -> str:
    """Some of the histories that have one number of 1s, told apart by the place of the first."""
    length, ones = len(histories[0]), sum(histories[0])
    places = combinations(range(length), ones)
    alike = [tuple(int(seat in chosen) for seat in range(length)) for chosen in places]
    missing = sorted(set(alike) - set(histories))
    firsts = {bids.index(1) for bids in histories}
    whole = firsts - {bids.index(1) for bids in missing}

    def led_by(seats: set[int]) -> str:
        spans = (f"{a + 1}" if a == b else f"{a + 1}-{b + 1}" for a, b in _spans(seats))
        return f"{_ones(ones)}, {'by' if ones == 1 else 'first by'} seat {', '.join(spans)}"

    extra = [spell_bids(bids) for bids in histories if bids.index(1) not in whole]
    by_adding = " or ".join([led_by(whole), *extra] if whole else extra)
    exceptions = " and ".join(spell_bids(bids) for bids in missing if bids.index(1) in firsts)
    return min(by_adding, f"{led_by(firsts)} (except {exceptions})", key=len)
