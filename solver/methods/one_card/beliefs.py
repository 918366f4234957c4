"""What one seat can infer about the hidden cards, while bidding or during the trick."""

from collections.abc import Sequence
from fractions import Fraction
from math import perm

from gametree.cards import Card
from gametree.hand import InfoSet
from gametree.symmetry import Hand
from solver.methods.one_card.counting import Pile, Row, Vanishing
from solver.methods.one_card.odds import card_classes


class Beliefs:
    """`rows` belong to the bids heard so far. Off the path, chances are limits of trembles."""

    def __init__(self, info: InfoSet, rows: Sequence[Row]) -> None:
        rules = self._rules = info.history.rules
        self._classes = card_classes(rules)
        played = {play.seat: play.card for play in info.history.plays}
        self._shown = played | {info.history.seat: info.hand[0]}  # in the order of the trick
        self._hidden = [seat for seat in range(rules.players) if seat not in self._shown]
        self._unseen = [card for card in rules.deck if card not in self._shown.values()]
        self._rows, self._anything = rows, Row((1,) * (max(self._classes.values()) + 1), 1)
        self._hidden_rows = [self._row(seat) for seat in self._hidden]
        deals = perm(len(self._unseen), len(self._hidden))
        self._vanishing = Vanishing(self._hidden_rows, deals)

    def _row(self, seat: int) -> Row:
        return self._rows[seat] if seat < len(self._rows) else self._anything

    def _pile(self, cards: Sequence[Card], epsilon: int | Fraction) -> Pile:
        rows = [row.trembling(epsilon) for row in self._hidden_rows]
        return Pile(rows, (self._classes[card] for card in cards))

    @property
    def off_path(self) -> bool:
        shown = (self._row(seat).weights[self._classes[c]] for seat, c in self._shown.items())
        return not (all(shown) and self._pile(self._unseen, 0).deals())

    def hands(self) -> dict[int, dict[Hand, float]]:
        """For each other seat, the chance of each card. One that has played holds nothing."""
        epsilon = self._vanishing.epsilon
        pile = self._pile(self._unseen, epsilon)
        rests = {kind: pile.without(kind) for kind in {self._classes[c] for c in self._unseen}}
        beliefs: dict[int, dict[Hand, float]] = {seat: {(): 1.0} for seat in list(self._shown)[:-1]}
        for place, seat in enumerate(self._hidden):
            weights = self._row(seat).trembling(epsilon)
            chances = {
                kind: self._vanishing.ratio(weights[kind] * rest.deals(place), pile.deals())
                for kind, rest in rests.items()
            }
            beliefs[seat] = {(c,): float(chances[self._classes[c]]) for c in self._unseen}
        return beliefs

    def winners(self, tremble: Fraction | None = None) -> dict[int, Fraction]:
        """Once play has begun, the chance of the trick for each seat that can still take it."""
        rules, trick = self._rules, list(self._shown.values())
        epsilon = tremble or self._vanishing.epsilon
        ahead, led = rules.trick_winner(trick), trick[0].suit
        threats = [card for card in self._unseen if rules.beats(card, trick[ahead], led)]
        pile = self._pile([card for card in self._unseen if card not in threats], epsilon)
        counts = {list(self._shown)[ahead]: pile.deals()} | dict.fromkeys(self._hidden, 0)
        for card in sorted(threats, key=lambda c: sum(rules.beats(c, t, led) for t in threats)):
            kind = self._classes[card]
            for place, seat in enumerate(self._hidden):
                counts[seat] += self._row(seat).trembling(epsilon)[kind] * pile.deals(place)
            pile.add(kind)
        ratio = Fraction if tremble else self._vanishing.ratio
        return {seat: ratio(count, pile.deals()) for seat, count in counts.items()}
