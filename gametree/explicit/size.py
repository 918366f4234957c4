"""How large an explicit tree is, from a count alone."""

from collections.abc import Callable
from decimal import Decimal
from math import comb, factorial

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
            Rules(players, cards, trump, suits, ranks, hook=rules.has_hook)
            for suits in range(1, rules.suits + 1)
            for ranks in range(1, rules.ranks + 1)
            if suits * ranks >= players * cards
        ]
        if fitting := list(filter(fits, games)):
            best = max(fitting, key=lambda game: (len(game.deck), min(game.suits, game.ranks)))
            return f"-n {players} --cards {cards} --suits {best.suits} --ranks {best.ranks}"
    return "a smaller deck"


def check_size(rules: Rules, limit: int, what: str) -> None:
    if not isinstance(rules, Rules):
        raise InputError(f"Give the rules as Rules(players=2, ranks=3), not {quoted(rules)}.")
    if (endings := most_endings(rules)) > limit:
        raise TooLargeError(
            f"This game is too large for {what}: it has {'up to ' * (rules.cards > 1)}"
            f"{rough(endings)} endings, and the limit is {limit:,}. "
            f"Try {smaller_game(rules, lambda game: most_endings(game) <= limit)}."
        )
