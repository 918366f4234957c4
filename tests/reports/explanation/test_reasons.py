import pytest

from gametree.objective import MARGIN, POINTS
from gametree.parsing import parse_card
from gametree.rules import Rules
from reports.explanation.holdings import describe_fact
from reports.explanation.reasons import reason
from solver.analysis.explaining.contrast import Contrast, Fate, Measure, Swing
from solver.analysis.explaining.holdings import HandFact

RULES = Rules(3, 3)


def fate(made, over, others=1.0):
    return Fate(made, over, 1 - made - over, 0.0, Measure(others, 0.01))


def test_a_reason_says_how_the_worse_action_misses_and_when():
    swing = Swing(HandFact(2, "S", 2), Measure(0.3, 0.01), Measure(-1, 0.1), Measure(3, 0.1))
    found = Contrast({2: fate(0.6, 0.1), 1: fate(0.25, 0.7)}, Measure(2, 0.1), [swing], 100)
    assert reason(RULES, POINTS, found, ["Ann", "Bob", "Cy"]) == (
        "Bidding 2 makes the bid 60% of the time against 25% for bidding 1, which more often "
        "takes too many tricks; it gains most when Cy holds fewer than 2 trumps."
    )


@pytest.mark.parametrize(
    ("objective", "fates", "merit"),
    [
        (POINTS, {2: fate(0.45, 0.1), 0: fate(0.5, 0.5)}, "it scores more when it does."),
        (POINTS, {"AS": fate(0, 1), "2S": fate(0, 1)}, "it scores more when it misses."),
        (
            MARGIN,
            {"AS": fate(0, 1, 0.5), "2S": fate(0, 1)},
            "0.50 of them are made, against 1.00).",
        ),
    ],
)
def test_a_better_action_need_not_make_the_bid_more_often(objective, fates, merit):
    assert reason(RULES, objective, Contrast(fates, None, [], 100)).endswith(merit)


@pytest.mark.parametrize(
    ("fact", "if_so", "if_not"),
    [
        (HandFact(0, "S"), "you hold a trump", "you hold no trump"),
        (HandFact(1, "S", lacking="H"), "Bob can trump a heart", "Bob cannot trump a heart"),
        (
            HandFact(None, "D", above=parse_card("9D")),
            "some other seat holds a diamond above the 9D",
            "no other seat holds a diamond above the 9D",
        ),
    ],
)
def test_a_holding_and_its_opposite(fact, if_so, if_not):
    said = [describe_fact(RULES, fact, is_so, ["You", "Bob"]) for is_so in (True, False)]
    assert said == [if_so, if_not]
