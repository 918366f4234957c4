"""Settles what is to be played, from a board and whatever a user says about it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from gametree.bridge.auction import Contract, final_contract, parse_contract
from gametree.bridge.boards import Board, Terms
from gametree.bridge.deals import SEAT_NAMES, left_of, parse_seat
from gametree.bridge.play import Position
from gametree.bridge.scoring import AT_VALUE, check_at_value, parse_vulnerability
from gametree.bridge.strains import AT3, Strain, parse_strain
from gametree.cards import ALL_TRUMP
from gametree.errors import InputError


class Setup(NamedTuple):
    board: Board  # its contract and record are kept only if they are what is to be played
    opening: Position | None  # None unless both the strain and the leader are known
    all_trump: Strain
    at_value: int


@dataclass(frozen=True)
class Settings:
    """As typed, and None where nothing was said. Each overrides the board's own."""

    strain: str | None = None
    cap: int | None = None
    leader: str | None = None
    declarer: str | None = None
    contract: str | None = None
    auction: str | None = None
    dealer: str | None = None
    vulnerable: str | None = None
    at_value: int = AT_VALUE

    def __post_init__(self) -> None:
        check_at_value(self.at_value)
        if self.auction is not None and (self.contract or self.declarer or self.leader):
            raise InputError("The auction sets the contract, declarer and leader. Give it alone.")

    @property
    def all_trump(self) -> Strain:
        """The iteration by which AT is played, in a contract and in the table of strains."""
        strain = parse_strain(AT3 if self.strain is None else self.strain, self.cap)
        return strain if strain.denomination == ALL_TRUMP else Strain(AT3)

    def apply(self, board: Board) -> Setup:
        if self.dealer is not None:
            board = replace(board, dealer=parse_seat(self.dealer))
        if self.vulnerable is not None:
            board = replace(board, vulnerability=parse_vulnerability(self.vulnerable))
        declarer = self._declarer(board)
        contract = self._contract(board, declarer)
        written = replace(board, contract=contract).opening(self.all_trump)
        strain = written.strain if written else None
        if self.strain is not None:
            named = parse_strain(self.strain, self.cap)
            if contract and named != strain:
                if self.contract is not None or self.auction is not None:
                    raise InputError(f"The contract is {contract.name}, but the strain is {named}.")
                contract = None
            strain = named
        declarer = contract.declarer if contract else declarer
        opening = None
        if strain is not None and declarer is not None:
            opening = Position.opening(board.deal, strain, left_of(declarer))
        elif self.leader is not None or self.declarer is not None:
            raise InputError("Say which strain is played, as in --strain AT.")
        terms = Terms(opening.strain.denomination, opening.leader) if opening else None
        record = board.record if terms == board.terms else ()
        board = replace(board, contract=contract, record=record)
        return Setup(board, opening, self.all_trump, self.at_value)

    def _declarer(self, board: Board) -> int | None:
        on_right = None if self.leader is None else left_of(parse_seat(self.leader), -1)
        named = on_right if self.declarer is None else parse_seat(self.declarer)
        if named is None:
            return left_of(board.terms.leader, -1) if board.terms else None
        if on_right not in (None, named):
            raise InputError(
                f"If {SEAT_NAMES[named]} declares, {SEAT_NAMES[left_of(named)]} leads. Give the "
                "declarer or the leader."
            )
        return named

    def _contract(self, board: Board, declarer: int | None) -> Contract | None:
        if self.auction is not None:
            if contract := final_contract(self.auction, board.dealer):
                return contract
            raise InputError("All four passed, so the deal is not played.")
        if self.contract is not None:
            contract = parse_contract(self.contract, declarer or 0)
            if declarer is None:
                raise InputError(f"Say who plays {contract.name}, as in --declarer S.")
            return contract
        if board.contract and declarer is not None:
            return board.contract._replace(declarer=declarer)
        return None
