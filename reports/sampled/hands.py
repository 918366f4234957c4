"""A choice for every hand, as one grid or one sentence for each kind of hand."""

from collections.abc import Callable, Mapping

from gametree.symmetry import ONE_TRUMP
from reports.document import Block, Cell
from reports.two_card.hands import grid

Cells = Mapping[tuple[int, int], Cell]  # by the ranks of the stronger card and the weaker


def kind_grids(
    groups: Mapping[tuple[int, str], Cells], in_words: Callable[[int, Cell], str]
) -> list[Block]:
    """`groups` are by (kind, name). `in_words` says what a whole group does alike."""
    blocks: list[Block] = []
    for (kind, name), cells in sorted(groups.items()):
        cell, *others = set(cells.values())
        axes = "the trump down, the side card" if kind == ONE_TRUMP else "higher down, lower"
        if others or cell.faint:
            blocks.append(grid(f"{name.capitalize()} ({axes} across)", cells))
        else:
            blocks.append(f"{name.capitalize()}: {in_words(kind, cell)}.")
    if any(cell.faint for cells in groups.values() for cell in cells.values()):
        blocks.append("* mixed: the commonest choice is shown; --format csv has the chances.")
    return blocks
