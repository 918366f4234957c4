"""Reads text files as editors and spreadsheets save them."""

import json
import os
import re
import tomllib
from contextlib import suppress
from os import PathLike
from typing import Any

from gametree.errors import InputError, TooLargeError, blaming
from gametree.files.toml_limits import check_toml_size

MEGABYTE = 1_000_000
MAX_TOML_BYTES = MEGABYTE

_END_OF_FILE_MARK = "\x1a"  # from old Windows tools


def file_label(path: str | PathLike[str], what: str) -> str:
    """How messages name the file, as in "habit file 'ann.toml'"."""
    return f"{what} {os.fspath(path)!r}"


def _decode(content: bytes) -> str | None:
    """Unicode of any width, or the Windows-1252 that Excel writes for plain "CSV" in the West.

    The standard library tells the widths apart. Libraries that guess from the letters, as chardet
    and charset-normalizer do, misread or refuse some short files that users already have.
    """
    for encoding in json.detect_encoding(content), "cp1252":
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    return None


def read_text(path: str | PathLike[str], what: str, max_bytes: int) -> str:
    """The text, with plain newlines and no byte-order mark. `what` names the kind of file."""
    label = file_label(path, what)
    try:
        location = os.path.expanduser(path)  # a shell leaves the ~ of 1=~/ann.toml alone
        if os.path.isdir(location):
            raise InputError(f"The {label} is a folder. Name a file.")
        with open(location, "rb") as file:
            content = file.read(max_bytes + 1)
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"The {label} does not exist.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read the {label}: {reason}.") from None
    if len(content) > max_bytes:
        raise TooLargeError(f"The {label} is over the limit of {max_bytes / MEGABYTE:g} MB.")
    text = _decode(content)
    if text is None or "\0" in text:
        raise InputError(f"The {label} is not plain text. Save it as text, in UTF-8.")
    return re.sub("\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip(_END_OF_FILE_MARK))


def read_toml(path: str | PathLike[str], what: str) -> dict[str, Any]:
    return parse_toml(read_text(path, what, MAX_TOML_BYTES), file_label(path, what))


def parse_toml(text: str, label: str) -> dict[str, Any]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as text copied from a web page has
    with blaming(f"The {label}"):
        check_toml_size(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        last_line = text.rstrip().count("\n") + 1
        reason = str(error).replace("end of document", f"line {last_line}, the last")
        hint = ' Use straight quotes (") for curly ones.' if re.search("[“”]", text) else ""
        hint += " Remove the lines that start with ```." if text.lstrip().startswith("```") else ""
        raise InputError(f"The {label} is not TOML: {reason}.{hint}") from None
