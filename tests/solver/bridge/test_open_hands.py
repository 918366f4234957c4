"""The open-hand solver, against plain minimax, known endings and DDS."""

import json
from functools import cache
from random import Random

import pytest

from gametree.bridge.deals import DECK, Deal, parse_deal, parse_seat, random_deal, shuffled
from gametree.bridge.play import Position
from gametree.bridge.strains import ITERATIONS, ORDINARY, parse_strain
from gametree.cards import Card
from solver.bridge import open_hands
from solver.bridge.open_hands import OpenHands
from tests.support.paths import DATA

ENDINGS = json.loads((DATA / "bridge-endings.json").read_text())
STRAINS = [*map(parse_strain, ORDINARY + ITERATIONS), *(parse_strain("AT2", n) for n in (0, 2, 9))]


@cache
def minimax(strain, hands, leader, trick):
    """North-South's tricks from here. It knows nothing but the two rules of the strain."""
    if len(trick) == 4:
        winner = (leader + strain.trick_winner(trick)) % 4
        return (winner % 2 == 0) + (minimax(strain, hands, winner, ()) if hands[0] else 0)
    seat = (leader + len(trick)) % 4
    values = []
    for card in strain.legal_cards(hands[seat], trick):
        rest = tuple(tuple(held for held in hand if held != card) for hand in hands)
        values.append(minimax(strain, rest, leader, (*trick, card)))
    return min(values) if seat % 2 else max(values)


def slow_value(position):
    if not position.tricks_left:
        return position.ns_won
    state = position.strain, position.hands, position.leader, position.trick
    return position.ns_won + minimax(*state)


def small_deal(random, size):
    """From two, three or four suits, so that long suits and touching cards are common too."""
    suits = random.sample("SHDC", random.choice([2, 3, 4]))
    deck = shuffled([card for card in DECK if card.suit in suits], random)
    return Deal.of([deck[seat * size : (seat + 1) * size] for seat in range(4)])


@pytest.mark.parametrize("strain", STRAINS, ids=str)
@pytest.mark.slow
def test_every_card_of_a_random_line_has_its_minimax_value(strain):
    random, solver = Random(str(strain)), OpenHands()
    for size in (1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4):
        position = Position.opening(small_deal(random, size), strain, random.randrange(4))
        while position.tricks_left:
            expected = {card: slow_value(position.play(card)) for card in position.legal_cards}
            assert solver.card_values(position) == expected, position
            value = slow_value(position)
            assert expected[solver.best_card(position, value)] == value
            position = position.play(random.choice(position.legal_cards))
        minimax.cache_clear()


def test_the_known_endings():
    solver = OpenHands()
    assert len(ENDINGS["endings"]) == 40
    for ending in ENDINGS["endings"]:
        deal, leader = parse_deal(ending["deal"]), parse_seat(ending["leader"])
        for name, tricks in ending["ns_tricks"].items():
            assert solver.value(Position.opening(deal, parse_strain(name), leader)) == tricks


@pytest.mark.parametrize(("size", "count"), [(6, 60), (9, 20), (13, 5)])
@pytest.mark.slow
def test_every_lead_agrees_with_dds(size, count):
    dds, types = pytest.importorskip("endplay.dds"), pytest.importorskip("endplay.types")
    random, solver = Random(size), OpenHands()
    for index in range(count):
        deal, name, leader = random_deal(random, size), ORDINARY[index % 5], index % 4
        position = Position.opening(deal, parse_strain(name), leader)
        theirs = types.Deal(str(deal), types.Player(leader), types.Denom.find(name))
        expected = {c.rank.abbr + c.suit.name[0].upper(): n for c, n in dds.solve_board(theirs)}
        values = solver.card_values(position)
        assert {str(c): position.tricks_of(leader, n) for c, n in values.items()} == expected


@pytest.mark.parametrize(
    ("name", "suits", "size"), [("AT3", "DHSC", 13), ("AT1", "SDCH", 13), ("AT2", "HCSD", 8)]
)
@pytest.mark.slow
def test_all_trump_values_survive_a_change_of_seats_and_suits(name, suits, size):
    """AT3 allows only a turn of its cycle. The twin is searched in another order, from the other
    side, so an unsound cut-off would tell the two apart."""
    random, solver, strain = Random(name), OpenHands(), parse_strain(name)

    def renamed(card):
        return Card(card.rank, suits["CDHS".index(card.suit)])

    for _ in range(3):
        deal = random_deal(random, size)
        twin = Deal.of([list(map(renamed, deal.hands[seat - 1])) for seat in range(4)])
        values = solver.card_values(Position.opening(deal, strain, 0))
        expected = {renamed(card): size - tricks for card, tricks in values.items()}
        assert solver.card_values(Position.opening(twin, strain, 1)) == expected


@pytest.mark.parametrize("name", ["S", *ITERATIONS])
def test_a_tiny_table_and_short_calls_change_nothing(name, monkeypatch):
    position = Position.opening(random_deal(Random(1), 8), parse_strain(name), 0)
    expected, beats = OpenHands().card_values(position), []
    monkeypatch.setattr(open_hands, "_NODES_PER_CALL", 37)
    assert OpenHands(beats.append, table_bytes=0).card_values(position) == expected
    assert set(beats) == {position.strain}


def test_an_interrupted_solver_can_be_used_again(monkeypatch):
    position = Position.opening(random_deal(Random(2), 9), parse_strain("AT"), 0)
    interrupts = [KeyboardInterrupt]

    def heartbeat(_):
        if interrupts:
            raise interrupts.pop()

    monkeypatch.setattr(open_hands, "_NODES_PER_CALL", 50)
    solver = OpenHands(heartbeat)
    with pytest.raises(KeyboardInterrupt):
        solver.value(position)
    assert solver.card_values(position) == OpenHands().card_values(position)
