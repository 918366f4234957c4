"""The checks behind what the study says that a computer has checked. All are in exact fractions."""

from collections.abc import Mapping

from solver.analysis.cut_offs.formulas import leader_win, threshold
from solver.analysis.cut_offs.recursion import recursive_wins
from solver.analysis.cut_offs.turns import free_turns, turn_after, turns
from solver.core.solution import Solution
from solver.methods.one_card.odds import card_classes


def closed_form_agrees(solution: Solution) -> bool:
    rules, wins = solution.rules, turn_after(solution).win
    return all(leader_win(rules, card) == wins[kind] for card, kind in card_classes(rules).items())


def recursion_agrees(solution: Solution, habits: Mapping[int, int | None] | None = None) -> bool:
    """On which runs of bids arise, which trumps each allows, and every such trump's chance."""
    rules = solution.rules
    trumps = {card: kind for card, kind in card_classes(rules).items() if card.suit == rules.trump}
    solved = {
        turn.bids: {card: turn.win[kind] for card, kind in trumps.items() if turn.reach[kind]}
        for seat in range(1, rules.players + 1)
        for turn in turns(solution, seat)
    }
    return dict(recursive_wins(rules, habits)) == {bids: it for bids, it in solved.items() if it}


def has_ties(solution: Solution) -> bool:
    """Whether both bids are ever worth the same, in a situation that arises."""
    needed = threshold(solution.rules)
    return any(
        reach and win == needed
        for turn in free_turns(solution)
        for reach, win in zip(turn.reach, turn.win, strict=True)
    )
