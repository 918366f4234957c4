"""Reports the winner's share of whole games, or how well its model of a game is calibrated."""

import json
import sys
from pathlib import Path

import cutthroat as ct
from solver.analysis.standings import calibration


def main(job: str, settings: str, games: str) -> object:
    game = ct.GameRules(**json.loads(settings))
    if job == "calibration":
        return calibration(game.hand_rules, int(games))
    winner = ct.match(game, ["winner", *["solver"] * (game.players - 1)], int(games)).standings[0]
    return winner.games_won


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(main(*sys.argv[2:])))
