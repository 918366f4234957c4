"""The screens Explore and Drill: their answers, and their main flows in Chromium."""

import re
import threading

import pytest
from playwright.sync_api import expect

import cutthroat as ct
from cutthroat.web import solving
from cutthroat.web.access import Access
from cutthroat.web.app import create_app
from solver.runtime.events import Progress
from solver.runtime.scope import report
from tests.support.web import assert_fits_a_phone, running

pytestmark = pytest.mark.slow

SMALL = {"players": "3", "ranks": "4"}


def position(rules, **table):
    return {"table": {"rules": rules, **table}}


@pytest.mark.parametrize(
    ("rules", "table", "options"),
    [
        ({}, {}, {}),
        ({}, {"habits": {1: "coin"}}, {"habits": {1: "coin"}}),
        ({}, {"objective": "margin"}, {"objective": "margin"}),
        ({}, {"objective": "win", "scores": "40,45,44"}, {"objective": ct.Win([40, 45, 44])}),
        ({"first_lead": "highest-bid"}, {}, {}),
        ({"bidding": "together"}, {}, {}),
    ],
)
def test_the_grid_and_the_values_are_the_solvers(server, rules, table, options):
    asked = position(SMALL | rules, **table) | {"bids": "1", "hands": {2: "KD"}}
    shown, game = server.answer("explore/position", asked), ct.Rules(3, ranks=4, **rules)
    solution, grid = ct.solve(game, **options), shown["grid"]
    for hand, cell in zip(grid["layout"]["hands"], grid["cells"], strict=True):
        chances = solution.policy(hand, [1]).values()
        assert [it["chance"] for it in cell] == pytest.approx(list(chances), abs=6e-4)
    assert shown["holding"]["chosen"] == ["KH"]
    best = ct.advise(game, "KD", [1], **options).best[0]
    assert f"bid {best}" in server.answer("explore/advice", asked)["summary"]
    assert "<p>1. " in server.answer("explore/reasons", asked)["steps"]


def test_a_forehead_hand_takes_the_cards_seen(server):
    asked = position(SMALL | {"forehead": "true"}) | {"hands": {1: "JH,AS"}}
    shown = server.answer("explore/position", asked)
    assert shown["grid"] is None and shown["holding"]["cards"] == ["JH", "AS"]
    assert server.answer("explore/advice", asked)["summary"].startswith("Best: bid 0")
    assert server.answer("explore/position", asked | {"bids": "0,0,0"})["has_ended"]


@pytest.mark.parametrize(
    ("asked", "status", "words"),
    [
        (position(SMALL, habits={1: "habit.py"}), 400, "only built-in"),
        (position(SMALL, habits={1: "../habit"}), 400, "only built-in"),
        (position(SMALL, habits={4: "coin"}), 400, "no seat 4"),
        (position(SMALL, objective="win"), 400, "each seat's total"),
        (position(SMALL) | {"bids": "0,0,1"}, 400, "The hook bars"),
        (position({"players": "4", "cards": "5"}, method="exact"), 413, "too large"),
        (
            position({"players": "4", "cards": "2", "first_lead": "dealer"}, method="exact"),
            413,
            "the dealer leads",
        ),
    ],
)
def test_refusals_name_their_cause(server, asked, status, words):
    assert words in server.refusal("explore/position", asked, status)


def test_a_solve_made_elsewhere_replaces_the_estimates(games, tmp_path, monkeypatch):
    monkeypatch.setattr("solver.engine.adviser._QUICK_SECONDS", -1)
    table = {"rules": {"players": "2", "cards": "2", "ranks": "3"}}
    with running(create_app(games, Access(), cache := tmp_path / "cache")) as server:
        assert not server.answer("explore/table", table)["is_solved"]
        ct.solve(ct.Rules(2, cards=2, ranks=3), session=ct.Session(cache=cache))
        assert server.answer("explore/table", table)["is_solved"]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_walk_by_keyboard_survives_reload_and_back(page):
    page.goto("/explore?players=2")
    page.get_by_role("button", name="Bid 0").focus()
    press(page, "ArrowRight", "Enter")
    expect(page.get_by_role("heading", name="Dealer to bid")).to_be_visible()
    press(page, "Tab", "ArrowRight", "ArrowRight", "Enter")
    expect(page).to_have_url("/explore?players=2&bids=1&hand2=QS")
    expect(page.get_by_role("heading", name="Why")).to_be_visible()
    expect(page.get_by_role("gridcell", name="QS")).to_be_focused()
    assert_fits_a_phone(page)
    shown = page.inner_text("main")
    page.reload()
    expect(page.get_by_role("heading", name="Why")).to_be_visible()
    assert page.inner_text("main") == shown
    page.go_back()
    expect(page.get_by_role("heading", name="Seat 1 to bid")).to_be_visible()


