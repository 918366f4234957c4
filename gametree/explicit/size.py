"""How large an explicit tree is, from a count alone."""

from collections.abc import Callable
from decimal import Decimal
from math import comb, factorial, perm
from typing import NamedTuple

from gametree.errors import InputError, TooLargeError, quoted
from gametree.rules import Rules, deal_count
from gametree.symmetry import suit_symmetries

MAX_SOLVED_ENDINGS = 75_000_000
_MOST_CARDS = 5  # no longer hand fits any limit, even for two players


def _auction_count(rules: Rules) -> int:
    # The hook bars one auction for each run of earlier bids that totals `cards` or fewer.
    barred = comb(rules.cards + rules.players - 1, rules.cards) if rules.has_hook else 0
    return (rules.cards + 1) ** rules.players - barred


def most_endings(rules: Rules) -> int:
    """Exact for one card. With more it is a bound, as it lets a seat play in any order."""
    return deal_count(rules) * _auction_count(rules) * factorial(rules.cards) ** rules.players


def most_situations(rules: Rules) -> int:
    """Of turns to bid and choices of a card. Exact for one card, and otherwise a bound."""
    deck, players, cards = len(rules.deck), rules.players, rules.cards
    turns = players if rules.bids_together else sum((cards + 1) ** seat for seat in range(players))
    hands = perm(deck, players - 1) if rules.is_forehead else comb(deck, cards)
    choices = _auction_count(rules) * sum(
        perm(deck, step) * comb(deck - step, cards - step // players)
        for step in range(players * (cards - 1))
    )
    return turns * hands + min(choices, most_endings(rules))


def rough(count: int) -> str:
    return f"{count:,}" if count < 10**9 else f"{Decimal(count):.1e}".replace("+", "")


def unlike_endings(rules: Rules) -> int:
    """About `most_endings`, if those that differ only in the names of suits count as one."""
    return most_endings(rules) // len(suit_symmetries(rules))


def is_solvable(rules: Rules) -> bool:
    return unlike_endings(rules) <= MAX_SOLVED_ENDINGS


def smaller_game(rules: Rules, fits: Callable[[Rules], bool]) -> str:
    """The flags of the largest deck that fits at this table, or failing that at a smaller one."""
    trump = Rules.trump if rules.has_trump_suit else rules.trump
    smaller = ((2, cards) for cards in range(min(rules.cards, _MOST_CARDS), 0, -1))
    for players, cards in ((rules.players, rules.cards), *smaller):
        games = [
            Rules(players, cards, trump, suits, ranks, hook=rules.has_hook, forehead=rules.forehead)
            for suits in range(1, rules.suits + 1)
            for ranks in range(1, rules.ranks + 1)
            if suits * ranks >= players * cards
        ]
        if fitting := list(filter(fits, games)):
            best = max(fitting, key=lambda game: (len(game.deck), min(game.suits, game.ranks)))
            return f"-n {players} --cards {cards} --suits {best.suits} --ranks {best.ranks}"
    return "a smaller deck"


class SizeLimit(NamedTuple):
    """On what may be written out in full."""

    what: str  # completes "too large for ..."
    most: int
    count: Callable[[Rules], int] = most_endings  # exact for one card, and otherwise a bound
    unit: str = "endings"
    can_merge: bool = False  # whether twins may be written once

    def _size(self, rules: Rules, merges: bool) -> int:
        return self.count(rules) // (len(suit_symmetries(rules)) if merges else 1)

    def _largest(self, rules: Rules, merges: bool) -> str:
        return smaller_game(rules, lambda game: self._size(game, merges) <= self.most)

    def _advice(self, rules: Rules, merges: bool) -> str:
        smaller = self._largest(rules, merges)
        if self.can_merge and not merges:
            merged = "it" if self._size(rules, True) <= self.most else self._largest(rules, True)
            if merged != smaller:
                return f"With --merge-suits, {merged} fits. Try {smaller} to keep the suits apart."
        return f"Try {smaller}."

    def check(self, rules: Rules, merges: bool = False) -> None:
        if not isinstance(rules, Rules):
            raise InputError(f"Give the rules as Rules(players=2, ranks=3), not {quoted(rules)}.")
        if (size := self._size(rules, merges)) > self.most:
            merged = merges and len(suit_symmetries(rules)) > 1
            about = "about " if merged else "up to " * (rules.cards > 1)
            raise TooLargeError(
                f"This game is too large for {self.what}: it has {about}{rough(size)} {self.unit}"
                f"{' once equivalent suits are merged' * merged}, and the limit is {self.most:,}. "
                f"{self._advice(rules, merges)}"
            )
