"""How a bot weighs the instant policy's hunches against its trials."""

import pytest

import cutthroat as ct
from gametree.game.standings import Standings
from gametree.situation import read_info_set
from solver.engine.forecaster import Forecaster
from solver.search.deciding import decide, motives_of
from solver.search.kernel.data import PAST
from solver.search.model import Model
from solver.search.tables import cards_in

RULES = ct.Rules(4, 6)


def points(model):
    return motives_of(model.objective, model.table, 0)


def with_hunch(info, wrong, lead, work):
    """The choice of a bot whose policy favours `wrong` by `lead`."""
    model = Model(info.history.rules)
    search = model.search(info, 0, 1)
    number = search.stand_ins[wrong]
    search.hunches = lambda: {n: -lead * (n != number) for n in search.stand_ins.values()}
    return decide(
        search, model.table, info, work, points(model), has_habits=False
    ).action, search.deals


def test_a_few_trials_do_not_overturn_a_hunch_and_many_do():
    info = read_info_set(RULES, "AS KS QS 2H 3D 2C", None, None)  # three sure tricks
    assert with_hunch(info, 0, 0.1, 2_000)[0] == 0
    assert with_hunch(info, 0, 0.1, 1_000_000)[0] == 3


def test_a_clear_card_takes_no_trials_unless_it_is_the_last_choice():
    early = read_info_set(RULES, "AS KS 9H 2H 3D 2C", "2,1,1,1", None)
    assert with_hunch(early, early.legal_actions[0], 0.9, 30_000) == (early.legal_actions[0], 0)
    late = read_info_set(ct.Rules(2, 2, "NT"), "AH 2H", "0,0", "KH")
    duck, win = sorted(late.hand)
    assert with_hunch(late, win, 0.9, 100_000)[0] == duck


@pytest.mark.parametrize(("own", "is_raised"), [({}, True), ({1: "greedy"}, False)])
def test_a_forecast_allows_for_the_search_to_come(own, is_raised):
    info = read_info_set(RULES, "AS 9S KH 7H 3D 2C", None, None)
    model = Model(RULES, habits={2: "trump+greedy", 3: "random"} | own)
    search = model.search(info, 0, 1)
    bid, chance = decide(search, model.table, info, 100_000, points(model), has_habits=True)
    in_trials = search.chains["made"][0, bid] / search.deals
    assert 0 <= chance - in_trials < 0.03 and (chance > in_trials) == is_raised


@pytest.mark.parametrize(("bid", "spoiler"), [(3, "AH"), (1, "2H")])
def test_a_bot_that_must_miss_spoils_the_bid_of_another(bid, spoiler):
    """Seat 1 has one trick and leads to the next, which it either needs or must lose."""
    rules = ct.Rules(2, 3, "NT")
    info = read_info_set(rules, "AH 2H", f"{bid},3", "AD 2D 9H")
    assert str(Model(rules).choose(info, 0, 0.01).action) == spoiler


def test_a_point_counts_the_same_in_a_close_game_and_a_settled_one():
    table, forecaster = Model(RULES).table, Forecaster(None)
    close, settled = (
        motives_of(forecaster.win(Standings([own, 0, 0, 0], (ct.Rules(4, 3),) * 4)), table, 0)
        for own in (0, 500)
    )
    assert close.expected > 0.9 and close.points < 0.1 and 10 < close.payoff < 100
    assert (settled.points, settled.expected) == (1, 0)


@pytest.mark.parametrize(
    ("bid", "played", "unlikely"),
    [
        (1, "QH 5H", "AH KH"),  # it would have won
        (0, "QH 9H", "JH TH"),  # it would have ducked with a higher card
        (0, "4H 9H", "3H 2H"),  # it would have ducked
        (1, "QH 5D", "AH KH"),  # there are no trumps to ruff with
    ],
)
def test_a_card_hints_at_those_that_a_seat_lacks(bid, played, unlikely):
    info = read_info_set(ct.Rules(3, 2, "NT"), "2C 3C", f"0,{bid},0", played)
    now = Model(info.history.rules).search(info)._context.positions[PAST + 5]
    assert set(map(str, cards_in(now.unlikely[1]))) - set(played.split()) == set(unlikely.split())
