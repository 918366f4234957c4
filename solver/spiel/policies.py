"""Our policies as OpenSpiel's, and its policies as our bots."""

from collections.abc import Sequence
from typing import Any

from open_spiel.python.policy import Policy as TheirPolicy

from gametree.errors import InputError, quoted
from gametree.hand import Action, History, State
from gametree.symmetry import Hand
from solver.core.policy import Policy
from solver.core.turns import BotTurn
from solver.spiel.game import Course, SpielGame, SpielState


def check_game(game: object) -> None:
    if not isinstance(game, SpielGame):
        raise InputError(f"Give a game that cutthroat.openspiel.game made, not {quoted(game)}.")


class SpielPolicy(TheirPolicy):
    def __init__(self, game: SpielGame, by_seat: Sequence[Policy]) -> None:
        super().__init__(game, list(range(game.rules.players)))
        self._by_seat = by_seat

    def action_probabilities(
        self, state: SpielState, player_id: int | None = None
    ) -> dict[int, float]:
        """It lists every legal action, so a seat that is waiting has none."""
        course = state.course
        if course.player < 0 or player_id not in (None, course.player):
            return {}
        chances = self._by_seat[course.player].chances(course.state.info_set)
        actions = self.game.actions
        return {number: float(chances.get(actions[number], 0)) for number in state.legal_actions()}


class SpielBot:
    """The states that it shows the policy hold only the cards that the seat can see."""

    __name__ = "openspiel"

    def __init__(self, game: SpielGame, policy: Any) -> None:
        if not callable(getattr(policy, "action_probabilities", None)):
            raise InputError(
                "Give an OpenSpiel policy, such as solver.average_policy(). "
                f"{quoted(policy)} has no method action_probabilities."
            )
        self._game, self._policy = game, policy

    def _state(self, turn: BotTurn) -> SpielState:
        rules, seat = turn.rules, turn.seat - 1
        hands: list[Hand] = [(card,) for card in turn.seen] or [()] * (rules.players - 1)
        hands.insert(seat, turn.hand)
        bids = turn.bids or (0,) * seat  # bids that are made together are not heard
        state = self._game.new_initial_state()
        state.course = Course(State(History(rules, bids, turn.played), tuple(hands)), 0)
        return state

    def __call__(self, turn: BotTurn) -> dict[Action, float]:
        if turn.rules != self._game.rules:
            raise InputError(
                f"The policy is for {self._game.rules.describe()}, not for {turn.rules.describe()}."
            )
        if len(turn.legal) == 1:
            return {turn.legal[0]: 1.0}
        chances = self._policy.action_probabilities(self._state(turn))
        return {self._game.actions[number]: float(it) for number, it in chances.items()}
