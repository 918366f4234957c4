"""Sampled turns that show what a change means. Seats count from 0."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gametree.cards import spell
from gametree.rules import Rules
from gametree.symmetry import by_strength
from solver.analysis.responding import kernel
from solver.analysis.responding.results import ChangedTurn
from solver.analysis.responding.rows import CARD_ROWS
from solver.analysis.responding.trials import Finished
from solver.search.tables import CARD, cards_in

_FROM_A_BATCH = 12
# Where the examples stand among those found, from the least telling to the most. Typical ones are
# shown, as a model is most often wrong at its extremes.
_PLACES = (0.75, 0.5, 0.9)


class Sighting(NamedTuple):
    merit: float
    turn: ChangedTurn


def _bid(rules: Rules, done: Finished, deal: int, seat: int) -> Sighting:
    hands = done.hands
    held = spell(by_strength(rules, cards_in(hands.cards[deal, seat])))
    heard = () if rules.bids_together else tuple(hands.bids[deal, :seat].tolist())
    usual, new = int(hands.usual_bids[deal, seat]), int(hands.bids[deal, seat])
    return Sighting(float(hands.hopes[deal, seat]), ChangedTurn(held, heard, "", usual, new))


def _cards(rules: Rules, done: Finished, deal: int, seat: int, row: int) -> Iterator[Sighting]:
    """An early card is the more telling, as little has to be known of the play before it."""
    dealt, log = cards_in(done.hands.cards[deal, seat]), done.log[deal]
    played = [CARD[number] for number in log[:, kernel.PLAYED].tolist()]
    bids = tuple(done.hands.bids[deal].tolist())
    for step in np.flatnonzero(log[:, kernel.ROW] == row).tolist():
        if played[step] in dealt:
            held = spell(by_strength(rules, set(dealt) - set(played[:step])))
            cards = str(CARD[int(log[step, kernel.FORGONE])]), str(played[step])
            yield Sighting(-step, ChangedTurn(held, bids, spell(played[:step]), *cards))


def sightings(rules: Rules, done: Finished, seat: int, row: int) -> list[Sighting]:
    deals = np.flatnonzero(done.hands.arose[:, seat] >> row & 1)[:_FROM_A_BATCH].tolist()
    if row >= CARD_ROWS:
        return [_bid(rules, done, deal, seat) for deal in deals]
    return [each for deal in deals for each in _cards(rules, done, deal, seat, row)]


def typical(found: Sequence[Sighting]) -> tuple[ChangedTurn, ...]:
    """Examples of bids all show the commonest switch."""
    if not found:
        return ()
    if isinstance(found[0].turn.new, int):
        ((switch, _),) = Counter((it.turn.usual, it.turn.new) for it in found).most_common(1)
        found = [it for it in found if (it.turn.usual, it.turn.new) == switch]
        places: Sequence[int] = [int(place * len(found)) for place in _PLACES]
    else:
        places = range(len(found))[::-1][: len(_PLACES)]
    ranked = sorted(found, key=lambda it: it.merit)
    return tuple(dict.fromkeys(ranked[place].turn for place in places))
