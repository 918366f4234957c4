"""Advice as a document: what all advice says, and what a solution adds."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from gametree.cards import spell
from gametree.hand import InfoSet
from gametree.objective import Objective
from gametree.symmetry import hand_classes
from reports import certificate
from reports.beliefs import beliefs_table, still_holding
from reports.document import Block, Cell, Document, Record, Table
from reports.forehead.own_card import in_sight
from reports.habits import HabitWords, habit_lines, habit_words, ruling_habit
from reports.winning import against_points, standings_lines
from reports.words import (
    RARE_SLIP,
    action_name,
    after_bids,
    doing,
    listed,
    payoff,
    share,
    spell_bids,
    with_error,
)
from solver.analysis.beliefs import card_chances
from solver.core.advice import Advice
from solver.core.losses import allowed_bid_loss
from solver.core.solution import Solution


class AdviceSource(NamedTuple):
    """The parts of the document that depend on where the advice came from."""

    title: str
    habits: HabitWords
    standings: list[str]
    cautions: list[str]
    actions: Table
    basis: str
    data: dict[str, Any]  # the inputs, and what stands behind the answer


def worth_columns(objective: Objective, advice: Advice) -> dict[str, Callable[[Any], str]]:
    def value(action: Any) -> str:
        return payoff(objective, advice.values[action], (advice.errors or {}).get(action))

    if (scores := advice.points) is None:
        return {"Expected": value}
    errors = advice.point_errors or {}
    return {"Wins the game": value, "Points": lambda it: with_error(scores[it], errors.get(it))}


def actions_table(
    advice: Advice,
    columns: Mapping[str, Callable[[Any], str]],
    note: str,
    close: Collection[Any] = (),
) -> Table:
    """Each column gives its cell for an action."""
    rows: list[list[str | Cell]] = []
    for action in advice.values:
        is_best = action in advice.best
        remark = ("tie" if advice.tie else "best") if is_best else "close" * (action in close)
        name = Cell(action_name(action), 1 if is_best else None)
        rows.append([name, *(cell(action) for cell in columns.values()), remark])
    return Table("", ["Action", *columns, "Note"], rows, "l" + "r" * len(columns), note)


def _situation(info: InfoSet) -> str:
    history = info.history
    holding = f"Seat {history.seat + 1} holds {spell(info.hand)}"
    if info.sees_others:
        holding = f"Seat {history.seat + 1} sees {in_sight(info)}"
    if history.is_bidding and history.rules.bids_together:
        return f"{holding} and has heard no bid, as all bid at once."
    if not history.bids:
        return f"{holding} and bids first."
    if history.is_bidding:
        return f"{holding}, {after_bids(history.bids)}."
    bids = f"{holding}. The bids were {spell_bids(history.bids)}"
    if not history.played:
        return f"{bids}, and no card has been played."
    have = "has" if len(history.played) == 1 else "have"
    return f"{bids}, and {spell(history.played)} {have} been played."


def _headline(info: InfoSet, advice: Advice, cautions: list[str]) -> str:
    best, *tied = advice.best
    if not advice.forced:
        lines = [f"The best move is to {action_name(best)}."]
    elif info.history.is_bidding:
        lines = [
            f"The hook forces the dealer to {action_name(best)}, as the bids may not add up to the "
            "number of tricks."
        ]
    else:
        lines = [f"The only legal move is to {action_name(best)}."]
    if tied:
        lines.append(f"It ties with {listed(list(map(doing, tied)))}.")
    return f"{_situation(info)}\n{' '.join(lines + against_points(advice) + cautions)}"


def document_from(source: AdviceSource, info: InfoSet, advice: Advice) -> Document:
    errors = {"error": advice.errors, "loss_error": advice.loss_errors}
    for_points = {"points": advice.points, "best_for_points": advice.best_for_points}
    for_points["point_errors"] = advice.point_errors

    def blocks() -> list[Block]:
        opening = [*source.standings, *habit_lines(source.habits)]
        headline = _headline(info, advice, source.cautions)
        beliefs = beliefs_table(info, advice)
        return [*opening, headline, source.actions, *beliefs, source.basis]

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
                **{name: by_action[action] for name, by_action in errors.items() if by_action},
                **({"points": float(advice.points[action])} if advice.points else {}),
            }
            for action, value in advice.values.items()
        ]

    def data() -> dict[str, Any]:
        cards = list(map(str, info.hand))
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
            "errors": advice.errors,
            "loss_errors": advice.loss_errors,
            **(for_points if advice.points else {}),
            "hand": [] if info.sees_others else cards,
            **({"seen": cards} if info.sees_others else {}),
            "bids": list(info.history.shown_bids),
            "played": list(map(str, info.history.played)),
            **source.data,
            "card_chances": {s: card_chances(hands) for s, hands in still_holding(advice).items()},
        }

    return Document(source.title, blocks, records, data)


def _surprise(solution: Solution, info: InfoSet) -> str:
    if info.sees_others:
        return "no card of yours has every seat bid this way"
    history, seat = info.history, info.history.seat
    dealt = hand_classes(solution.rules).index((*history.played_by(seat), *info.hand))
    for other, bid in enumerate(history.shown_bids):
        chances = solution.strategy.bid_chances(history.bids[:other])[bid]
        if not any(chances):
            return f"seat {other + 1} never bids {bid} there"
        if other == seat and not chances[dealt]:
            return f"the solution never bids {bid} there with your cards"
    return "no deal has every seat act this way"


def advice_document(solution: Solution, info: InfoSet, advice: Advice) -> Document:
    habit, cautions = ruling_habit(solution, info.history.seat, info.history.is_bidding), []
    objective = solution.job.objective
    if advice.off_path:
        cautions.append(f"This should not arise: {_surprise(solution, info)}, so {RARE_SLIP}.")
    kept = sum(advice.policy[action] * value for action, value in advice.values.items())
    loss = advice.values[advice.best[0]] - kept
    if loss > allowed_bid_loss(solution.job) and not habit:
        cautions.append(
            f"The solution's own choice loses {payoff(objective, loss)} here, so go by the "
            "figures below."
        )
    columns = {
        **worth_columns(objective, advice),
        "Makes the bid": lambda action: share(advice.make_chances[action]),
        "Habit's choice" if habit else "Solution's choice": lambda a: share(advice.policy[a]),
    }
    has_play_habit = ruling_habit(solution, info.history.seat, is_bidding=False)
    later = "by your habit" if has_play_habit else "as well as you can"
    note = f"The table shows your expected {objective.unit} if you go on to play {later}."
    if objective.is_chance:
        note = f"The points are those expected in this hand, if you go on to play {later}."
    source = AdviceSource(
        certificate.title(solution),
        habit_words(solution),
        standings_lines(objective),
        cautions,
        actions_table(advice, columns, note),
        certificate.verdict(solution, "The solution behind this advice"),
        certificate.inputs_data(solution) | {"solution": certificate.evidence_data(solution)},
    )
    return document_from(source, info, advice)
