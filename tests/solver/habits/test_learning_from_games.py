"""Habits learned from saved games and score sheets: what is planted is found, and no more."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import cutthroat as ct
from benchmarks.workers.habits import dealt_games, score_sheets
from gametree.game.files import game_text
from gametree.hand import History, InfoSet
from solver.habits.evidence import SeenBid, evidence_in
from solver.habits.leanings import leaning_of
from solver.play.learners import learn_from
from solver.search import learning
from solver.search.learning import instant_bids
from solver.search.model import Model
from tests.support.habits import EXAMPLES
from tests.support.paths import ROOT

GAME = ct.GameRules(3, hand_sizes="6 5 4 6 5 4 6 5 4 6 5 4", trump="S")
SAVED = ROOT / "tests" / "data" / "v1-game.toml"


@cache
def sheets(*lineup, games=4):
    return score_sheets(GAME, lineup, games, seed=1)


def as_csv(game):
    lines = ["Cards,Trump," + ",".join(f"{n} bid,{n} tricks" for n in ("Ann", "Bob", "Cy"))]
    for hand in game.hands:
        seats = map(hand.seating.index, range(3))
        cells = (f"{hand.history.bids[seat]},{hand.counts[seat]}" for seat in seats)
        lines.append(f"{hand.history.rules.cards},S,{','.join(cells)}")
    return "\n".join(lines)


@pytest.fixture
def evenings(tmp_path, monkeypatch):
    """Ann bids one too many."""
    monkeypatch.chdir(tmp_path)
    for number, game in enumerate(sheets("solver+1", None, None)):
        Path(f"evening-{number}.csv").write_text(as_csv(game))
        Path(f"game-{number}.toml").write_text(game_text(replace(game, names=("Ann", "Bob", "Cy"))))


@pytest.mark.parametrize("earlier", [(), (3,), (1, 2)])
def test_unknown_cards_count_as_a_random_hand(earlier, monkeypatch):
    monkeypatch.setattr(learning, "_RANDOM_HANDS", 20_000)
    monkeypatch.setattr(learning, "_with_random_cards", learning._with_random_cards.__wrapped__)
    rules = ct.Rules(3, 4)
    hands = (ct.GameRules.of(rules).deal(seed, 0).hands[0] for seed in range(600))
    slow = np.mean([instant_bids(SeenBid(rules, earlier, hand, 0)) for hand in hands], axis=0)
    assert instant_bids(SeenBid(rules, earlier, None, 0)) == pytest.approx(slow, abs=0.06)


@pytest.mark.slow
def test_a_sheet_shows_who_bids_too_many_or_too_few_and_spares_their_neighbour():
    many, plain, few = learn_from(sheets("solver+1", None, "solver-1"))
    assert "too many on average" in many.description and many.lean.low < 0.9 < many.lean.high
    assert "too few on average" in few.description and few.bids_with_cards == 0
    assert not plain.is_clear and plain.lean.low < 0 < plain.lean.high


@pytest.mark.slow
def test_grabbing_tricks_is_not_taken_for_bidding_too_few():
    found = learn_from(sheets("highest", None, "duck", games=25))
    assert found[0].bid_minus_taken < -0.2 and found[2].bid_minus_taken > 0.2
    assert not any(each.is_clear for each in found)


@pytest.mark.slow
def test_noise_is_seldom_taken_for_a_habit_and_the_intervals_hold():
    found = [each for game in sheets(None, None, None, games=100) for each in learn_from([game])]
    assert sum(each.is_clear for each in found) <= 0.01 * len(found)
    assert np.mean([each.lean.low < 0 < each.lean.high for each in found]) >= 0.95


def test_scattered_bids_with_known_cards_are_seldom_taken_for_a_lean():
    random, rules, claims = np.random.default_rng(0), ct.Rules(3, 4), 0
    for _ in range(500):
        made = random.choice([1, 2, 3], 12, p=[0.3, 0.4, 0.3])
        bids = [SeenBid(rules, (0,) * (at % 3), (), bid) for at, bid in enumerate(made)]
        found = leaning_of(bids, [np.eye(5)[2]] * len(bids))
        claims += bool(found.is_claimed or found.peak)
    assert claims <= 5


def test_high_bids_that_were_all_made_claim_nothing():
    usual = [np.array([0.25, 0.5, 0.25, 0])] * 20
    made, missed = ([SeenBid(ct.Rules(3, 3), (), None, 2, won)] * 20 for won in (2, 1))
    assert leaning_of(missed, usual).is_claimed and not leaning_of(made, usual).is_claimed


@pytest.mark.slow
def test_known_cards_show_where_a_player_leans_and_by_what_rule(tmp_path):
    bold = (EXAMPLES / "bold_dealer.toml").read_text()
    (path := tmp_path / "h.toml").write_text(
        bold.replace('"solver+0"', '{ "solver+0" = 0.7, "solver+1" = 0.3 }').replace(
            '"solver+1"\n', '"solver+2"\n'
        )
    )
    dealer, plain, counter = learn_from(dealt_games(GAME, [path, None, "trump"], 5, seed=1))
    assert dealer.description.endswith("too many on average, most of all as dealer")
    assert not plain.is_clear and counter.style == "trump"
    assert counter.description.startswith("mostly bids one trick for each trump")

    rules = ct.Rules(3, 6, hook=False)
    for earlier, planted in ((), 0.3), ((2, 2), 1.8):
        excess = []
        for seed in range(20):
            turn = InfoSet(History(rules, earlier), GAME.deal(seed, 0).hands[0])
            models = Model(rules, habits={len(earlier) + 1: dealer}), Model(rules)
            own, usual = (sum(b * p for b, p in it.chances(turn).items()) for it in models)
            excess.append(own - usual)
        assert np.mean(excess) == pytest.approx(planted, abs=0.35)


def test_a_saved_game_shows_the_cards_of_every_finished_hand():
    for each in ct.learn(SAVED):
        assert each.bids_with_cards >= each.bids - 1 > 0


def test_forced_hidden_and_faulty_bids_are_kept_out():
    def of(**settings):
        (game,) = score_sheets(ct.GameRules(3, hand_sizes="2"), [None] * 3, 1, 0)
        history = History(ct.Rules(3, **settings), (1, 0, 1))
        hand = replace(game.hands[0], history=history, counts=(1, 0, 0))
        return evidence_in([replace(game, hands=(hand,))])[2]

    assert of().left_out == {"forced by the hook": 1}
    assert of(forehead=True).left_out == {"from a forehead hand": 1}
    assert of(cards=3).left_out == {"from a hand with a problem": 1}
    assert of(bidding="together").bids[0].earlier == (0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["evening-*.csv:ann", "game-?.toml:Ann", None])
def test_what_was_learned_serves_wherever_a_habit_does(evenings, habit):
    habit = habit or ct.learn("game-*.toml", "Ann")[0]
    solution = ct.solve(ct.Rules(3), habits={1: habit})
    assert solution.policy("2H")[1] > 0.6
    assert "The player Ann bids" in solution.job.locks[0].note
    assert ct.respond(ct.Rules(3), {1: habit}).value_changes[0] < 0
    assert ct.advise(ct.Rules(3, 4), "2H 3H 2C 3D", habits={1: habit}, effort=0.002).policy[0] < 0.4
    result = ct.match(ct.GameRules(2, hand_sizes="3 1"), [habit, "zero"], 2, effort=0.05)
    assert result.standings[0].name == "Ann (learned)"


@pytest.mark.slow
def test_the_command_gives_the_same_from_either_kind_of_file(command, evenings):
    players = command("learn evening-*.csv --format json").json["players"]
    assert players == command("learn game-*.toml --format json").json["players"]
    assert [each["is_clear"] for each in players] == [True, False, False]
    out = command("learn evening-*.csv --player ANN").out
    assert f"Ann {players[0]['description']}." in out and "Bob" not in out
    assert command("learn game-0.toml --format csv").out.startswith("player,description,")


def test_a_habit_says_what_was_not_read_in_its_sheet(evenings):
    Path("a.csv").write_text("Cards,Ann bid,Ann won,Bob bid,Bob won,Snacks\n3,1,2,1,1,nuts")
    assert "not read: 'Snacks'" in ct.solve(ct.Rules(3), habits={1: "a.csv:Ann"}).job.locks[0].note


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve -n 3 --habit 1=evening-0.csv", "Pick one after a colon, as in evening-0.csv:Ann"),
        ("solve -n 3 --habit 1=game-0.toml:Al", "no player 'Al'"),
        ("solve -n 3 --habit 1=none-*.toml:Ann", "No file matches"),
        (f"solve -n 3 --habit 1={EXAMPLES}/cautious.toml:Ann", "leave out ':Ann'"),
        ("learn evening-0.csv --jokers 2", "from a game with jokers"),
        ("learn evening-0.csv ./evening-0.csv", "given twice"),
        ("learn evening-0.csv --player Al", "no player 'Al'"),
    ],
)
def test_bad_requests_name_their_cause(command, evenings, line, cause):
    status, out, err = command(line)
    assert (status, out) == (2, "") and cause in err
