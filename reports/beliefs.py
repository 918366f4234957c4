"""What advice believes of the other seats' hands."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from gametree.cards import ACE, SUIT_NAMES, SUITS, Card
from gametree.hand import InfoSet
from gametree.parsing import parse_card
from gametree.rules import Rules
from gametree.situation import could_hold
from gametree.symmetry import Hand
from reports.document import Block, Table
from reports.words import share
from solver.core.advice import Advice

Beliefs = Mapping[Hand, float]
Feature = Callable[[Card], bool]

_JACK = ACE - 3
_MOST_FOR_CHANCES = 2  # cards; a longer hand nearly always holds one of a kind, so count them


def _hands(advice: Advice) -> dict[int, Beliefs]:
    names = {name for hands in advice.beliefs.values() for hand in hands for name in hand.split()}
    cards = {name: parse_card(name) for name in names}
    return {
        seat: {tuple(map(cards.__getitem__, hand.split())): p for hand, p in hands.items()}
        for seat, hands in advice.beliefs.items()
        if any(hands)
    }


def _features(rules: Rules, unseen: Sequence[Card], is_counting: bool) -> dict[str, Feature]:
    """Those that tell the unseen cards apart."""
    features: dict[str, Feature] = {
        "Trumps" if is_counting else "A trump": lambda card: card.suit == rules.trump
    }
    if rules.deck_ranks[0] < _JACK:
        side = "Side J+" if rules.trump in set(SUITS) else "J+"
        features["Trump J+"] = lambda card: card.suit == rules.trump and card.rank >= _JACK
        features[side] = lambda card: card.suit != rules.trump and card.rank >= _JACK
    return {name: test for name, test in features.items() if len(set(map(test, unseen))) == 2}


def _chance(hands: Beliefs, unseen: Sequence[Card], test: Feature) -> str:
    blind = list(combinations(unseen, len(next(iter(hands)))))
    believed = sum(p for hand, p in hands.items() if any(map(test, hand)))
    return f"{share(believed)} ({share(sum(any(map(test, hand)) for hand in blind) / len(blind))})"


def _count(hands: Beliefs, unseen: Sequence[Card], test: Feature) -> str:
    blind = len(next(iter(hands))) * sum(map(test, unseen)) / len(unseen)
    return f"{sum(p * sum(map(test, hand)) for hand, p in hands.items()):.1f} ({blind:.1f})"


def beliefs_table(info: InfoSet, advice: Advice) -> list[Block]:
    history, rules = info.history, info.history.rules
    unseen = [card for card in rules.deck if card not in (*history.played, *info.hand)]
    is_counting = len(info.hand) > _MOST_FOR_CHANCES
    features, rows = _features(rules, unseen, is_counting), []
    for seat, hands in _hands(advice).items():
        cells = [(_count if is_counting else _chance)(hands, unseen, f) for f in features.values()]
        lacking = {card.suit for card in unseen if not could_hold(history, seat - 1, card)}
        voids = ", ".join(name for suit, name in SUIT_NAMES.items() if suit in lacking)
        bid = str(history.bids[seat - 1]) if seat <= len(history.bids) else "-"
        rows.append([str(seat), bid, *cells, voids or "-"])
    note = "The chance of holding each, and in brackets the chance for unknown cards."
    if is_counting:
        note = "How many of each on average, and in brackets how many among unknown cards."
    columns = ["Seat", "Bid", *features, "Has no"]
    title, align = "What the others still hold", "rr" + "r" * len(features)
    note += " These are counted in sampled deals, so are rough." * advice.is_estimate
    note += " Off the path these rest on what a slip would look like." * advice.off_path
    note += " J+ is a jack or higher." * any("J+" in name for name in features)
    return [Table(title, columns, rows, align, note)] if rows else []


def card_chances(advice: Advice) -> dict[str, dict[str, float]]:
    """By seat, the chance of each card, the likeliest first."""
    by_seat = {}
    for seat, hands in _hands(advice).items():
        chances: Counter[Card] = Counter()
        for hand, chance in hands.items():
            chances.update(dict.fromkeys(hand, chance))
        by_seat[str(seat)] = {str(card): float(chance) for card, chance in chances.most_common()}
    return by_seat
