"""What every solver's result can answer, however it is stored."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from gametree.hand import Action, InfoSet
from gametree.rules import Bids
from gametree.symmetry import Hand
from solver.core.batches import TurnBatch
from solver.core.situations import Arrivals
from solver.runtime.arrays import Array, Number


@dataclass(frozen=True)
class Certificate:
    """Per seat, in the objective's units."""

    values: Sequence[Number]
    gains: Sequence[Number]  # from the best change of any kind
    free_gains: Sequence[Number]  # from changing only what no habit locks

    @property
    def nash_conv(self) -> Number:
        return sum(self.free_gains)


@dataclass(frozen=True)
class Estimate:
    """What sampling shows in place of a certificate. Per seat, in the objective's units."""

    values: Sequence[float]
    value_errors: Sequence[float]  # standard errors
    # What one deviation gained on deals that it was not learned from. The best gains no less.
    deviation_gains: Sequence[float]
    deviation_errors: Sequence[float]
    deals: int  # behind each seat's figures

    @property
    def gain_lower_bounds(self) -> list[float]:
        """A seat can always gain 0, by not deviating."""
        return [max(gain, 0.0) for gain in self.deviation_gains]


@dataclass(frozen=True)
class Assessment:
    """One information set as its seat sees it. Afterwards it plays its best, or its habit."""

    values: Mapping[Action, Number]  # the expected payoff of each legal action
    made: Mapping[Action, Number]  # the chance of making the bid
    # The values when every other seat trembles. They order tied actions, so that a dominated one
    # is never preferred.
    trembling_values: Mapping[Action, Number]
    off_path: bool  # no deal leads here under the other seats' strategies, or the seat's own
    # For each other seat, the chance of every hand that it may still hold.
    beliefs: Mapping[int, Mapping[Hand, float]]
    points: Mapping[Action, Number] | None = None  # the expected score, where that breaks ties


class BidLoss(NamedTuple):
    loss: Number
    bids: Bids  # the earlier ones
    hand_class: int


@runtime_checkable
class AnswersBatches(Protocol):
    """A strategy that has choices which `bid_chances` does not hold, and can give them at once."""

    def batch_chances(self, batch: TurnBatch) -> Array:
        """As `Policy.batch_chances`, for choices of a card, or for bids in a forehead hand."""


class Strategy(Protocol):
    """Every seat's strategy. Information sets arrive checked, as `read_info_set` returns them."""

    def policy(self, info: InfoSet) -> Mapping[Action, Number]:
        """A chance for every legal action, off the path too."""

    def assess(self, info: InfoSet) -> Assessment: ...

    def bid_chances(self, bids: Bids) -> Sequence[Sequence[Number]] | Array:
        """[bid][hand class], after these earlier bids."""

    def bid_values(self, bids: Bids) -> Sequence[Sequence[Number]] | Array:
        """[bid][hand class]: the expected payoff, playing on at the seat's best or by its habit."""

    def hand_reach(self, bids: Bids) -> Sequence[Number] | Array:
        """[hand class]: the chance of these earlier bids, with the next seat holding that class."""

    def arrivals(self) -> Iterator[Arrivals]:
        """Every turn to bid, and then every choice of a card. Only one of any twins is needed."""

    def worst_bid(self, seats: Collection[int]) -> BidLoss | None:
        """The situation on the path in which one of these seats loses most by its bid."""

    def card_losses(self) -> Array | None:
        """[seat, count]: its choices on the path, then those that lose over each of CARD_LOSSES."""

    def to_record(self) -> tuple[dict[str, Any], Mapping[str, Array]]:
        """JSON and arrays of plain numbers, from which the same strategy can be rebuilt.

        The JSON has a "version" if older versions of the format cannot hold it.
        """
