"""A person's game against the bots, and its review."""

import io
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import cutthroat as ct
from cutthroat.cli.play_dialogue import Dialogue
from gametree.game.files import read_game
from solver.engine import adviser as advising
from solver.play import saving
from solver.play.sitting import Sitting
from tests.support.paths import ROOT

SAVED = ROOT / "tests" / "data" / "v1-game.toml"
GAME = "play -n 3 --rules rules.toml --seed 5 --effort 0.02 --bots solver,random"
FIRST = Path("cutthroat-game-1.toml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules.toml").write_text('hand_sizes = "4 1 3"')


@pytest.fixture
def typing(command, monkeypatch):
    def run(text, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return command(text)

    return run


@pytest.fixture
def playing(command, monkeypatch):
    """Makes the last legal move so many times, and then presses Ctrl-C."""

    def run(text, moves=1000):
        left = iter(range(moves))

        def ask(self, info):
            if next(left, None) is None:
                raise KeyboardInterrupt
            return str(info.legal_actions[-1])

        with monkeypatch.context() as patch:
            patch.setattr(Dialogue, "_ask", ask)
            return command(text)

    return run


@pytest.mark.slow
def test_a_game_stopped_after_every_move_ends_as_one_played_through(playing):
    whole = playing(f"{GAME} --save whole.toml")
    assert whole.status == 0 and "Final scores" in whole.out
    outcome, sittings = playing(GAME, moves=1), 1
    while outcome.status:
        assert outcome.status == 130 and f"cutthroat play {FIRST}" in outcome.out
        outcome, sittings = playing(f"play {FIRST}", moves=1), sittings + 1
    assert sittings == 3 + 4 + 1 + 3
    assert FIRST.read_text() == Path("whole.toml").read_text()
    totals = " +".join(map(str, read_game(FIRST).totals))
    assert re.search(f"Total +{totals}\n", outcome.out)


@pytest.mark.parametrize(
    "saved",
    [path for path in sorted(SAVED.parent.glob("v*-game*.toml")) if b"[play]" in path.read_bytes()],
    ids=lambda path: path.name,
)
@pytest.mark.slow
def test_a_released_game_goes_on_and_is_reviewed(playing, saved):
    """Never regenerate these: they hold the deals to their seeds."""
    shutil.copy(saved, "old.toml")
    assert playing("play old.toml").status == 0
    (*before, unfinished), after = read_game(saved).hands, read_game("old.toml").hands
    assert list(after[: len(before)]) == before and after[-1].history.is_over
    assert after[len(before)].actions[: len(unfinished.actions)] == unfinished.actions
    assert ct.review(saved, effort=0.01).decisions


def test_mistakes_are_asked_again_and_only_your_cards_are_shown(typing):
    hands = ct.GameRules(3, cards=4).deal(5, 0).hands
    own, hidden = hands[0], [str(card) for hand in hands[1:] for card in hand]
    trump = next(card for card in own if card.suit == "S")
    lines = ["", "two", "9", "1 2", "hnit", "hint", "score", "?", "bid 1", "1", hidden[0], trump]
    outcome = typing(GAME, *lines)
    assert outcome.status == 0 and "The game is saved. To go on" in outcome.out
    for reply in (
        "Type a bid, or help", "'two' is not a bid", "You cannot bid 9", "'1 2' is not a bid",
        "Did you mean hint", "Hint: bid", "No hand is finished", "You bid 1", "'1' is not a card",
        f"You do not hold {hidden[0]}", f"You cannot lead {trump}",
    ):  # fmt: skip
        assert reply in outcome.out
    shown = re.sub(r"as\s(in\s)?AS", "", outcome.out) + FIRST.read_text()
    assert not [card for card in hidden[1:] if card in shown]
    assert len(read_game(FIRST).hands[0].actions) == 3


def test_no_game_is_written_over(typing):
    typing(GAME, "1", "quit")
    before = FIRST.read_text()
    assert "cutthroat-game-2.toml" in typing(GAME, "quit").out
    refused = typing(f"{GAME} --save {FIRST}")
    assert refused.status == 2 and "exists already" in refused.err
    assert FIRST.read_text() == before
    one, other = saving.GameFile(FIRST), saving.GameFile(FIRST)
    one.write("one")
    other.write("other")
    assert (FIRST.read_text(), other.path.read_text()) == ("one", "other")


def test_a_failed_save_is_reported_once_and_made_up_later(playing, monkeypatch):
    write, calls = saving.write_lines, []

    def failing(path, lines):
        calls.append(path)
        if 2 <= len(calls) <= 5:
            raise ct.InputError("Cannot save: the disk is full.")
        write(path, lines)

    monkeypatch.setattr(saving, "write_lines", failing)
    assert playing(GAME).err.count("disk is full") == 1
    assert read_game(FIRST).hands[-1].history.is_over


def test_a_habits_file_is_found_from_another_folder(typing, monkeypatch):
    Path("mine.toml").write_text("[[rule]]\nbid = 1")
    typing("play -n 2 --cards 3 --effort 0.02 --bots mine.toml")
    Path("other").mkdir()
    monkeypatch.chdir("other")
    assert "Crow bids 1" in typing(f"play ../{FIRST}", "0").out


@pytest.mark.parametrize("bot", ["mine.toml+greedy", "greedy+mine.toml", "0%zero,mine.toml"])
def test_so_is_one_inside_a_longer_habit(typing, monkeypatch, bot):
    Path("mine.toml").write_text("[[rule]]\nbid = 1")
    typing(f"play -n 2 --cards 3 --effort 0.02 --bots {bot}")
    Path("other").mkdir()
    monkeypatch.chdir(FIRST.rename(Path("other") / FIRST).parent)
    assert "Crow bids 1" in typing(f"play {FIRST}", "0").out


def test_a_saved_game_outlives_its_habits_file(playing):
    Path("mine.toml").write_text("[[rule]]\nbid = 1")
    playing("play -n 2 --cards 3 --seed 1 --effort 0.02 --bots mine.toml", moves=1)
    Path("mine.toml").unlink()
    reviewed, refused = playing(f"review {FIRST} --effort 0.02"), playing(f"play {FIRST}")
    assert reviewed.status == 0 and "habit of Crow were unknown" in reviewed.err
    assert refused.status == 2 and "give --bots" in refused.err
    assert playing(f"play {FIRST} --bots zero").status == 0


def test_hints_and_reviews_take_a_habit_learned_from_other_hands(typing):
    shutil.copy(ROOT / "examples/habits/made_up_hands.csv", "seen.csv")  # all with a trump
    game = "play -n 3 --cards 1 --trump NT --effort 0.02 --bots seen.csv:Ann"
    assert "Hint: bid" in typing(game, "hint", "0", "").out
    assert typing(f"review {FIRST} --effort 0.02").status == 0


@pytest.mark.slow
def test_why_gives_the_reasons_for_the_hint_and_makes_no_move(typing):
    outcome = typing(f"{GAME} --seat 2", "hint", "why", "quit")
    (best,) = re.findall(r"Hint: (bid \d)", outcome.out)
    said = " ".join(outcome.out.split())
    assert f"So {best}." in said and "Too many tricks" in said
    assert "seat 1 is Dove, seat 2 is you and seat 3 is Crow" in said
    assert len(read_game(FIRST).hands[0].actions) == 1


def test_a_review_with_no_mistakes_keeps_its_csv_header(command):
    path = typed('bids = "1 0 1"\ntricks = "AS 2H 3H"')
    assert command("review --player Ann --format csv", path).out.splitlines() == [
        "hand,trick,player,seat,held,bids,played,action,better,loss,error,is_estimate,reason"
    ]


def test_a_typed_game_finds_a_habit_beside_it_and_refuses_a_wrong_one(command):
    Path("club").mkdir()
    Path("club/ann.toml").write_text("[[rule]]\nbid = 1")
    top = 'players = "Ann Bob Cy"\nyou = "Bob"\nbots.Ann = "ann.toml+greedy"'
    path = typed('dealt = "AS KH 2D"\nbids = "1 0"', top=top)
    assert command("review --effort 0.02", Path(path).rename("club/game.toml")).status == 0
    outcome = command("review", Path("club/game.toml").rename(path))
    assert outcome.status == 2 and "does not exist" in outcome.err


@pytest.mark.parametrize(
    ("flags", "said", "unsaid"),
    [
        ("", ["dealer may not", "highest spade wins", "Lead a trump",
              "5 plus your bid. Otherwise you score nothing."], []),
        ("--trump NT --no-hook", ["card of the suit led wins"], ["dealer may not", "Lead a trump"]),
        ("--trump AT --scoring miss-penalty",
         ["hearts by spades", "minus the number of tricks by which you miss"], ["Lead a trump"]),
        ("--rules table.toml --free-lead",
         ["0 or 1 tricks, a bid of 0 scores 5 or 1; a bid of 1 scores -1 or 2.5."],
         ["Lead a trump"]),
    ],
)  # fmt: skip
def test_the_rules_on_request_are_the_tables_own(typing, flags, said, unsaid):
    Path("table.toml").write_text("scoring = [[5, 1], [-1, 2.5]]")
    text = " ".join(typing(f"play -n 2 --cards 1 {flags}", "rules").out.split())
    assert [words for words in said + unsaid if words in text] == said


def test_a_full_tables_score_sheet_fits_and_each_trick_names_trump(playing, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = playing("play -n 10 --hands 2 --bots random").out
    assert max(map(len, text[text.index("Final scores") :].splitlines())) <= 80
    assert "Trick 4 of 4, hearts trump" in text


def test_a_file_alone_never_runs_a_program(typing):
    Path("mine.py").write_text("open('ran', 'w').close()\nbot = lambda turn: turn.legal[0]")
    outcome = typing("play -n 2 --cards 3 --seat 2 --bots mine.py", "quit")
    assert f"cutthroat play {FIRST} --bots mine.py" in outcome.out
    Path("ran").unlink()
    assert "run only if you name it" in typing(f"play {FIRST}").err
    assert typing(f"review {FIRST}").status == 0 and not Path("ran").exists()
    assert typing(f"play {FIRST} --bots mine.py").status == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "how many players"),
        ("-n 3 --seat 4", "no seat 4"),
        ("-n 4 --bots zero,max", "one each for 3"),
        ("-n 3 --save nowhere/game.toml", "no folder"),
        ("missing.toml", "does not exist"),
        ("edited.toml", "Hand 1: It is not the deal"),
        ("edited.toml -n 4", "keeps its rules"),
        ("typed.toml", "Only a game that play saved"),
    ],
)
def test_bad_input_leaves_no_file(typing, flags, message):
    Path("edited.toml").write_text(SAVED.read_text().replace("seed = 7", "seed = 8"))
    shutil.copy(ROOT / "examples/games/evening.toml", "typed.toml")
    before = {path: path.read_bytes() for path in Path().glob("*.toml")}
    outcome = typing(f"play {flags}")
    assert outcome.status == 2 and message in outcome.err
    assert {path: path.read_bytes() for path in Path().glob("*.toml")} == before


