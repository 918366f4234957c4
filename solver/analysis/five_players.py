"""What the study says of five players with two cards, kept in a file because the solves take long.

`python -m solver.analysis.five_players` solves both games and writes the file again.
"""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gametree.cards import NO_TRUMP, SUITS
from gametree.rules import Rules
from solver.analysis.bid_rates import made_rate, seat_rates
from solver.core.solution import Solution
from solver.engine.session import working
from solver.methods.compact.method import Compact
from solver.methods.compact.strategy import CompactStrategy
from solver.methods.registry import make_job
from solver.runtime.events import Event, Note

SUMMARY = Path(__file__).with_suffix(".json")
GAMES = [Rules(5, 2, trump) for trump in (SUITS[0], NO_TRUMP)]


class Summary(NamedTuple):
    """Lists run over the seats."""

    values: list[float]
    gains: list[float]
    sampled_gains: list[float]  # against the default estimate, which the strategy grew from
    made: list[float]  # the chance of making the bid
    bid_rates: list[list[float]]  # [seat, bid]
    first_bids: list[list[float]]  # [bid, hand class]: seat 1's chances
    worst_loss: float
    certificates: int  # one more than the times that the estimate was improved


def summary_of(solution: Solution) -> Summary:
    strategy, seats = solution.strategy, range(solution.rules.players)
    assert isinstance(strategy, CompactStrategy)
    figures: dict[str, Any] = {
        "values": solution.values,
        "gains": solution.gains,
        "sampled_gains": strategy.sampled_gains,
        "made": [made_rate(solution, seat) for seat in seats],
        "bid_rates": [seat_rates(solution, seat) for seat in seats],
        "first_bids": strategy.bid_chances(()).round(3),
        "worst_loss": solution.worst_loss,
        "certificates": solution.iterations,
    }
    return Summary(**{name: np.round(figure, 6).tolist() for name, figure in figures.items()})


def summaries() -> dict[Rules, Summary]:
    kept = json.loads(SUMMARY.read_text(encoding="utf-8"))
    return {rules: Summary(**kept[rules.trump]) for rules in GAMES}


def _tell(event: Event) -> None:
    text = event if isinstance(event, Note) else f"{event.stage}: {event.done:.0%}"
    print(text, file=sys.stderr)


def main() -> None:
    with working(None, progress=_tell) as runner:
        solved = (runner.solve(make_job(rules, "points", method=Compact.name)) for rules in GAMES)
        kept = {found.rules.trump: summary_of(found)._asdict() for found in solved}
    SUMMARY.write_text(json.dumps(kept) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
