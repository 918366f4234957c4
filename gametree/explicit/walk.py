"""The nodes of a game's tree as a stream: each node, then its subtrees in order.

A card that is forced, as all of the last trick is, has no node: it would only slow the solvers
that read the tree. A bid that the hook forces keeps its node, so that the hook can be seen.

Where suits are merged, one deal stands for all its twins. A seat could then read the deal from the
names of the suits. So its information sets and actions go by the names that `Merger` gives them,
and where it picks one of several twin cards, chance says which.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from gametree.cards import Card, spell
from gametree.explicit.merging import Merger
from gametree.hand import Action, History, State
from gametree.rules import Bids, Rules

Cards = tuple[Card, ...]


class Deal(NamedTuple):
    """Chance gives the seat one of these hands, or picks which of some twin cards it plays."""

    seat: int
    hands: tuple[Cards, ...]
    counts: tuple[int, ...]  # the equally likely outcomes that each stands for

    @property
    def chances(self) -> list[Fraction]:
        total = sum(self.counts)
        return [Fraction(count, total) for count in self.counts]


class Choice(NamedTuple):
    """Holds only what its seat knows, so equal choices make up one information set."""

    bids: Bids  # those shown
    played: Cards
    seat: int
    hand: Cards  # as in `InfoSet`
    actions: tuple[Action, ...]
    sees_others: bool = False

    @property
    def label(self) -> str:
        bids = f" after bids {','.join(map(str, self.bids))}" if self.bids else ""
        played = f" and cards {spell(self.played)}" if self.played else ""
        verb = "sees" if self.sees_others else "holds"
        return f"seat {self.seat + 1} {verb} {spell(self.hand)}{bids}{played}"


class End(NamedTuple):
    bids: Bids
    played: Cards
    tricks: tuple[int, ...]


Node = Deal | Choice | End


def action_label(action: Action) -> str:
    return f"play {action}" if isinstance(action, Card) else f"bid {action}"


def walk(rules: Rules, merge_suits: bool = False) -> Iterator[Node]:
    legal_bids, merger = cache(rules.legal_bids), Merger(rules, merge_suits)
    # The bids decide only who leads, so one auction stands for all those with its leader.
    by_leader = {rules.first_leader(bids): bids for bids in rules.bid_histories(rules.players)}

    @lru_cache(maxsize=4096)
    def turn(auction: Bids, played: Cards) -> tuple[History, int]:
        history = History(rules, auction, played)
        return history, history.seat

    def play(hands: tuple[Cards, ...], auction: Bids, played: Cards) -> Iterator[Node]:
        history, seat = turn(auction, played)
        if history.is_over:
            yield End(auction, played, history.tricks_won)
            return
        hand = hands[seat]
        legal = rules.legal_cards(hand, history.led, history.trump_broken) if hand[1:] else hand
        actions = [legal]
        if len(legal) > 1:
            named = merger.turn(played, hand, legal)
            yield Choice(auction, named.played, seat, named.hand, tuple(named.cards))
            actions = list(named.cards.values())
        for twins in actions:
            if len(twins) > 1:
                yield Deal(seat, tuple((card,) for card in twins), (1,) * len(twins))
            for card in twins:
                kept = tuple(other for other in hand if other != card)
                yield from play((*hands[:seat], kept, *hands[seat + 1 :]), auction, (*played, card))

    def bid(
        hands: tuple[Cards, ...], bids: Bids, plays: Mapping[int, list[Node]]
    ) -> Iterator[Node]:
        seat = len(bids)
        if seat == rules.players:
            for node in plays[rules.first_leader(bids)]:
                if isinstance(node, End):
                    yield End(bids, *node[1:])
                else:
                    yield Choice(bids, *node[1:]) if isinstance(node, Choice) else node
            return
        history = turn(bids, ())[0]
        if rules.is_forehead:
            shown = merger.turn(State(history, hands).info_set.hand, (), ()).played
        else:
            shown = merger.turn((), hands[seat], ()).hand
        yield Choice(history.shown_bids, (), seat, shown, legal_bids(bids), rules.is_forehead)
        for action in legal_bids(bids):
            yield from bid(hands, (*bids, action), plays)

    def deal(hands: tuple[Cards, ...], deck: Cards) -> Iterator[Node]:
        if len(hands) == rules.players:
            plays = {seat: list(play(hands, bids, ())) for seat, bids in by_leader.items()}
            yield from bid(hands, (), plays)
            return
        counts = merger.hands(hands, combinations(deck, rules.cards))
        yield Deal(len(hands), tuple(counts), tuple(counts.values()))
        for hand in counts:
            yield from deal((*hands, hand), tuple(card for card in deck if card not in hand))

    return deal((), tuple(sorted(rules.deck)))
