"""How long and how large a two-card solve will be, known before anything is allocated."""

from dataclasses import replace
from itertools import takewhile
from math import prod
from typing import NamedTuple

from gametree.cards import ALL_TRUMP, NO_TRUMP
from gametree.errors import Phrase, TooLargeError
from gametree.explicit.size import rough
from gametree.public_tree import public_tree
from gametree.rules import Rules
from solver.cfr.training import CERTIFICATE_STEPS, typical_iterations
from solver.core.job import Job
from solver.methods.two_card.tables import table_shape
from solver.methods.two_card.tuning import BYTES_PER_CHOICE, is_rehearsed, stores_dealer, tuning
from solver.runtime.events import Progress, Starting
from solver.runtime.lanes import LANES
from solver.runtime.machine import available_memory
from solver.runtime.scope import report
from solver.runtime.units import byte_size, duration

_LIBRARY_BYTES = 300e6  # Python, numpy and the compiler
TEXTBOOK_BYTES = 100  # for each choice of a card
_NODE_BYTES = 400  # while the public tree is built
_UNEVEN_LEADS = 1.5  # the largest subtree of a lead, against the mean
# Measured per unit of `pass_work`, on one core of a recent machine.
_SECONDS = {2: 20e-9, 3: 12e-9, 4: 7.5e-9, 5: 25e-9}
_RIVALS_SLOWDOWN = 2  # where a seat cares which other seat wins
_ALL_TRUMP_SLOWDOWN = 1.3  # a suit can win in two ways
# Measured iterations, against those for points with a trump suit.
_ITERATIONS_BY_TRUMP = {NO_TRUMP: 0.4, ALL_TRUMP: 1.6}
_MARGIN_ITERATIONS = {2: 1, 3: 2.8, 4: 1.5, 5: 1.5}  # by the number of players


class Size(NamedTuple):
    core_seconds: float
    # The rest are in bytes.
    process: float  # what any process needs, whatever tables it holds
    learning: float
    finished: float  # two finished strategies, and two blocks unpacked
    piece: float  # about the most learning state under one opening lead in one block

    @property
    def memory(self) -> float:
        """In one process."""
        return self.process + self.learning + self.finished

    @property
    def is_large(self) -> bool:
        """False for games that are solved in milliseconds, and need next to no memory."""
        return self.core_seconds > 0.04


def pass_work(rules: Rules) -> int:
    """The dealer's nodes, times the blocks of bids, times the pairs of cards."""
    tree, (blocks, _) = public_tree(rules), table_shape(rules, stores_dealer(rules))
    return tree.node_counts[-1] * blocks * len(tree.cards) ** 2


def pass_seconds(job: Job) -> float:
    """Of one walk of every block in training, on one core."""
    rules = job.rules
    seconds = pass_work(rules) * _SECONDS[rules.players]
    seconds *= 1 if job.objective.rivalry(rules.players) == 0 else _RIVALS_SLOWDOWN
    return seconds * (_ALL_TRUMP_SLOWDOWN if rules.trump == ALL_TRUMP else 1)


def _iterations(job: Job, starts_warm: bool) -> float:
    if job.responder is not None or job.is_all_locked:
        return 2
    if job.iterations:
        return job.iterations
    rules = job.rules
    usual = typical_iterations(job.target / job.scale) * _ITERATIONS_BY_TRUMP.get(rules.trump, 1)
    usual *= _MARGIN_ITERATIONS[rules.players] if job.objective.rivalry(rules.players) else 1
    return usual / (2 if starts_warm or is_rehearsed(job) else 1)


def check_room(memory: float, other_ways: str = "") -> None:
    if memory > (free := available_memory()):
        raise TooLargeError(
            f"This solve needs about {byte_size(memory)} of memory, and {byte_size(free)} is free. "
            + "Try fewer players, or a smaller deck"
            + Phrase(f" such as --ranks 7.{other_ways}", on_page=".")
        )


def textbook_choices(rules: Rules) -> int:
    """Those of a card for which a textbook algorithm keeps regrets: the dealer's too."""
    return prod(table_shape(rules, stores_dealer=True)) * LANES


def check_textbook(rules: Rules) -> None:
    if stores_dealer(rules):
        return
    fewest = -(-2 * rules.players // rules.suits)
    decks = (replace(rules, ranks=ranks, turned=None) for ranks in range(fewest, rules.ranks))
    hints = [f", or --ranks {deck.ranks}" for deck in takewhile(stores_dealer, decks)]
    raise TooLargeError(
        "A named algorithm keeps regrets for every choice of a card, and this game has too many: "
        f"{rough(textbook_choices(rules))}. Try fewer players{''.join(hints[-1:])}."
    )


def solve_size(job: Job, starts_warm: bool) -> Size:
    rules, tree, settings = job.rules, public_tree(job.rules), tuning(job)
    blocks, rows = table_shape(rules, stores_dealer(rules))
    choices = blocks * rows * LANES
    return Size(
        core_seconds=pass_seconds(job) * (_iterations(job, starts_warm) + CERTIFICATE_STEPS),
        process=_LIBRARY_BYTES + sum(tree.node_counts) * _NODE_BYTES,
        learning=choices * BYTES_PER_CHOICE,
        finished=choices * (2 * (1 if settings.in_bytes else 4) + 2 * 4 / blocks),
        piece=_UNEVEN_LEADS * choices * BYTES_PER_CHOICE / blocks / tree.node_counts[1],
    )


def announce(job: Job, size: Size, threads: int, place: str) -> None:
    habits, seconds = ", with habits" * bool(job.locks), size.core_seconds / threads
    game = f"{job.rules.describe()}{habits}"
    report(Starting(f"Solving {game}. This needs about {duration(seconds)} and {place}."))
    report(Progress("solving", 0.0, None, seconds))
