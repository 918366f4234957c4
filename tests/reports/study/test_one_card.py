"""The one-card chapters: sentences and tables follow the numbers."""

import re
from fractions import Fraction

import pytest

from gametree.rules import Rules
from reports.study.content import Figure, NamedTable
from reports.study.figures import drawing, to_figure
from reports.study.maths import plain_maths, plain_paragraph, with_arithmetic
from reports.study.one_card import habits, more, seat_one
from reports.study.one_card.cut_offs import advice, name_range, shifts
from reports.study.one_card.examples import worked_example
from reports.study.one_card.habit_cases import Case
from reports.study.phrases import between, how_many, rough, runs, small, trend
from reports.study.sources import Sources
from solver.analysis.cut_offs import checks
from solver.analysis.cut_offs.effects import sacrifices, steps_up
from solver.analysis.cut_offs.turns import chances_from, ladder_cards, turn_after
from solver.storage.cache import usual_folder


@pytest.fixture(scope="module")
def sources():
    return Sources(quick=True, cache=usual_folder())


def tables(chapter):
    return {part.name: part.table for part in chapter.all_parts if isinstance(part, NamedTable)}


def test_a_worked_example_counts_to_the_known_chance(sources):
    parts = worked_example("the dealer", sources.solve(Rules(3)), (1, 1))
    text = plain_paragraph(" ".join(part for part in parts if isinstance(part, str)))
    assert "114/230" in text  # 6 x 19 of the 10 x 23 deals
    assert re.search(r"bid 1\. The same count for the trump 9 gives 39\.1%", text)
    assert "threshold of" not in text  # the study has already derived it


@pytest.mark.slow
def test_a_false_claim_stops_the_study(sources, monkeypatch):
    monkeypatch.setattr(checks, "leader_win", lambda rules, card: Fraction(1, 2))
    with pytest.raises(AssertionError, match="Fact 1.3 of the study is false"):
        seat_one.chapter(sources)


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"\frac{\binom{51 - b}{n - 1}}{\binom{51}{2}}", "C(51 − b, n − 1) / C(51, 2)"),
        (r"\frac{5(1 - p) + 6p}{2} \le \frac{1}{s}", "(5(1 − p) + 6p) / 2 ≤ 1/s"),
        (r"u_{i-1} &= 1{,}225 \times \text{so}", "uᵢ₋₁ = 1,225 × so"),
    ],
)
def test_mathematics_reads_as_plain_text(source, plain):
    assert plain_maths(source) == plain


def test_arithmetic_is_marked_as_mathematics():
    marked = with_arithmetic("Seat 2 has 46 - 1 = 45, so 6 × 45/2 = 1,350. Bid 1.")
    assert marked == r"Seat 2 has $46 - 1 = 45$, so $6 \times 45/2 = 1{,}350$. Bid 1."


def test_the_first_chapter_gives_the_known_cut_offs(sources):
    chapter = seat_one.chapter(sources)
    rows = tables(chapter)["seat-1-cut-offs"].rows
    assert rows[1:3] == [["3", "side J+", "any card"], ["4", "trump 3+", "3+"]]
    # A king wins (52 - n)/51 of the time, which is above 5/11 up to 28 players.
    assert tables(chapter)["seat-1-large-tables"].rows[-1] == ["29 to 52", "trump A", "A"]
    assert "5/11" in chapter.answers[1]


def test_a_habit_moves_the_known_cut_offs(sources):
    case = Case.of(sources, "trump", Rules(3), 1)
    assert [(shift.where, shift.what) for shift in case.shifts] == [
        ("seat 2 after 1", "trump 4+ → trump 9+"),
        ("seat 3 after 1,1", "trump 10+ → trump Q+"),
    ]
    assert float(case.own_loss) == pytest.approx(19784 / 5525 - 3.44353, abs=1e-5)


def test_sentences_on_habits_follow_the_cases(sources):
    trump, coin = ([Case.of(sources, it, Rules(n), 1) for n in (3, 4)] for it in ("trump", "coin"))
    assert habits.directions(trump).endswith("rises with 3 players, and falls with 4 players.")
    assert habits.directions(coin).endswith("falls with 3 and 4 players.")
    words = habits.costs({"trump": trump[:1], "coin": coin[:1]}, "So")
    assert words.startswith("So, the trump bidder loses up to 0.14, and the dealer gains")
    assert words.endswith("and the dealer gains up to 0.48.")


def test_only_margin_gives_up_points_of_its_own(sources):
    for_points, for_margin = (sources.solve(Rules(3), aim) for aim in ("points", "margin"))
    assert sacrifices(for_points) == (0, 0)
    assert sacrifices(for_margin)[0] == pytest.approx(3 / 52)  # the side tens
    assert [shift.what for shift in shifts(for_points, for_margin, [1])] == ["side J+ → side 10+"]


def test_sentences_on_seats_follow_the_solutions(sources):
    trump, plain = (
        {players: sources.solve(Rules(players, trump=suit)) for players in (2, 3, 4)}
        for suit in ("S", "NT")
    )
    assert more.best_seats(trump) == (
        "seat 1 does best with 2 players, and the seat just before the dealer does best with 3 and "
        "4 players"
    )
    assert more.best_seats(plain).endswith("and the dealer tie for best with 4 players")
    assert steps_up([trump[3]]) == [2]  # from any trump to the 4


def test_a_row_that_is_no_cut_off_is_spelled_out(sources):
    rules = Rules(3, scoring="7 + bid")
    turn = turn_after(sources.solve(rules))
    assert "50% with a side jack" in advice(turn)
    trained = [0.06 + 0.9 * one for one in chances_from(rules, 20)]
    assert advice(turn._replace(ones=trained)) == "trump 9+"
    top = len(ladder_cards(rules))
    assert name_range(rules, [top - 1, top - 3]) == "trump Q+ to A"


def test_phrases_follow_their_numbers():
    words = [trend(values) for values in ([1, 1, 2], [2, 1], [1, 1], [1, 2, 1])]
    assert words == ["rises", "falls", "stays the same", "moves both ways"]
    assert runs([8, 2, 3, 5, 6, 7]) == "2, 3 and 5 to 8"
    assert [how_many(count, 2) for count in range(3)] == ["none of the 2", "1 of the 2", "both"]
    assert (between([2, 1], rough), between([1, 1.001], rough)) == ("1.00 to 2.00", "1.00")
    assert [small(cost) for cost in (0, 1e-9, 0.00123)] == ["0", "<0.0001", "0.0012"]


def test_figures_repeat_exactly_and_share_no_ids():
    def draw(name) -> Figure:
        with drawing(2, 2) as figure:
            figure.subplots().plot([1, 2], marker="o")
            return to_figure(name, "A line", figure)

    first, second = draw("first"), draw("second")
    assert draw("first") == first
    first_ids, second_ids = (set(re.findall(r' id="(.*?)"', f.svg)) for f in (first, second))
    assert first_ids and not first_ids & second_ids
