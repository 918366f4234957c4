"""Sampled CFR: against exact evaluation on small decks, and as users meet it."""

import csv
import io
import random
import re
from functools import cache
from itertools import product

import numpy as np
import pytest

import cutthroat as ct
from gametree.hand import History, State
from gametree.objective import POINTS
from gametree.symmetry import hand_classes
from solver.methods.sampled import tables, views
from solver.methods.sampled.game import build_game
from solver.methods.sampled.validation import exact_certificate
from tests.support.paths import DATA
from tests.support.reference import evaluate
from tests.support.storage import forbid_solving, rewritten

FIVE = "solve -n 5 --cards 2 --ranks 4 --effort 0.002"
SIGMAS = 4


@cache
def estimate(rules, objective="points", habits=(), effort=0.002):
    return ct.solve(rules, objective, dict(habits), method="sampled", effort=effort, cache=False)


@pytest.fixture(scope="module")
def five_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sampled") / "five.solution"
    estimate(ct.Rules(5, 2, ranks=4)).save(path)
    return path


def check_against(solution, values, gains):
    """The values are unbiased, and no bound passes the true gain."""
    found = solution.estimate
    assert np.all(abs(np.subtract(values, found.values)) <= SIGMAS * np.array(found.value_errors))
    slack = SIGMAS * np.array(found.deviation_errors) + 1e-9
    assert np.all(solution.gain_lower_bounds <= np.array(gains) + slack)


@pytest.mark.parametrize(
    ("rules", "objective", "habits"),
    [
        (ct.Rules(3, 2, suits=3, ranks=3, turned="KH", scoring="miss-penalty"), "margin", ()),
        (ct.Rules(3, 2, "NT", suits=2, ranks=4, hook=False), "points", ((2, "coin+greedy"),)),
        (ct.Rules(2, 2, ranks=3, free_lead=True), "points", ((2, "trump"), (1, "duck"))),
    ],
)
@pytest.mark.slow
def test_the_policy_is_what_was_measured_and_what_is_certified(rules, objective, habits):
    solution = estimate(rules, objective, habits, 0.01)
    slow, fast = evaluate(rules, solution.strategy.policy, objective), exact_certificate(solution)
    check_against(solution, list(slow.values), list(slow.gains))
    assert fast.values == pytest.approx(list(slow.values), abs=1e-5)
    assert fast.gains == pytest.approx(list(slow.gains), abs=1e-5)


@pytest.mark.parametrize("rules", [ct.Rules(3, 2, ranks=6), ct.Rules(4, 2, ranks=4)], ids=str)
@pytest.mark.slow
def test_an_estimate_is_near_an_equilibrium(rules):
    solution = estimate(rules, effort=0.06)
    exact = exact_certificate(solution)
    check_against(solution, exact.values, exact.gains)
    assert max(exact.gains) < 0.03  # random play leaves each seat more than a point


@pytest.mark.slow
def test_the_bounds_find_most_of_a_large_gain():
    solution = estimate(ct.Rules(3, 2, ranks=5), "points", ((1, "max"), (3, "random")), 0.02)
    exact = exact_certificate(solution)
    check_against(solution, exact.values, exact.gains)
    for seat in 0, 2:
        assert solution.gain_lower_bounds[seat] > 0.9 * exact.gains[seat] > 0.5


def test_contexts_keep_the_hook():
    rules = ct.Rules(7, 2)
    game, examples = build_game(rules, POINTS), tables.context_examples(6)
    for bids in product(range(3), repeat=6):
        earlier = views.Earlier(0, 0, 0, 0)
        for seat, bid in enumerate(bids):
            earlier = views.after_bid.py_func(earlier, seat, bid)
        assert views.context.py_func(earlier) == tables.context_of(bids)
        assert rules.legal_bids(examples[tables.context_of(bids)]) == rules.legal_bids(bids)
        barred = views.barred_bid.py_func(game, 6, earlier)
        assert tuple(bid for bid in range(3) if bid != barred) == rules.legal_bids(bids)