def typed(*hands, top='players = ["Ann", "Bob", "Cy"]'):
    Path("typed.toml").write_text(top + "".join(f"\n[[hand]]\n{hand}" for hand in hands))
    return "typed.toml"


def test_an_exact_loss_is_the_advisers(command):
    path = typed('bids = "0 0 0"\ntricks = "AS 2H 3H"')
    (mistake,) = ct.review(path).mistakes
    assert (mistake.player, mistake.action, mistake.better) == ("Ann", 0, 1)
    assert (mistake.loss, mistake.error, mistake.is_estimate) == (6, 0, False)
    assert command("review --format json", path).json["mistakes"][0]["held"] == ["AS"]
    assert ct.review(path, "bob").mistakes == []
    assert mistake.reason == (
        "Bidding 1 makes the bid 100% of the time against 0% for bidding 0, which more often takes "
        "too many tricks."
    )
    assert mistake.reason in command("review --format csv", path).out
    table = command("review --format markdown", path).out
    assert table.count("\n| ---") == 1 and f"and bid first. {mistake.reason} |" in table


def test_a_sure_blunder_comes_first_and_hidden_cards_do_not_matter():
    hand = 'dealt.Cy = "AH 2H 3C"\nbids = "1 1 0"\ntricks = "KH 5H AH'
    alone = ct.review(typed(f'{hand}"'), effort=0.05).mistakes
    assert (alone[0].trick, alone[0].action, alone[0].better) == (1, "AH", "2H")
    assert alone[0].loss > 4 and alone[0].is_estimate
    for others in ("2C 4C", "AS KS"):
        path = typed(f'{hand}"\ndealt.Bob = "5H {others}"')
        assert ct.review(path, "Cy", effort=0.05).mistakes == alone


