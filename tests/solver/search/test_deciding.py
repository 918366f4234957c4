"""How a bot weighs the instant policy's hunches against its trials."""

import pytest

import cutthroat as ct
from gametree.situation import read_info_set
from solver.search.deciding import decide
from solver.search.model import Model

RULES = ct.Rules(4, 6)


def with_hunch(info, wrong, lead, work):
    """The choice of a bot whose policy favours `wrong` by `lead`."""
    model = Model(info.history.rules)
    search = model.search(info, 0, 1)
    number = search.stand_ins[wrong]
    search.hunches = lambda: {n: -lead * (n != number) for n in search.stand_ins.values()}
    return decide(search, model.table, info, work, has_habits=False).action, search.deals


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
    bid, chance = decide(search, model.table, info, 100_000, has_habits=True)
    in_trials = search.chains["made"][0, bid] / search.deals
    assert 0 <= chance - in_trials < 0.03 and (chance > in_trials) == is_raised
