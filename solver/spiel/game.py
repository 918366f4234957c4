"""One hand as a Python game of OpenSpiel's. Its player 0 is seat 1.

Chance deals each hand card by card, in the order of the deck, so that every deal is in the tree
just once. As in an exported tree, a forced card plays itself, and a forced bid has a node.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from math import comb
from typing import Any, Self
from urllib.parse import quote, unquote

import pyspiel

from gametree.cards import Card, spell
from gametree.errors import InputError, TooLargeError
from gametree.explicit.walk import action_label
from gametree.hand import Action, History, State
from gametree.objective import POINTS, Objective, parse_objective
from gametree.rules import Bids, Rules
from solver.core.payoffs import payoff_range
from solver.spiel.observer import SeatObserver

NAME = "cutthroat"
_MOST_LISTED_ENDINGS = 1_000_000  # to find the range of a user's payoffs


def _parameters(rules: Rules, objective: Objective) -> dict[str, Any]:
    """A game's string lists these, and cannot hold a comma, a bracket or an equals sign."""
    record = {it.name: getattr(rules, it.name) for it in fields(Rules) if it.init} | rules.to_json()
    scoring = record["scoring"]
    scoring = quote(scoring if isinstance(scoring, str) else json.dumps(scoring), safe="")
    return record | {
        "turned": rules.turned or "none",
        "scoring": scoring,
        "objective": objective.name,
    }


def _from_parameters(given: Mapping[str, Any]) -> "SpielGame":
    record, scoring = dict(given), unquote(given["scoring"])
    record["scoring"] = json.loads(scoring) if scoring.startswith("[") else scoring
    if record["turned"] == "none":
        record["turned"] = None
    elif record["trump"] == Rules.trump:  # the default, which gives way to the turned card
        del record["trump"]
    objective = parse_objective(record.pop("objective"))
    rules = Rules.from_json(record)
    objective.check(rules.players)
    return SpielGame(rules, objective)


def _game_type(objective: Objective | None) -> Any:
    kinds, utility = pyspiel.GameType, pyspiel.GameType.Utility.GENERAL_SUM
    if objective and objective.is_zero_sum:
        utility = kinds.Utility.CONSTANT_SUM if objective.is_chance else kinds.Utility.ZERO_SUM
    return kinds(
        short_name=NAME,
        long_name="Cutthroat",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=52,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(Rules(2), POINTS),
    )


def _payoff_bounds(rules: Rules, objective: Objective) -> tuple[float, float]:
    if objective.is_chance:
        return 0.0, 1.0
    if (rivalry := objective.rivalry(rules.players)) is not None:
        low, high = min(map(min, rules.scores)), max(map(max, rules.scores))
        share = rivalry * (rules.players - 1)
        return float(low - share * high), float(high - share * low)
    if (rules.cards + 1) ** rules.players * rules.players**rules.cards > _MOST_LISTED_ENDINGS:
        raise TooLargeError(
            "OpenSpiel needs the least and the greatest payoff, and this hand has too many endings "
            "to try your function on each. Use fewer cards or players, or points or margin."
        )
    least, most = payoff_range(rules, objective)
    return float(least.min()), float(most.max())


