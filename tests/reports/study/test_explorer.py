"""The explorer, driven in headless Chromium and compared with the solutions behind it."""

import html
import json
import re

import pytest

import cutthroat as ct
from gametree.symmetry import hand_classes
from reports.study.content import Chapter
from reports.study.explorer import explorer_data
from reports.study.page import page_html
from reports.two_card.hands import CLEAR

pytestmark = pytest.mark.slow

HOSTILE = "</script><script>document.title = 'broken'</script>"
PHONE_WIDTH = 340
GAMES = {
    "plain": (ct.Rules(4), None),
    "no trump": (ct.Rules(4, trump="NT"), None),
    "coin": (ct.Rules(4), {1: "coin"}),
    "penalty": (ct.Rules(3, scoring="miss-penalty"), None),
    "two cards": (ct.Rules(2, cards=2, ranks=5), None),
}
VISITS = {
    "first seat": ("plain", ()),
    "third seat": ("plain", (1, 0)),
    "forced dealer": ("plain", (0, 1, 0)),
    "free dealer": ("plain", (1, 1, 0)),
    "off path": ("no trump", (0, 1)),
    "habit's seat": ("coin", ()),
    "after the habit": ("coin", (1,)),
    "negative values": ("penalty", (1,)),
    "two cards": ("two cards", ()),
    "two cards, hooked": ("two cards", (1,)),
}
DRIVER = """<script type="module">
const text = (id) => document.getElementById(id).textContent;
const explorer = document.getElementById("explorer");
explorer.style.width = "%dpx";
const seen = {};
for (const [visit, picks] of Object.entries(%s)) {
  for (const [name, value] of Object.entries(picks)) {
    const menu = document.getElementById(`pick-${name}`);
    menu.value = value;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const cells = {};
  for (const cell of explorer.querySelectorAll("#grids button")) {
    cell.click();
    const row = cell.closest("tr"), column = cell.closest("td").cellIndex;
    const ranks = row.cells[0].textContent + row.closest("table").rows[0].cells[column].textContent;
    cells[cell.value] = { text: cell.textContent, ranks, detail: text("hand") };
  }
  seen[visit] = {
    cells, remarks: text("situation"), values: text("seat-values"), title: document.title,
    habits: [...document.getElementById("pick-habit").options].map((option) => option.value),
    width: explorer.scrollWidth,
  };
}
document.body.innerHTML = "<output></output>";
document.querySelector("output").textContent = JSON.stringify(seen);
</script>"""


@pytest.fixture(scope="module")
def solutions(chromium):
    return {
        name: ct.solve(rules, habits=habits, cache=False) for name, (rules, habits) in GAMES.items()
    }


@pytest.fixture(scope="module")
def seen(chromium, solutions, tmp_path_factory):
    """What the page showed on each visit."""
    data = explorer_data(list(solutions.values()))
    games = dict(zip(solutions, data["games"], strict=True))
    games["plain"]["verdict"] = HOSTILE
    picks = {
        visit: {name: games[game][name] for name in ("cards", "players", "trump", "habit")}
        | {"seat": len(bids) + 1}
        | {f"bid-{seat}": bid for seat, bid in enumerate(bids, 1)}
        for visit, (game, bids) in VISITS.items()
    }
    page = page_html([Chapter("chapter", HOSTILE, [HOSTILE])], data, quick=False)
    folder = tmp_path_factory.mktemp("explorer")
    file = folder / "index.html"
    file.write_text(page + DRIVER % (PHONE_WIDTH, json.dumps(picks)), encoding="utf-8")
    ran = chromium(file, "--dump-dom")
    output = re.search(r"<output>(\{.*)</output>", ran.stdout)
    assert output, ran.stderr
    return json.loads(html.unescape(output[1]))


@pytest.mark.parametrize("visit", VISITS)
def test_every_cell_agrees_with_the_solution(seen, solutions, visit):
    game, bids = VISITS[visit]
    solution, cells = solutions[game], seen[visit]["cells"]
    hands = hand_classes(solution.rules).hands
    assert len(cells) == len(hands)
    values = solution.strategy.bid_values(bids)
    for index, hand in enumerate(hands):
        name = " ".join(map(str, hand))
        cell, policy = cells[name], solution.policy(name, bids=list(bids))
        assert cell["ranks"] == "".join(card[0] for card in name.split())
        assert policy[int(cell["text"][0])] == pytest.approx(max(policy.values()), abs=1e-3)
        assert cell["text"].endswith("*") == (round(max(policy.values()), 3) < CLEAR)
        lines = re.findall(r"Bid (\d): (\S+) points, chosen ([\d.]+)%", cell["detail"])
        assert [int(bid) for bid, _, _ in lines] == list(policy)
        for bid, value, percent in lines:
            assert float(value) == pytest.approx(float(values[int(bid)][index]), abs=6e-4)
            assert float(percent) / 100 == pytest.approx(float(policy[int(bid)]), abs=6e-4)
    shown = [float(value) for value in re.findall(r"-?\d\.\d{3}", seen[visit]["values"])]
    assert shown == pytest.approx([float(value) for value in solution.values], abs=6e-4)


@pytest.mark.parametrize(
    ("mark", "visits"),
    [
        ("Forced", {"forced dealer"}),
        ("Off path", {"off path"}),
        ("habit, not advice", {"habit's seat"}),
        ("only 0 or 2", {"two cards, hooked"}),
    ],
)
def test_special_situations_are_marked(seen, mark, visits):
    assert {visit for visit in seen if mark in seen[visit]["remarks"]} == visits


def test_only_solved_habits_are_offered(seen):
    assert seen["first seat"]["habits"] == ["none", "seat 1: coin"]
    assert seen["off path"]["habits"] == ["none"]


def test_it_fits_a_phone(seen):
    assert {visit["width"] for visit in seen.values()} == {PHONE_WIDTH}


def test_text_never_runs_as_a_script(seen):
    assert seen["first seat"]["title"] != "broken"
