"""The hands that are still to come in a game whose record may not say what its schedule is."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from gametree.game.rules import HouseRules, rotated


class Plan(NamedTuple):
    """Both repeat if the game outlasts them."""

    sizes: tuple[int, ...]
    trumps: tuple[str | None, ...]  # None where a card or a player decides, or nothing shows it

    def hand(self, number: int) -> tuple[int, str | None]:
        """The size and the trump of the hand with this number, from 0."""
        return self.sizes[number % len(self.sizes)], self.trumps[number % len(self.trumps)]


def _repeated(items: Sequence[object], count: int) -> tuple[object, ...]:
    return tuple(islice(cycle(items), count))


def _runs(dealt: Sequence[int], most: int) -> Iterator[tuple[int, ...]]:
    """There and back again, with the hand at the turn played once or twice."""
    if dealt[0] > 1:
        there = tuple(range(dealt[0], 0, -1))
    else:
        has_turned = any(size <= before for before, size in pairwise(dealt))
        there = tuple(range(1, max(*dealt, 1 if has_turned else most) + 1))
    yield there + there[-2::-1]
    yield there + there[::-1]


def planned_sizes(house: HouseRules, dealt: Sequence[int]) -> tuple[int, ...]:
    """The rules' own, or else a run down and up, or up and down, that fits the hands dealt.

    Where no such run fits, the hands dealt are taken for the whole game.
    """
    if house.has_own_sizes or not dealt:
        return house.sizes
    for run in _runs(dealt, max(house.sizes)):
        if (_repeated(run, len(dealt)) if house.play_to else run[: len(dealt)]) == tuple(dealt):
            return run
    return tuple(dealt)


def planned_trumps(house: HouseRules, dealt: Sequence[str]) -> tuple[str | None, ...]:
    """The rules' own, or else the usual rotation from any start, or a cycle seen to repeat."""
    if house.has_own_trumps:
        return house.trumps
    usual = (rotated(house.trumps, start) for start in range(len(house.trumps)))
    seen = (tuple(dealt[:length]) for length in range(1, len(dealt) // 2 + 1))
    fitting = (it for it in (*usual, *seen) if _repeated(it, len(dealt)) == tuple(dealt))
    return next(fitting, (None,))
