"""What advice says of the one card that a seat cannot see."""

from collections.abc import Collection
from itertools import groupby

from gametree.cards import RANK_LETTERS, SUIT_NAMES, Card, spell
from gametree.hand import InfoSet
from gametree.rules import Rules
from reports.document import Table
from reports.words import listed, share
from solver.core.advice import Advice


def in_sight(info: InfoSet) -> str:
    """As "9H with seat 1 and 4S with seat 3"."""
    seats = (seat for seat in range(info.history.rules.players) if seat != info.history.seat)
    return listed([f"{card} with seat {s + 1}" for s, card in zip(seats, info.hand, strict=True)])


def ranks_of(rules: Rules, cards: Collection[Card], suit: str) -> str:
    """As "2-5 9 Q-A"."""
    held = (Card(rank, suit) for rank in rules.deck_ranks)
    runs = (list(run) for is_in, run in groupby(held, cards.__contains__) if is_in)
    ends = (dict.fromkeys(RANK_LETTERS[run[end].rank] for end in (0, -1)) for run in runs)
    return " ".join(map("-".join, ends))


def cards_in_words(rules: Rules, cards: Collection[Card]) -> str:
    by_suit = ((SUIT_NAMES[suit], ranks_of(rules, cards, suit)) for suit in rules.deck_suits)
    return "; ".join(f"{name} {ranks}" for name, ranks in by_suit if ranks) or "none"


def own_card_table(info: InfoSet, advice: Advice) -> Table:
    rules, believed = info.history.rules, advice.beliefs[advice.seat]
    unseen = [card for card in rules.deck if card not in info.hand]
    chances = {card: believed.get(spell([card]), 0.0) for card in unseen}
    rows = [
        [
            SUIT_NAMES[suit],
            share(sum(chance for card, chance in chances.items() if card.suit == suit)),
            share(sum(card.suit == suit for card in unseen) / len(unseen)),
            ranks_of(rules, [card for card in unseen if chances[card]], suit) or "none",
        ]
        for suit in rules.deck_suits
    ]
    note = '"Before the bids" goes only by the cards that you see.'
    note += " The chances rest on a guess at how a seat would slip." * advice.off_path
    columns = ["Suit", "Chance", "Before the bids", "Ranks still possible"]
    return Table("Your own card", columns, rows, "lrr", note)
