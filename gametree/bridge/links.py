"""Reads the deal that is written in a hand viewer's link. Nothing is fetched."""

import re
from collections.abc import Iterator
from urllib.parse import unquote_plus

from gametree.bridge import lin
from gametree.bridge.entries import BOARD, Entry, Skip

LINK = re.compile(r"https?://|www\.|handviewer\.html\?", re.IGNORECASE)
_NO_CARDS = (
    "The link does not hold the cards, and nothing is fetched. Open it, and save the deal as LIN "
    "or PBN."
)
_CARD_NAMES = ("lin", *lin.SEAT_ORDER.lower())
_DEAL_IN_LINK = re.compile(r"[?&;](?:lin|[nesw])=", re.IGNORECASE)
_PARAMETER = re.compile(r"&(?:amp;)?(\w++)=")
# One line may hold several links, and a link's comments may hold links with no deal.
_NEXT_LINK = re.compile(
    r"(?=https?://[^\s?:]*+\?(?:[^&\s:]*+&(?:amp;)?)*?(?:lin|[nesw])=)", re.IGNORECASE
)
_BAR = re.compile(r"\||%7C", re.IGNORECASE)
_REMARK = re.compile(r"\([^)]*+\)?|\{[^}]*+\}?")


def holds_links(text: str) -> bool:
    """A link after the first bar is part of a comment in LIN."""
    head, bar, _ = text.partition("|")
    return bool(LINK.search(head) and (not bar or _DEAL_IN_LINK.search(head)))


def entries(text: str) -> Iterator[Entry | Skip]:
    return lin.entries(
        _run(given, line)
        for line, joined in _lines(text)
        for link in filter(None, _NEXT_LINK.split(joined))
        for given in _parameters(link.rstrip('"<>;, '))
    )


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those with links, by number. Mail wraps a long link over several, which are joined."""
    start, parts = 0, list[str]()
    for number, line in enumerate(text.split("\n"), start=1):
        found = LINK.search(line) or _DEAL_IN_LINK.search(line.partition("&")[0])
        if found and not _BAR.search(line, 0, found.start()):
            link = line[found.start() :]
        elif lin.starts_with_key(line) and lin.DEAL_KEY.search(line):
            link = f"?lin={line}"  # a board in plain LIN, among the links
        else:
            if parts and (_BAR.search(line) or _PARAMETER.search(line)):
                parts.append(line.strip())
            continue
        if parts:
            yield start, "".join(parts)
        start, parts = number, [link.strip()]
    if parts:
        yield start, "".join(parts)


def _parameters(link: str) -> Iterator[dict[str, str]]:
    """A name that comes again belongs to another link, which has run into this one."""
    _, *pieces = _PARAMETER.split("&" + link.partition("?")[2])
    given: dict[str, str] = {}
    for name, value in zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True):
        if name in given and name in _CARD_NAMES:
            yield given
            given = {}
        given.setdefault(name, unquote_plus(value))
    yield given


def _run(given: dict[str, str], line: int) -> Iterator[lin.Pair] | Skip:
    if not any(map(given.get, _CARD_NAMES)):
        return Skip(BOARD, None, line, _NO_CARDS)
    if given.get("lin"):  # a line break that is encoded in it starts no line of the file
        return (pair._replace(line=line) for pair in lin.pairs(given["lin"]))
    return _pairs(given, line)


def _pairs(given: dict[str, str], line: int) -> Iterator[lin.Pair]:
    """A link may have a parameter for each hand, and for the dealer, auction and so on."""
    plain = {name: _REMARK.sub("", value).strip() for name, value in given.items()}
    numbers = {seat: str(place) for place, seat in enumerate(lin.SEAT_ORDER.lower(), start=1)}
    dealer = plain.get("d", "").lower()[:1] or "n"
    hands = ",".join(plain.get(seat, "") for seat in numbers)
    yield lin.Pair("md", numbers.get(dealer, dealer) + hands, line)
    for name, key in ("b", "ah"), ("v", "sv"), ("a", "mb"), ("p", "pc"):
        yield lin.Pair(key, plain.get(name, "").rstrip("?"), line)
