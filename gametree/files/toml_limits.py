"""Refuses TOML that is far larger than any real file, before it is parsed.

The parser takes time and memory quadratic in the parts of a key, recurses on brackets, and returns
numbers that Python will not print. These checks take one pass over the text.
"""

import re
from typing import NoReturn

from gametree.errors import TooLargeError

MAX_KEY_PARTS = 10
MAX_OPEN_BRACKETS = 50
MAX_WORD = 1000  # characters of a number or a bare key
MAX_STRING = 5000  # characters, with the quotes
MAX_ENTRIES = 100_000

# Each kind matches even if it never closes, so that no stretch of text is scanned twice.
_COMMENT_OR_STRING = re.compile(
    r"""
      \#[^\n]*+
    | "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]*+ '?
    """,
    re.VERBOSE | re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_KEY_PARTS}}}")
_LONG_WORD = re.compile(rf"(?<![\w-])[\w-]{{{MAX_WORD + 1}}}")


def _refuse(match: re.Match[str], fault: str) -> NoReturn:
    line = match.string.count("\n", 0, match.start()) + 1
    raise TooLargeError(f"Line {line} has {fault}, the limit.")


def _blanked(match: re.Match[str]) -> str:
    """A string becomes a bare word, which may be part of a key. Lines keep their numbers."""
    if match[0].startswith("#"):
        return ""
    if len(match[0]) > MAX_STRING:
        _refuse(match, f"a quote that does not close within {MAX_STRING:,} characters")
    return "_" + "\n" * match[0].count("\n")


def check_toml_size(text: str) -> None:
    bare = _COMMENT_OR_STRING.sub(_blanked, text)
    if found := _DEEP_KEY.search(bare):
        _refuse(found, f"a key of more than {MAX_KEY_PARTS} dotted parts")
    if found := _LONG_WORD.search(bare):
        _refuse(found, f"a number or a key of more than {MAX_WORD:,} characters")
    if sum(map(bare.count, ",.=[{")) > MAX_ENTRIES:
        raise TooLargeError(f"It has more than {MAX_ENTRIES:,} keys and values, the limit.")
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_OPEN_BRACKETS:
            _refuse(bracket, f"more than {MAX_OPEN_BRACKETS} brackets open at once")
