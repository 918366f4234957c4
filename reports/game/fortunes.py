"""Each player's chance of winning through a game: as bars of letters, and as a picture."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from string import ascii_uppercase

from gametree.game.records import GameRecord
from reports.document import Table
from reports.formats.text import printable
from reports.plots import plotting
from reports.winning import ESTIMATED_CHANCES, rough_chance
from reports.words import counted

Chances = Mapping[str, Sequence[float]]  # by name: at the start, and after each hand

_WIDE_BAR, _NARROW_BAR, _MOST_WITH_WIDE_BAR = 40, 20, 4  # letters, letters, players


def _letters(names: Sequence[str]) -> list[str]:
    """Initials, if those tell the players apart."""
    initials = [name[0].upper() for name in names]
    if len(set(initials) & set(ascii_uppercase)) == len(names):
        return initials
    return list(ascii_uppercase[: len(names)])


def fortunes_table(chances: Chances, game: GameRecord) -> Table:
    letters = _letters(list(chances))
    width = _WIDE_BAR if len(chances) <= _MOST_WITH_WIDE_BAR else _NARROW_BAR
    rows = []
    for hand, row in enumerate(zip(*chances.values(), strict=True)):
        ends = pairwise(round(width * total) for total in accumulate(row, initial=0.0))
        bar = "".join(it * (end - start) for it, (start, end) in zip(letters, ends, strict=True))
        rows.append([str(hand or "start"), *map(rough_chance, row), bar])
    key = ", ".join(f"{letter} is {name}" for letter, name in zip(letters, chances, strict=True))
    length = f"taken to have {counted(game.length, 'hand')}"
    length = f"played to {game.play_to:,}" if game.play_to else length
    note = (
        f"In the plot, {key}, and each letter stands for {100 / width:g}%. The game is "
        f"{length}. {ESTIMATED_CHANCES}"
    )
    align = "r" * (len(chances) + 1) + "l"
    return Table(
        "The chance of winning after each hand", ["Hand", *chances, "Plot"], rows, align, note
    )


def save_plot(chances: Chances, path: str) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter  # slow to load

    from reports.study.figures import PALETTE

    with plotting(path) as figure:
        axes = figure.subplots()
        lines = [
            axes.plot(row, marker="os"[place // len(PALETTE)], markersize=3, clip_on=False)[0]
            for place, row in enumerate(chances.values())
        ]
        axes.set(xlabel="Hands played", ylabel="Chance of winning the game", ylim=(0, 1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        legend = figure.legend(lines, list(map(printable, chances)), loc="outside right upper")
        for name in legend.get_texts():
            name.set_parse_math(False)
