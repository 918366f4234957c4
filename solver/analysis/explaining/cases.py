"""Counts the ways to deal one card each to seats whose bids have narrowed their cards.

If any two seats' sets of cards are either nested or disjoint, the count is one product: deal to
the smallest set first, and each seat has its own cards, less one for every earlier seat dealt from
within them. A set that overlaps another only in part is split into cases until that holds.

Nothing here uses the solver's counting, so each checks the other.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, islice, product
from math import factorial, prod
from typing import NamedTuple

from gametree.cards import Card

Cards = frozenset[Card]

MOST_CASES = 16  # more would not fit a page
_MOST_TRIED = 2000  # cases, with the empty ones
_HEAVIEST = 1000  # a larger weight is no number to multiply by hand


class BidClaim(NamedTuple):
    """What some seats' bids say about their cards. The seats are interchangeable."""

    seats: tuple[int, ...]
    # In proportion to the chance of the bid with each card on offer. With a card of weight 0 the
    # bid is a slip, which weighs `slip` times a vanishingly small number.
    weights: Mapping[Card, int]
    slip: int

    @property
    def cards(self) -> Cards:
        return frozenset(card for card, weight in self.weights.items() if weight)

    def within(self, cards: Cards) -> "BidClaim":
        return self._replace(weights={c: w for c, w in self.weights.items() if c in cards})


class Share(NamedTuple):
    """Some of a claim's seats, and the cards to which one case confines them."""

    claim: BidClaim
    seats: tuple[int, ...]
    cards: Cards
    weight: int = 1
    has_slipped: bool = False


class DealCase(NamedTuple):
    shares: tuple[Share, ...]  # in the order dealt
    arrangements: int  # the ways to choose which of the interchangeable seats take each share

    @property
    def order(self) -> list[int]:
        return [seat for share in self.shares for seat in share.seats]

    @property
    def choices(self) -> list[int]:
        """The cards left to each seat, in the order dealt."""
        sets = [share.cards for share in self.shares for _ in share.seats]
        return [
            max(len(cards) - sum(earlier <= cards for earlier in sets[:place]), 0)
            for place, cards in enumerate(sets)
        ]

    @property
    def weights(self) -> list[int]:
        return [share.weight for share in self.shares for _ in share.seats if share.weight != 1]

    @property
    def deals(self) -> int:
        return self.arrangements * prod(self.weights) * prod(self.choices)


class DealCount(NamedTuple):
    deals: int
    cases: list[DealCase] | None  # None if they are too many, or too heavy, to check by hand


def fewest_slips(claims: Sequence[BidClaim]) -> tuple[int, int]:
    """The fewest slips that let every seat have a card, and the weight of the deals with so few.

    It goes through the cards, giving each to one waiting seat or to nobody.
    """
    found = {tuple(len(claim.seats) for claim in claims): (0, 1)}  # by the seats still waiting
    for card in {card for claim in claims for card in claim.weights}:
        takers = [(place, claim) for place, claim in enumerate(claims) if card in claim.weights]
        for waiting, (slips, ways) in list(found.items()):
            for place, claim in takers:
                if seats := waiting[place]:
                    weight = claim.weights[card]
                    after = (*waiting[:place], seats - 1, *waiting[place + 1 :])
                    needed, more = slips + (not weight), ways * seats * (weight or claim.slip)
                    least, total = found.get(after, (needed, 0))
                    if needed <= least:
                        found[after] = needed, more + total * (needed == least)
    return found.get((0,) * len(claims), (0, 0))


def count_deals(claims: Sequence[BidClaim], slips: int) -> DealCount:
    """The deals in which so many seats have slipped. No deal may need fewer."""
    needed, deals = fewest_slips(claims)
    if not deals or needed > slips:
        return DealCount(0, [])
    tried = list(islice(_cases(claims, slips), _MOST_TRIED))
    cases = [case for case in tried if case.deals]
    is_light = all(weight <= _HEAVIEST for case in cases for weight in case.weights)
    if len(tried) < _MOST_TRIED and len(cases) <= MOST_CASES and is_light:
        return DealCount(sum(case.deals for case in cases), cases)
    return DealCount(deals, None)


def _cases(claims: Sequence[BidClaim], slips: int) -> Iterator[DealCase]:
    for slipped in product(*(range(min(len(claim.seats), slips) + 1) for claim in claims)):
        if sum(slipped) == slips:
            shares = []
            for claim, count in zip(claims, slipped, strict=True):
                shares += [
                    Share(claim, claim.seats[count:], claim.cards),
                    Share(claim, claim.seats[:count], frozenset(claim.weights), claim.slip, True),
                ]
            yield from _by_weight([share for share in shares if share.seats], [])


def _by_weight(shares: list[Share], done: list[Share]) -> Iterator[DealCase]:
    """Splits each share, so that all the cards of a piece weigh the same."""
    if not shares:
        yield from _untangled(done)
        return
    share, *rest = shares
    weights = share.claim.weights
    pieces = [
        share._replace(cards=frozenset(c for c in share.cards if weights[c] == w), weight=w)
        for w in sorted({weights[card] for card in share.cards}, reverse=True)
    ]
    for split in _seatings(share, [share] if share.has_slipped else pieces):
        yield from _by_weight(rest, done + split)


def _untangled(shares: list[Share]) -> Iterator[DealCase]:
    """Splits the share that overlaps the most others in part, until none does."""
    crossing = [
        [o.cards for o in shares if o.cards & s.cards not in (frozenset(), o.cards, s.cards)]
        for s in shares
    ]
    if not any(crossing):
        yield _case(shares)
        return

    def urgency(place: int) -> tuple[float, int]:
        return len(crossing[place]) / len(shares[place].seats), -len(shares[place].cards)

    place = max(range(len(shares)), key=urgency)
    share, bands = shares[place], dict[tuple[bool, ...], set[Card]]()
    for card in sorted(share.cards, reverse=True):
        bands.setdefault(tuple(card in other for other in crossing[place]), set()).add(card)
    pieces = [share._replace(cards=frozenset(band)) for band in bands.values()]
    for split in _seatings(share, pieces):
        yield from _untangled([*shares[:place], *split, *shares[place + 1 :]])


def _seatings(share: Share, pieces: list[Share]) -> Iterator[list[Share]]:
    """Every way to say how many of the share's seats hold a card of each piece."""
    for chosen in combinations_with_replacement(range(len(pieces)), len(share.seats)):
        seats, counts = iter(share.seats), Counter(chosen).items()
        if all(count <= len(pieces[piece].cards) for piece, count in counts):
            yield [pieces[piece]._replace(seats=tuple(islice(seats, n))) for piece, n in counts]


def _case(shares: list[Share]) -> DealCase:
    orders = prod(factorial(len(seats)) for seats in {share.claim.seats for share in shares})
    arrangements = orders // prod(factorial(len(share.seats)) for share in shares)
    return DealCase(tuple(sorted(shares, key=lambda s: (len(s.cards), s.seats))), arrangements)