def test_noise_is_not_listed_and_real_losses_are_not_overstated(monkeypatch):
    """Every bid is worth the same, but for a bid of 0, which loses a point."""

    def advise(self, info, seed, effort):
        noise = np.random.default_rng(seed).normal(0, 0.02 / effort**0.5, 10)
        values = {bid: noise[bid] - (bid == 0) for bid in info.legal_actions}
        best = max(values, key=values.get)
        errors = {bid: 0.02 * (2 / effort) ** 0.5 * (bid != best) for bid in values}
        return ct.Advice(1, [best], values, {}, {}, False, {}, 1, errors, errors)

    monkeypatch.setattr(advising.Adviser, "advise", advise)
    monkeypatch.setattr("solver.play.review.contrast", lambda *_: None)
    monkeypatch.setattr("cutthroat.games.reason", lambda *_: "")
    hands = (f'dealer = 3\ndealt.Ann = "AKQJT9876..."\nbids = "{bid}"' for bid in [0, 3] * 50)
    mistakes = ct.review(typed(*hands), top=100).mistakes
    real = [mistake.loss for mistake in mistakes if mistake.action == 0]
    assert len(real) == 50 and np.mean(real) == pytest.approx(1, abs=0.02)
    assert len(mistakes) - len(real) <= 3


