"""Lists a small game's tree, which no time limit can cut short."""

from functools import lru_cache
from math import perm

from gametree.explicit.play_tree import PlayTrees, play_trees
from gametree.explicit.size import unlike_endings
from gametree.rules import Rules
from gametree.symmetry import suit_symmetries
from solver.runtime.scope import warn_if_late

# On one core of a recent machine. Each line is compared with every renaming of its suits.
_LINE_SECONDS, _RENAMING_SECONDS, _TRICK_SECONDS = 0.8e-6, 0.2e-6, 10e-6
_LEGAL_SHARE = 0.4  # of the ways to play that the limit counts, where seats must follow suit


def rough_lines(rules: Rules) -> float:
    """Those of all runs of bids, before the tree is listed."""
    must_follow = rules.cards > 1 and rules.suits > 1
    return unlike_endings(rules) * (_LEGAL_SHARE if must_follow else 1)


def listing_seconds(rules: Rules) -> float:
    runs, renamings = sum(1 for _ in rules.bid_histories(rules.players)), suit_symmetries(rules)
    lines = rough_lines(rules) / runs * (_LINE_SECONDS + len(renamings) * _RENAMING_SECONDS)
    tricks = perm(len(rules.deck), rules.players) / len(renamings) * _TRICK_SECONDS
    return (lines + tricks) * (rules.players if rules.leader_needs_bids else 1)


@lru_cache(maxsize=1)  # so that a listing is foretold only once
def listed_trees(rules: Rules) -> PlayTrees:
    """`play_trees`, for work that may be the first to need them."""
    warn_if_late("listing the game", listing_seconds(rules))
    return play_trees(rules)
