"""Reads and checks what a user's bot returns: an action, chances by action, or an array."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from gametree.cards import Card
from gametree.errors import InputError, quoted
from gametree.hand import Action, InfoSet, check_action
from gametree.parsing import parse_card
from solver.core.batches import TurnBatch
from solver.core.turns import BotTurn
from solver.runtime.arrays import Array

_ROUNDING = 1e-5  # a sum this near to 1 is off only as a network's float32 outputs are


def _action(answer: object, turn: BotTurn) -> Action:
    if turn.is_bidding and isinstance(answer, Integral) and not isinstance(answer, bool):
        return int(answer)
    if not turn.is_bidding and isinstance(answer, Card | str):
        return parse_card(answer)
    raise InputError(
        f"It must return a {'bid' if turn.is_bidding else 'card'} from turn.legal, or a dict of "
        "chances for them."
    )


def _read_chances(turn: InfoSet, shown: BotTurn, answer: object) -> dict[Action, float]:
    chances: dict[Action, float] = {}
    for given, chance in answer.items() if isinstance(answer, Mapping) else [(answer, 1)]:
        if not (isinstance(chance, Real) and 0 <= float(chance) <= 1 + _ROUNDING):
            raise InputError(f"{quoted(chance)} is not a chance from 0 to 1.")
        action = _action(given, shown)
        if chance:  # an illegal action may be listed, if it is never taken
            check_action(turn, action)
            chances[action] = chances.get(action, 0.0) + float(chance)
    if abs((total := sum(chances.values())) - 1) > _ROUNDING:
        raise InputError(f"Its chances add up to {total:.6g}, not 1.")
    return {action: chance / total for action, chance in chances.items()}


def read_answer(name: str, turn: InfoSet, shown: BotTurn, answer: object) -> dict[Action, float]:
    try:
        return _read_chances(turn, shown, answer)
    except InputError as error:
        raise InputError(f"The bot {name} ({shown}) returned {quoted(answer)}. {error}") from None


def plain_row(
    answer: Any, actions: Sequence[Action], legal: Sequence[Action]
) -> list[float] | None:
    """`read_answer` by place in `actions`, for the usual answers. None for any other."""
    if type(answer) is Card:
        return [float(answer == action) for action in actions] if answer in legal else None
    if type(answer) is not dict or type(legal[0]) is not Card:
        return None
    total, row = 0.0, [0.0] * len(actions)
    for card, chance in answer.items():
        if type(card) is not Card or type(chance) is not float or chance < 0 or card not in legal:
            return None
        row[actions.index(card)] = chance
        total += chance
    return row if abs(total - 1) < 1e-12 else None


def read_batch_answer(batch: TurnBatch, answer: Any, culprit: Callable[[int, int], str]) -> Array:
    """[run or 1, hand, action]. `culprit` names the bot and the turn of a run and a hand."""
    runs, hands, actions = batch.shape
    try:
        chances = np.asarray(answer, float)
        np.broadcast_to(chances, batch.shape)
    except (TypeError, ValueError):
        given = f"the shape {answer.shape}" if hasattr(answer, "shape") else quoted(answer)
        raise InputError(
            f"{culprit(0, 0)} returned {given} for the batch with that turn. It must return "
            f"chances that broadcast to batch.shape, which is ({runs}, {hands}, {actions})."
        ) from None
    chances = np.broadcast_to(chances, np.broadcast_shapes(chances.shape, (1, hands, actions)))
    totals, barred = chances @ np.ones(actions), (chances != 0) & ~batch.legal | (chances < 0)
    is_whole = abs(totals - 1) <= _ROUNDING
    if barred.any() or not is_whole.all():
        for run, hand in np.argwhere(batch.needed & (barred.any(axis=2) | ~is_whole))[:1].tolist():
            row = chances[run % len(chances), hand].tolist()
            raise InputError(
                f"{culprit(run, hand)} returned {quoted(row)}. The chances must add up to 1, with "
                "none below 0, and be 0 wherever batch.legal is false."
            )
    return np.where(is_whole[..., None], chances, 0) / np.where(is_whole, totals, 1)[..., None]
