"""Answers batches of turns with the searching bot of whichever revision is on the path.

A line of input is a list of [rules, bids, cards played, hand, seed, effort]. A line of output is a
list of [action, chance of making the bid, CPU seconds]. It uses only what every revision offers.
"""

import json
import sys
import time
from functools import cache

from gametree.hand import History, InfoSet
from gametree.parsing import parse_card
from gametree.rules import Rules
from solver.search.model import Model


@cache
def _model(rules: str) -> Model:
    model = Model(Rules.from_json(json.loads(rules)))
    first = InfoSet(History(model.rules), model.rules.deck[: model.rules.cards])
    model.choose(first, 0, 1e-6)  # loads the compiled code, which is no part of thinking
    return model


def answer(
    rules: str, bids: list[int], played: list[str], hand: list[str], seed: int, effort: float
) -> tuple[int | str, float | None, float]:
    model = _model(rules)
    history = History(model.rules, tuple(bids), tuple(map(parse_card, played)))
    info = InfoSet(history, tuple(map(parse_card, hand)))
    assert info.legal_actions  # follows the history, which a bot at a table has already done
    started = time.process_time()
    action, chance = model.choose(info, seed, effort)
    seconds = time.process_time() - started
    return action if isinstance(action, int) else str(action), chance, seconds


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps([answer(*turn) for turn in json.loads(line)]), flush=True)