def test_the_example_is_reviewed(command):
    outcome = command("review --effort 0.05", ROOT / "examples/games/evening.toml")
    assert re.search(r"\n1 +bid 1 +bid 2 +6\.\d\d ± \S+ +In hand 2", outcome.out)
    assert "Ann 0, Bob 6 and Cy 5" in outcome.out and "lacks the cards" not in outcome.out


def test_hands_that_cannot_be_judged_are_named(command):
    outcome = command("review --effort 0.01 --player Bob", ROOT / "examples/games/evening.toml")
    assert "The file lacks the cards needed to judge Bob in hands 2 and 3." in outcome.out


def test_there_must_be_something_to_judge(command):
    outcome = command(
        "review --player Bob", typed('dealt.Ann = "AS"\nbids = "0 0 0"\ntricks = "1 0 0"')
    )
    assert outcome.status == 2 and "nothing to judge" in outcome.err


def test_names_go_round_from_you_and_are_saved(typing):
    out = typing(f"{GAME} --seat 2 --names Ann,Bob,Cy", "0", "quit").out
    assert "You are Ann. Starting on your left, you play against Bob (solver) and Cy" in out
    assert "Ann bids 0" in out and read_game(FIRST).names == ("Cy", "Ann", "Bob")
    assert "You are Ann" in typing(f"play {FIRST}", "quit").out
    typing(f"{GAME} --name crow --save b.toml", "quit")
    assert read_game("b.toml").names == ("crow", "Dove", "Finch")