def test_two_cards_are_walked_to_the_end(page):
    page.goto("/explore?players=2&cards=2&ranks=5&bids=1,0")
    page.get_by_role("tab", name="A heart and a club").click()
    page.get_by_role("gridcell", name="AH 10C").click()
    page.get_by_role("button", name="Play ace of hearts").click()
    expect(page.get_by_role("heading", name="Dealer to play")).to_be_visible()
    page.get_by_text("Play a card without choosing a hand").click()
    page.get_by_role("grid", name="The card to play").get_by_role("gridcell", name="KH").click()
    expect(page.get_by_role("heading", name="Dealer to play")).to_be_hidden()
    assert_fits_a_phone(page)
    page.get_by_role("button", name="Play 10 of clubs").click()
    expect(page.get_by_role("heading", name="Dealer to play")).to_be_visible()
    page.get_by_role("gridcell", name="JD").click()
    page.get_by_role("button", name="Play jack of diamonds").click()
    expect(page.get_by_text("the scores are 0 and 5")).to_be_visible()


def test_a_larger_hand_is_chosen_from_the_deck_and_estimated(page):
    page.goto("/explore?players=3")
    page.get_by_label("Cards each").select_option("3")
    expect(page.get_by_role("heading", name="Choose the 3 cards")).to_be_visible()
    for card in "AS", "KS", "QS":
        page.get_by_role("gridcell", name=card).click()
    expect(page.locator(".answer")).to_contain_text(re.compile(r"Best: bid 3.*Estimate"))
    assert_fits_a_phone(page)


def test_a_long_solve_shows_progress_blocks_nothing_and_can_be_cancelled(page, server, monkeypatch):
    seat = solving._seat

    def slow_for_five(form, runner):
        while form.rules["players"] == "5":
            report(Progress("solving", 0.25))
            threading.Event().wait(0.02)
        return seat(form, runner)

    monkeypatch.setattr(solving, "_seat", slow_for_five)
    page.goto("/explore?players=5")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.25")
    assert server.answer("explore/position", position(SMALL))["turn"] == "Seat 1 to bid"
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    page.get_by_label("Players").select_option("3")
    expect(page.get_by_role("heading", name="Seat 1 to bid")).to_be_visible()


def test_a_drill_by_keyboard_counts_once_and_is_kept(page, games, cache_folder):
    page.goto("/drill")
    expect(page.get_by_role("button", name="Bid 0")).to_be_focused()
    press(page, "1")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    verdict, address = page.get_by_role("status").inner_text(), page.url
    page.reload()
    expect(page.get_by_role("status")).to_have_text(verdict, use_inner_text=True)
    expect(page.get_by_role("heading", name="Why")).to_be_visible()
    assert_fits_a_phone(page)
    press(page, "Enter")
    expect(page.get_by_role("button", name="Bid 0")).to_be_enabled()
    assert page.url != address
    with running(create_app(games, Access(), cache_folder)) as restarted:
        assert restarted.answer("drill/record")["figures"]["Answers"] == "1"


@pytest.mark.parametrize("rules", [{"forehead": "true"}, {"bidding": "together"}])
def test_a_drill_shows_only_what_the_seat_sees(server, rules):
    table = {"rules": SMALL | rules}
    shown = server.answer("drill/question", table | server.answer("drill/next", table))
    others = [seat for seat in shown["seats"] if not seat["is_to_act"]]
    if "forehead" in rules:
        assert not shown["cards"] and all(seat["card"] for seat in others)
    else:
        assert {(seat["bid"], seat["card"]) for seat in others} == {("bid hidden", None)}
