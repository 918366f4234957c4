"""`cutthroat explain` and `ct.explain`."""

import csv
import inspect
from fractions import Fraction as F

import pytest

import cutthroat as ct
from reports.formats import FORMATS

WIN = "-n 3 --hand 9S --bids 1 --objective win --scores"
QUESTION = "-n 4 --hand TS --bids 1"


def test_json_has_the_steps_and_the_fractions_beside_the_advice(command):
    found, advised = (command(f"{c} {QUESTION} --format json").json for c in ("explain", "advise"))
    assert (found["best"], found["chance"], found["threshold"]) == ([1], "207/385", "5/11")
    assert found["steps"][-1]["text"].endswith("So bid 1.")
    assert found["steps"][1]["table"]["rows"] == [["1", "1", "trump 3 or higher", "11"]]
    assert found.items() >= advised.items()


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_has_the_derivation(command, format):
    outcome = command(f"explain {QUESTION} --format {format}")
    assert outcome.status == 0 and "207/385" in outcome.out and "trump 3 or higher" in outcome.out


def test_csv_has_a_row_for_each_step(command):
    rows = list(csv.DictReader(command(f"explain {QUESTION} --format csv").out.splitlines()))
    steps = ct.explain(ct.Rules(4), "TS", [1]).steps
    assert [row["text"] for row in rows] == [step.text for step in steps]


def test_python_prints_what_the_command_prints(command):
    found = ct.explain(ct.Rules(4), "TS", bids=[1])
    assert (found.best, found.chance, found.threshold) == ([1], F(207, 385), F(5, 11))
    assert f"{found}\n" == command(f"explain {QUESTION}").out


def test_it_takes_what_advise_takes(command):
    assert inspect.signature(ct.explain).parameters == inspect.signature(ct.advise).parameters
    flags = [command(f"{c} --help").out.partition("Options:")[2] for c in ("explain", "advise")]
    assert flags[0] == flags[1] and "--hand" in flags[0]


@pytest.mark.parametrize("flags", ["--hand TS --bids 2", "--hand ZZ", "--hand TS --effort 0"])
def test_bad_input_is_refused_as_advise_refuses_it(command, flags):
    outcome = command(f"explain -n 4 {flags}")
    assert outcome.status == 2 and outcome == command(f"advise -n 4 {flags}")


def test_a_scoring_with_no_threshold_has_none():
    assert ct.explain(ct.Rules(3, scoring=[[0, 1], [2, 5]]), "9S").threshold is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("-n 2 --suits 3 --ranks 5 --hand QS,QH", "what matters most is whether seat 2"),
        ("-n 2 --suits 3 --ranks 5 --hand QS,JS --bids 1,0", "Playing QS is just as good."),
        ("-n 2 --suits 3 --ranks 5 --hand QS,QH --bids 2,2 --played AH", "You must play QH"),
        ("-n 3 --hand AS,KS,QS,5H --bids 1 --effort 0.1", "Earlier seats have bid 1 in all"),
        ("-n 3 --hand 9S --method estimate --effort 0.1", "holds a trump above the 9S"),
        ("-n 3 --hand 9S --objective margin", "does not settle the bid"),
        (f"{WIN} 40,45,44", "it spoils more of the other seats' bids"),
        (f"{WIN} 10,45,14", "So bid 1, which scores more points."),
    ],
)
def test_other_hands_and_objectives(command, flags, words):
    found = command(f"explain {flags} --format json").json
    assert words in " ".join(step["text"] for step in found["steps"])
    assert found["best"] == command(f"advise {flags} --format json").json["best"]
