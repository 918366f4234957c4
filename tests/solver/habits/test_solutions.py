"""A solution stands wherever a habit or a bot does."""

import pytest

import cutthroat as ct
from tests.support.paths import DATA
from tests.support.reference import evaluate

RULES = ct.Rules(3, 2, suits=3, ranks=2)


def losing(scores):
    """Its solution's cards are ones that no free seat would play."""
    return [-score for score in scores]


def mixed(by_seat):
    return lambda turn: by_seat[turn.history.seat].chances(turn)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["cfr", "explicit"])
@pytest.mark.parametrize("seat", [1, 2, 3])
def test_a_seat_bids_and_plays_as_the_solution_does(seat, method, tmp_path):
    given = ct.solve(RULES, losing, {2: "coin"}, target=0.1, method="explicit")
    found = ct.solve(RULES, habits={seat: given}, method=method)
    found.save(tmp_path / "locked")
    loaded, policies = ct.load(tmp_path / "locked"), [found] * 3
    policies[seat - 1] = given
    truth = evaluate(RULES, mixed(policies), locked={seat - 1: (True, True)})
    assert found.values == pytest.approx(truth.values, abs=1e-6)
    assert found.gains == pytest.approx(truth.gains, abs=1e-6) and found.gains[seat - 1] > 0.05
    assert (
        found.nash_conv == pytest.approx(sum(truth.free_gains), abs=1e-6) and found.reached_target
    )
    assert evaluate(RULES, loaded.chances).gains == pytest.approx(truth.gains, abs=1e-6)
    assert loaded.job.is_locked(seat - 1)


@pytest.mark.slow
def test_one_seat_responds_to_a_saved_solution(command, tmp_path):
    rules, path = ct.Rules(2, 2, ranks=4), tmp_path / "my, odd+name"
    (given := ct.solve(rules, losing, method="explicit")).save(path)
    best = ct.exploitability(rules, given)
    response = ct.respond(rules, {1: path}, seat=2, others="fixed")
    assert response.solution.values[1] == pytest.approx(best.values[1] + best.gains[1], abs=1e-4)
    other = ct.solve(rules, habits={1: ct.Habit(bid=given, play=ct.solve(rules))})
    assert other.values[0] > ct.solve(rules, habits={1: given}).values[0] + 0.05
    table = "-n 2 --cards 2 --ranks 4"
    for line in f"respond {table}", f"advise {table} --hand AS,QH --bids 1":
        assert command(line, "--habit", f"1={path}").status == 0
    with pytest.raises(ct.InputError, match="Use method exact"):
        ct.advise(rules, "AS QH", [1], habits={1: path}, method="estimate")


@pytest.mark.slow
def test_a_dealer_whose_cards_are_not_stored_is_refused(monkeypatch):
    given = ct.solve(RULES, target=0.1)
    monkeypatch.setattr("solver.methods.two_card.tuning._MAX_STORED_BYTES", 0)
    with pytest.raises(ct.InputError, match="cannot lock the play of seat 3"):
        ct.solve(RULES, habits={3: given})


@pytest.mark.slow
def test_a_saved_solution_is_a_bot_in_the_hands_that_it_solves(command, tmp_path):
    (given := ct.solve(ct.Rules(2), habits={1: "max"})).save(path := tmp_path / "bold.solution")
    found = command("match -n 2 --cards 1 --games 8 --format json --bots", f"{path},coin").json
    assert found["totals"] == ct.match(ct.Rules(2), [given, "coin"], 8).totals
    assert found["standings"][0]["name"] == "bold.solution"
    whole = command("match -n 2 --ranks 2 --trump S --games 2 --bots", f"{path},coin")
    assert whole.status == 2 and "The solution is for" in whole.err
    ct.solve(ct.Rules(2, ranks=2)).save(path)
    whole = command("match -n 2 --ranks 2 --trump S --games 2 --bots", f"{path},coin")
    assert whole.status == 0 and "1 of the 7 hands" in whole.err


def test_a_released_file_keeps_the_seat_that_follows_a_solution():
    solution = ct.load(DATA / "v6-two-card-followed.solution")
    lock = solution.job.locks[0]
    assert lock.followed and not solution.job.is_locked(1)
    assert solution.gains[0] > 4 and solution.nash_conv < 0.001  # seat 1 plays to lose
