"""Which column of a sheet is which, from headings as people write them."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from gametree.errors import InputError, quoted

_MOST_WORDS = 5  # of a heading, that are checked for slips
# Stricter than for a suggestion, since a likeness refuses the file: "played" is not "players".
_LIKENESS = 0.8

Places = dict[str, list[int]]  # by column: where in the header it is named


class OptionalColumn(NamedTuple):
    """Leaving it out changes the meaning of the rows, so a near miss must not pass unseen."""

    aliases: Sequence[str]  # headings that count if the column is otherwise missing
    fits: Callable[[str], bool]  # whether a cell could belong in it


class SheetLayout(NamedTuple):
    """Headings are compared by their letters, in lower case."""

    spellings: Mapping[str, str]  # from a heading to its column
    required: Sequence[str]
    optional: Mapping[str, OptionalColumn]
    is_row: Callable[[Sequence[str]], bool]  # whether these cells, in any order, could hold a row


def _letters(heading: str) -> str:
    return re.sub("[^a-z]+", "", heading.lower())


def named_places(headings: Sequence[str], layout: SheetLayout) -> Places:
    places: Places = {}
    for place, heading in enumerate(headings):
        if heading and (column := layout.spellings.get(_letters(heading))):
            places.setdefault(column, []).append(place)
    return places


def is_header(cells: Sequence[str], named: Places, layout: SheetLayout) -> bool:
    """Whether the row repeats the header, as where two sheets were pasted together."""
    return all(
        place < len(cells) and layout.spellings.get(_letters(cells[place])) == column
        for column, places in named.items()
        for place in places
    )


def _resembles(heading: str, column: str, layout: SheetLayout) -> bool:
    """One that names another column, as "Player ID" does, is about that one."""
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", heading)]
    if any(column in word for word in words):
        return True
    words = words[:_MOST_WORDS]
    is_about_another = any(layout.spellings.get(word, column) != column for word in words)
    return not is_about_another and any(_is_slip(word, column) for word in words)


@lru_cache(maxsize=1024)  # a spreadsheet may number thousands of columns alike
def _is_slip(word: str, column: str) -> bool:
    is_as_long = abs(len(word) - len(column)) <= 1
    return is_as_long and SequenceMatcher(None, word, column).ratio() >= _LIKENESS


def _stand_in(
    column: str, others: Mapping[int, str], sample: Sequence[Sequence[str]], layout: SheetLayout
) -> list[int]:
    """The places of other headings for an optional column, where the cells bear them out."""
    aliases, fits = layout.optional[column]

    def cells(place: int) -> set[str]:
        return {row[place].strip() for row in sample if place < len(row)} - {""}

    named = (place for place, heading in others.items() if _letters(heading) in aliases)
    if found := [place for place in named if any(map(fits, cells(place)))]:
        return found
    for place, heading in others.items():
        if _resembles(heading, column, layout) and {*map(fits, cells(place))} == {True}:
            raise InputError(
                f"The heading {quoted(heading)} is close to {column!r}. Change it to {column!r} if "
                "that is what it means, and otherwise to something less alike."
            )
    return []


def read_header(
    line: int, headings: Sequence[str], sample: Sequence[Sequence[str]], layout: SheetLayout
) -> dict[str, int]:
    """The place of each column. `sample` has the first rows below the header."""
    places = named_places(headings, layout)
    taken = {place for found in places.values() for place in found}
    others = {at: name.strip() for at, name in enumerate(headings) if name and at not in taken}
    if missing := [column for column in layout.required if column not in places]:
        lacks = f"Line {line} lacks {', '.join(missing)}. "
        raise InputError(
            f"{lacks * (missing != [*layout.required])}It needs a header with the columns "
            f"{', '.join(layout.required)}."
        )
    for column in layout.optional:
        if column not in places and (found := _stand_in(column, others, sample, layout)):
            places[column] = found
    for column, found in places.items():
        if len(found) > 1:
            raise InputError(f"Line {line} has two columns for {quoted(column)}. Keep one.")
    return {column: place for column, (place,) in places.items()}
