"""Names the cause when a user's own file hides one of our packages, whose names are common ones."""

import os
from collections.abc import Iterator
from importlib.util import find_spec

_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))


def _hiding(package: str) -> Iterator[str]:
    """The files and folders that Python would import in place of ours."""
    ours = os.path.realpath(os.path.join(_ROOT, package))
    if (spec := find_spec(package)) is None:
        return
    for found in spec.submodule_search_locations or [spec.origin or package]:
        if os.path.realpath(found) == ours:
            continue
        if spec.origin:
            yield found
        else:  # a folder with no __init__.py hides only the modules whose names it shares
            names = {name.removesuffix(".py") for name in os.listdir(ours)}
            for name in os.listdir(found):
                if name.endswith(".py") and name.removesuffix(".py") in names:
                    yield os.path.join(found, name)


def check_not_hidden(*packages: str) -> None:
    """Runs none of the user's code."""
    for package in packages:
        for path in _hiding(package):
            raise ImportError(
                f"Cutthroat needs its own package {package!r}, and Python finds {path} first. "
                "Rename that, or move it away from your script.",
                name="cutthroat",  # with this, `python -m cutthroat` prints only the message
            ) from None
