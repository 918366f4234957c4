"""The command holds off the garbage collector only while it starts, and loses nothing by it."""

import subprocess
import sys

import pytest

from tests.support.paths import ROOT

WATCHING = """
import gc
from cutthroat import cli

usual, seen = gc.get_threshold(), []
gc.callbacks.append(lambda *_: seen.append(gc.get_threshold()))
try:
    cli.main()
except SystemExit:
    print(gc.get_threshold() == usual, set(seen) <= {usual}, gc.get_freeze_count() > 0)
"""
LOGGING_BOT = """
log = open(__file__ + ".log", "w")

def bot(turn):
    log.write("x")
    return turn.legal[0]
"""


def output_of(*arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, text=True)


@pytest.mark.parametrize(
    ("line", "is_released"), [("solve -n 2 --objective margin", True), ("--version", False)]
)
def test_the_hold_ends_when_work_begins(line, is_released):
    printed = output_of("-c", WATCHING, *line.split())
    assert printed.splitlines()[-1] == f"{is_released} True True"


def test_a_file_that_a_bot_leaves_open_is_still_written(tmp_path):
    (bot := tmp_path / "logging_bot.py").write_text(LOGGING_BOT)
    line = "-m cutthroat match -n 2 --cards 1 --games 2 --bots"
    output_of(*line.split(), f"{bot},coin")
    assert (tmp_path / "logging_bot.py.log").read_text()
