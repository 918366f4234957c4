"""Reports the grades of some bots at one table, each in every seat."""

import json
import sys
from pathlib import Path

import cutthroat as ct


def main(settings: str, *bots: str) -> object:
    rules = ct.Rules(**json.loads(settings))
    grades = [ct.exploitability(rules, bot, top=0) for bot in bots]
    return [(grade.nash_conv, grade.nash_conv_error) for grade in grades]


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(main(*sys.argv[2:])))
