"""OpenSpiel as an outside referee, of our rules and of our certificates."""

import random
import re

import pytest

import cutthroat as ct
from gametree.cards import Card
from gametree.hand import History, State
from reports.export import export_lines

pyspiel = pytest.importorskip("pyspiel")
pytestmark = pytest.mark.slow

SPIEL_SUITS = "CDSH"
SIZES = [(players, cards) for players in range(3, 8) for cards in range(1, 51 // players + 1)]
INFO_SET = re.compile(r"holds (.+?)(?: after bids (\S+))?(?: and cards (.+))?$")


def card_of(number):
    return Card(number // 4 + 2, SPIEL_SUITS[number % 4])


def action_of(number):
    return number - 52 if number >= 52 else card_of(number)


@pytest.mark.parametrize(("players", "cards"), SIZES)
def test_random_hands_agree_with_oh_hell(players, cards):
    game = pyspiel.load_game("oh_hell", {"players": players})
    chance = random.Random(100 * players + cards)
    for _ in range(4):
        dealer = chance.randrange(players)
        order = [(dealer + 1 + seat) % players for seat in range(players)]  # their player, by seat
        *dealt, turned = chance.sample(range(52), players * cards + 1)
        theirs = game.new_initial_state()
        for outcome in (cards, dealer, *dealt, turned):
            theirs.apply_action(outcome)
        rules = ct.load_rules("oh-hell", players=players, cards=cards, turned=str(card_of(turned)))
        hands = tuple(tuple(map(card_of, dealt[player::players])) for player in order)
        ours = State(History(rules), hands)
        while not ours.history.is_over:
            # Each trick's winner leads next, and the scores show who took the last.
            assert theirs.current_player() == order[ours.history.seat]
            legal = theirs.legal_actions()
            assert set(map(action_of, legal)) == set(ours.info_set.legal_actions)
            number = chance.choice(legal)
            theirs.apply_action(number)
            ours = ours.after(action_of(number))
        assert theirs.is_terminal()
        assert [theirs.returns()[player] for player in order] == list(ours.payoffs())


def spiel_policy(game, solution):
    table, states = {}, [game.new_initial_state()]
    while states:
        state = states.pop()
        if not state.is_terminal() and not state.is_chance_node():
            key = state.information_state_string()
            if key not in table:
                chances = solution.policy(*INFO_SET.search(key).groups())
                by_name = {str(action): float(chance) for action, chance in chances.items()}
                table[key] = [
                    (action, by_name[state.action_to_string(action).split()[1]])
                    for action in state.legal_actions()
                ]
        states += map(state.child, state.legal_actions())
    return pyspiel.TabularPolicy(table)


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        (ct.Rules(3, suits=3, ranks=3), "points"),
        (ct.Rules(4, suits=2, ranks=3, scoring="miss-penalty"), "margin"),
        (ct.Rules(2, 2, suits=3, ranks=3), "points"),
        (ct.Rules(2, 2, suits=2, ranks=3), "margin"),
        (ct.Rules(3, 2, suits=3, ranks=2), "points"),
        (ct.Rules(2, 3, suits=2, ranks=3), "points"),
        (ct.Rules(2, 2, suits=2, ranks=4, turned="KH", hook=False, free_lead=True), "points"),
    ],
)
@pytest.mark.parametrize("habits", [None, {1: "coin"}], ids=["equilibrium", "habit"])
def test_openspiel_finds_our_values_and_nash_conv(rules, objective, habits):
    """The habit leaves a large gap, so that agreement cannot be two zeros by luck."""
    solution = ct.solve(rules, objective, habits, target=0.02, cache=False)
    game = pyspiel.load_efg_game("".join(export_lines(rules, objective, "efg")))
    policy = spiel_policy(game, solution)
    values = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
    assert values == pytest.approx(solution.values, abs=1e-6)
    # OpenSpiel knows of no locks, so it counts a locked seat's gain too.
    gap = sum(solution.gains) if habits else solution.nash_conv
    assert pyspiel.nash_conv(game, policy) == pytest.approx(gap, abs=1e-6)
    assert gap > 0.1 or not habits
