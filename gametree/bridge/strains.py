"""What may be played and what wins, in each strain.

AT1, AT2 and AT3 are the three iterations in Charles Tam, "The 'All-Trump' Bridge Variant" (2008).
docs/bridge.md lists the readings chosen where the paper is unclear.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from gametree import tricks
from gametree.cards import ALL_TRUMP, NO_TRUMP, Card
from gametree.errors import InputError, quoted, whole_number
from gametree.parsing import parse_trump

ORDINARY = ("C", "D", "H", "S", NO_TRUMP)  # rising, as in the auction
AT1, AT2, AT3 = ITERATIONS = ("AT1", "AT2", "AT3")
DEFAULT_CAP = 5
WIDEST_GAP = 12  # from a two to an ace


@dataclass(frozen=True)
class Strain:
    name: str  # one of ORDINARY or ITERATIONS
    cap: int = WIDEST_GAP  # how many ranks a trump may lie below the card it beats; AT2 sets it

    def __str__(self) -> str:
        return f"{AT2} (cap {self.cap})" if self.name == AT2 else self.name

    @property
    def denomination(self) -> str:
        """Its name in a bid."""
        return ALL_TRUMP if self.name in ITERATIONS else self.name

    @property
    def is_chained(self) -> bool:
        """Whether each new suit in a trick trumps those before it."""
        return self.name in (AT1, AT2)

    @property
    def trump(self) -> str:
        """As `gametree.tricks` takes it. In a chained strain, no one suit is trump."""
        return NO_TRUMP if self.is_chained else self.denomination

    def legal_cards(self, hand: Sequence[Card], trick: Sequence[Card]) -> tuple[Card, ...]:
        held = {card.suit for card in hand}
        binding = trick if self.is_chained else trick[:1]
        return tricks.following(hand, next((c.suit for c in binding if c.suit in held), None))

    def trick_winner(self, trick: Sequence[Card]) -> int:
        """The place of the winning card, counted from the lead."""
        if not self.is_chained:
            return tricks.trick_winner(self.trump, trick)
        suits = dict.fromkeys(card.suit for card in trick)
        best, *later = (max(card for card in trick if card.suit == suit) for suit in suits)
        for top in later:
            if best.rank - top.rank <= self.cap:
                best = top
        return trick.index(best)


def parse_strain(text: str, cap: int | None = None) -> Strain:
    """Plain AT is the final iteration."""
    name = _strain_name(text)
    if cap is None:
        return Strain(name, DEFAULT_CAP if name == AT2 else WIDEST_GAP)
    if name != AT2:
        raise InputError(f"Only AT2 has a cap, and the strain is {name}.")
    return Strain(name, whole_number("The cap", cap, 0, WIDEST_GAP))


def _strain_name(text: str) -> str:
    word = str(text).strip()
    iteration = word[-1] if re.fullmatch(".+[123]", word) else ""
    with suppress(InputError):
        trump = parse_trump(word.removesuffix(iteration))
        if trump == ALL_TRUMP:
            return ALL_TRUMP + iteration if iteration else AT3
        if not iteration:
            return trump
    raise InputError(
        f"{quoted(text)} is not a strain. Choose C, D, H, S, NT, AT1, AT2 or AT3 (plain AT)."
    )
