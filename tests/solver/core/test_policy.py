"""Solutions, habits, the instant policy and bots answer through one interface."""

from functools import partial
from random import Random

import pytest

import cutthroat as ct
from gametree.hand import History, State
from solver.habits.habit import Reading
from solver.habits.learning import learned_near
from solver.habits.reading import read_habit
from solver.play.user_bots import UserBot
from solver.search.instant import InstantPolicy
from solver.search.learning import learned_for_any_hand
from tests.support.habits import EXAMPLES
from tests.support.reference import evaluate

SMALL = ct.Rules(2, 2, suits=3, ranks=3)
LEARNED = f"{EXAMPLES / 'made_up_hands.csv'}:Ann"


def turns(rules, hands=20):
    random = Random(0)
    for _ in range(hands):
        cards = random.sample(rules.deck, rules.players * rules.cards)
        dealt = tuple(tuple(cards[seat :: rules.players]) for seat in range(rules.players))
        state = State(History(rules), dealt)
        while not state.history.is_over:
            yield state.info_set
            state = state.after(random.choice(state.info_set.legal_actions))


def habit(rules, given):
    return read_habit(given, Reading(rules, partial(learned_near, lambda: ct.solve(rules))))


@pytest.mark.parametrize(
    "make",
    [
        lambda: ct.solve(SMALL),
        lambda: habit(SMALL, "70%trump,coin+greedy"),
        lambda: InstantPolicy(SMALL),
        lambda: UserBot("first", lambda turn: turn.legal[0]),
    ],
    ids=["solution", "habit", "instant", "bot"],
)
def test_every_policy_gives_chances_of_legal_actions_and_moves_by_them(make):
    policy = make()
    for seed, turn in enumerate(turns(SMALL)):
        chances = policy.chances(turn)
        assert set(chances) <= set(turn.legal_actions)
        assert sum(chances.values()) == pytest.approx(1, abs=1e-6)
        assert chances[policy.move(turn, seed).action] > 0


@pytest.mark.parametrize(
    ("rules", "given"),
    [
        (SMALL, "30%trump,max+60%greedy,duck"),
        (SMALL, f"{EXAMPLES / 'cautious.toml'}"),
        (SMALL, EXAMPLES / "ducker.toml"),
        (
            SMALL,
            ct.Habit(
                lambda turn: len(turn.trumps),
                lambda turn: dict.fromkeys(turn.legal, 1 / len(turn.legal)),
            ),
        ),
        (ct.Rules(3), LEARNED),
    ],
    ids=["mixture", "file of bids", "file of play", "functions", "learned"],
)
def test_a_habit_and_its_lock_are_the_same_policy(rules, given):
    locked, read = ct.solve(rules, habits={2: given}), habit(rules, given)
    own = [turn for turn in turns(rules, 60) if turn.history.seat == 1 and read.parts(turn)]
    assert len(own) >= 60
    for turn in own:
        asked = read.chances(turn)
        for action, chance in locked.chances(turn).items():
            assert chance == pytest.approx(asked.get(action, 0))


def test_a_habit_learned_for_any_hand_bids_and_leaves_the_play_free():
    rules = ct.Rules(3, 4)
    read = read_habit(LEARNED, Reading(rules, learned_for_any_hand))
    for turn in turns(rules, 3):
        assert sum(read.chances(turn).values()) == pytest.approx(
            1.0 * turn.history.is_bidding, abs=1e-6
        )


def test_a_solution_is_played_locked_and_graded_as_it_is():
    rules = ct.Rules(3, suits=2, ranks=4)
    solution = ct.solve(rules)
    assert list(evaluate(rules, solution.chances).gains) == pytest.approx([0] * 3, abs=1e-12)
    assert ct.solve(rules, habits=dict.fromkeys([1, 2, 3], solution)).values == solution.values
    played, coin, _ = ct.match(rules, [solution, "coin", solution], 300).standings
    assert played.name == "solution" and coin.lead.high < 0


def test_a_solution_is_refused_where_it_does_not_fit():
    solution = ct.solve(SMALL)
    with pytest.raises(ct.InputError, match="is for 2 players, 2 cards each"):
        ct.match(ct.Rules(2), [solution, "coin"], 2)
    bidding = ct.solve(SMALL, habits={1: ct.Habit(bid=solution)})
    assert bidding.policy("AS QH") == pytest.approx(solution.policy("AS QH"))
