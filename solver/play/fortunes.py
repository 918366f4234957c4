"""Each player's chance of winning, as a game goes on."""

import numpy as np

from gametree.game.records import GameRecord
from gametree.game.rules import rotated
from solver.engine.forecaster import Forecaster


def chances_after(game: GameRecord, hands: int, forecaster: Forecaster) -> list[float]:
    """By player, once so many hands are over."""
    seating = game.hands[hands - 1].seating if hands else rotated(game.hands[0].seating, -1)
    totals = np.array([game.totals_after(hands)], float)[:, seating]
    (by_seat,) = forecaster.chances(totals, game.schedule[hands:]).tolist()
    return [by_seat[seating.index(player)] for player in range(len(seating))]


def fortunes(game: GameRecord, forecaster: Forecaster) -> dict[str, list[float]]:
    """By name: at the start, and after each hand up to the last that is finished."""
    finished = max((n for n, hand in enumerate(game.hands, 1) if hand.scores), default=0)
    rows = [chances_after(game, hands, forecaster) for hands in range(finished + 1)]
    return dict(zip(game.names, map(list, zip(*rows, strict=True)), strict=True))
