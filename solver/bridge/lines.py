"""Plays a deal to its end, and prices every card against best play."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gametree.bridge.play import Position
from gametree.cards import Card
from solver.bridge.policies import Pick, greedy

if TYPE_CHECKING:
    from solver.bridge.open_hands import OpenHands

BEST_PLAY, GIVEN, RECORDED = "best play", "given", "recorded"

Chooser = Callable[[Position], Pick | None]  # None asks for best play


class PricedCard(NamedTuple):
    before: Position
    card: Card
    rule: str
    ns_tricks: int  # for the whole deal, with best play after this card
    lost: int  # tricks that the card cost its own side


def play_out(
    solver: "OpenHands",
    position: Position,
    choose: Chooser = lambda _: None,
    preferred: Callable[[Position], Iterable[Card]] = lambda _: (),
) -> list[PricedCard]:
    """Between equally good cards, best play takes the first `preferred`, or else the lowest."""
    value, moves = solver.value(position), []
    while position.tricks_left:
        if pick := choose(position):
            following = solver.value_after(position, pick.card, value)
        else:
            pick = Pick(solver.best_card(position, value, preferred(position)), BEST_PLAY)
            following = value
        moves.append(PricedCard(position, pick.card, pick.rule, following, abs(following - value)))
        position, value = position.play(pick.card), following
    return moves


def greedy_defence(
    seats: Collection[int], given: Sequence[Card] = (), record: Sequence[Card] = ()
) -> Chooser:
    """After the `given` cards, `seats` are greedy. Others keep to `record` while they can."""

    def choose(position: Position) -> Pick | None:
        count = len(position.played)
        if count < len(given):
            return Pick(given[count], GIVEN)
        if position.seat in seats:
            return greedy(position)
        if count < len(record) and position.played == tuple(record[:count]):
            return Pick(record[count], RECORDED)
        return None

    return choose
