"""The tables of a solution on the explicit tree, which suit a hand of any size."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gametree.cards import spell
from gametree.hand import Action, History, InfoSet
from gametree.rules import Bids, Rules
from gametree.situation import could_hold
from gametree.symmetry import Hand, by_strength, hand_classes
from reports.certificate import seat_table
from reports.document import Block, Cell, Heading, Record, Table
from reports.focus import Focus
from reports.habits import ruling_habit
from reports.two_card import bidding
from reports.two_card.hands import CLEAR
from reports.words import OFF_PATH, after_bids, counted, share, spaced, spell_bids
from solver.analysis.bid_rates import bid_rates, seat_rates
from solver.analysis.explaining.by_solution import chances_of_acting
from solver.core.solution import Solution

_TWINS = "Each hand stands for those that differ from it only in the names of its side suits."


class _Choice(NamedTuple):
    hand: Hand
    own_reach: float  # the chance that the seat has bid and played as it did, with this hand
    chances: dict[Action, float]


def hand_kind(rules: Rules, hand: Hand) -> tuple[tuple[int, ...], str]:
    """An order and a name: by its trumps, or else by the lengths of its suits."""
    if rules.has_trump_suit:
        trumps = sum(card.suit == rules.trump for card in hand)
        return (-trumps,), counted(trumps, "trump") if trumps else "no trumps"
    lengths = sorted(Counter(card.suit for card in hand).values(), reverse=True)
    name = f"suits split {'-'.join(map(str, lengths))}" if lengths[1:] else "one suit"
    return tuple(-length for length in lengths), name


def _arising(solution: Solution, seat: int) -> list[Bids]:
    runs = solution.rules.distinct_histories(seat)
    return [bids for bids in runs if any(solution.strategy.hand_reach(bids))]


def _shares_by_seat(solution: Solution) -> Table:
    rows = [map(share, seat_rates(solution, seat)) for seat in range(solution.rules.players)]
    heads = [f"Bid {bid}" for bid in range(solution.rules.cards + 1)]
    return seat_table(solution, "How often each seat makes each bid", heads, rows)


def _habit_remark(solution: Solution, seat: int, is_bidding: bool) -> list[Block]:
    habit = ruling_habit(solution, seat, is_bidding)
    return [f'These choices come from the habit "{habit}".'] if habit else []


def _bid_blocks(solution: Solution, bids: Bids) -> list[Block]:
    rules, chances = solution.rules, np.array(solution.strategy.bid_chances(bids)).T
    kinds: dict[tuple[tuple[int, ...], str], dict[int, list[str]]] = {}
    for hand, mix in list(zip(hand_classes(rules).hands, chances, strict=True))[::-1]:
        by_bid = kinds.setdefault(hand_kind(rules, hand), {})
        by_bid.setdefault(int(mix.argmax()), []).append(spell(hand) + "*" * int(mix.max() < CLEAR))
    rows: list[list[str | Cell]] = []
    for (_, name), by_bid in sorted(kinds.items()):
        *rarer, (usual, hands) = sorted(by_bid.items(), key=lambda item: len(item[1]))
        mixed = [hand for hand in hands if hand.endswith("*")]
        rest = ["all the others" if rarer or mixed else "all"] * (len(mixed) < len(hands))
        for bid, shown in (*sorted(rarer, reverse=True), (usual, mixed + rest)):
            rows.append([name.capitalize(), Cell(str(bid), min(bid, 2)), ", ".join(shown)])
    note = _TWINS * (len(chances) < sum(hand_classes(rules).sizes))
    if (chances.max(axis=1) < CLEAR).any():
        note += (
            " A star marks a mixed choice, which is listed under its commonest bid. Use --format "
            "csv to see the chances."
        )
    remarks = _habit_remark(solution, len(bids), is_bidding=True)
    if not any(solution.strategy.hand_reach(bids)):
        remarks.append(OFF_PATH)
    after = f" {after_bids(bids)}" if rules.heard(bids) else ""
    heading = Heading(f"What seat {len(bids) + 1} bids{after}")
    return [heading, *remarks, Table("", ["Holding", "Bid", "Hands"], rows, "lrl", note.strip())]


def _choices(solution: Solution, history: History) -> list[_Choice]:
    """For each hand that the seat to act may hold, if it leaves a choice."""
    rules, seat = solution.rules, history.seat
    unseen = [
        c for c in rules.deck[::-1] if c not in history.played and could_hold(history, seat, c)
    ]
    held = combinations(unseen, rules.cards - len(history.played_by(seat)))
    every = (
        [by_strength(rules, hand) for hand in held] if history.played else hand_classes(rules).hands
    )
    hands = [hand for hand in every if len(history.legal_actions(hand)) > 1]
    hands.sort(key=lambda hand: [(card.suit != rules.trump, -card.rank) for card in hand])
    reaches = chances_of_acting(solution, history, seat, hands).tolist()
    policies = (solution.chances(InfoSet(history, hand)) for hand in hands)
    mixes = ({card: float(chance) for card, chance in policy.items()} for policy in policies)
    return list(map(_Choice, hands, reaches, mixes))


def _mix(chances: dict[Action, float]) -> str:
    played = sorted((card for card in chances if chances[card]), key=lambda c: -chances[c])
    if len(played) == 1:
        return str(played[0])
    return ", ".join(f"{card} {share(chances[card])}" for card in played)


def _play_blocks(solution: Solution, history: History) -> list[Block]:
    seat, choices = history.seat, _choices(solution, history)
    verb = "plays" if history.trick else "leads"
    after = f" and the cards {spell(history.played)}" if history.played else ""
    heading = Heading(f"What seat {seat + 1} {verb}, {after_bids(history.bids)}{after}")
    if not choices:
        return [heading, "Whatever it holds, it has only one legal card."]
    note = "Only the hands that leave a choice, and that would have acted this way, are shown."
    if not (shown := [choice for choice in choices if choice.own_reach]):
        shown, note = choices, "No hand with a choice acts this way, so all of them are shown."
    if not history.played and len(hand_classes(solution.rules)) < sum(
        hand_classes(solution.rules).sizes
    ):
        note += f" {_TWINS}"
    rows = [[spell(choice.hand), _mix(choice.chances)] for choice in shown]
    remarks = _habit_remark(solution, seat, is_bidding=False)
    return [heading, *remarks, Table("", ["Holding", verb.capitalize()], rows, note=note)]


def _further(solution: Solution) -> str:
    rules = solution.rules
    bids: Bids = ()
    while len(bids) < rules.players:
        bids += (int(np.argmax(bid_rates(solution, bids))),)
    lines = ["--seat 2 shows that seat's bidding."]
    if not rules.bids_together:
        lines.append("--bids 1 shows what the next seat bids with each hand.")
    if rules.cards > 1:
        flag, leader = f"--bids {spell_bids(bids)}", rules.first_leader(bids) + 1
        lines.append(f"{flag} shows what seat {leader} leads from each hand.")
        lines.append(f"{flag} --played {rules.deck[-1]} shows how to follow that card.")
    return "\n  ".join(["To see more, add flags such as these:", *lines])


def blocks(solution: Solution, focus: Focus) -> list[Block]:
    seat, history = focus
    if seat is None:
        return [_shares_by_seat(solution), *_bid_blocks(solution, ()), _further(solution)]
    if history is not None and not history.is_bidding:
        return _play_blocks(solution, history)
    runs = focus.runs(solution.rules, lambda each: _arising(solution, each))
    return [block for bids in runs for block in _bid_blocks(solution, bids)]


def records(solution: Solution, focus: Focus) -> list[Record]:
    rules, history = solution.rules, focus.history
    if history is None or history.is_bidding:
        runs = focus.runs(rules, lambda each: _arising(solution, each))
        by_run = (bidding.records(solution, bids, lambda *it: hand_kind(*it)[1]) for bids in runs)
        return [record for each in by_run for record in each]
    situation: Record = {"seat": history.seat + 1, "bids": spaced(history.bids)}
    situation["played"] = spell(history.played)
    return [
        situation | {"hand": spell(hand), "card": str(card), "chance": chance, "acts_so": reach}
        for hand, reach, chances in _choices(solution, history)
        for card, chance in chances.items()
    ]
