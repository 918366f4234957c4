"""Tricks, auctions, scores and par, with All-Trump."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from cutthroat import InputError, bridge
from gametree.bridge.auction import BIDS
from gametree.bridge.deals import parse_deal, random_deal
from gametree.bridge.strains import ORDINARY, parse_strain
from gametree.cards import spell
from gametree.parsing import parse_card, parse_cards
from solver.bridge.last_trick import leaders_chance


@pytest.mark.parametrize(
    ("strain", "trick", "winner"),
    [
        ("AT1", "S9 D5 D3 SK", "D5"),
        ("AT1", "S9 D5 CT D8", "CT"),
        ("AT1", "S9 D5 SA DQ", "DQ"),
        ("AT2", "S4 H8 SQ S5", "H8"),
        ("AT2", "S4 H6 SQ S5", "SQ"),
        ("AT2", "D6 HJ S9 C2", "S9"),
        ("AT2", "S4 H7 SQ S5", "H7"),
        ("AT2", "S4 H9 C5 SQ", "C5"),
        ("AT3", "H7 HK S4 CT", "S4"),
        ("AT3", "H7 HK C4 ST", "ST"),
        ("AT", "SA C2 H3 DK", "C2"),
        ("NT", "S9 C2 SK DA", "SK"),
        ("D", "S9 D2 SK CA", "D2"),
    ],
)
def test_the_winner(strain, trick, winner):
    cards = parse_cards(trick)
    assert cards[parse_strain(strain).trick_winner(cards)] == parse_card(winner)


@pytest.mark.parametrize(
    ("strain", "hand", "legal"),
    [
        ("AT1", "2S 2D 2C 2H", "2S"),
        ("AT1", "2D 2C 2H", "2D"),
        ("AT2", "2C 2H", "2C"),
        ("AT1", "2H 3H", "2H 3H"),
        ("AT3", "2D 2C 2H", "2D 2C 2H"),
    ],
)
def test_what_must_follow_three_suits(strain, hand, legal):
    assert spell(parse_strain(strain).legal_cards(*map(parse_cards, (hand, "SA D5 C6")))) == legal


@pytest.mark.parametrize(
    ("strain", "cap", "chance"),
    [
        ("NT", None, "16607/20825"),
        ("H", None, "23893/41650"),
        ("AT1", None, "1452/4165"),
        ("AT2", 5, "103396/270725"),
        ("AT2", 12, "1452/4165"),
        ("AT3", None, "10393/20825"),
    ],
)
def test_the_random_last_trick(strain, cap, chance):
    assert leaders_chance(parse_strain(strain, cap)) == Fraction(chance)


def test_strains_as_people_type_them():
    typed = "at", "All-Trump", "all trump 1", "AT-2", "♥", "no trump"
    names = ["AT3", "AT3", "AT1", "AT2 (cap 5)", "H", "NT"]
    assert [str(parse_strain(text)) for text in typed] == names
    for text, cap in ("AT4", None), ("NT1", None), ("", None), ("AT", 5), ("AT2", 13), ("AT2", -1):
        with pytest.raises(InputError):
            parse_strain(text, cap)


def test_deals_as_people_type_them():
    deal = random_deal(Random(1))
    north, east, south, west = str(deal)[2:].split()
    for text in (
        f"w: {west}  {north} {east} {south}".lower(),
        f'[Deal "{deal}"]',
        f"{north} {east} {south} -",
        str(deal).replace("T", "10"),
        f"{north} {east} {south} --",
        *(
            " ".join(form.format(*hand.split(".")) for hand in (north, east, south, west))
            for form in (
                "S{}.H{}.D{}.C{}",
                "s{}h{}d{}c{}",
                "♠{}♥\ufe0f{}♦{}♣{}",
                "C{3}D{2}H{1}S{0}",
                "S{}.{}.D{}.{}",
            )
        ),
    ):
        assert parse_deal(text) == deal


@pytest.mark.parametrize(
    ("calls", "dealer", "contract"),
    [
        ("P P P P", "N", None),
        ("P P P 1NT 1AT AP", "N", ("1AT", "N")),
        ("1AT P 2C P 2H P 3AT X P P P", "E", ("3ATX", "E")),
        ("1C 1H P 2H X XX AP", "W", ("2HXX", "N")),
        ("1H 2H X P P 3C P 3H AP", "N", ("3H", "E")),
        (["7NT", "pass", "pass", "double", "7AT", "ap"], "S", ("7AT", "S")),
        ("1D ^I 1C AP", "W", ("1C", "N")),
        ("^S 1D AP", "W", ("1D", "N")),
        ("1D ^S ^S ^I1C P 1D P P P", "W", ("1D", "N")),
    ],
)
def test_the_auction(calls, dealer, contract):
    assert len(BIDS) == 42
    assert bridge.auction(calls, dealer) == contract


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        ("1AT 1NT", "East cannot bid 1NT: it is not above 1AT"),
        ("X", "North cannot double before any bid"),
        ("1C P X", "South cannot double 1C by North"),
        ("1C X P XX", "West cannot redouble"),
        ("1C X P X", "West cannot double"),
        ("1C P P P P", "after the end"),
        ("1C P P", "not over: West is to call"),
        ("8C", "'8C' is not a call"),
        ("1D ^I P", "'P' is not a bid"),
        ("2D ^I 1H 1C", "South cannot bid 1C"),
        (None, "'None' is not a call"),
    ],
)
def test_an_illegal_auction(calls, message):
    with pytest.raises(InputError, match=message):
        bridge.auction(calls)


def test_all_trump_scores():
    assert [bridge.score(f"{n}AT", n + 6) for n in (1, 2, 3, 4, 7)] == [90, 130, 420, 460, 1580]
    assert bridge.score("1AT", 9) == 170
    assert [bridge.score("2AT", 8, at_value=value) for value in (49, 50)] == [148, 400]
    assert bridge.score("2ATX", 9, vulnerable=True) == 160 + 500 + 50 + 200


def test_ordinary_scores_agree_with_endplay():
    types = pytest.importorskip("endplay.types")
    for level, strain, doubling in product(range(1, 8), ORDINARY, ("", "X", "XX")):
        theirs = types.Contract(f"{level}{strain}N{doubling}")
        for tricks, vulnerable in product(range(14), (False, True)):
            theirs.result = tricks - level - 6
            expected = theirs.score(types.Vul.both if vulnerable else types.Vul.none)
            assert bridge.score(f"{level}{strain}{doubling}", tricks, vulnerable) == expected


def table(**ns_tricks):
    """East-West take the rest, and each side takes 6 in any other strain."""
    tricks = dict.fromkeys((*ORDINARY, "AT"), (6, 6))
    tricks |= {name: (count, 13 - count) for name, count in ns_tricks.items()}
    return {name: dict(zip("NESW", pair * 2, strict=True)) for name, pair in tricks.items()}


@pytest.mark.parametrize(
    ("tricks", "settings", "score", "contracts"),
    [
        (table(), {}, 0, []),
        (table(NT=9, AT=9), {}, 420, ["3AT by NS"]),
        (table(NT=9, AT=9), {"at_value": 30}, 400, ["3NT by NS"]),
        (table(S=10, AT=4), {}, 100, ["4ATX-1 by EW"]),
        (table(S=10, AT=4), {"vulnerable": "EW"}, 200, ["4ATX-1 by EW"]),
        (table(S=9, H=5), {}, 140, ["3S by NS"]),
    ],
)
def test_par(tricks, settings, score, contracts):
    assert bridge.par(tricks, **settings) == bridge.Par(score, contracts)


def test_the_dealer_takes_a_contract_that_both_sides_can_make():
    tricks = table() | {"AT": dict.fromkeys("NESW", 7)}
    assert [bridge.par(tricks, dealer).ns_score for dealer in "NESW"] == [90, -90, 90, -90]


@pytest.mark.slow
def test_par_without_all_trump_agrees_with_dds():
    dds, types = pytest.importorskip("endplay.dds"), pytest.importorskip("endplay.types")
    random = Random(3)
    for dealer, vulnerable in zip("NESW", ("none", "NS", "EW", "both"), strict=True):
        theirs = dds.calc_dd_table(types.Deal(str(random_deal(random))))
        tricks = {
            name: {seat: theirs[types.Denom.find(name), types.Player.find(seat)] for seat in "NESW"}
            for name in ORDINARY
        }
        expected = dds.par(theirs, types.Vul.find(vulnerable), types.Player.find(dealer))
        assert bridge.par(tricks, dealer, vulnerable).ns_score == expected.score


@pytest.mark.parametrize(
    "call",
    [
        lambda: bridge.score("3AT", 14),
        lambda: bridge.score("3ATXXX", 9),
        lambda: bridge.score("3AT", 9, "none"),
        lambda: bridge.score("3AT", 9, at_value=0),
        lambda: bridge.par({"AT": {"N": 7}}),
        lambda: bridge.par(table(), vulnerable="some"),
        lambda: bridge.table("N:A... K... Q... J...", "NT"),
        lambda: bridge.table("N:A... K... Q... J...", False, cap=3),
        lambda: bridge.table("N:HA.2.. K2... Q3... J4..."),
        lambda: bridge.par(table(), all_trump="AT"),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(InputError):
        call()
