"""Pictures that are saved under a name that the user gives."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from gametree.errors import InputError, quoted
from gametree.files.saving import replacing, saving_to

_KINDS = ("svg", "png", "pdf")


def plot_kind(path: str) -> str:
    if (kind := PurePath(path).suffix.lower().removeprefix(".")) not in _KINDS:
        raise InputError(
            f"The name of a plot must end in .svg, .png or .pdf, and {quoted(path)} does not."
        )
    return kind


@contextmanager
def plotting(path: str) -> Iterator[Any]:
    """A blank figure, which is saved at the end of the block."""
    from reports.study.figures import drawing  # loads matplotlib

    with drawing() as figure:
        yield figure
        with saving_to(path) as target, replacing(target) as file:
            figure.savefig(file, format=plot_kind(path))