@pytest.mark.parametrize(
    ("names", "cause"),
    [("Ann,Bob", "all 3 names, not 2"), ("Ann,ann,Cy", "Two players"), ("Ann,you,Cy", "A bot")],
)
def test_bad_names_are_refused_before_a_file_is_made(typing, names, cause):
    outcome = typing(f"{GAME} --names {names}")
    assert outcome.status == 2 and cause in outcome.err and not FIRST.exists()


def test_undo_returns_to_each_choice_even_across_hands_and_sittings(playing):
    playing(GAME, moves=0)
    sitting, places = Sitting(read_game(FIRST)), []
    assert not sitting.can_undo
    while not sitting.is_over:
        if sitting.player != sitting.you:
            sitting.move(sitting.bot_action())
            continue
        if len(legal := sitting.state.info_set.legal_actions) > 1:
            places.append((sitting.record, sitting.state, legal[-1]))
        sitting.move(legal[-1])
    resumed = Sitting(sitting.record)
    for record, state, action in reversed(places):
        assert (resumed.undo(), resumed.record, resumed.state) == (action, record, state)
    assert len(places) > 3 and not resumed.can_undo


def test_an_undone_bid_leaves_no_trace_in_the_file(typing):
    out = typing(GAME, "undo", "3", "undo", "quit").out
    assert "nothing to undo" in out and "You take back your bid of 3." in out
    assert read_game(FIRST).hands[0].actions == ()
    typing(f"play {FIRST}", "1", "quit")
    typing(f"{GAME} --save direct.toml", "1", "quit")
    assert FIRST.read_text() == Path("direct.toml").read_text()


def test_a_game_ends_with_the_hand_that_reaches_the_target(playing):
    Path("rules.toml").write_text('hand_sizes = "1 2"\nplay_to = 16')
    outcome, game = playing(GAME), read_game(FIRST)
    assert "Hand 3, playing to 16:" in outcome.out and "Final scores" in outcome.out
    assert max(game.totals_after(len(game.hands) - 1)) < 16 <= max(game.totals)


def test_bids_made_together_stay_hidden_until_all_have_bid(typing):
    line = "play -n 3 --cards 1 --seat 3 --seed 1 --bidding together --bots max"
    before, after = typing(line, "tricks", "rules", "0", "").out.split("Your bid (0 to 1)> 0")
    assert "bids 1" not in before and "Nobody sees a bid" in before
    assert after.split("\n")[1:5] == [
        "  The bids are shown together.", "  Crow bids 1", "  Dove bids 1", "  You bid 0",
    ]  # fmt: skip


def test_the_highest_bidder_leads_and_the_rules_say_so(typing):
    line = "play -n 3 --cards 1 --seat 2 --first-lead highest-bid --hook-from 2 --bots zero"
    out = typing(line, "rules", "1", "").out
    assert "highest bidder leads the first trick" in out and "You lead" in out
    assert "dealer may not" not in out


@pytest.mark.parametrize("bot", ["easy", "solver+1", "seen.toml:You"])
def test_a_forehead_hand_shows_every_card_but_your_own(typing, bot):
    shutil.copy(SAVED, "seen.toml")
    line = f"play -n 3 --cards 1 --seat 2 --seed 1 --forehead --bots {bot}"
    out = typing(line, "hint", "rules", "quit").out
    first, own, last = (str(card) for (card,) in ct.GameRules(3, cards=1).deal(1, 0).hands)
    assert f"Dove holds {first} and Crow holds {last}." in out and "Hint: bid" in out
    assert own not in out and "every card but your own" in out


@pytest.mark.slow
def test_a_hint_offers_no_flag_that_play_lacks(typing):
    table = "-n 3 --cards 2 --suits 3 --ranks 3 --first-lead dealer --effort 0.02"
    assert "--method exact" in typing(f"advise {table} --hand AS,KH").err
    result = typing(f"play {table} --bots random", "hint", "quit")
    assert "These are estimates" in result.out and "--method" not in result.err
