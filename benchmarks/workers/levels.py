"""Reports each bot's points a hand, with its interval, over whole games at one table."""

import json
import sys
from pathlib import Path

import cutthroat as ct


def main(bots: str, games: str) -> object:
    result = ct.match(ct.GameRules(len(bots.split(","))), bots, int(games))
    return [standing.points_per_hand for standing in result.standings]


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(main(*sys.argv[2:])))
