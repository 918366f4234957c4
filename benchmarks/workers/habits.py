"""Reports what is claimed of each player in made-up games, where the true habits are known."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from gametree.game.records import GameRecord, HandRecord
from gametree.game.rules import GameRules, derived_seed, rotated
from gametree.hand import History
from solver.habits.given import HabitLike
from solver.play.learners import learn_from
from solver.play.match import THINKING
from solver.search.model import Model

Lineup = Sequence[HabitLike | None]  # by player; None bids and plays as the solver does


def _models(game: GameRules, lineup: Lineup) -> Iterator[tuple[int, Model]]:
    """Each hand's dealer and table."""
    for number, rules in enumerate(game.hand_rules):
        habits = enumerate(rotated(lineup, number), start=1)
        model = Model(rules, habits={seat: habit for seat, habit in habits if habit})
        model.table.traits = model.table.company = 0  # nobody's bids allow for a habit of play
        yield (number - 1) % game.players, model


def _records(game: GameRules, hands: Sequence[Sequence[HandRecord]]) -> list[GameRecord]:
    """`hands` is [number][game]."""
    names = tuple(f"Player {player + 1}" for player in range(game.players))
    return [GameRecord(names, game.settings, own) for own in zip(*hands, strict=True)]


def score_sheets(game: GameRules, lineup: Lineup, games: int, seed: int) -> list[GameRecord]:
    """Bids and tricks with no cards, as the instant policy plays."""
    hands = []
    for number, (dealer, model) in enumerate(_models(game, lineup)):
        bids, tricks = (it.tolist() for it in model.simulate(games, derived_seed(seed, number)))
        pairs = zip(map(tuple, bids), map(tuple, tricks), strict=True)
        hands.append([HandRecord(History(model.rules, bid), dealer, {}, won) for bid, won in pairs])
    return _records(game, hands)


def dealt_games(game: GameRules, lineup: Lineup, games: int, seed: int) -> list[GameRecord]:
    """Everyone's cards and bids. A free seat searches, so it does not bid just as the yardstick."""
    hands: list[list[HandRecord]] = []
    for number, (dealer, model) in enumerate(_models(game, lineup)):
        hands.append([])
        for each in range(games):
            state = game.deal(derived_seed(seed, each), number)
            for seat in range(game.players):
                luck = derived_seed(seed, each, number, seat)
                state = state.after(model.choose(state.info_set, luck, THINKING.bid / 4).action)
            hands[-1].append(HandRecord(state.history, dealer, dict(enumerate(state.hands))))
    return _records(game, hands)


def main(kind: str, lineup: str, trials: str, games_each: str) -> object:
    """[trial][player]: the description, and the lean with its interval."""
    habits, count = json.loads(lineup), int(games_each)
    make = dealt_games if kind == "cards" else score_sheets
    records = make(GameRules(len(habits)), habits, int(trials) * count, 0)
    groups = (records[start : start + count] for start in range(0, len(records), count))
    return [[(it.description, it.lean) for it in learn_from(group)] for group in groups]


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(main(*sys.argv[2:])))
