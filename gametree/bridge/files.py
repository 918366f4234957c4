"""Reads the boards of a file, of pasted PBN or LIN, of a link, or of a deal that is typed out.

endplay's readers know no All-Trump, and let a repeated card or an illegal play pass.
"""

import os
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gametree.bridge import lin, links, pbn
from gametree.bridge.boards import Board
from gametree.bridge.deals import LONE_TAG, Deal, parse_deal
from gametree.bridge.entries import BOARD, Entry, Skip
from gametree.bridge.strains import AT3, Strain
from gametree.errors import InputError, TooLargeError, quoted
from gametree.files.text import MEGABYTE, file_label, read_text

MAX_BYTES = 20 * MEGABYTE
MAX_ENTRIES = 300_000  # more whole deals than fit in a file
_KIND, _PASTED = "deal file", "pasted text"
_ONCE_A_BOARD = ("[board ", "[deal ", "[contract ", "md|", "lin=")


class Reading(NamedTuple):
    boards: list[Board]  # never empty
    skipped: list[Skip]
    file: str | None = None

    @property
    def is_typed(self) -> bool:
        """Whether it is just a deal, with no number."""
        return not self.boards[0].name


def read_boards(
    source: str | os.PathLike[str],
    all_trump: Strain,
    only: str | None = None,
    needs_play: bool = False,
) -> Reading:
    """Every board, or those numbered `only`. A contract in AT is played by `all_trump`.

    With `needs_play`, a board whose play is illegal is skipped whole.
    """
    if not isinstance(source, str) or _names_file(source):
        text, label = read_text(source, _KIND, MAX_BYTES), file_label(source, _KIND)
        reading = _read(_entries(text, label), label, all_trump, only, needs_play)
        return reading._replace(file=os.fspath(source))
    if _is_pasted(source):
        return _read(_entries(source, _PASTED), _PASTED, all_trump, only, needs_play)
    if only is not None:
        raise InputError("--board picks a board of a file, and this deal is typed out.")
    return Reading([Board(parse_deal(source))], [])


def read_deal(text: str) -> Deal:
    """The hands of one board, typed out or pasted."""
    if not _is_pasted(str(text)):
        return parse_deal(text)
    boards, skipped, _ = _read(_entries(str(text), _PASTED), _PASTED, Strain(AT3), None, False)
    if (count := len(boards) + sum(skip.part == BOARD for skip in skipped)) > 1:
        raise InputError(f"The {_PASTED} has {count} boards. Pick one with bridge.read().")
    return boards[0].deal


def _is_pasted(text: str) -> bool:
    if len(text) > MAX_BYTES:
        raise TooLargeError(f"The {_PASTED} is over the limit of {MAX_BYTES / MEGABYTE:g} MB.")
    if pbn.DEAL_TAG.search(text):
        return not LONE_TAG.fullmatch(text.strip())
    is_link = links.LINK.search(text) and ("?" in text or "://" in text)
    return bool(is_link or lin.starts_with_key(text) or lin.DEAL_KEY.search(text))


def _names_file(text: str) -> bool:
    """A deal that is typed out is told from a missing file by its dots."""
    if os.path.exists(os.path.expanduser(text)):
        return True
    if _is_pasted(text):
        return False
    is_typed = text.count(".") > 3 or re.match(r"\s*+([NESW]:[^\\/]|$)", text, re.IGNORECASE)
    return not is_typed or text.lower().endswith((".pbn", ".lin"))


def _entries(text: str, label: str) -> list[Entry | Skip]:
    is_pbn = pbn.DEAL_TAG.search(text)
    found: Iterator[Entry | Skip]
    if not is_pbn and links.holds_links(text):
        found = links.entries(text)
    elif not is_pbn and lin.DEAL_KEY.search(text):
        found = lin.entries([lin.pairs(text)])
    else:
        found = pbn.entries(text)
    # Counting what a board has only once refuses most files long before parsing would.
    is_over = max(map(text.lower().count, _ONCE_A_BOARD)) > MAX_ENTRIES
    entries = [] if is_over else list(islice(found, MAX_ENTRIES + 1))
    if is_over or len(entries) > MAX_ENTRIES:
        raise TooLargeError(f"The {label} is over the limit of {MAX_ENTRIES:,} boards and faults.")
    return entries


def _read(
    found: list[Entry | Skip], label: str, all_trump: Strain, only: str | None, needs_play: bool
) -> Reading:
    entries = [each for each in found if isinstance(each, Entry)]
    skipped = [each for each in found if isinstance(each, Skip)]
    chosen = [entry for entry in entries if only is None or entry.name == only.strip()]
    if not chosen:
        names = ", ".join(dict.fromkeys(entry.name for entry in entries))
        lacks = f"board {quoted(only)}, only {quoted(names)}" if entries else "deal in PBN or LIN"
        hints = [skip for skip in skipped if skip.part == BOARD] or skipped
        hint = f" Line {hints[0].line}: {hints[0].reason}" if hints else ""
        raise InputError(f"The {label} has no {lacks}.{hint}")
    boards, faults = [], []
    for entry in chosen:
        try:
            boards.append(entry.read(all_trump, needs_play))
            skipped += entry.skipped
        except InputError as error:
            faults.append(Skip(BOARD, entry.name, entry.line, str(error)))
    if not boards:
        others = f"None of the {len(faults)} boards can be read. " if len(faults) > 1 else ""
        raise InputError(f"{others}Board {faults[0].board}: {faults[0].reason}")
    return Reading(boards, sorted(skipped + faults, key=lambda skip: skip.line))
