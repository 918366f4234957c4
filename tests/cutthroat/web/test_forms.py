"""A form's rules are those that the same flags give."""

import pytest

import cutthroat as ct
from cutthroat.web.forms import form_rules


@pytest.mark.parametrize(("ranks", "trump", "turned"), [(1, "NT", None), (2, "S", "AS")])
def test_no_card_is_turned_up_when_the_whole_deck_is_dealt(ranks, trump, turned):
    rules = form_rules({"players": "2", "cards": "2", "ranks": str(ranks), "turned": "true"})
    assert (rules.trump, rules.turned) == (trump, turned)
    assert rules == ct.load_rules("cutthroat", players=2, cards=2, ranks=ranks, turned=True)
