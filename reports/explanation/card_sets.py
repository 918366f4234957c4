"""Any set of unseen cards, in a card player's words."""

from itertools import groupby

from gametree.cards import SUIT_NAMES, Card
from gametree.rules import Rules
from reports.one_card_words import rank_name, suit_order
from solver.analysis.explaining.cases import Cards


def describe_unseen(rules: Rules, cards: Cards, unseen: Cards) -> str:
    """The words may also cover cards that have been seen, where that makes them shorter."""
    if cards == unseen:
        return "any card"
    suits = sorted(rules.deck_suits, key=lambda suit: suit_order(rules, suit))
    sorts = {"card": suits}
    if rules.has_trump_suit:
        sorts |= {"trump": suits[:1], "side card": suits[1:]}
    sorts |= {SUIT_NAMES[suit][:-1]: [suit] for suit in suits}
    parts, left = [], set(suits)
    for noun, covered in sorts.items():
        pool = [card for card in unseen if card.suit in covered]
        held = {card.rank for card in pool if card in cards}
        if left.issuperset(covered) and all(card in cards for card in pool if card.rank in held):
            left.difference_update(covered)
            parts += _runs(noun, held, pool)
    return ", or ".join(parts)


def _runs(noun: str, held: set[int], pool: list[Card]) -> list[str]:
    ranks, parts = sorted({card.rank for card in pool}, reverse=True), []
    for run in (list(run) for is_held, run in groupby(ranks, held.__contains__) if is_held):
        high, low = rank_name(run[0]), rank_name(run[-1])
        if len(run) == len(ranks) > 1:
            parts.append(f"any {noun}")
        elif len(run) == 1:
            parts.append(_card(noun, high))
        elif run[0] == ranks[0]:
            parts.append(f"{_card(noun, low)} or higher")
        elif run[-1] == ranks[-1]:
            parts.append(f"{_card(noun, high)} or lower")
        else:
            parts.append(f"{_card(noun, low)} to {high}")
    return parts


def _card(noun: str, rank: str) -> str:
    if noun == "card":
        return f"{'an' if rank in ('8', 'ace') else 'a'} {rank}"
    return f"a side {rank}" if noun == "side card" else f"{noun} {rank}"
