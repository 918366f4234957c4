"""A one-card strategy: the chance of each bid with each card after each run of earlier bids."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from gametree.hand import Action, InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Bids, Rules
from solver.cfr.bidding import bid_nodes
from solver.core.situations import Arrivals, bid_arrivals
from solver.core.strategy import Assessment, BidLoss
from solver.methods.one_card.beliefs import Beliefs
from solver.methods.one_card.counting import Row
from solver.methods.one_card.odds import Odds, bid_value, card_classes, odds_after
from solver.runtime.arrays import Array, Number

TREMBLE = Fraction(1, 10**6)  # orders tied bids; no strategy or value depends on it
Appraisal = tuple[Number, Number, Number]  # an action's value, chance of making, trembling value


class OneCardStrategy(ABC):
    """What exact and trained strategies share. The play is forced, so the bids are everything."""

    rules: Rules
    objective: Objective

    @abstractmethod
    def bid_chances(self, bids: Bids) -> Sequence[Sequence[Number]]:
        """[bid][hand class], for the seat that follows these bids."""

    @abstractmethod
    def bid_values(self, bids: Bids) -> Sequence[Sequence[Number]]:
        """[bid][hand class]: the expected payoff. Only a legal bid's has a meaning."""

    @abstractmethod
    def win_chances(self, bids: Bids, bid: int | None = None) -> Sequence[Number]:
        """[hand class]: the chance of taking the trick, given these bids.

        If the highest bidder leads, it depends on the seat's own: a legal `bid`, or else the usual.
        """

    @abstractmethod
    def hand_reach(self, bids: Bids) -> Sequence[Number]:
        """[hand class]: the chance of these bids with the next seat holding such a card."""

    @abstractmethod
    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]: ...

    @abstractmethod
    def _trembling_value(self, bids: Bids, bid: int, kind: int) -> Number: ...

    @abstractmethod
    def _number(self, exact: Fraction) -> Number:
        """The number in the type that this strategy reports."""

    @abstractmethod
    def worst_bid(self, seats: Collection[int]) -> BidLoss | None: ...

    def arrivals(self) -> Iterator[Arrivals]:
        return bid_arrivals(self.rules, self.bid_chances, self.hand_reach)

    def card_losses(self) -> None:
        """There is no choice of card."""
        return

    def rows(self, bids: Bids) -> list[Row]:
        """What each of these bids says about its seat's card, if it has been heard."""
        heard = enumerate(self.rules.heard(bids))
        return [Row.of(self.bid_chances(bids[:seat])[bid]) for seat, bid in heard]

    def policy(self, info: InfoSet) -> Mapping[Action, Number]:
        bids, (card,) = info.history.bids, info.hand
        if not info.history.is_bidding:
            return {card: self._number(Fraction(1))}
        chances, kind = self.bid_chances(bids), card_classes(self.rules)[card]
        return {bid: chances[bid][kind] for bid in self.rules.legal_bids(bids)}

    def assess(self, info: InfoSet) -> Assessment:
        beliefs = Beliefs(info, self.rows(info.history.bids))
        actions = self._bids(info) if info.history.is_bidding else self._play(info, beliefs)
        values, made, trembling = ({a: of[part] for a, of in actions.items()} for part in range(3))
        points = self._points(info, made) if self.objective.is_chance else None
        return Assessment(values, made, trembling, beliefs.off_path, beliefs.hands(), points)

    def _points(self, info: InfoSet, made: Mapping[Action, Number]) -> dict[Action, Number]:
        history, points = info.history, {}
        for action, chance in made.items():
            bid = action if isinstance(action, int) else history.bids[history.seat]
            win = Fraction(chance if bid else 1 - chance)
            points[action] = self._number(bid_value(self.rules, bid, win))
        return points

    def _bids(self, info: InfoSet) -> dict[Action, Appraisal]:
        bids, kind = info.history.bids, card_classes(self.rules)[info.hand[0]]
        values = self.bid_values(bids)
        wins = {bid: self.win_chances(bids, bid)[kind] for bid in self.rules.legal_bids(bids)}
        return {
            bid: (
                values[bid][kind],
                win if bid else 1 - win,
                self._trembling_value(bids, bid, kind),
            )
            for bid, win in wins.items()
        }

    def _play(self, info: InfoSet, beliefs: Beliefs) -> dict[Action, Appraisal]:
        bids, seat = info.history.bids, info.history.seat

        def value(winners: dict[int, Fraction]) -> Number:
            payoffs = (payoffs_when(self.rules, self.objective, bids, w)[seat] for w in winners)
            terms = (chance * pay for chance, pay in zip(winners.values(), payoffs, strict=True))
            return self._number(sum(terms, Fraction(0)))

        winners = beliefs.winners()
        win = winners.get(seat, Fraction(0))
        made = self._number(win if bids[seat] else 1 - win)
        return {info.hand[0]: (value(winners), made, value(beliefs.winners(TREMBLE)))}


