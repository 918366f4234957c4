"""Every answer given so far, kept in one file, and how they steer the next question."""

import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from gametree.errors import InputError
from gametree.files.saving import write_lines
from gametree.hand import InfoSet
from solver.analysis.drills.drawing import TURNS, ChoiceKind, is_mistake, losses
from solver.core.advice import advise
from solver.core.solution import Solution

RECENT = 5  # answers of a kind
_WEIGHT_OF_A_MISTAKE = 2
_FORMAT = {"format": "cutthroat-drills", "version": 1}


class DrillAnswer(NamedTuple):
    question: str  # names it, so that it counts once
    kind: ChoiceKind
    action: int | str
    best: int | str
    loss: float
    is_mistake: bool


class KindTally(NamedTuple):
    answers: int
    mistakes: int
    mean_loss: float
    weight: int  # how many times as often as usual the kind is asked

    @classmethod
    def of(cls, answers: Sequence[DrillAnswer]) -> "KindTally":
        wrong = [answer.is_mistake for answer in answers]
        mean = sum(answer.loss for answer in answers) / max(len(answers), 1)
        return cls(len(answers), sum(wrong), mean, 1 + _WEIGHT_OF_A_MISTAKE * sum(wrong[-RECENT:]))


def tallies(answers: Sequence[DrillAnswer]) -> dict[ChoiceKind, KindTally]:
    by_kind: dict[ChoiceKind, list[DrillAnswer]] = {}
    for answer in answers:
        by_kind.setdefault(answer.kind, []).append(answer)
    return {kind: KindTally.of(alike) for kind, alike in by_kind.items()}


def weights(answers: Sequence[DrillAnswer]) -> Callable[[ChoiceKind], float]:
    by_kind = tallies(answers)
    return lambda kind: by_kind.get(kind, KindTally.of([])).weight


def marked(question: str, solution: Solution, info: InfoSet, given: str) -> DrillAnswer:
    advice = advise(solution, info)
    legal = {str(action): action for action in advice.values}
    if given not in legal:
        raise InputError(f"The answer must be one of {', '.join(legal)}.")
    action, kind = legal[given], ChoiceKind.of(info)
    loss = losses(advice)[action]
    return DrillAnswer(question, kind, action, advice.best[0], loss, is_mistake(solution, loss))


def _answer(row: object) -> DrillAnswer:
    match row:
        case [
            str(name),
            [int(cards), str(turn), None | 0 | 1 | 2 as trumps],
            int() | str() as action,
            int() | str() as best,
            float(loss),
            bool(wrong),
        ]:
            if turn in TURNS and math.isfinite(loss):
                return DrillAnswer(name, ChoiceKind(cards, turn, trumps), action, best, loss, wrong)
    raise ValueError


def read_answers(path: Path) -> list[DrillAnswer]:
    """A file that cannot be read is refused, so that it is never written over."""
    try:
        record = json.loads(path.read_bytes())
        if any(record[key] != value for key, value in _FORMAT.items()):
            raise ValueError
        return list(map(_answer, record["answers"]))
    except FileNotFoundError:
        return []
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"The record of drills, {path.name}, is damaged or comes from a later version. Move it "
            "out of the games folder to start a new one."
        ) from None


def add_answer(path: Path, answer: DrillAnswer) -> None:
    """The first answer to a question stands. The caller keeps other writers out."""
    answers = read_answers(path)
    if all(earlier.question != answer.question for earlier in answers):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_lines(path, [json.dumps(_FORMAT | {"answers": [*answers, answer]}), "\n"])
