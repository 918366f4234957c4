"""A seat's chance of the trick with one card, by an argument that a reader can repeat.

The seats whose bids say something are counted deal by deal. The others are as good as dealt
afterwards, from whatever is left, so they add one short product.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm, perm
from typing import NamedTuple

from gametree.cards import Card
from gametree.hand import InfoSet
from gametree.rules import Rules
from gametree.symmetry import hand_classes
from solver.analysis.cut_offs.formulas import threshold
from solver.analysis.explaining.cases import BidClaim, Cards, DealCount, count_deals, fewest_slips
from solver.core.solution import Solution


class Route(NamedTuple):
    """One way to take the trick. Only All-Trump has two: in the suit led, and by a ruff."""

    threats: Cards  # the unseen cards that would beat ours
    leads: Cards | None  # what the leader must hold, where more is needed than to hold no threat
    claims: list[BidClaim]  # cut down to the cards that let us win
    wins: DealCount
    stock: int  # the cards left for the blind seats
    blind: int

    @property
    def survival(self) -> Fraction:
        """The chance that no blind seat holds a threat, given that no counted seat does."""
        safe = max(self.stock - len(self.threats), 0)
        return Fraction(perm(safe, self.blind), perm(self.stock, self.blind))


@dataclass(frozen=True)
class Derivation:
    """Seats count from 0."""

    leader: int
    unseen: Cards
    # For each hidden seat whose bid was heard, the chance of that bid with each card of the deck.
    likelihoods: Mapping[int, Mapping[Card, Fraction]]
    claims: list[BidClaim]  # the seats that are counted
    blind: list[int]  # the other hidden seats, which may hold anything
    slips: int  # the fewest among the counted seats that any deal needs
    routes: list[Route]

    @cached_property
    def count(self) -> DealCount:
        """The deals to the counted seats that fit their bids."""
        return count_deals(self.claims, self.slips)

    def chance_by(self, route: Route) -> Fraction:
        if not route.wins.deals:
            return Fraction(0)
        return Fraction(route.wins.deals, self.count.deals) * route.survival

    @property
    def chance(self) -> Fraction:
        return sum(map(self.chance_by, self.routes), Fraction(0))


def is_derivable(info: InfoSet) -> bool:
    """The argument needs a seat that sees its one card, and knows who leads."""
    rules = info.history.rules
    return rules.cards == 1 and not rules.is_forehead and info.history.known_leader is not None


def derive(solution: Solution, info: InfoSet) -> Derivation:
    history, rules, (card,) = info.history, solution.rules, info.hand
    leader = history.known_leader
    assert leader is not None
    unseen = frozenset(rules.deck) - {card, *history.played}
    shown = {history.seat, *(play.seat for play in history.plays)}
    hidden = [seat for seat in range(rules.players) if seat not in shown]
    likelihoods = {
        seat: _likelihoods(solution, history.bids[:seat], history.bids[seat])
        for seat in hidden
        if seat < len(history.shown_bids)
    }
    ways = _ways_to_win(info, unseen)
    lead_matters = any(leads is not None for leads in ways.values())
    claims = _claims(likelihoods, unseen, leader if lead_matters else None)
    slips, _ = fewest_slips(claims)
    if not slips:
        claims = list(map(_in_lowest_terms, claims))
    blind = [seat for seat in hidden if not any(seat in claim.seats for claim in claims)]
    stock, routes = len(unseen) - len(hidden) + len(blind), []
    for threats, leads in ways.items():
        harmless = [
            claim.within(leads if leads and leader in claim.seats else unseen - threats)
            for claim in claims
        ]
        count = count_deals(harmless, slips)
        routes.append(Route(threats, leads, harmless, count, stock, len(blind)))
    return Derivation(leader, unseen, likelihoods, claims, blind, slips, routes)


def _likelihoods(solution: Solution, earlier: tuple[int, ...], bid: int) -> dict[Card, Fraction]:
    chances, classes = solution.strategy.bid_chances(earlier)[bid], hand_classes(solution.rules)
    pairs = zip(classes.twins, [Fraction(chance) for chance in chances], strict=True)
    return {card: chance for twins, chance in pairs for (card,) in twins}


def _ways_to_win(info: InfoSet, unseen: Cards) -> dict[Cards, Cards | None]:
    """A route's leads, by its threats."""
    rules, (card,), trick = info.history.rules, info.hand, info.history.played

    def threats(led: str) -> Cards:
        return frozenset(other for other in unseen if rules.beats(other, card, led))

    if info.history.seat == info.history.known_leader or trick:
        is_ahead = rules.trick_winner((*trick, card)) == len(trick)
        return {threats((*trick, card)[0].suit): None} if is_ahead else {}
    ways: dict[Cards, Cards] = {}
    for lead in sorted(unseen, key=lambda lead: lead.suit != card.suit):
        if rules.beats(card, lead, lead.suit):
            ways[threats(lead.suit)] = ways.get(threats(lead.suit), frozenset()) | {lead}
    return {
        found: None if len(ways) == 1 and leads == unseen - found else leads
        for found, leads in ways.items()
    }


def _claims(
    likelihoods: Mapping[int, Mapping[Card, Fraction]], unseen: Cards, leader: int | None
) -> list[BidClaim]:
    """A `leader` is given if its card matters in itself. It is then counted, heard or not."""
    cards, alike = sorted(unseen), dict[tuple[bool, tuple[Fraction, ...]], list[int]]()
    for seat in sorted({*likelihoods, *([] if leader is None else [leader])}):
        chances = tuple(likelihoods[seat][card] for card in cards) if seat in likelihoods else ()
        if len(set(chances)) > 1:
            alike.setdefault((seat == leader, chances), []).append(seat)
        elif seat == leader:
            alike[True, (Fraction(1),) * len(cards)] = [seat]
    claims = []
    for (_, chances), seats in alike.items():
        scale = lcm(*(chance.denominator for chance in chances))
        weights = {card: int(chance * scale) for card, chance in zip(cards, chances, strict=True)}
        claims.append(BidClaim(tuple(seats), weights, scale))
    return claims


def _in_lowest_terms(claim: BidClaim) -> BidClaim:
    """A factor common to every deal cancels, unless it has to be weighed against a slip."""
    common = gcd(*claim.weights.values())
    return claim._replace(weights={card: w // common for card, w in claim.weights.items()})


class Wager(NamedTuple):
    """What bidding 1 in place of 0 does to a seat's own score."""

    gained: Fraction  # if it takes the trick
    risked: Fraction  # if it does not
    threshold: Fraction | None  # None if no chance from 0 to 1 is the one where the bids tie

    @classmethod
    def of(cls, rules: Rules) -> "Wager":
        (zero_if_lost, zero_if_won), (one_if_lost, one_if_won) = rules.scores
        gained, risked = one_if_won - zero_if_won, zero_if_lost - one_if_lost
        crosses = gained + risked != 0 and gained * risked >= 0
        return cls(gained, risked, threshold(rules) if crosses else None)

    @property
    def is_reversed(self) -> bool:
        """Whether a better chance of the trick makes a bid of 1 less attractive."""
        return self.gained + self.risked < 0


def expected_score(rules: Rules, bid: int, chance: Fraction) -> Fraction:
    if_lost, if_won = rules.scores[bid]
    return chance * if_won + (1 - chance) * if_lost