def payoffs_when(
    rules: Rules, objective: Objective, bids: Bids, winner: int
) -> tuple[Fraction, ...]:
    return rules.payoffs(bids, [int(seat == winner) for seat in range(rules.players)], objective)


@lru_cache(maxsize=1024)
def _both_bids(ones: Row) -> tuple[Row, Row]:
    return Row(tuple(ones.denominator - w for w in ones.weights), ones.denominator), ones


@lru_cache(maxsize=1024)
def _both_chances(ones: Row) -> tuple[tuple[Fraction, ...], ...]:
    return tuple(row.chances for row in _both_bids(ones))


class Earnings(NamedTuple):
    """Of one class of card, after any of several runs of bids that are alike."""

    reach: Fraction
    value: Fraction
    loss: BidLoss


def _earnings(runs: list[Bids], odds: Odds, ones: Row, legal: Bids) -> Iterator[Earnings]:
    hands = enumerate(zip(odds.reach, ones.chances, *odds.values, strict=True))
    for hand, (reach, one, *worth) in hands:
        if reach:
            value = worth[0] + one * (worth[1] - worth[0])
            loss = max(worth[bid] for bid in legal) - value
            yield Earnings(len(runs) * reach, value, BidLoss(loss, runs[0], hand))


class ExactStrategy(OneCardStrategy):
    """Fractions, under `points`. `ones` gives the chance of bidding 1 at each node of bids."""

    objective, kind = POINTS, "one-card-exact"

    def __init__(self, rules: Rules, ones: Mapping[Bids, Row]) -> None:
        self.rules, self.ones = rules, ones

    def rows(self, bids: Bids) -> list[Row]:
        rules = self.rules
        heard = enumerate(rules.heard(bids))
        return [_both_bids(self.ones[rules.as_heard(bids[:seat])])[bid] for seat, bid in heard]

    def odds(self, bids: Bids) -> Odds:
        return odds_after(self.rules, len(bids), self.rows(bids))

    def bid_chances(self, bids: Bids) -> Sequence[Sequence[Fraction]]:
        return _both_chances(self.ones[self.rules.as_heard(bids)])

    def bid_values(self, bids: Bids) -> Sequence[Sequence[Fraction]]:
        return self.odds(bids).values

    def win_chances(self, bids: Bids, bid: int | None = None) -> Sequence[Fraction]:
        return self.odds(bids).win

    def hand_reach(self, bids: Bids) -> Sequence[Fraction]:
        return self.odds(bids).reach

    @cached_property
    def on_path(self) -> list[list[Earnings]]:
        """By seat, for every situation that arises."""
        rules, by_seat, runs = self.rules, [], list[Bids]([()])
        for _ in range(rules.players):
            alike: dict[tuple[Odds, Row, Bids], list[Bids]] = {}
            for bids in (runs := [bids for bids in runs if any(self.hand_reach(bids))]):
                key = self.odds(bids), self.ones[bids], rules.legal_bids(bids)
                alike.setdefault(key, []).append(bids)
            by_seat.append([each for key, same in alike.items() for each in _earnings(same, *key)])
            longer = ((*bids, bid) for bids in runs for bid in rules.legal_bids(bids))
            runs = list(dict.fromkeys(map(rules.as_heard, longer)))
        return by_seat

    def worst_bid(self, seats: Collection[int]) -> BidLoss | None:
        losses = (each.loss for seat in seats for each in self.on_path[seat])
        return max(losses, key=lambda each: each.loss, default=None)

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        rows = {row: row.chances for row in set(self.ones.values())}
        chances = sorted({chance for row in rows.values() for chance in row})
        place = {chance: index for index, chance in enumerate(chances)}
        indices = {row: [place[chance] for chance in values] for row, values in rows.items()}
        table = [indices[self.ones[bids]] for bids in bid_nodes(self.rules)]
        meta = {"kind": self.kind, "chances": [str(chance) for chance in chances]}
        return meta, {"bids": np.array(table, dtype=np.int32)}

    def _trembling_value(self, bids: Bids, bid: int, kind: int) -> Fraction:
        return bid_value(self.rules, bid, self.odds(bids).trembling_win(kind, TREMBLE))

    def _number(self, exact: Fraction) -> Fraction:
        return exact
