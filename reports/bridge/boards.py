"""What every report on a board shares, and the document for one board or many."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gametree.bridge.deals import FULL_HAND, SEAT_NAMES, SEATS, Deal, holdings, left_of
from gametree.bridge.entries import AUCTION, BOARD, CONTRACT, PARTS, PLAY, TEXT, Skip
from gametree.bridge.files import Reading
from gametree.bridge.play import Position
from gametree.bridge.scoring import score, vulnerability_name
from gametree.bridge.settings import Setup
from gametree.bridge.strains import AT2, ITERATIONS, Strain
from gametree.cards import SUIT_NAMES, trump_name
from reports.document import Block, Document, Heading, Record, Table
from reports.words import counted, listed

_SKIPPED_NOUNS = {
    BOARD: ("", "board"),
    CONTRACT: ("the contract of ", "board"),
    AUCTION: ("the auction of ", "board"),
    PLAY: ("some or all of the play of ", "board"),
    TEXT: ("text in ", "place"),
}


class Section(NamedTuple):
    blocks: list[Block]
    records: list[Record]
    data: dict[str, Any]


def strain_words(strain: Strain) -> str:
    return f"All-Trump by rule {strain}" if strain.name in ITERATIONS else trump_name(strain.name)


def strain_data(strain: Strain) -> dict[str, Any]:
    return {"strain": strain.name, "cap": strain.cap if strain.name == AT2 else None}


def hands_table(title: str, held: Deal | Position) -> Table:
    named = zip(SEAT_NAMES, held.hands, strict=True)
    rows = [[name, *(ranks or "-" for ranks in holdings(hand))] for name, hand in named]
    return Table(title, ["Seat", *map(str.capitalize, SUIT_NAMES.values())], rows)


def opening_words(setup: Setup, opening: Position) -> str:
    contract, words = setup.board.contract, strain_words(opening.strain)
    if not contract:
        return (
            f"The deal is played {'in' if opening.strain.name in ITERATIONS else 'with'} {words}. "
            f"{SEAT_NAMES[opening.leader]} leads."
        )
    dummy = SEAT_NAMES[left_of(contract.declarer, 2)]
    return (
        f"The contract is {contract} ({words}), with {dummy} as dummy. "
        f"{SEAT_NAMES[opening.leader]} leads."
    )


def opening_data(opening: Position) -> dict[str, Any]:
    return strain_data(opening.strain) | {"leader": SEATS[opening.leader]}


def ns_score(setup: Setup, position: Position, ns_tricks: int) -> int | None:
    """Only a whole deal in a contract has one."""
    board, contract = setup.board, setup.board.contract
    if contract is None or board.deal.size < FULL_HAND:
        return None
    side, tricks = contract.declarer % 2, position.tricks_of(contract.declarer, ns_tricks)
    points = score(contract, tricks, board.vulnerability[side], setup.at_value)
    return -points if side else points


def result_words(setup: Setup, position: Position, ns_tricks: int) -> str:
    """Empty where there is no score."""
    points, contract = ns_score(setup, position, ns_tricks), setup.board.contract
    if points is None or contract is None:
        return ""
    over = position.tricks_of(contract.declarer, ns_tricks) - contract.bid.tricks
    made = f"makes with {counted(over, 'overtrick')}" if over else "just makes"
    result = f"goes down {-over}" if over < 0 else made
    return f" {contract.name} {result}, so North-South score {points:+d} ({scoring_words(setup)})."


def scoring_words(setup: Setup) -> str:
    return f"{vulnerability_name(setup.board.vulnerability)} vulnerable"


def _board_section(setup: Setup, sections: Sequence[Section]) -> Section:
    board, contract = setup.board, setup.board.contract
    data: dict[str, Any] = {"board": board.name or None, "deal": str(board.deal)}
    records = [data | record for section in sections for record in section.records]
    data |= {
        "dealer": SEATS[board.dealer],
        "vulnerable": vulnerability_name(board.vulnerability),
        "contract": contract.name if contract else None,
        "declarer": SEATS[contract.declarer] if contract else None,
        "at_value": setup.at_value,
        "ns_tricks": None,
        "notes": list(board.notes),
    }
    blocks: list[Block] = [Heading(f"Board {board.name}")] if board.name else []
    blocks += [*board.notes, hands_table("", board.deal)]
    for section in sections:
        blocks += section.blocks
        data |= section.data
    return Section(blocks, records, data)


def _skipped_words(skipped: Sequence[Skip]) -> list[str]:
    sentences = []
    for part, (lead, noun) in _SKIPPED_NOUNS.items():
        places = [
            f"{'' if skip.board is None else f'board {skip.board} at '}line {skip.line}"
            for skip in skipped
            if skip.part == part
        ]
        if places:
            count = counted(len(places), noun)
            sentences.append(f"This leaves out {lead}{count}: {listed(places)}.")
    return sentences


def boards_document(
    title: str, reading: Reading, answers: Sequence[tuple[Setup, Sequence[Section]]]
) -> Document:
    """The JSON of a file lists its `boards`. A lone board's keys are also at the top."""
    boards, skipped = [_board_section(*answer) for answer in answers], reading.skipped
    data = dict(boards[0].data) if len(boards) == 1 else {}
    if not reading.is_typed:
        data |= {
            "file": reading.file,
            "boards": [board.data for board in boards],
            "skipped": [skip._asdict() for skip in skipped],
            "skipped_counts": {part: sum(skip.part == part for skip in skipped) for part in PARTS},
        }
    return Document(
        title,
        lambda: [*(block for board in boards for block in board.blocks), *_skipped_words(skipped)],
        lambda: [record for board in boards for record in board.records],
        lambda: data,
    )
