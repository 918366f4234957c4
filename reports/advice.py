"""Advice as a document."""

from typing import Any

from gametree.cards import spell
from gametree.hand import InfoSet
from gametree.symmetry import hand_classes
from reports import certificate
from reports.beliefs import beliefs_table, card_chances
from reports.document import Block, Cell, Document, Record, Table
from reports.words import RARE_SLIP, listed, points, share, spell_bids
from solver.core.advice import Advice
from solver.core.scale import score_scale
from solver.core.solution import Solution

_DISAGREEMENT = 0.05  # Cutthroat points


def action_name(action: int | str) -> str:
    return f"bid {action}" if isinstance(action, int) else f"play {action}"


def situation(info: InfoSet, advice: Advice) -> str:
    history, parts = info.history, [f"Seat {advice.seat} holds {spell(info.hand)}."]
    parts.append(f"Bids: {spell_bids(history.bids)}.")
    if history.played:
        parts.append(f"Played: {spell(history.played)}.")
    return " ".join(parts)


def best_lines(info: InfoSet, advice: Advice) -> list[str]:
    first, *rest = map(action_name, advice.best)
    lines = [f"Best: {first}."]
    if advice.forced and info.history.is_bidding:
        lines.append("It is forced by the hook.")
    elif advice.forced:
        lines.append("It is forced: no other card may be played.")
    if rest:
        lines.append(f"It is a tie with {listed(rest)}.")
    return lines


def _verdict(solution: Solution, info: InfoSet, advice: Advice) -> str:
    lines = best_lines(info, advice)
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
            Cell(action_name(action), 1 if action in advice.best else None),
            Cell(points(value)),
            Cell(share(advice.make_chances[action])),
            Cell(share(advice.policy[action])),
            Cell("" if action not in advice.best else "tie" if advice.tie else "best"),
        ]
        for action, value in advice.values.items()
    ]
    note = f"Expected {solution.job.objective.unit} for this hand, playing on at your best."
    chooser = "Habit's" if _is_habit(solution, info) else "Solution's"
    columns = ["Action", "Expected", "Makes the bid", f"{chooser} choice", "Note"]
    return Table("", columns, rows, "lrrrl", note)


def advice_records(advice: Advice) -> list[Record]:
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


def advice_data(info: InfoSet, advice: Advice, source: dict[str, Any]) -> dict[str, Any]:
    """`source` is the inputs, and what stands behind the answer."""

    def by_action(errors: dict[Any, float] | None) -> dict[str, float] | None:
        return errors and {str(action): error for action, error in errors.items()}

    return {
        "seat": advice.seat,
        "best": advice.best,
        **certificate.with_exact("values", advice.values),
        **certificate.with_exact("make_chances", advice.make_chances),
        **certificate.with_exact("policy", advice.policy),
        "off_path": advice.off_path,
        "forced": advice.forced,
        "tie": advice.tie,
        "is_estimate": advice.is_estimate,
        "errors": by_action(advice.errors),
        "loss_errors": by_action(advice.loss_errors),
        "hand": list(map(str, info.hand)),
        "bids": list(info.history.bids),
        "played": list(map(str, info.history.played)),
        **source,
        "card_chances": card_chances(advice),
    }


def advice_document(solution: Solution, info: InfoSet, advice: Advice) -> Document:
    def blocks() -> list[Block]:
        return [
            *certificate.habit_lines(solution),
            f"{situation(info, advice)}\n{_verdict(solution, info, advice)}",
            _actions_table(solution, info, advice),
            *beliefs_table(info, advice),
            f"From this solution: {certificate.verdict(solution)}",
        ]

    def data() -> dict[str, Any]:
        source = {"solution": certificate.certificate_data(solution)}
        return advice_data(info, advice, certificate.inputs_data(solution) | source)

    return Document(certificate.title(solution), blocks, lambda: advice_records(advice), data)
