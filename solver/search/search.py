"""One search in progress, from one information set."""

from collections import Counter
from collections.abc import Callable
from math import ceil

import numpy as np

from gametree.cards import Card
from gametree.hand import Action, InfoSet
from gametree.symmetry import Hand
from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.runtime.scope import check_cancelled, in_parallel
from solver.search.kernel import data, entries
from solver.search.kernel.data import Context
from solver.search.kernel.sampling import MISFIT
from solver.search.outcomes import Outcomes
from solver.search.programs import Programs
from solver.search.tables import action_number, cards_in, mask_of

_LONGEST_CALL = 2_000_000  # work, so that Ctrl-C is soon heard


def _stand_ins(info: InfoSet, has_play_habit: bool) -> dict[Action, int]:
    """The kernel's number for each legal action. Touching cards share one, as they play alike.

    A habit may tell them apart, as when it goes by rank across suits.
    """
    history, numbers = info.history, {a: action_number(a) for a in info.legal_actions}
    if not history.is_bidding and not has_play_habit:
        live = set(history.rules.deck) - set(history.played) | set(history.trick)
        for card in sorted(card for card in numbers if isinstance(card, Card)):
            below = (Card(rank, card.suit) for rank in range(card.rank - 1, 1, -1))
            if (neighbour := next(filter(live.__contains__, below), None)) in numbers:
                numbers[card] = numbers[neighbour]
    return numbers


class Search:
    def __init__(
        self,
        programs: Programs,
        new_context: Callable[[], Context],
        info: InfoSet,
        seed: int,
        chains: int,
    ) -> None:
        self._programs, self._new_context, self._context = programs, new_context, new_context()
        history, self._seat, self._hand = info.history, info.history.seat, mask_of(info.hand)
        self._actions = np.array([*history.bids, *map(action_number, history.played)], np.int64)
        first, end = self._context.table["clauses"][self._seat, data.PLAYING]
        stand_ins = _stand_ins(info, has_play_habit=end > first)
        self._numbers = self.candidates = sorted(set(stand_ins.values()))
        # Where each legal action stands in a tally's arrays.
        self.places = {action: self._numbers.index(n) for action, n in stand_ins.items()}
        self.chains = self._fitting = np.zeros(chains, (np.record, data.CHAIN))
        self.chains["random"][:, 0] = random_state(seed, count=chains) if chains else 0
        # This call also compiles, in the thread that hears Ctrl-C.
        self._run(self._context, self.chains[:0], 0)
        chances = self._context.desk["chances"].tolist()
        self.policy = {action: chances[action_number(action)] for action in stand_ins}
        self._fits_own_habit = self._context.desk["own_fit"] > MISFIT

    def _run(self, context: Context, chains: Array, work: int) -> None:
        check_cancelled()
        tried = sum(1 << number for number in self.candidates)
        with self._programs.answering(context):
            entries.search(context, chains, self._actions, self._hand, tried, work)

    def advance(self, work: float, for_advice: bool = False) -> None:
        """Tries the candidates on more deals, and drops those that are clearly worse.

        Advice uses every core.
        """
        count = len(self.chains)
        calls = ceil(work / count / _LONGEST_CALL)
        each = int(work / count / calls)

        def run(index: int) -> None:
            context = self._new_context() if for_advice else self._context
            self._run(context, self.chains[index : index + 1], each)

        for _ in range(calls):
            list((in_parallel if for_advice else map)(run, range(count)))
        fits = self.chains["misfits"] == 0
        has_enough = min(count, 2) <= fits.sum() < count  # two chains can still give an error
        self._fitting = self.chains[fits] if has_enough else self.chains
        self.tally = Outcomes(self._fitting, self._numbers)
        contenders = zip(self._numbers, self.tally.contenders(), strict=True)
        self.candidates = [number for number, is_close in contenders if is_close]

    @property
    def deals(self) -> int:
        return int(self._fitting["deals"].sum())

    @property
    def is_off_path(self) -> bool:
        """No deal was found in which every habit could have acted as it did."""
        return bool(self._fitting["misfits"].any() or not self._fits_own_habit)

    def by_action(self, numbers: Array) -> dict[Action, float]:
        tidy = (numbers.round(9) + 0.0).tolist()  # so that a sure 6 is 6
        return {action: tidy[place] for action, place in self.places.items()}

    def best(self) -> list[Action]:
        """The actions of the highest value, with the policy's favourite first."""
        values = self.by_action(self.tally.values)
        best = sorted(action for action, value in values.items() if value == max(values.values()))
        return sorted(best, key=self.policy.__getitem__, reverse=True)

    def beliefs(self) -> dict[int, dict[Hand, float]]:
        kept = np.concatenate([chain["kept"][: chain["deals"]] for chain in self._fitting])
        return {
            seat: {
                cards_in(hand): count / len(kept)
                for hand, count in Counter(kept[:, seat].tolist()).most_common()
            }
            for seat in range(self._context.table["players"])
            if seat != self._seat
        }
