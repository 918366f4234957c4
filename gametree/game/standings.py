"""Where a game stands as a hand begins, and which hands are still to come."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

from gametree.cards import ALL_TRUMP, SUIT_NAMES
from gametree.errors import InputError, blaming
from gametree.game.rules import HouseRules, rotated
from gametree.objective import Objective, ObjectiveLike, parse_objective
from gametree.rules import Rules
from gametree.schedule import MAX_HANDS
from gametree.winning import Win


class Standings(NamedTuple):
    totals: Sequence[Fraction | float]  # by seat in this hand
    to_come: Sequence[Rules]  # the hands after this one
    play_to: int | None = None  # a total that ends the game before those run out

    @classmethod
    def of(cls, win: Win, rules: Rules) -> "Standings":
        """The hands to come keep the house rules of this one."""
        win.check(rules.players)
        if not win.to_come:
            return cls(win.scores, ())
        house = HouseRules.of(rules)
        trumps = win.trumps or _trumps_after(rules, house)
        sizes = islice(cycle(win.to_come), MAX_HANDS - 1) if win.play_to else win.to_come
        hands, hand_rules = [], cache(house.hand_rules)
        for number, cards in enumerate(sizes):
            with blaming(f"Hand {number + 1} of those to come"):
                hands.append(hand_rules(cards, trumps[number % len(trumps)]))
        return cls(win.scores, hands, win.play_to)

    @property
    def win(self) -> Win:
        """With no model yet of the hands to come."""
        sizes, trumps = ([getattr(it, key) for it in self.to_come] for key in ("cards", "trump"))
        return Win(self.totals, sizes, trumps, play_to=self.play_to if sizes else None)


def _trumps_after(rules: Rules, house: HouseRules) -> Sequence[str | None]:
    if rules.trump == ALL_TRUMP or (rules.turned and rules.trump in SUIT_NAMES):
        return [rules.trump]
    return rotated(house.trumps, house.trumps.index(rules.trump) + 1)


def objective_of_game(given: ObjectiveLike) -> Objective:
    if isinstance(objective := parse_objective(given), Win):
        raise InputError(
            'A whole game keeps its own standings. Give objective="win", with no scores.'
        )
    return objective
