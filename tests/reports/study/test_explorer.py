"""The explorer, driven in headless Chromium and compared with the solutions behind it."""

import re
from urllib.parse import urlencode

import pytest

import cutthroat as ct
from gametree.symmetry import hand_classes
from reports.study.content import Chapter
from reports.study.explorer import explorer_data
from reports.study.page import page_html
from reports.two_card.hands import CLEAR

pytestmark = pytest.mark.slow

HOSTILE = "</script><script>document.title = 'broken'</script>"
PHONE_WIDTH = 360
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
READ_CELLS = """() => {
  const cells = {};
  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (selector, value) => all(selector).find((it) => it.value === value);
  const tabs = all(".range-tab").map((tab) => tab.value);
  for (const tab of tabs.length ? tabs : [null]) {
    named(".range-tab", tab)?.click();
    for (const name of all(".range-cell").map((cell) => cell.value)) {
      named(".range-cell", name).click();
      const [ranks, text] = [...named(".range-cell", name).children].map((it) => it.textContent);
      cells[name] = { ranks, text, detail: document.getElementById("hand").textContent };
    }
  }
  return cells;
}"""


@pytest.fixture(scope="module")
def solutions(browser):
    return {
        name: ct.solve(rules, habits=habits, cache=False) for name, (rules, habits) in GAMES.items()
    }


@pytest.fixture(scope="module")
def study(solutions, tmp_path_factory):
    """The page's address, and each game's settings there."""
    data = explorer_data(list(solutions.values()))
    games = dict(zip(solutions, data["games"], strict=True))
    games["plain"]["verdict"] = HOSTILE
    file = tmp_path_factory.mktemp("explorer") / "index.html"
    chapter = Chapter("chapter", HOSTILE, [HOSTILE, "You hold TS."])
    file.write_text(page_html([chapter], data, quick=False), encoding="utf-8")
    names = "cards", "players", "trump", "habit"
    return file.as_uri(), {key: {name: game[name] for name in names} for key, game in games.items()}


@pytest.fixture(scope="module")
def phone(browser):
    with browser.new_context(viewport={"width": PHONE_WIDTH, "height": 740}) as context:
        yield context.new_page()


def opened(page, study, game, bids=()):
    address, settings = study
    page.goto(f"{address}?{urlencode(settings[game] | {'bids': ''.join(map(str, bids))})}")
    return page


@pytest.fixture(scope="module")
def seen(phone, study):
    """What the page showed on each visit."""
    return {
        visit: {
            "cells": opened(phone, study, game, bids).evaluate(READ_CELLS),
            "remarks": phone.inner_text("#situation"),
            "values": phone.inner_text("#seat-values"),
            "title": phone.title(),
            "width": phone.evaluate("document.documentElement.scrollWidth"),
        }
        for visit, (game, bids) in VISITS.items()
    }


@pytest.mark.parametrize("visit", VISITS)
def test_every_cell_agrees_with_the_solution(seen, solutions, visit):
    game, bids = VISITS[visit]
    solution, cells = solutions[game], seen[visit]["cells"]
    hands = hand_classes(solution.rules).hands
    assert len(cells) == len(hands)
    values = solution.strategy.bid_values(bids)
    for index, hand in enumerate(hands):
        name = " ".join(map(str, hand)).replace("T", "10")
        cell, policy = cells[name], solution.policy(name, bids=list(bids))
        assert cell["ranks"] == " ".join(card[:-1] for card in name.split())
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


def test_the_address_holds_the_position(phone, study):
    opened(phone, study, "plain")
    phone.select_option("#pick-seat", "3")
    phone.select_option("#pick-bid-1", "1")
    phone.click(".range-cell[value='10S']")
    shown = phone.inner_text("#solved")
    assert "bids=10" in phone.url and "10S" in phone.inner_text("#hand")
    phone.reload()
    assert phone.inner_text("#solved") == shown
    phone.go_back()
    assert [phone.input_value(f"#pick-{name}") for name in ("seat", "bid-1")] == ["3", "0"]


def test_a_missing_combination_is_named_and_nothing_is_changed(phone, study):
    opened(phone, study, "coin")
    assert "no trump (not solved)" in phone.inner_text("#pick-trump")
    phone.select_option("#pick-trump", "no trump")
    assert phone.input_value("#pick-habit") == "seat 1: coin"
    assert "has not solved" in phone.inner_text("#missing") and not phone.is_visible("#grid")
    phone.click("text=Change habit to “none”")
    assert phone.is_visible("#grid") and phone.input_value("#pick-trump") == "no trump"


@pytest.mark.parametrize("bids", [(0, 0, 0, 0), (2,), ("constructor",)])
def test_bids_that_do_not_fit_the_table_are_named(phone, study, bids):
    opened(phone, study, "plain", bids)
    assert phone.is_visible("text=Start from seat 1") and not phone.is_visible("#grid")


def test_the_grid_is_one_tab_stop_with_arrow_keys(phone, study):
    def after(*keys):
        for key in keys:
            phone.keyboard.press(key)
        return phone.evaluate("document.activeElement.value")

    opened(phone, study, "two cards").focus("#pick-seat")
    assert after("Tab", "ArrowRight", "Enter") == "One trump"
    assert after("Tab") == "AS AH"
    assert after("ArrowRight", "ArrowDown", "Enter") == "KS KH"
    assert phone.inner_text("#hand strong") == "KS KH"
    assert (after("End"), after("ArrowUp", "Home")) == ("KS 10H", "AS AH")
    after("Tab")
    assert not phone.evaluate("document.activeElement.closest('#grid')")


@pytest.mark.parametrize("game", ["plain", "two cards"])
def test_every_target_suits_a_finger(phone, study, game):
    sizes = opened(phone, study, game).eval_on_selector_all(
        "#solved button, #explorer select",
        "all => all.map((it) => Math.min(it.offsetWidth, it.offsetHeight))",
    )
    assert min(sizes) >= 44


def test_the_page_explains_itself_and_has_one_ten(phone, study):
    explorer = opened(phone, study, "plain").text_content("#explorer")
    for words in "must follow suit", "NashConv. The distance", "CFR. Counterfactual":
        assert words in explorer
    text = phone.inner_text("main")
    assert "You hold 10S." in text and not re.search(r"\bT[SHDC]?\b", text)


def test_it_fits_a_phone(seen):
    assert {visit["width"] for visit in seen.values()} == {PHONE_WIDTH}


def test_text_never_runs_as_a_script(seen):
    assert seen["first seat"]["title"] != "broken"
