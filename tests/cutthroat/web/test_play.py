"""A game against the bots: its requests, and then its page in Chromium."""

import json

import pytest
from playwright.sync_api import expect

import cutthroat as ct
from gametree.game.rules import GameRules
from tests.support.web import assert_fits_a_phone

pytestmark = pytest.mark.slow


def new_game(server, seat=1, **rules):
    body = {"rules": {"players": "3"} | rules, "bots": ["solver"], "seed": 5, "seat": seat}
    return server.answer(f"play?game={server.answer('play/new', body)['game']}")


def place(state, **more):
    return {"game": state["game"], "version": state["version"], **more}


def test_a_move_is_checked_and_made_once(server, games, command, monkeypatch):
    start = new_game(server, cards="1")
    assert "cannot bid 2" in server.refusal("play/move", place(start, action=2))
    assert "your turn" in server.refusal("play/step", place(start))
    assert "nothing to undo" in server.refusal("play/undo", place(start))
    state = server.answer("play/move", place(start, action=1))
    assert "Another tab" in server.refusal("play/move", place(start, action=0), 409)
    assert "not your turn" in server.refusal("play/hint", place(state))
    state = server.answer("play/step", place(state))
    assert server.answer("play/undo", place(state)) == start

    lines = iter(["0", "quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    assert command("play", games / start["game"]).status == 0
    assert server.answer(f"play?game={start['game']}")["players"][0]["bid"] == 0


@pytest.mark.parametrize(
    ("rules", "seen"), [({"cards": "5"}, [0]), ({"cards": "1", "forehead": "true"}, [1, 2])]
)
def test_the_page_is_sent_only_the_cards_that_the_person_sees(server, rules, seen):
    sent = json.dumps(new_game(server, **rules))
    hands = GameRules(3, cards=int(rules["cards"])).deal(5, 0).hands
    shown = {card for hand in hands for card in hand if str(card) in sent}
    assert shown == {card for seat in seen for card in hands[seat]}


def test_bids_made_together_stay_hidden(server):
    state = new_game(server, seat=2, cards="1", bidding="together")
    state = server.answer("play/step", place(state))
    assert ([it["bid"] for it in state["players"]], state["moves"]) == (["?", None, None], [])


def test_a_game_by_keyboard_with_a_hint_an_undo_and_a_review(page, games):
    status, you = page.get_by_role("status"), page.get_by_role("list", name="You")

    def press(prompt, *keys):
        expect(status).to_contain_text(prompt)
        expect(page.locator("[data-arrows] :focus, .primary:focus")).to_be_visible()
        for key in keys:
            page.keyboard.press(key)

    page.goto("/play")
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Bot 1").select_option("solver")
    page.get_by_label("Cards in each hand").fill("1,1")
    page.get_by_label("Seed").fill("5")
    page.keyboard.press("Enter")
    press("Your bid", "Shift+Tab", "Enter")
    expect(page.get_by_role("button", name="Hint")).to_be_focused()
    best = int(page.locator(".keypad .hinted").inner_text())
    expect(status).to_contain_text(f"Hint: bid {best}")
    assert_fits_a_phone(page)
    page.keyboard.press("Tab")
    press("Your bid", str(best))
    expect(you).to_contain_text(f"Bid {best}, took 0")
    page.reload()
    expect(you).to_contain_text(f"Bid {best}, took 0")
    page.get_by_role("button", name="Undo").press("Enter")
    press("Your bid", str(1 - best))
    press("Your card", "Enter")
    press("your bid", "Enter")
    press("As dealer, you may not bid", "Enter")
    press("Your card", "Enter")

    expect(page.locator(".report .wordy")).to_be_visible()
    assert_fits_a_phone(page)
    (file,) = games.glob("[!.]*")
    (mistake,) = ct.review(file).mistakes
    assert (mistake.action, mistake.better) == (1 - best, best)
    expect(page.locator(".report .wordy")).to_contain_text(f"{mistake.loss:.2f}")
