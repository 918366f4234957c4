import random
from collections import Counter
from fractions import Fraction

import pytest

import cutthroat as ct
from gametree.situation import read_info_set
from solver.analysis.drills.drawing import FIRST_BID, ChoiceKind, draw_choice
from solver.analysis.drills.record import add_answer, marked, read_answers, weights
from tests.support.paths import ROOT

RULES = ct.Rules(3, ranks=6)


@pytest.fixture(scope="module")
def solution():
    return ct.solve(RULES)


def drawn(solution, answers, count):
    chance = random.Random(1)
    return [draw_choice(solution, weights(answers), chance) for _ in range(count)]


def test_an_answer_costs_its_exact_loss():
    """Seat 1 of four takes the trick with a side ace unless one of the three holds a trump."""
    solution, win = ct.solve(ct.Rules(4)), Fraction(38 * 37 * 36, 51 * 50 * 49)
    info = read_info_set(solution.rules, "AH", "", "")
    wrong, right = (marked("q", solution, info, bid) for bid in "10")
    assert wrong.loss == pytest.approx(5 * (1 - win) - 6 * win) and wrong.is_mistake
    assert (right.loss, right.is_mistake, wrong.best) == (0, False, 0)
    with pytest.raises(ct.InputError, match="one of 0, 1"):
        marked("q", solution, info, "2")


@pytest.mark.slow
def test_questions_are_real_choices_and_mistakes_come_back(solution):
    usual = drawn(solution, [], 100)
    for info in usual:
        advice = ct.advise(RULES, info.hand, info.history.bids)
        assert 0.05 < abs(advice.values[0] - advice.values[1]) <= 3 and not advice.off_path
    counts = Counter(map(ChoiceKind.of, usual))
    kind, before = counts.most_common()[1]
    info = next(info for info in usual if ChoiceKind.of(info) == kind)
    wrong, right = sorted((marked("q", solution, info, b) for b in "01"), key=lambda a: -a.loss)
    assert Counter(map(ChoiceKind.of, drawn(solution, [wrong] * 3, 100)))[kind] > 1.8 * before
    assert weights([wrong] * 3 + [right] * 5)(kind) == 1


@pytest.mark.slow
def test_a_game_without_real_choices_is_refused():
    with pytest.raises(ct.InputError, match="forced, tied or obvious"):
        drawn(ct.solve(ct.Rules(2, suits=1, ranks=2)), [], 1)


def test_the_first_answer_stands_and_is_kept(solution, tmp_path):
    info, path = read_info_set(RULES, "AH", "", ""), tmp_path / "new" / "record.json"
    answers = [marked(name, solution, info, bid) for name, bid in ("a0", "a1", "b1")]
    for answer in answers:
        add_answer(path, answer)
    assert read_answers(path) == answers[::2]


def test_a_record_of_version_1_opens():
    (answer,) = read_answers(ROOT / "tests/data/drill-record-1.json")
    assert answer.kind == ChoiceKind(1, FIRST_BID, 0) and answer.is_mistake


@pytest.mark.parametrize(
    "text", ["", "[1]", '{"format": "cutthroat-drills", "version": 1, "answers": [[1]]}']
)
def test_a_damaged_record_is_not_written_over(solution, tmp_path, text):
    (path := tmp_path / "record.json").write_text(text)
    with pytest.raises(ct.InputError, match="record.json, is damaged"):
        add_answer(path, marked("q", solution, read_info_set(RULES, "AH", "", ""), "0"))
    assert path.read_text() == text
