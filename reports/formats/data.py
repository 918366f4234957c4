"""The formats for programs and spreadsheets: JSON and CSV."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, TextIO

from reports.document import Document
from reports.formats.text import encodable, printable

_FORMULA_START = re.compile(r"\s*[=+@-]")
_SIGNED_NUMBER = re.compile(r"[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+|/\d+|%)?|-", re.ASCII)


def _without_nan(value: Any) -> Any:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, Mapping):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return value


def write_json(document: Document, stream: TextIO) -> None:
    stream.write(json.dumps(_without_nan(document.data()), indent=2, allow_nan=False) + "\n")


def _csv_field(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return _without_nan(value)
    text = printable(value)
    # A spreadsheet would run such text as a formula; a leading apostrophe keeps it text.
    is_formula = _FORMULA_START.match(text) and not _SIGNED_NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_csv_field, row) for row in rows)
    return text.getvalue()


def write_csv(document: Document, stream: TextIO) -> None:
    """A column for every key of any record; a record leaves blank the keys that it lacks."""
    records = document.records()
    columns = list(dict.fromkeys(chain(document.columns, *records)))
    if not columns:
        return
    rows = ([record.get(column) for column in columns] for record in records)
    stream.write(encodable(csv_text([columns, *rows]), stream))
