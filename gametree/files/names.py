"""People's names: which spellings are the same name."""

import re
import unicodedata
from functools import lru_cache

from gametree.errors import short_text

# Phones and word processors swap these marks in as one types.
_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bb\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)
# Soft hyphens, joiners, marks of writing direction and emoji selectors.
_UNSEEN = re.compile("[\u00ad\u200c-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f]")


def plain(text: str) -> str:
    """One spelling for text that differs only in spacing or in how accents are stored."""
    composed = unicodedata.normalize("NFC", short_text(text))
    return " ".join(re.sub("[\ufeff\u200b]", "", composed).split())


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Ignores letter case, spacing, Unicode form, the kind of mark and a final full stop."""
    marked = _UNSEEN.sub("", plain(name)).translate(_MARKS)
    # Folding the case can undo the normal form, and the normal form can yield capitals.
    folded = unicodedata.normalize("NFKD", marked).casefold()
    words = unicodedata.normalize("NFKC", folded).translate(_MARKS).split()
    return " ".join(words).removesuffix(".")
