"""One table's rules and habits, ready to search. It is only ever handed an information set."""

from collections.abc import Mapping
from math import ceil

from gametree.hand import InfoSet
from gametree.objective import POINTS, Objective
from gametree.rules import Rules
from gametree.winning import Win
from solver.core.advice import Advice, advice_for
from solver.core.policy import Move
from solver.habits.given import HabitLike
from solver.habits.reading import read_habits
from solver.runtime.events import Progress
from solver.runtime.scope import report
from solver.search.deciding import decide, motives_of
from solver.search.instant import InstantPolicy
from solver.search.learning import reading_for_any_hand

# Work is counted rather than timed, so that a seed fixes the answer. An effort of 1 is about two
# core-seconds.
_WORK_PER_EFFORT = 20_000_000
_WORK_PER_CHAIN = 150_000  # the least that repays a chain's burn-in
_FEWEST_CHAINS, _MOST_CHAINS = 8, 32  # for an estimate
_WORK_PER_BOT_CHAIN = 600_000  # a bot needs no errors, so one chain will do
_ROUNDS = (0.1, 0.2, 0.3, 0.4)  # shares of the work; hopeless actions are dropped after each
_FEW_ROUNDS = (0.3, 0.7)  # where Python's part of a round would count
_LAST_HANDS = 3  # of a game, in which the standings may call for a move that no hunch suggests


def _may_end_soon(objective: Objective) -> bool:
    return isinstance(objective, Win) and bool(
        objective.play_to or len(objective.to_come) < _LAST_HANDS
    )


class Model(InstantPolicy):
    """The instant policy, with search on top. `habits` are as users give them."""

    def __init__(
        self,
        rules: Rules,
        objective: Objective = POINTS,
        habits: Mapping[int, HabitLike] | None = None,
    ) -> None:
        read = read_habits(habits, reading_for_any_hand(rules))
        super().__init__(rules, objective, read)

    def choose(self, info: InfoSet, seed: int, effort: float) -> Move:
        """What a bot does: its habit where that locks the decision, or else the search's best."""
        legal, is_bidding = info.legal_actions, info.history.is_bidding
        if len(legal) == 1 and (not is_bidding or self.is_locked(info)):
            return Move(legal[0])
        if self.is_locked(info):
            return self.move(info, seed)
        work = effort * _WORK_PER_EFFORT
        search = self.search(info, seed, min(ceil(work / _WORK_PER_BOT_CHAIN), _FEWEST_CHAINS))
        if len(search.candidates) == 1 and not is_bidding:
            return Move(min(legal))
        search.expect_loose_play()
        if not _may_end_soon(self.objective):
            motives = motives_of(self.objective, self.table, info.history.seat)
            return decide(search, self.table, info, work, motives, has_habits=bool(self.habits))
        for share in _ROUNDS if work > _WORK_PER_CHAIN else _FEW_ROUNDS:
            if len(search.candidates) == 1 and not is_bidding:  # a bid goes on, for its chance
                break
            search.advance(share * work)
        best = search.steadied_best()
        return Move(best, search.by_action(search.tally.made)[best])

    def advise(self, info: InfoSet, seed: int, effort: float) -> Advice:
        """On every core, with the same result for any number of them.

        After its action the seat plays as the others do: by its habit, or else the instant policy.
        """
        work, done = effort * _WORK_PER_EFFORT, 0.0
        count = min(max(int(work / _WORK_PER_CHAIN), _FEWEST_CHAINS), _MOST_CHAINS)
        search, steps = self.search(info, seed, count), ceil(effort)
        for share in (share / steps for share in _ROUNDS for _ in range(steps)):
            search.advance(share * work, for_advice=True)
            report(Progress("sampling deals", done := done + share))
        tally, best = search.tally, search.best()
        points = {"points": search.by_action(tally.points), "point_errors": search.point_errors()}
        return advice_for(
            info,
            best,
            search.is_off_path,
            search.beliefs(),
            search.deals,
            values=search.by_action(tally.values),
            make_chances=search.by_action(tally.made),
            policy=search.policy,
            errors=search.by_action(tally.errors()),
            loss_errors=search.by_action(tally.errors(against=search.places[best[0]])),
            **(points if self.objective.is_chance else {}),
        )
