"""One search in progress, from one information set."""

from collections import Counter
from collections.abc import Callable
from math import ceil, inf, log, sqrt

import numpy as np

from gametree.cards import Card
from gametree.hand import Action, InfoSet
from gametree.objective import Objective
from gametree.payers import by_distinct_rows
from gametree.symmetry import Hand
from solver.core.losses import negligible_chance
from solver.runtime.arrays import Array
from solver.runtime.bits import random_state
from solver.runtime.scope import check_cancelled, in_parallel
from solver.search.kernel import data, entries
from solver.search.kernel.data import Context
from solver.search.kernel.policy import BID_SOFTNESS
from solver.search.kernel.sampling import MISFIT
from solver.search.outcomes import PAID, Outcomes
from solver.search.programs import Programs
from solver.search.tables import action_number, cards_in, mask_of, shown_actions

_LONGEST_CALL = 2_000_000  # work, so that Ctrl-C is soon heard
# To be chosen, an action needs a standard error of lead for each such shortfall in its hunch.
_HUNCH_PER_ERROR, _MOST_ERRORS = 0.02, 3.5
_MOST_ENDINGS = 20_000  # logged in one call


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
        objective: Objective,
        info: InfoSet,
        seed: int,
        chains: int,
    ) -> None:
        self._programs, self._new_context, self._context = programs, new_context, new_context()
        history, self._seat, self._hand = info.history, info.history.seat, mask_of(info.hand)
        self._actions, self._first_bidder = shown_actions(history)
        first, end = self._context.table["clauses"][self._seat, data.PLAYING]
        self.stand_ins = stand_ins = _stand_ins(info, has_play_habit=end > first)
        self._numbers = self.candidates = sorted(set(stand_ins.values()))
        # Where each legal action stands in a tally's arrays.
        self.places = {action: self._numbers.index(n) for action, n in stand_ins.items()}
        self.chains = self._fitting = np.zeros(chains, (np.record, data.CHAIN))
        # The kernel adds up only sums over seats. It logs the endings for any other objective.
        self._objective, self._players = objective, history.rules.players
        self._logs = objective.rivalry(self._players) is None
        self._paid = np.zeros(chains * self._logs, PAID)
        self.chains["random"][:, 0] = random_state(seed, count=chains) if chains else 0
        # This call also compiles, in the thread that hears Ctrl-C.
        self._run(self._context, slice(0), 0)
        chances = self._context.desk["chances"].tolist()
        self.policy = {action: chances[action_number(action)] for action in stand_ins}
        self._worths = self._context.desk["worth"].tolist()
        self._favours = self._context.desk["favour"].tolist()
        self._fits_own_habit = self._context.desk["own_fit"] > MISFIT

    def _run(self, context: Context, chain: slice, work: int) -> None:
        """For one chain, or none."""
        check_cancelled()
        tried = sum(1 << number for number in self.candidates)
        endings = np.empty((_MOST_ENDINGS * self._logs, self._players + 1))
        context.desk["first_bidder"] = self._first_bidder
        with self._programs.answering(context):
            entries.search(
                context, self.chains[chain], self._actions, self._hand, tried, work, endings
            )
        if len(endings := endings[: context.desk["logged"]]):
            payoffs = by_distinct_rows(self._objective.pay, endings[:, :-1])[:, self._seat]
            actions, paid = endings[:, -1].astype(np.intp), self._paid[chain]
            paid["payoffs"] += np.bincount(actions, payoffs, data.ACTIONS)
            paid["squares"] += np.bincount(actions, payoffs**2, data.ACTIONS)

    def expect_loose_play(self) -> None:
        """In a bot's trials, the other seats then stray a little from the instant policy."""
        self._context.desk["loose"] = ~(1 << self._seat)

    def sample(self, work: float, for_advice: bool = False) -> Array:
        """Tries the candidates on more deals, and returns the chains that count.

        Advice uses every core.
        """
        count = len(self.chains)
        calls = ceil(work / count / _LONGEST_CALL)
        each = int(work / count / calls)

        def run(index: int) -> None:
            context = self._new_context() if for_advice else self._context
            self._run(context, slice(index, index + 1), each)

        for _ in range(calls):
            list((in_parallel if for_advice else map)(run, range(count)))
        fits = self.chains["misfits"] == 0
        has_enough = min(count, 2) <= fits.sum() < count  # two chains can still give an error
        self._kept = fits if has_enough else slice(None)
        self._fitting = self.chains[self._kept]
        return self._fitting

    def advance(self, work: float, for_advice: bool = False) -> None:
        """Samples, and drops the candidates that are clearly worse."""
        self.sample(work, for_advice)
        self.tally = Outcomes(self._fitting, self.paid, self._numbers)
        contenders = zip(self._numbers, self.tally.contenders(), strict=True)
        self.candidates = [number for number, is_close in contenders if is_close]

    @property
    def paid(self) -> Array:
        """The objective's sums, for each chain that counts."""
        return self._paid[self._kept] if self._logs else self._fitting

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
        """The actions of the highest value, with the policy's favourite first.

        Where points break ties, they come before that.
        """
        values = self.by_action(self.tally.values)
        least = max(values.values()) - negligible_chance() * self._objective.is_chance
        best = sorted(action for action, value in values.items() if value >= least)
        best = sorted(best, key=self.policy.__getitem__, reverse=True)
        if self._objective.is_chance:
            best.sort(key=self.by_action(self.tally.points).__getitem__, reverse=True)
        return best

    def steadied_best(self) -> Action:
        """The best, where a small lead in a few trials does not outweigh the instant policy.

        A chance of winning moves with every seat's luck, so it is noisier than a seat's own points.
        """
        if len(best := self.best()) == len(self.places):
            return best[0]
        noise = sqrt(self.tally.variances[self.tally.values.argmax()])
        values, favours = self.by_action(self.tally.values), self.favours()
        hunches = {number: hunch - favours[number] for number, hunch in self.hunches().items()}
        top = max(hunches.values())
        doubts = {
            action: min((top - hunches[number]) / _HUNCH_PER_ERROR, _MOST_ERRORS)
            for action, number in self.stand_ins.items()
        }
        return max([*best, *sorted(values)], key=lambda a: values[a] - noise * doubts[a])

    def hunches(self) -> dict[int, float]:
        """What the instant policy expects of each candidate, less the best, in `table.unit`."""
        hunches = dict.fromkeys(self._numbers, -inf)
        for action, number in self.stand_ins.items():
            if isinstance(action, Card):
                hunch = self._worths[action_number(action)]
            else:  # by its chance, which may come from a book
                hunch = BID_SOFTNESS * log(self.policy[action] + 1e-12)
            hunches[number] = max(hunches[number], hunch)
        best = max(hunches.values())
        return {number: hunch - best for number, hunch in hunches.items()}

    def favours(self) -> dict[int, float]:
        """What it expects each candidate to be worth to another seat, in `table.unit`.

        Only the differences count, and it sees none between bids.
        """
        return {number: self._favours[number] for number in self._numbers}

    def point_errors(self) -> dict[Action, float]:
        return self.by_action(Outcomes(self._fitting, self._fitting, self._numbers).errors())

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