@pytest.mark.slow
def test_ten_players_have_a_policy_everywhere():
    rules, chooser = ct.Rules(10, 2, turned="7D"), random.Random(1)
    solution = estimate(rules)
    assert not solution.certified and solution.gains is None and solution.nash_conv is None
    assert "estimate" in repr(solution)
    for _ in range(30):
        cards = chooser.sample(rules.deck, 20)
        state = State(History(rules), tuple(zip(cards[::2], cards[1::2], strict=True)))
        while not state.history.is_over:
            info = state.info_set
            policy = solution.policy(info.hand, info.history.bids, info.history.played)
            assert set(map(str, policy)) == set(map(str, info.legal_actions))
            assert sum(policy.values()) == pytest.approx(1) and min(policy.values()) >= 0
            state = state.after(chooser.choice(info.legal_actions))


@pytest.mark.slow
def test_the_seed_alone_decides_the_bits(monkeypatch, tmp_path):
    def saved(threads, seed):
        monkeypatch.setenv("CUTTHROAT_THREADS", threads)
        rules = ct.Rules(2, 2, ranks=3)
        solution = ct.solve(rules, method="sampled", seed=seed, effort=0.002, cache=False)
        solution.save(tmp_path / "saved")
        return (tmp_path / "saved").read_bytes(), solution.values

    first = saved("1", 5)
    assert saved("3", 5) == first and saved("1", 6)[1] != first[1]


@pytest.mark.slow
def test_the_command_labels_and_caches_its_estimate(command, monkeypatch, five_file):
    solved = command(f"{FIVE} --format json")
    answer = solved.json
    assert solved.status == 0 and answer["method"] == "sampled" and answer["certified"] is False
    assert answer["gains"] is answer["nash_conv"] is answer["target"] is None
    for name in "values", "value_errors", "gain_lower_bounds", "gain_lower_bound_errors":
        assert answer[name] == getattr(ct.load(five_file), name) and len(answer[name]) == 5
    assert command("show --format json", five_file).out == solved.out
    (entry,) = command("cache --format json").json["entries"]
    assert entry["kind"] == "estimate" and "seed 0, effort 0.002" in entry["game"]
    forbid_solving(monkeypatch)
    assert "no target" in command(f"{FIVE} --target 0.01").err
    for change in "--seed 1", "--effort 0.003":
        with pytest.raises(pytest.fail.Exception, match="solved again"):
            command(f"{FIVE} {change}")


@pytest.mark.parametrize(
    "part",
    [
        "",
        "--seat 1",
        "--seat 5",
        "--bids 2,2,2",
        "--bids 0,0,0,0,0",
        "--bids 0,1,0,0,0 --played AC",
    ],
)
@pytest.mark.slow
def test_every_part_prints_in_every_format(command, five_file, part):
    for format in "table", "markdown", "latex":
        status, out, _ = command(f"show {part} --format {format}", five_file)
        assert status == 0 and "not a certified equilibrium" in " ".join(out.split())
    rows = list(csv.DictReader(io.StringIO(command(f"show {part} --format csv", five_file).out)))
    assert len(rows) == len(command(f"show {part} --format json", five_file).json["strategy"])
    solution = ct.load(five_file)
    for row in rows[::37]:
        assert row["certified"] == "false"
        if "hand" in row:
            chance = solution.policy(row["hand"], row["earlier_bids"]).get(1, 0)
            assert float(row["bid_1"]) == chance and 0 <= float(row["arises"]) <= 1
        else:
            policy = solution.policy(
                [row["first_card"], row["second_card"]], row["bids"], row["played"]
            )
            assert float(row["play_first"]) == policy[row["first_card"]]


@pytest.mark.parametrize("part", ["", "--bids 1", "--bids 2,2,2", "--bids 0,0,1,0,0 --played JC"])
def test_grids_mark_what_too_few_deals_reached(command, five_file, part):
    rows = command(f"show {part} --format json", five_file).json["strategy"]
    counted = [row for row in rows if row["deals"] is not None and row.get("bids_so", 1)]
    counted = [row for row in counted if part or row["seat"] == 1]
    assert counted and all(row["too_few_deals"] == (row["deals"] < 100) for row in counted)
    out = " ".join(command(f"show {part}", five_file).out.split())
    is_marked = any(row["too_few_deals"] for row in counted)
    assert ("A question mark means" in out) == ("?" in out) == is_marked
    if not part:  # seat 1's rarest hands have about 100 deals each, and the rest more
        assert {row["too_few_deals"] for row in counted} == {False, True}


