"""The games that are timed."""

import json
from typing import NamedTuple

PEER_TARGET = 0.001
FULL_DECK_RANKS = 13


class Game(NamedTuple):
    players: int
    suits: int = 4
    ranks: int = FULL_DECK_RANKS
    cards: int = 2

    @property
    def deck_flags(self) -> str:
        suits = f" --suits {self.suits}" if self.suits != 4 else ""
        return suits + (f" --ranks {self.ranks}" if self.ranks != FULL_DECK_RANKS else "")

    @property
    def flags(self) -> str:
        return f"-n {self.players} --cards {self.cards}{self.deck_flags}"

    @property
    def json(self) -> str:
        """The arguments of `ct.Rules`."""
        return json.dumps(self._asdict())

    @property
    def title(self) -> str:
        cards = f"{self.cards} cards, " * (self.cards != 2)
        return f"{self.players} players, {cards}{self.suits} x {self.ranks}"


PEER_GAMES = Game(2, 4, 5), Game(3, 3, 3)  # about the largest that the peers can finish
