"""The bids that a player was seen to choose, with or without the cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gametree.errors import InputError
from gametree.files.names import name_key
from gametree.game.problems import hand_fault
from gametree.game.records import GameRecord, HandRecord
from gametree.hand import History
from gametree.rules import Bids, Rules
from gametree.symmetry import Hand
from solver.runtime.arrays import Array


class SeenBid(NamedTuple):
    rules: Rules
    earlier: Bids
    hand: Hand | None  # None if the cards were not noted
    bid: int
    tricks: int | None = None  # taken in the end, if known


# The solver's chance of each bid in the same place. Unknown cards count as a random hand.
BidModel = Callable[[SeenBid], Array]


class Evidence(NamedTuple):
    name: str
    bids: list[SeenBid]
    left_out: Counter[str]  # by reason
    notes: tuple[str, ...] = ()  # on how the files were read


@dataclass(frozen=True)
class Watched:
    """Whatever holds a player's bids can be given as a habit."""

    evidence: Evidence = field(repr=False, compare=False)


def tallied(left_out: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in sorted(left_out.items()))


def why_no_choice(rules: Rules, earlier: Bids, bid: int) -> str | None:
    if rules.is_forehead:
        return "from a forehead hand"
    legal = rules.legal_bids(earlier)
    if bid not in legal:
        return "with a bid that the hook bars"
    return "forced by the hook" if len(legal) == 1 else None


def check_learnable(game: GameRecord) -> None:
    if rules := " and ".join(game.unsolved):
        raise InputError(
            f"No habit can be learned from a game with {rules}, as the solver has no bids of its "
            "own to compare with."
        )


def _bids_in(hand: HandRecord, names: Sequence[str]) -> Iterator[SeenBid | str]:
    """By seat, as far as the bidding went."""
    rules, bids, won = hand.history.rules, hand.history.bids, hand.tricks_won
    if hand_fault(hand, names):
        yield from ["from a hand with a problem"] * (rules.players if hand.unread else len(bids))
        return
    for seat, bid in enumerate(bids):
        earlier = History(rules, bids[:seat]).as_seen.bids
        seen = SeenBid(rules, earlier, hand.known_hand(seat), bid, won[seat] if won else None)
        yield why_no_choice(rules, seen.earlier, bid) or seen


def evidence_in(games: Iterable[GameRecord]) -> Sequence[Evidence]:
    """By player, as first met. One name is one player, in whichever game."""
    found: dict[str, Evidence] = {}
    for game in games:
        check_learnable(game)
        own = [found.setdefault(name_key(it), Evidence(it, [], Counter())) for it in game.names]
        for hand in game.hands:
            for player, seen in zip(hand.seating, _bids_in(hand, game.names), strict=False):
                if isinstance(seen, str):
                    own[player].left_out[seen] += 1
                else:
                    own[player].bids.append(seen)
    return list(found.values())
