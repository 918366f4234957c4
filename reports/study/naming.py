"""Short names for a solution's settings, where the table size is shown apart from them."""

from gametree.rules import Rules
from solver.core.solution import Solution


def trump_and_house_rules(rules: Rules) -> str:
    _players, _cards, rest = rules.describe().split(", ", 2)
    return rest


def habits_name(solution: Solution) -> str:
    locks = sorted(solution.job.locks.items())
    return ", ".join(f"seat {seat + 1}: {lock.name}" for seat, lock in locks) or "none"
