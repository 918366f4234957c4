"""A person's game against the bots, which its record alone can bring back."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gametree.errors import InputError, Phrase, blaming
from gametree.files.names import name_key
from gametree.game.players import read_names
from gametree.game.records import GameRecord, HandRecord, PlaySettings
from gametree.game.rules import GameRules, by_suit, derived_seed, rotated
from gametree.game.standings import Standings
from gametree.hand import YOU, Action, State
from gametree.objective import Objective, parse_objective
from solver.core.limits import check_effort, check_seed
from solver.engine.adviser import Consultation, adviser_in_game
from solver.engine.runner import Runner
from solver.play.fortunes import chances_after
from solver.play.lineup import read_bot
from solver.play.seating import Seating, Thinking

THINKING = Thinking(bid=0.1, card=0.05)  # a fifth and a tenth of a second
_BOT_NAMES = ("Crow", "Dove", "Finch", "Gull", "Heron", "Jay", "Kite", "Lark", "Owl", "Wren")


class BotError(InputError):
    """A bot cannot take its seat, though the game itself may be sound."""


def _all_names(given: Sequence[str], players: int) -> tuple[str, ...]:
    """From the person round to the left."""
    if len(given) not in (0, 1, players):
        raise InputError(f"Give your own name alone, or all {players} names, not {len(given)}.")
    given = given or [YOU]
    spare = (name for name in _BOT_NAMES if name_key(name) != name_key(given[0]))
    names = read_names([*given, *spare][:players])
    if name_key(YOU) in map(name_key, names[1:]):
        raise InputError(f"A bot cannot be named {YOU}. Give your own name first.")
    return (YOU, *names[1:]) if name_key(names[0]) == name_key(YOU) else names


def new_game(
    game: GameRules,
    seat: int,
    bots: Sequence[str],
    objective: Objective,
    play: PlaySettings,
    names: Sequence[str] = (),
) -> GameRecord:
    """`seat` is the person's in the first hand, from 1. `bots` start on the person's left.

    `names` has the person's, and then either no more or one for each bot.
    """
    game.hand_rules[0].check_seat(seat)
    seated = rotated(_all_names(names, game.players), 1 - seat)
    record = GameRecord(seated, game.settings, (), seat - 1, objective.name, {}, play)
    return with_bots(record, bots)


def with_bots(record: GameRecord, bots: Sequence[str]) -> GameRecord:
    """One bot takes every other seat."""
    assert record.you is not None
    others = rotated(range(len(record.names)), record.you)[1:]
    if len(bots) not in (1, len(others)):
        raise InputError(
            f"Give one bot for all the other seats, or one each for {len(others)}, not {len(bots)}."
        )
    return replace(record, bots=dict(zip(others, [*bots] * len(others), strict=False)))


class Sitting:
    """Deals and bots' moves depend only on the seed and on the place in the game."""

    def __init__(self, record: GameRecord, cache: Path | None = None) -> None:
        assert record.you is not None and record.play is not None
        self.you, self._seed = record.you, check_seed(record.play.seed)
        self._effort, self.game = check_effort(record.play.effort), GameRules(**record.settings)
        if record.bots.keys() != set(range(self.game.players)) - {self.you}:
            raise InputError("Every player but you needs a bot." + Phrase(" Give --bots."))
        try:
            bots = {p: read_bot(bot, self.game.hand_rules) for p, bot in record.bots.items()}
        except InputError as error:
            raise BotError(error.message) from None
        thinking = THINKING.times(self._effort)
        self.objective = parse_objective(record.objective)
        self.table = Seating(bots, self.objective, thinking, record.play.hide_habits, cache)
        self.record = replace(record, hands=())
        self._choices: list[tuple[GameRecord, State, Action]] = []  # the person's, and their places
        self.state = self._deal()
        for number, hand in enumerate(record.hands):
            with blaming(f"Hand {number + 1}"):
                self._replay(number, hand)

    @property
    def number(self) -> int:
        """Of the hand in progress, or else the last, from 0."""
        return len(self.record.hands) - 1

    @property
    def hand(self) -> HandRecord:
        return self.record.hands[-1]

    @property
    def is_over(self) -> bool:
        return self.record.is_over

    @property
    def player(self) -> int:
        """The one to act."""
        return self.hand.seating[self.state.history.seat]

    def move(self, action: Action) -> None:
        """Deals the next hand when one ends."""
        after = self.state.after(action, self.record.names[self.player])
        if self.player == self.you and len(self.state.info_set.legal_actions) > 1:
            self._choices.append((self.record, self.state, action))
        self.state = after
        hand = replace(self.hand, history=self.state.history)
        self.record = replace(self.record, hands=(*self.record.hands[:-1], hand))
        if hand.history.is_over and not self.is_over:
            self.state = self._deal()

    @property
    def can_undo(self) -> bool:
        return bool(self._choices)

    def undo(self) -> Action:
        """Takes back the person's last choice and all that followed, and returns that choice.

        A move that was the only legal one is no choice.
        """
        if not self.can_undo:
            raise InputError("There is nothing to undo, as you have not made a choice yet.")
        self.record, self.state, action = self._choices.pop()
        return action

    def bot_action(self) -> Action:
        rules, standings = self.state.history.rules, self._standings()
        policy = self.table.policy(rules, self.hand.seating, self.player, standings)
        return policy.move(self.state.info_set, self._turn_seed("move")).action

    def hint(self, runner: Runner) -> Consultation:
        habits = self.table.known_habits(self.hand.seating, self.you)
        objective = self.table.forecaster.in_game(self.objective, self._standings)
        adviser = adviser_in_game(self.state.history.rules, objective, habits, runner)
        return adviser.consult(self.state.info_set, self._turn_seed("hint"), self._effort)

    def chances(self, number: int) -> list[float]:
        """By player: the chance of winning, as it stood after this hand."""
        return chances_after(self.record, number + 1, self.table.forecaster)

    def _standings(self) -> Standings:
        return self.record.standings(self.number)

    def _turn_seed(self, use: str) -> int:
        return derived_seed(self._seed, use, self.number, len(self.hand.actions))

    def _deal(self) -> State:
        number = len(self.record.hands)
        state = self.game.deal(self._seed, number)
        seat = (self.you - number) % self.game.players
        own = by_suit(state.history.rules, state.hands[seat])
        dealt = {seat: tuple(card for suit in own for card in suit)}
        if state.history.rules.is_forehead:  # the saved file shows only what the person sees
            dealt = {other: cards for other, cards in enumerate(state.hands) if other != seat}
        hand = HandRecord(state.history, (number - 1) % self.game.players, dealt)
        self.record = replace(self.record, hands=(*self.record.hands, hand))
        return state

    def _replay(self, number: int, hand: HandRecord) -> None:
        if number != self.number:
            raise InputError("It follows an unfinished hand, or the end of the game.")
        same_cards = all(set(c) == set(self.state.hands[seat]) for seat, c in hand.dealt.items())
        setting = (self.state.history.rules, self.hand.dealer)
        if not same_cards or (hand.history.rules, hand.dealer) != setting:
            raise InputError("It is not the deal that the seed and the schedule give.")
        for action in hand.actions:
            self.move(action)
