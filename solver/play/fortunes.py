"""Each player's chance of winning, as a game goes on."""

import numpy as np

from gametree.game.records import GameRecord
from gametree.game.rules import rotated
from solver.engine.forecaster import Forecaster


def chances_after(game: GameRecord, hands: int, forecaster: Forecaster) -> list[float]:
    """By player, once so many hands are over."""
    if hands:
        seating = game.hands[hands - 1].seating
    else:
        seating = rotated(range(len(game.names)), game.hands[0].dealer if game.hands else -1)
    totals = np.array([game.totals_after(hands)], float)[:, seating]
    (by_seat,) = forecaster.chances(totals, game.schedule[hands:], game.play_to).tolist()
    return [by_seat[seating.index(player)] for player in range(len(seating))]


def fortunes(game: GameRecord, forecaster: Forecaster) -> dict[str, list[float]]:
    """By name: at the start, and after each hand that has been played."""
    rows = [chances_after(game, hands, forecaster) for hands in range(game.hands_played + 1)]
    return dict(zip(game.names, map(list, zip(*rows, strict=True)), strict=True))
