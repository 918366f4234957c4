"""Rules of which the first that fits applies. Built-in habits and rule files are such lists."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from gametree.errors import InputError, blaming
from solver.core.turns import BidTurn, Turn
from solver.habits.chances import evenly, summed
from solver.habits.conditions import Condition
from solver.habits.named import Style

# The solver's own chance of each bid: the equilibrium's in a solve, and else the instant policy's.
UsualBids = Callable[[BidTurn], Mapping[int, Fraction]]


def shifted(bids: Mapping[int, Fraction], shift: int, cards: int) -> dict[int, Fraction]:
    return summed((min(max(bid + shift, 0), cards), chance) for bid, chance in bids.items())


def _chances(style: Style, turn: Turn, usual: UsualBids | None) -> dict[Any, Fraction]:
    if style.shift is None:
        return evenly(style.actions(turn))
    assert usual and isinstance(turn, BidTurn)
    return shifted(usual(turn), style.shift, turn.rules.cards)


class Clause(NamedTuple):
    """Where all the conditions hold, a share of the choices for each style."""

    styles: Mapping[Style, Fraction]
    conditions: Mapping[str, Condition] = {}  # by their keys in a rule file
    label: str = ""  # for messages

    @property
    def follows_solver(self) -> bool:
        return any(style.shift is not None for style in self.styles)

    def chances(self, turn: Turn, usual: UsualBids | None = None) -> dict[Any, Fraction]:
        if len(self.styles) == 1:
            return _chances(next(iter(self.styles)), turn, usual)
        return summed(
            (action, share * chance)
            for style, share in self.styles.items()
            for action, chance in _chances(style, turn, usual).items()
        )


def obeying_hook(turn: BidTurn, wishes: Mapping[int, Fraction]) -> dict[int, Fraction]:
    """Moves the chance of a barred bid to the nearest legal one, the lower on a tie."""
    cards, legal = turn.rules.cards, turn.legal
    for wish in wishes:
        if not 0 <= wish <= cards:
            raise InputError(f"It bids {wish} for {turn}, but bids run from 0 to {cards} here.")
    return summed(
        (min(legal, key=lambda bid: (abs(bid - wish), bid)), chance)
        for wish, chance in wishes.items()
        if chance
    )


def follow(
    clauses: Sequence[Clause], turn: Turn, usual: UsualBids | None = None
) -> Mapping[Any, Fraction]:
    is_bidding = isinstance(turn, BidTurn)
    for clause in clauses:
        if all(holds(turn) for holds in clause.conditions.values()):
            if not isinstance(turn, BidTurn):
                return clause.chances(turn)
            with blaming(clause.label):
                return obeying_hook(turn, clause.chances(turn, usual))
    raise InputError(
        f"No rule says what to {'bid' if is_bidding else 'play'} for {turn}. End with a rule that "
        "has no conditions."
    )
