"""Advice as a document."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any

from gametree.cards import ACE, NO_TRUMP, SUIT_NAMES, Card, spell
from gametree.hand import InfoSet
from gametree.parsing import parse_card
from gametree.situation import could_hold
from gametree.symmetry import Hand, hand_classes
from reports import certificate
from reports.document import Block, Cell, Document, Record, Table
from reports.words import RARE_SLIP, listed, points, share, spell_bids
from solver.advice import Advice
from solver.scale import score_scale
from solver.solution import Solution

Beliefs = Mapping[Hand, float]

_DISAGREEMENT = 0.05  # Cutthroat points


def _action_name(action: int | str) -> str:
    return f"bid {action}" if isinstance(action, int) else f"play {action}"


def _situation(info: InfoSet, advice: Advice) -> str:
    history, parts = info.history, [f"Seat {advice.seat} holds {spell(info.hand)}."]
    parts.append(f"Bids: {spell_bids(history.bids)}.")
    if history.played:
        parts.append(f"Played: {spell(history.played)}.")
    return " ".join(parts)


def _verdict(solution: Solution, info: InfoSet, advice: Advice) -> str:
    first, *rest = map(_action_name, advice.best)
    lines = [f"Best: {first}."]
    if advice.forced and info.history.is_bidding:
        lines.append("It is forced by the hook.")
    elif advice.forced:
        lines.append("It is forced: no other card may be played.")
    if rest:
        lines.append(f"It is a tie with {listed(rest)}.")
    if advice.off_path:
        lines.append(f"This is off path: {_surprise(solution, info)}, so {RARE_SLIP}.")
    kept = sum(advice.policy[action] * value for action, value in advice.values.items())
    loss = advice.values[advice.best[0]] - kept
    if loss > _DISAGREEMENT * score_scale(solution.rules) and not _is_habit(solution, info):
        lines.append("The solution's own choice is rough in so rare a situation: go by the values.")
    return " ".join(lines)


def _surprise(solution: Solution, info: InfoSet) -> str:
    history, seat = info.history, info.history.seat
    dealt = hand_classes(solution.rules).index((*history.played_by(seat), *info.hand))
    for other, bid in enumerate(history.bids):
        chances = solution.strategy.bid_chances(history.bids[:other])[bid]
        if not any(chances):
            return f"seat {other + 1} never bids {bid} there"
        if other == seat and not chances[dealt]:
            return f"the solution never bids {bid} there with your cards"
    return "no deal has every seat act this way"


def _is_habit(solution: Solution, info: InfoSet) -> bool:
    lock = solution.job.locks.get(info.history.seat)
    return lock is not None and lock.parts[not info.history.is_bidding]


def _actions_table(solution: Solution, info: InfoSet, advice: Advice) -> Table:
    rows = [
        [
            Cell(_action_name(action), 1 if action in advice.best else None),
            Cell(points(value)),
            Cell(share(advice.make_chances[action])),
            Cell(share(advice.policy[action])),
            Cell("" if action not in advice.best else "tie" if advice.tie else "best"),
        ]
        for action, value in advice.values.items()
    ]
    note = f"Expected {certificate.payoff_unit(solution)} for this hand, playing on at your best."
    chooser = "Habit's" if _is_habit(solution, info) else "Solution's"
    columns = ["Action", "Expected", "Makes the bid", f"{chooser} choice", "Note"]
    return Table("", columns, rows, "lrrrl", note)


def _hands(advice: Advice) -> dict[int, Beliefs]:
    names = {name for hands in advice.beliefs.values() for hand in hands for name in hand.split()}
    cards = {name: parse_card(name) for name in names}
    return {
        seat: {tuple(map(cards.__getitem__, hand.split())): p for hand, p in hands.items()}
        for seat, hands in advice.beliefs.items()
        if any(hands)
    }


def _beliefs_table(info: InfoSet, advice: Advice) -> list[Block]:
    history, rules = info.history, info.history.rules
    unseen = [card for card in rules.deck if card not in (*history.played, *info.hand)]
    side = "" if rules.trump == NO_TRUMP else "side "
    features: dict[str, Callable[[Card], bool]] = {
        "A trump": lambda card: card.suit == rules.trump,
        "Trump J+": lambda card: card.suit == rules.trump and card.rank >= ACE - 3,
        f"{side}J+".capitalize().replace("j", "J"): (
            lambda card: card.suit != rules.trump and card.rank >= ACE - 3
        ),
    }
    tells = (name for name, test in features.items() if len(set(map(test, unseen))) == 2)
    features = {name: features[name] for name in tells}
    if rules.deck_ranks[0] >= ACE - 3:  # every card is a jack or higher
        features = {name: test for name, test in features.items() if "J+" not in name}
    rows = []
    for seat, hands in _hands(advice).items():
        blind = list(combinations(unseen, len(next(iter(hands)))))
        chances = [
            f"{share(sum(p for hand, p in hands.items() if any(map(test, hand))))} "
            f"({share(sum(any(map(test, hand)) for hand in blind) / len(blind))})"
            for test in features.values()
        ]
        lacking = {card.suit for card in unseen if not could_hold(history, seat - 1, card)}
        voids = ", ".join(name for suit, name in SUIT_NAMES.items() if suit in lacking)
        bid = str(history.bids[seat - 1]) if seat <= len(history.bids) else "-"
        rows.append([str(seat), bid, *chances, voids or "-"])
    note = "The chance of holding each, and in brackets the chance for unknown cards."
    columns = ["Seat", "Bid", *features, "Has no"]
    title, align = "What the others still hold", "rr" + "r" * len(features)
    note += " Off the path these rest on what a slip would look like." * advice.off_path
    note += " J+ is a jack or higher." * any("J+" in name for name in features)
    return [Table(title, columns, rows, align, note)] if rows else []


def _card_chances(hands: Beliefs) -> dict[str, float]:
    chances: Counter[Card] = Counter()
    for hand, chance in hands.items():
        chances.update(dict.fromkeys(hand, chance))
    return {str(card): chance for card, chance in chances.most_common()}


def advice_document(solution: Solution, info: InfoSet, advice: Advice) -> Document:
    def blocks() -> list[Block]:
        return [
            *certificate.habit_lines(solution),
            f"{_situation(info, advice)}\n{_verdict(solution, info, advice)}",
            _actions_table(solution, info, advice),
            *_beliefs_table(info, advice),
            f"From this solution: {certificate.verdict(solution)}",
        ]

    def records() -> list[Record]:
        return [
            {
                "seat": advice.seat,
                "action": action,
                "value": float(value),
                "make_chance": float(advice.make_chances[action]),
                "policy": float(advice.policy[action]),
                "best": action in advice.best,
                "preferred": action == advice.best[0],
                "forced": advice.forced,
                "off_path": advice.off_path,
            }
            for action, value in advice.values.items()
        ]

    def data() -> dict[str, Any]:
        return {
            "seat": advice.seat,
            "best": advice.best,
            **certificate.with_exact("values", advice.values),
            **certificate.with_exact("make_chances", advice.make_chances),
            **certificate.with_exact("policy", advice.policy),
            "off_path": advice.off_path,
            "forced": advice.forced,
            "tie": advice.tie,
            "hand": list(map(str, info.hand)),
            "bids": list(info.history.bids),
            "played": list(map(str, info.history.played)),
            **certificate.inputs_data(solution),
            "solution": certificate.certificate_data(solution),
            "card_chances": {str(s): _card_chances(hands) for s, hands in _hands(advice).items()},
        }

    return Document(certificate.title(solution), blocks, records, data)
