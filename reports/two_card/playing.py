"""One choice of a first card, hand by hand."""

from itertools import combinations
from typing import NamedTuple

from gametree.cards import ALL_TRUMP, SUIT_NAMES
from gametree.hand import History
from gametree.symmetry import (
    Hand,
    by_strength,
    canonical_hand,
    has_whole_cycle,
    renamed,
    suit_renaming,
)
from reports.document import Block, Cell, Record
from reports.two_card import common
from reports.two_card.hands import by_suits, grid
from reports.words import OFF_PATH, listed
from solver.core.solution import Solution
from solver.methods.two_card.strategy import two_card_strategy


class _Choice(NamedTuple):
    hand: Hand
    first_chance: float  # of playing the hand's first card
    is_forced: bool
    own_reach: float  # the chance that this hand bids as the seat did


def _unshown(history: History) -> list[str]:
    """The suits that can still change places."""
    rules, shown = history.rules, {card.suit for card in history.played}
    return [s for s in rules.side_suits if s not in shown and rules.trump != ALL_TRUMP]


def _choices(solution: Solution, history: History) -> list[_Choice]:
    """One hand for each set of twins, with suits in the order of the grids."""
    rules, strategy = solution.rules, two_card_strategy(solution)
    unshown = _unshown(history)
    order = sorted(rules.deck_suits, key=lambda suit: (suit != rules.trump, suit in unshown))
    unseen = [card for card in rules.deck if card not in history.played]
    cards = sorted(unseen, key=lambda card: (order.index(card.suit), -card.rank))
    pairs = list(combinations(cards, 2))
    if rules.trump == ALL_TRUMP:  # or a class's first hand could open a second grid for its kind
        pairs.sort(key=lambda hand: by_suits(hand[0].suit, hand[1].suit))
    hands: dict[Hand, Hand] = {}
    for hand in pairs:
        ranked = by_strength(rules, hand) if hand[0].suit in unshown else hand
        twin = renamed(ranked, suit_renaming(rules, history.played + ranked))
        hands.setdefault(twin if history.played else canonical_hand(rules, hand), hand)
    decision = strategy.decision(history)
    return [
        _Choice(
            hand,
            decision.chance(*hand),
            len(history.legal_actions(hand)) == 1,
            strategy.own_reach(history, history.seat, hand),
        )
        for hand in hands.values()
    ]


def _cell(choice: _Choice) -> Cell:
    return common.card_cell((choice.hand[0], choice.hand[1]), choice.first_chance)


def _suits_block(first: str, second: str, choices: list[_Choice], are_twins: bool) -> Block:
    one, other = SUIT_NAMES[first], SUIT_NAMES[second]
    holding = by_suits(first, second)
    name = holding.name.capitalize() + " no higher" * (are_twins and first != second)
    cells = {(c.hand[0].rank, c.hand[1].rank): _cell(c) for c in choices}
    looks = {(cell.tone, cell.faint) for cell in cells.values()}
    if looks in ({(0, False)}, {(1, False)}):
        words = ("lower", "higher") if first == second else (other[:-1], one[:-1])
        return f"{name}: play the {words[looks == {(1, False)}]}."
    if all(choice.first_chance == 0.5 for choice in choices):
        return f"{name}: either card, equally often."
    return grid(f"{name} ({holding.axes})", cells)


def grids(solution: Solution, history: History) -> list[Block]:
    rules, seat = solution.rules, history.seat
    choices = _choices(solution, history)
    is_on_path = any(choice.own_reach for choice in choices)
    groups: dict[tuple[str, str], list[_Choice]] = {}
    for choice in choices:
        if not choice.is_forced and (choice.own_reach or not is_on_path):
            groups.setdefault((choice.hand[0].suit, choice.hand[1].suit), []).append(choice)
    bid = history.bids[seat]
    remarks = [
        f"Only hands that bid {bid} here and leave a choice are shown."
        if is_on_path
        else f"No hand bids {bid} here, so every hand that leaves a choice is shown."
    ]
    if is_on_path and not two_card_strategy(solution).others_could_reach(history):
        remarks.append(OFF_PATH)
    remarks.append("The rarer the situation, the rougher the grid; advise values any hand exactly.")
    remarks += common.play_limits(solution, seat)
    unshown = _unshown(history)
    if len(unshown) > 1:
        remarks.append(f"{listed([SUIT_NAMES[s] for s in unshown]).capitalize()} play alike.")
    may_change_places = set(unshown)
    if has_whole_cycle(rules) and not history.played:
        remarks.append("Other suits play as these do, the same distance round the cycle.")
        may_change_places = {"S", "D"}  # by half a turn
    if any(_cell(choice).faint for group in groups.values() for choice in group):
        remarks.append("* marks a mixed choice; the commoner card is shown.")
    return [
        common.play_heading(history),
        " ".join(remarks),
        *(
            _suits_block(*suits, group, set(suits) <= may_change_places)
            for suits, group in groups.items()
        ),
    ]


def records(solution: Solution, history: History) -> list[Record]:
    return [
        common.play_record(history, choice.hand, choice.first_chance)
        | {"forced": choice.is_forced, "bids_so": choice.own_reach}
        for choice in _choices(solution, history)
    ]
