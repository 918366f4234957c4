"""A bidder's chance of winning the trick with each card, given the bids before it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import perm, prod

from gametree.cards import Card
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from gametree.ways import ways_to_win
from solver.methods.one_card.counting import Pile, Row, Vanishing, Weights


@lru_cache(maxsize=32)
def card_classes(rules: Rules) -> dict[Card, int]:
    return {card: hand_classes(rules).index((card,)) for card in rules.deck}


def bid_value(rules: Rules, bid: int, win: Fraction) -> Fraction:
    """The expected score of a bid, for a seat with this chance of the trick."""
    if_lost, if_won = rules.scores[bid]
    return if_lost + win * (if_won - if_lost)


class Odds:
    """Sequences run over hand classes. `rows` are other seats'.

    The first is the leader's, unless this seat `leads`.
    """

    def __init__(self, rules: Rules, rows: Sequence[Row], leads: bool) -> None:
        self._rules, self._rows, self._leads = rules, rows, leads
        self._cards = [card for (card,) in hand_classes(rules).hands]
        self._deals = perm(len(rules.deck), rules.players)

    @cached_property
    def reach(self) -> tuple[Fraction, ...]:
        """The chance that the earlier bids are made and that the seat holds such a card."""
        whole = self._deals * prod(row.denominator for row in self._rows)
        sizes = hand_classes(self._rules).sizes
        return tuple(Fraction(n * size, whole) for n, size in zip(self._totals, sizes, strict=True))

    @cached_property
    def win(self) -> tuple[Fraction, ...]:
        """Where no deal fits the bids, this is the limit as every seat's trembles vanish."""
        totals = dict(zip(self._cards, self._totals, strict=True))
        wins = self._count_wins(self._weights(0), [card for card in totals if totals[card]])
        chances = {card: Fraction(count, totals[card]) for card, count in wins.items()}
        if impossible := [card for card in totals if not totals[card]]:
            vanishing = Vanishing(self._rows, self._deals)
            weights = self._weights(vanishing.epsilon)
            totals = self._count_deals(weights, impossible)
            for card, count in self._count_wins(weights, impossible).items():
                chances[card] = vanishing.ratio(count, totals[card])
        return tuple(chances[card] for card in self._cards)

    def trembling_win(self, kind: int, epsilon: Fraction) -> Fraction:
        weights, card = self._weights(epsilon), self._cards[kind]
        wins, totals = self._count_wins(weights, [card]), self._count_deals(weights, [card])
        return Fraction(wins[card], totals[card])

    @cached_property
    def values(self) -> tuple[tuple[Fraction, ...], ...]:
        """[bid][hand class]: the expected score, whether or not the bid is legal."""
        by_win = [
            {win: bid_value(self._rules, bid, win) for win in set(self.win)} for bid in (0, 1)
        ]
        return tuple(tuple(values[win] for win in self.win) for values in by_win)

    @cached_property
    def _totals(self) -> list[int]:
        return list(self._count_deals(self._weights(0), self._cards).values())

    def _weights(self, epsilon: int | Fraction) -> list[Weights]:
        """A row for every other seat. Those not yet heard may hold anything."""
        later = [(1,) * len(self._cards)] * (self._rules.players - 1 - len(self._rows))
        return [row.trembling(epsilon) for row in self._rows] + later

    def _count_deals(self, weights: list[Weights], held: list[Card]) -> dict[Card, int]:
        classes = card_classes(self._rules)
        deck = Pile(weights, classes.values())
        columns = {card: deck.column(classes[card]) for card in held}
        alike = {column: classes[card] for card, column in columns.items()}
        totals = {column: deck.without(kind).deals() for column, kind in alike.items()}
        return {card: totals[column] for card, column in columns.items()}

    def _count_wins(self, weights: list[Weights], held: list[Card]) -> dict[Card, int]:
        """For each way to win, a pile of harmless cards grows as the held card rises."""
        rules, classes = self._rules, card_classes(self._rules)
        # A second copy of the kinds stands for the cards that the leader must not hold.
        barred = len(self._cards)
        rows = [row + row for row in weights]
        if not self._leads:
            rows[0] = weights[0] + (0,) * barred
        wins: Counter[Card] = Counter()
        for suit in {card.suit for card in held}:
            lowest = min(card for card in held if card.suit == suit)
            for way in ways_to_win(rules, suit):
                if self._leads and suit not in way.leads:
                    continue
                kinds = {c: classes[c] + barred * (c.suit not in way.leads) for c in rules.deck}
                harmless = (
                    kind
                    for c, kind in kinds.items()
                    if c.suit not in way.barred and (c.suit != suit or c < lowest)
                )
                pile = Pile(rows, harmless)
                for card in self._cards:  # by rising rank
                    if card.suit == suit and card >= lowest:
                        wins[card] += pile.deals()
                        pile.add(kinds[card])
        return {card: wins[card] for card in held}


_shared_odds = lru_cache(maxsize=1 << 14)(Odds)


def odds_after(rules: Rules, seat: int, rows: Sequence[Row]) -> Odds:
    """For a seat that has heard the bids of these `rows`, where bids do not decide who leads.

    Only the leader's place matters, so many histories share one count.
    """
    leader, others = rules.first_leader(()), list(rows)
    if leader == seat:
        return _shared_odds(rules, tuple(sorted(others)), True)
    first = others.pop(leader) if leader < len(rows) else Row((1,) * len(hand_classes(rules)), 1)
    return _shared_odds(rules, (first, *sorted(others)), False)
