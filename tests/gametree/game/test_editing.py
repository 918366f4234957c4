"""Changes to a score sheet. Each result must come back the same from its file."""

import pytest

from gametree.errors import InputError
from gametree.game import editing
from gametree.game.files import game_text, next_hand, parse_score_sheet
from gametree.game.problems import problems

NAMES = ["Ann", "Bob", "Cy"]


def saved(game):
    read = parse_score_sheet(game_text(game), "game.toml")
    assert read == game
    return read


def bidden(*bids, **settings):
    """Ann deals, so Bob bids first."""
    game = saved(editing.new_sheet(NAMES, {"hand_sizes": "2,1"} | settings, 0))
    for player, bid in zip((1, 2, 0), bids, strict=False):
        game = saved(editing.with_bid(game, 0, player, bid))
    return game


def played(**settings):
    return saved(editing.with_tricks(bidden(2, 0, 1, **settings), 0, [0, 2, 0]))


def test_a_hand_is_scored_by_player_and_the_deal_moves_left():
    game = played()
    assert (game.totals, next_hand(game).dealer) == ([0, 7, 5], 1)


@pytest.mark.parametrize(
    ("game", "change", "arguments", "words"),
    [
        (bidden(1, 0), editing.with_bid, (0, 0, 1), "The hook bars"),
        (bidden(), editing.with_bid, (0, 1, 3), "Bob cannot bid 3"),
        (bidden(), editing.with_bid, (0, 2, 1), "bid of Bob first"),
        (bidden(), editing.with_bid, (1, 2, 1), "no hand 2"),
        (bidden(1, 0), editing.with_bid, (0, 1, None), "Only the last bid"),
        (played(), editing.with_bid, (0, 0, None), "Only the last bid"),
        (bidden(1, 0), editing.with_tricks, (0, [1, 1, 0]), "needs a bid"),
        (played(), editing.with_tricks, (0, [1, 1, 1]), "do not add up"),
        (played(), editing.with_tricks, (0, [-1, 2, 1]), "from 0 to 2"),
        (bidden(1), editing.with_dealer, (0, 1), "take back"),
        (bidden(), editing.with_dealt, (0, 0, "AS"), "2 cards each"),
        (bidden(turned=True), editing.with_dealt, (0, 0, "AS 2H"), "turn up a card"),
        (bidden(), editing.with_deal, (0, "trump", "X"), "trump"),
        (bidden(), editing.with_setup, (NAMES[:2], {}), "has 3 players"),
    ],
)
def test_what_cannot_be_is_refused(game, change, arguments, words):
    with pytest.raises(InputError, match=words):
        change(game, *arguments)


def test_a_correction_that_breaks_the_hook_is_scored_and_named():
    game = saved(editing.with_bid(played(), 0, 1, 1))
    (problem,) = problems(game)
    assert (game.totals, problem.is_scored, "hook" in problem.text) == ([0, 0, 5], True, True)


def test_another_dealer_leaves_each_player_their_entries():
    before = saved(editing.with_dealt(played(), 0, 1, "AS KS"))
    game = saved(editing.with_dealer(before, 0, 2))
    assert (game.totals, game.hands[0].history.bids) == (before.totals, (1, 2, 0))
    assert editing.dealt_to(game.hands[0], 1) == editing.dealt_to(before.hands[0], 1) != ""


def test_a_turned_card_sets_trump_and_another_trump_forgets_it():
    game = saved(editing.with_deal(bidden(1, turned=True), 0, "turned", "7H"))
    assert (game.hands[0].history.rules.trump, game.hands[0].unknown) == ("H", ())
    (hand,) = saved(editing.with_deal(game, 0, "trump", "C")).hands
    assert (hand.history.rules.trump, hand.unknown, hand.history.bids) == ("C", ("turned",), (1,))


def test_new_rules_score_the_past_and_schedule_the_future():
    settings = {"scoring": "ten-plus-bid", "hand_sizes": "5,4", "trumps": "NT"}
    game = saved(editing.with_setup(played(), ["Bob", "Ann", "Di"], settings))
    assert (game.names, game.totals) == (("Bob", "Ann", "Di"), [0, 12, 10])
    assert [(it.cards, it.trump) for it in game.schedule] == [(2, "S"), (4, "NT")]


@pytest.mark.parametrize(
    ("settings", "key", "value"),
    [({}, "trump", "C"), ({}, "cards", 5), ({"turned": True}, "turned", "7H")],
)
def test_new_names_leave_what_was_set_for_a_hand_before_its_bids(settings, key, value):
    before = saved(editing.with_deal(bidden(**settings), 0, key, value))
    assert (
        saved(editing.with_setup(before, ["Di", "Ed", "Flo"], before.settings)).hands
        == before.hands
    )


def test_a_hand_with_no_bids_follows_a_new_schedule():
    game = saved(editing.with_dealer(played(), 1, 2))
    last = saved(editing.with_setup(game, NAMES, {"hand_sizes": "2,4", "trumps": "NT"})).hands[-1]
    assert (last.dealer, last.history.rules.cards, last.history.rules.trump) == (2, 4, "NT")
    assert saved(editing.with_setup(game, NAMES, {"hand_sizes": "2"})).is_over


def test_a_hand_that_could_not_be_read_can_be_entered_afresh():
    text = 'players = 2\ncards = 1\n[[hand]]\nbids = "x"\ntricks = [1, 0]'
    game = parse_score_sheet(text, "game.toml")
    for player in 0, 1:
        game = saved(editing.with_bid(game, 0, player, 1))
    assert saved(editing.with_tricks(game, 0, [1, 0])).totals == [6, 0]
