"""Messages are written for the commands. A page has no flags or keys, so it ends them otherwise."""

import re

from gametree.errors import on_page

# The refusal of a two-card solve for lack of memory does not mark these as a `Phrase`.
_UNMARKED = re.compile(r" such as --ranks \d+| Or solve with --cluster[^.]+\.")


def for_a_page(message: str) -> str:
    return _UNMARKED.sub("", on_page(message))
