"""Plainer words for the notes that JSON and saved files hold, and so must keep as they are."""

import re
from dataclasses import replace

from reports.document import Table
from reports.words import SIDE_CARD

_IN_BRACKETS = "and the one in brackets is what a random hand would give."
_PLAINER = {
    r"Without trump, (\S+) finds no trick to bid\.": (
        r'This hand has no trump suit, so "\1" has nothing to count and bids 0 when it may.'
    ),
    r"Learned from ([\d,]+ rows?) for ([^;]*); none left out\.": (
        r"It was learned from \1 for \2, and none was left out."
    ),
    r"Learned from ([\d,]+ rows?) for ([^;]*); ([\d,]+) left out \(": (
        r"It was learned from \1 for \2, leaving out \3 more ("
    ),
    r"^The chance of holding each, [^.]*\.": (
        f"Each figure is the chance of holding such a card, {_IN_BRACKETS}"
    ),
    r"^How many of each on average, [^.]*\.": (
        f"Each figure is the average number held, {_IN_BRACKETS}"
    ),
    "These are counted in sampled deals, so are rough": (
        "The figures are rough, as they come from sampled deals"
    ),
    "Off the path these rest on what a slip would look like": (
        "They rest on a guess at how a seat would slip"
    ),
    r"^Expected ([^.]*)\.": r"The table shows your expected \1.",
}


def plainer(note: str) -> str:
    for stored, shown in _PLAINER.items():
        note = re.sub(stored, shown, note)
    return note


def with_plainer_note(table: Table) -> Table:
    has_side_cards = any(column.startswith("Side ") for column in table.columns)
    return replace(table, note=plainer(table.note) + f" {SIDE_CARD}" * has_side_cards)