@pytest.mark.slow
def test_the_deals_of_a_cell_are_those_that_reached_it():
    """Seat 1 meets every training deal, so each class has its share of them."""
    rules = ct.Rules(2, 2, ranks=4)
    solution = estimate(rules)
    deals, sizes = solution.strategy.bid_deals(()), np.array(hand_classes(rules).sizes)
    assert sum(deals) == pytest.approx(6.2 * solution.estimate.deals, rel=0.01)
    assert deals == pytest.approx(sum(deals) * sizes / sizes.sum(), rel=0.2)


@pytest.mark.slow
def test_a_habit_has_no_count_of_deals(command):
    flags = "solve -n 2 --cards 2 --ranks 3 --method sampled --effort 1e-6 --habit 1=coin+greedy"
    for part in "--seat 1", "--bids 0,0":
        assert "?" not in command(f"{flags} {part}").out
        rows = command(f"{flags} {part} --format json").json["strategy"]
        assert {(row["deals"], row["too_few_deals"]) for row in rows} == {(None, None)}


def test_the_guide_states_its_cost_and_its_worst_loss(command, five_file):
    out = " ".join(command("show", five_file).out.split())
    assert re.search(
        r"costs a seat about .*\d ± [\d.]+ points .* does worst .*\d ± [\d.]+ on aver", out
    )


def test_an_old_file_says_what_it_lacks(command):
    path = DATA / "v2-two-card-sampled.solution"
    lead = "--bids " + ",".join("0" * ct.load(path).rules.players)
    summary, play = (" ".join(command(f"show {part}", path).out.split()) for part in ("", lead))
    assert "cannot be marked" in summary and "cannot be marked" in play
    assert "cost and worst loss are unknown" in summary
    assert {row["deals"] for row in command("show --format json", path).json["strategy"]} == {None}


@pytest.mark.slow
def test_a_time_limit_gives_what_was_reached(command, cache_folder):
    status, out, err = command("solve -n 2 --cards 2 --method sampled --max-time 0.001")
    assert status == 3 and "cut short" in " ".join(out.split()) and "Time ran out" in err
    assert not list(cache_folder.glob("*"))


def test_progress_is_heard_and_can_interrupt(cache_folder):
    heard = []

    def listen(event):
        heard.append(event)
        if isinstance(event, ct.Progress) and event.done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ct.solve(ct.Rules(5, 2, ranks=3), progress=listen)
    assert heard[0].startswith("Estimating") and not list(cache_folder.glob("*"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("solve -n 6 --cards 2 --method cfr", "method sampled"),
        ("solve -n 6 --cards 2 --trump AT", "respond and advise"),
        ("solve -n 6 --method sampled", "two cards only"),
        ("solve -n 6 --cards 3", "advise"),
        ("solve -n 6 --cards 2 --seed -1", "seed"),
        ("solve -n 6 --cards 2 --effort 0", "effort"),
        ("solve -n 6 --cards 2 --effort nan", "effort"),
        ("solve -n 6 --cards 2 --effort 1e9", "at most 1000"),
        ("solve -n 6 --cards 2 --bids 0,0,0,0,0,0 --seat 3", "--played"),
    ],
)
def test_refusals_come_before_any_work(command, monkeypatch, flags, cause):
    forbid_solving(monkeypatch)
    status, out, err = command(flags)
    assert (status, out) == (2, "") and cause in err and err.count("\n") == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda _, arrays: arrays.update(play=arrays["play"][:, :-1]),
        lambda _, arrays: arrays.update(bids=arrays["bids"] / 2),
        lambda _, arrays: arrays.pop("play_deals"),
        lambda _, arrays: arrays.update({"runs/1": arrays["runs/1"] + 3}),
        lambda _, arrays: arrays.update({"prices/2": arrays["prices/2"] * np.nan}),
        lambda meta, _: meta["estimate"]["values"].pop(),
        lambda meta, _: meta["job"].update(effort="lots"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(five_file, tmp_path, damage):
    path = tmp_path / "damaged"
    path.write_bytes(five_file.read_bytes())
    rewritten(path, damage)
    with pytest.raises(ct.InputError, match="not a valid solution"):
        ct.load(path)
