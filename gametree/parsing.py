"""Reads cards, trump and bids as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Set
from numbers import Integral

from gametree.cards import ALL_TRUMP, NO_TRUMP, RANK_LETTERS, SUIT_NAMES, SUITS, Card
from gametree.errors import InputError, as_text, in_order, quoted, short_text

CardsLike = str | Card | Iterable[str | Card]
BidsLike = str | Iterable[int]

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = (
    {letter.lower(): rank for rank, letter in RANK_LETTERS.items()}
    | {word: rank for rank, word in enumerate(_RANK_WORDS.split(), start=2)}
    | {"10": 10, "deuce": 2, "trey": 3, "knave": 11}
)
_SUITS = {
    spelling: suit
    for suit, symbols in zip(SUITS, ("♠♤", "♥♡❤", "♦♢", "♣♧"), strict=True)
    for spelling in (suit.lower(), SUIT_NAMES[suit], SUIT_NAMES[suit][:-1], *symbols)
}
_NO_TRUMP_SPELLINGS = {"nt", "n", "no", "none", "notrump", "notrumps"}
_ALL_TRUMP_SPELLINGS = {"at", "at3", "alltrump", "alltrumps"}
_CHOICES = ("choice", "choose", "chosen", "called", "bidder", "dealer's choice", "player's choice")

_RANK = "10|[2-9tjqka]"
_SUIT = "[" + "".join(spelling for spelling in _SUITS if len(spelling) == 1) + "]"
_RANK_FIRST = re.compile(f"(?P<rank>{_RANK})(?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})(?P<rank>{_RANK})")
_SUIT_WORD = "|".join(f"{name}?" for name in SUIT_NAMES.values())
_IN_WORDS = re.compile(
    rf"\b(?:the\s+)?({'|'.join(_RANKS)})(?:\s+of\s+|\s+)({_SUIT_WORD})\b",
    re.IGNORECASE | re.ASCII,  # or a Turkish dotless i would match the i of "six"
)
_GLYPH = re.compile("[\U0001f0a0-\U0001f0ff]")


def _clean(text: str) -> str:
    """Drops what keyboards add unseen: wide forms, emoji selectors, byte-order marks."""
    text = unicodedata.normalize("NFKC", short_text(text))
    return re.sub("[\ufe0e\ufe0f\ufeff\u200b]", "", text).strip()


def _not_a_card(piece: object) -> InputError:
    if re.fullmatch("(?i)(joker|wizard|jester)s?", as_text(piece)):
        return InputError(
            f"{quoted(piece)} is not one of the 52 cards. Jokers and Wizard cards cannot be solved "
            "or played here. To keep the score of such a game, note only the bids and tricks."
        )
    return InputError(
        f"{quoted(piece)} is not a card. Give a rank (2-10, J, Q, K, A) and a suit (S, H, D, C), "
        "as in AS or 10h."
    )


def _from_words(words: re.Match[str]) -> str:
    return str(Card(_RANKS[words[1].lower()], _SUITS[words[2].lower()]))


def _from_glyph(glyph: re.Match[str]) -> str:
    name = unicodedata.name(glyph[0], "unassigned").lower()  # as in "playing card ace of spades"
    if not (words := _IN_WORDS.search(name)):
        raise InputError(f"{quoted(glyph[0])} ({name}) is not one of the 52 cards.")
    return f" {_from_words(words)} "


def _from_pbn(piece: str) -> list[Card]:
    holdings = [holding.strip("-") for holding in piece.lower().split(".")]
    if len(holdings) != len(SUITS) or not all(re.fullmatch(f"({_RANK})*", h) for h in holdings):
        raise InputError(
            f"{quoted(piece)} is not a PBN hand. Give the ranks of spades, hearts, diamonds and "
            "clubs with three dots between them, as in 7..6.AJ6."
        )
    return [
        Card(_RANKS[rank], suit)
        for suit, holding in zip(SUITS, holdings, strict=True)
        for rank in re.findall(_RANK, holding)
    ]


def _from_piece(piece: str) -> list[Card]:
    if "." in piece:
        return _from_pbn(piece)
    for pattern in (_RANK_FIRST, _SUIT_FIRST):
        found = list(pattern.finditer(piece.lower()))
        if sum(len(match[0]) for match in found) == len(piece):
            return [Card(_RANKS[match["rank"]], _SUITS[match["suit"]]) for match in found]
    raise _not_a_card(piece)


def _from_item(item: object) -> list[Card]:
    if isinstance(item, Card) and item.rank in RANK_LETTERS and item.suit in SUIT_NAMES:
        return [item]
    if not isinstance(item, str):
        raise _not_a_card(tuple(item) if isinstance(item, Card) else item)
    text = _GLYPH.sub(_from_glyph, _IN_WORDS.sub(_from_words, _clean(item)))
    pieces = re.split(r"[\s,;]+", text)
    return [card for p in pieces if p.lower() not in ("", "and") for card in _from_piece(p)]


def parse_cards(cards: CardsLike | None) -> tuple[Card, ...]:
    """Cards in the order given; a repeated card is an error."""
    if cards is None:
        return ()
    parsed: list[Card] = []
    for item in [cards] if isinstance(cards, Card) else in_order("cards", cards):
        for card in _from_item(item):
            if card in parsed:
                raise InputError(f"{card} is given twice, and the deck has only one.")
            parsed.append(card)
    return tuple(parsed)


def parse_hand(cards: CardsLike | None) -> tuple[Card, ...]:
    """Cards whose order does not matter, so that a set will do."""
    return parse_cards(sorted(cards, key=as_text) if isinstance(cards, Set) else cards)


def parse_card(text: str | Card) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise InputError(f"Expected one card, not {quoted(text)}.")
    return cards[0]


def parse_rank(text: str) -> int | None:
    return _RANKS.get(_clean(text).lower())


def parse_suit(text: str) -> str | None:
    return _SUITS.get(_clean(text).lower())


def is_choice(trump: object) -> bool:
    """Whether the word leaves trump to a player."""
    return as_text(trump).strip().lower().replace("\u2019", "'") in _CHOICES


def parse_trump(text: str) -> str:
    """A suit letter, NO_TRUMP or ALL_TRUMP."""
    word = re.sub(r"[\s_-]", "", _clean(as_text(text)).lower())
    if word in _NO_TRUMP_SPELLINGS:
        return NO_TRUMP
    if word in _ALL_TRUMP_SPELLINGS:
        return ALL_TRUMP
    if is_choice(text):
        raise InputError("A player's choice of trump cannot be solved. Give the suit chosen.")
    if word not in _SUITS:
        raise InputError(
            f"{quoted(text)} is not a trump. Choose S, H, D, C, NT (no trump) or AT (All-Trump)."
        )
    return _SUITS[word]


def parse_bids(bids: BidsLike | None) -> tuple[int, ...]:
    """Bids in seat order, from `1,0`, `1 0`, `1-0` or a sequence of whole numbers."""
    if bids is None:
        return ()
    if isinstance(bids, str):
        # A dash separates only between digits, so that -1 is refused rather than read as 1.
        text = re.sub(r"(?<=\d)(?:[-\u2013]|\s+[-\u2013]\s+)(?=\d)", " ", _clean(bids))
        bids = re.findall(r"[^\s,;]+", text.strip("[]()"))
    pieces = in_order("bids", bids)
    for piece in pieces:
        is_number = isinstance(piece, Integral | str) and not isinstance(piece, bool)
        if not (is_number and re.fullmatch("0|[1-9][0-9]?", as_text(piece))):
            raise InputError(
                f"{quoted(piece)} is not a bid. Give whole numbers of tricks, as in 1,0."
            )
    return tuple(int(str(piece)) for piece in pieces)