@dataclass(frozen=True)
class Course:
    """How far a hand has got. OpenSpiel deep-copies a state's fields, and this never changes."""

    state: State  # its hands are short while they are being dealt
    undealt: int  # cards

    def __deepcopy__(self, _: object) -> Self:
        return self

    @property
    def _dealt_to(self) -> int:
        rules = self.state.history.rules
        return (rules.players * rules.cards - self.undealt) // rules.cards

    @cached_property
    def legal(self) -> tuple[Action, ...]:
        return self.state.info_set.legal_actions

    @cached_property
    def player(self) -> int:
        if self.undealt:
            return pyspiel.PlayerId.CHANCE
        history = self.state.history
        return pyspiel.PlayerId.TERMINAL if history.is_over else history.seat

    def next_cards(self) -> list[tuple[int, float]]:
        """By place in the deck: the chance that it is the earliest of the hand's other cards."""
        rules, hands = self.state.history.rules, self.state.hands
        hand, dealt = hands[self._dealt_to], set(sum(hands, ()))
        first, wanted = rules.deck.index(hand[-1]) if hand else 0, rules.cards - len(hand)
        left = [n for n, card in enumerate(rules.deck) if n >= first and card not in dealt]
        return [
            (number, comb(len(left) - place - 1, wanted - 1) / comb(len(left), wanted))
            for place, number in enumerate(left[: len(left) - wanted + 1])
        ]

    def after_dealing(self, card: Card) -> "Course":
        hands = list(self.state.hands)
        hands[self._dealt_to] += (card,)
        return Course(State(self.state.history, tuple(hands)), self.undealt - 1)

    def after(self, action: Action) -> "Course":
        later = Course(self.state.after(action), 0)
        history = later.state.history
        is_forced = not (history.is_bidding or history.is_over) and len(later.legal) == 1
        return later.after(later.legal[0]) if is_forced else later


class SpielGame(pyspiel.Game):
    """Bids are the actions from 0 to `rules.cards`. The cards of `rules.deck` follow."""

    def __init__(self, rules: Rules, objective: Objective) -> None:
        self.rules, self.objective = rules, objective
        self.actions: tuple[Action, ...] = (*range(rules.cards + 1), *rules.deck)
        self.action_numbers = {action: number for number, action in enumerate(self.actions)}
        self.opening = Course(
            State(History(rules), ((),) * rules.players), rules.players * rules.cards
        )
        self.payoffs = lru_cache(maxsize=1 << 14)(self._payoffs)
        least, most = _payoff_bounds(rules, objective)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.actions),
            max_chance_outcomes=len(rules.deck),
            num_players=rules.players,
            min_utility=least,
            max_utility=most,
            utility_sum=float(objective.is_chance) if objective.is_zero_sum else None,
            max_game_length=rules.players * rules.cards,  # the last trick is forced
        )
        super().__init__(_game_type(objective), info, _parameters(rules, objective))

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel would keep only the game's string, which cannot hold every objective."""
        return SpielGame, (self.rules, self.objective)

    def _payoffs(self, bids: Bids, tricks: tuple[int, ...]) -> tuple[float, ...]:
        return tuple(map(float, self.rules.payoffs(bids, tricks, self.objective)))

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.opening.undealt

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> SeatObserver:
        if isinstance(iig_obs_type, Mapping):  # OpenSpiel leaves out a type that was not given
            iig_obs_type, params = None, iig_obs_type
        is_a_seats = iig_obs_type is None or (
            iig_obs_type.public_info
            and iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        )
        if params or not is_a_seats:
            raise InputError("This game has one kind of observation: all that one seat knows.")
        return SeatObserver(self.rules)


class SpielState(pyspiel.State):
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.course = game.opening

    def current_player(self) -> int:
        return self.course.player

    def is_terminal(self) -> bool:
        return self.course.state.history.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.course.next_cards()

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(self.get_game().action_numbers.__getitem__, self.course.legal))

    def _apply_action(self, action: int) -> None:
        game, course = self.get_game(), self.course
        if course.undealt:
            self.course = course.after_dealing(game.rules.deck[action])
        else:
            self.course = course.after(game.actions[action])

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {self.get_game().rules.deck[action]}"
        return action_label(self.get_game().actions[action])

    def returns(self) -> list[float]:
        history = self.course.state.history
        if not history.is_over:
            return [0.0] * history.rules.players
        return list(self.get_game().payoffs(history.bids, history.tricks_won))

    def __str__(self) -> str:
        history, hands = self.course.state.history, self.course.state.hands
        bids = " ".join(map(str, history.bids))
        return f"hands {' | '.join(map(spell, hands))}; bids {bids}; played {spell(history.played)}"


pyspiel.register_game(_game_type(None), _from_parameters)
