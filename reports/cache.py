"""What the cache holds."""

from collections.abc import Sequence
from pathlib import Path

from reports.document import Block, Document, Record, Table
from reports.words import counted
from solver.runtime.units import byte_size
from solver.storage.listing import Entry


def cache_document(folder: Path, entries: Sequence[Entry], cleared: bool) -> Document:
    def blocks() -> list[Block]:
        total = f"{counted(len(entries), 'file')} ({byte_size(sum(e.size for e in entries))})"
        if not entries:
            return ["Nothing is stored."]
        if cleared:
            return [f"Removed {total}."]
        rows = [
            [
                entry.kind,
                entry.game or entry.path.name,
                "" if entry.nash_conv is None else f"{entry.nash_conv:.2g}",
                byte_size(entry.size),
            ]
            for entry in entries
        ]
        note = (
            "NashConv measures how far a solution is from an equilibrium. The cache holds "
            f'{total}, and "cutthroat cache clear" empties it.'
        )
        return [Table("", ["Kind", "Game", "NashConv", "Size"], rows, "llrr", note)]

    def records() -> list[Record]:
        return [
            {
                "file": entry.path.name,
                "kind": entry.kind,
                "game": entry.game,
                "nash_conv": entry.nash_conv,
                "iterations": entry.iterations,
                "bytes": entry.size,
            }
            for entry in entries
        ]

    def data() -> dict[str, object]:
        return {"folder": str(folder), "cleared": cleared, "entries": records()}

    return Document(f"The cache in {folder}", blocks, records, data)
