"""One board's text in any format, and what becomes of the parts that cannot be read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gametree.bridge.auction import Contract, hold_auction
from gametree.bridge.boards import Board
from gametree.bridge.deals import SEAT_NAMES, is_dash, left_of
from gametree.bridge.play import Position
from gametree.bridge.strains import Strain
from gametree.cards import Card
from gametree.errors import InputError

BOARD, CONTRACT, AUCTION, PLAY, TEXT = PARTS = ("board", "contract", "auction", "play", "text")
NO_DEAL = "It has no deal."


class Skip(NamedTuple):
    """Something in a file that is not used."""

    part: str  # "board", "contract", "auction", "play" or "text"
    board: str | None  # its number, or None for text that belongs to no board
    line: int  # where that board or text starts
    reason: str

    def __str__(self) -> str:
        if self.board is None:
            return f"Skipped {self.part} at line {self.line}: {self.reason}"
        part = "" if self.part == BOARD else f"{self.part} in "
        return f"Skipped {part}board {self.board} (line {self.line}): {self.reason}"


@dataclass
class Entry(ABC):
    """It is parsed only when it is read, so that picking one board of a large file is quick."""

    name: str
    line: int
    deal_line: int | None = field(default=None, kw_only=True)  # if its deal is another table's
    skipped: list[Skip] = field(default_factory=list, kw_only=True)

    def skip(self, part: str, reason: object) -> None:
        self.skipped.append(Skip(part, self.name, self.line, str(reason)))

    def read(self, all_trump: Strain, needs_play: bool) -> Board:
        """A fault in the contract costs only the contract, and one in the play only the play."""
        board = replace(self._dealt(), name=self.name, line=self.line)
        if self.deal_line is not None:
            note = f"This table gives no deal, so it takes the one at line {self.deal_line}."
            board = replace(board, notes=(note,))
        try:
            board = self._with_contract(board)
        except InputError as error:
            self.skip(CONTRACT, error)
        if not self._has_play():
            return board
        if (opening := board.opening(all_trump)) is None:
            self.skip(PLAY, "It has no contract.")
            return board
        try:
            return replace(board, record=self._record(opening))
        except InputError as error:
            if needs_play:
                raise
            self.skip(PLAY, error)
            return board

    @abstractmethod
    def _dealt(self) -> Board:
        """The deal, the dealer and the vulnerability."""

    @abstractmethod
    def _with_contract(self, board: Board) -> Board: ...

    @abstractmethod
    def _has_play(self) -> bool: ...

    @abstractmethod
    def _record(self, opening: Position) -> tuple[Card, ...]: ...


def written_contract(calls: Sequence[str], first_seat: int) -> Contract | None:
    """None if nobody calls or all pass. Dashes fill the places before and after the calls."""
    made = [place for place, call in enumerate(calls) if not is_dash(call)]
    if not made:
        return None
    auction = hold_auction(calls[made[0] : made[-1] + 1], left_of(first_seat, made[0]))
    if not auction.is_over:
        raise InputError(f"The auction is not over: {SEAT_NAMES[auction.seat]} is to call.")
    return auction.contract
