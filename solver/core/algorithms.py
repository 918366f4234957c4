"""The textbook forms of counterfactual regret minimisation that a solve may be asked for.

They are those of Zinkevich and others (2007), Tammelin (2014), Brown and Sandholm (2019), and
Farina, Kroer and Sandholm (2021). In each, the seats learn in turn, seat 1 first.
"""

from collections.abc import Callable
from typing import NamedTuple

from gametree.errors import one_of, whole_number

MAX_ITERATIONS = 1_000_000


class Algorithm(NamedTuple):
    title: str
    # By iteration: the shares of positive and of negative regrets that are carried on from it.
    keeps: Callable[[int], tuple[float, float]]
    power: int  # of the iteration, which weighs it in the average
    predicts: bool = False  # the next strategy counts the latest regret once more


ALGORITHMS = {
    "cfr": Algorithm("plain CFR", lambda t: (1.0, 1.0), 0),
    "cfr+": Algorithm("CFR+", lambda t: (1.0, 0.0), 1),
    "discounted": Algorithm("discounted CFR", lambda t: (t**1.5 / (t**1.5 + 1), 0.5), 2),
    "predictive": Algorithm("predictive CFR+", lambda t: (1.0, 0.0), 2, predicts=True),
}


def check_algorithm(name: object) -> str | None:
    return None if name is None else one_of("algorithm", name, ALGORITHMS)


def check_iterations(count: object) -> int | None:
    return None if count is None else whole_number("iterations", count, 1, MAX_ITERATIONS)
