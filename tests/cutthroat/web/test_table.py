"""The score pad: its requests, and then its pages in Chromium."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import cutthroat as ct
from tests.support.web import assert_fits_a_phone

MARKUP = "<img src=x onerror=alert(1)>"


def new_sheet(server, names=("Ann", "Bob", "Cy"), **rules):
    body = {"names": names, "dealer": len(names) - 1, "rules": {"hand_sizes": "2,1"} | rules}
    return server.answer("table/new", body)["game"]


def entry(game, key, value, player=0, was=None, hand=1):
    return {"game": game, "hand": hand, "key": key, "value": value, "player": player, "was": was}


def bid(server, game, *bids):
    for player, value in enumerate(bids):
        server.answer("table/enter", entry(game, "bids", value, player))


def test_two_tabs_clash_only_over_the_same_entry(server, games):
    game = new_sheet(server)
    bid(server, game, 1)
    assert "Another tab" in server.refusal("table/enter", entry(game, "bids", 2), 409)
    entries = [entry(game, "dealt", f"A{s} K{s}", player, "") for player, s in enumerate("SHD")]
    entries += [
        entry(game, "bids", 1),
        entry(game, "bids", 0, 1),
        entry(game, "trump", "C", was="S"),
    ]
    with ThreadPoolExecutor(len(entries)) as tabs:
        list(tabs.map(lambda it: server.answer("table/enter", it), entries))
    (hand,) = ct.score(games / game, chances=False).record.hands
    assert (hand.history.bids, len(hand.dealt), hand.history.rules.trump) == ((1, 0), 3, "C")


def test_a_stale_page_cannot_undo_a_change_of_rules(server):
    game = new_sheet(server)
    setup = server.answer(f"table?game={game}")["setup"]
    change = {"game": game, "was": setup} | setup
    server.answer("table/setup", change | {"rules": setup["rules"] | {"hook": "false"}})
    assert "Another tab" in server.refusal("table/setup", change, 409)


def test_a_game_that_can_only_be_scored_says_so(server):
    game = new_sheet(server, wizards="true", hand_sizes="20")
    bid(server, game, 20, 1, 0)
    sheet = server.answer("table/enter", entry(game, "tricks", [20, 0, 0]))
    assert sheet["outcome"] == "Ann wins with 25 points."
    assert "Wizard cards" in sheet["why_no_advice"]


def test_the_end_of_a_sheet_with_no_schedule_is_only_a_guess(server, games):
    hands = "".join(f'[[hand]]\nbids = "{n} 1"\ntricks = "{n} 0"\n' for n in (2, 1, 2))
    (games / "game.toml").write_text(f'players = ["Ann", "Bob"]\n{hands}')
    sheet, (listed,) = server.answer("table?game=game.toml"), server.answer("games")["latest"]
    assert listed["state"].endswith("points, if the game ends here.")
    assert sheet["outcome"].startswith(f"{listed['state']} To play on")
    assert server.answer("table/chances?game=game.toml")["shares"] == []

    setup = sheet["setup"]
    for sizes, is_over in ("2,1,2", True), ("2,1,2,3", False):
        rules = setup["rules"] | {"hand_sizes": sizes}
        server.answer("table/setup", {"game": "game.toml", "was": setup} | setup | {"rules": rules})
        sheet = server.answer("table?game=game.toml")
        assert sheet["outcome"].endswith("points.") if is_over else sheet["hand"]["cards"] == 3
        setup = sheet["setup"]


@pytest.mark.slow
def test_chances_and_advice_are_those_of_the_commands(server, games):
    game = new_sheet(server, hand_sizes="3,1")
    chances = server.answer(f"table/chances?game={game}")["shares"]
    assert chances == list(ct.score(games / game).chances.values())
    question = {"game": game, "player": 1, "cards": "AS 5H 2D"}
    assert "Ann bids next" in server.answer("table/advice", question)["waiting"]
    bid(server, game, 1, 1, 0)
    advice = server.answer("table/advice", question | {"played": "3C"})
    assert advice["best"] == ct.advise_in_game(games / game, "AS 5H 2D", played="3C").best[0]
    assert "both in the hand" in server.refusal("table/advice", question | {"played": "5H"})


@pytest.mark.slow
def test_advice_allows_for_another_players_clear_habit(server, games):
    hand = '[[hand]]\ndealer = "Bob"\nbids = "{}"\ntricks = "{}"\n'
    past = "".join(hand.format(f"3 {n % 2 + 1}", f"{n % 2 + 1} {2 - n % 2}") for n in range(12))
    top = f'players = ["Ann", "Bob"]\nhand_sizes = "{",".join("3" * 13)}"\ntrump = "S"\n'
    (game := games / "game.toml").write_text(f'{top}{past}[[hand]]\ndealer = "Bob"\nbids = "3"\n')
    (before := games.parent / "before.toml").write_text(top + past)
    (ann,), cards = ct.learn(before, "Ann"), "9S KH 9D"
    advice = server.answer("table/advice", {"game": game.name, "player": 1, "cards": cards})
    aware, unaware = (ct.advise_in_game(game, cards, habits=it) for it in ({1: ann}, None))
    assert advice["best"] == aware.best[0] != unaware.best[0]
    assert f"Ann {ann.description}." in advice["html"]


def key(page, number):
    return page.get_by_role("toolbar", name="Keys").get_by_role("button", name=str(number))


def cell(page, name):
    return page.get_by_role("button", name=name)


def tap(page, *steps):
    """Each is what the prompt must say, and the key to press then."""
    for prompt, number in steps:
        expect(page.get_by_role("status")).to_contain_text(prompt)
        key(page, number).click()


@pytest.mark.slow
def test_a_whole_game_on_a_phone(page, games):
    page.goto("/table")
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Player 1", exact=True).fill("Ann")
    page.get_by_label("Player 2", exact=True).fill(MARKUP)
    page.get_by_label("First dealer").select_option(label=MARKUP)
    page.get_by_label("Cards in each hand").fill("3,1")
    page.get_by_text("House rules").click()
    page.get_by_label("Scoring").fill("10 + bid; 0")
    assert_fits_a_phone(page)
    page.get_by_role("button", name="Start the game").click()

    tap(page, ("Bid for Ann", 1))
    expect(key(page, "2, barred")).to_be_disabled()
    tap(page, (f"Bid for {MARKUP}", 1), ("Tricks for Ann", 1))
    expect(cell(page, "Tricks for Ann: 1")).to_be_visible()
    page.reload()
    tap(page, (f"Tricks for {MARKUP}", 1))
    expect(page.get_by_role("status")).to_contain_text("That is 2 tricks, not 3")
    cell(page, f"Tricks for {MARKUP}").click()
    tap(page, (f"Tricks for {MARKUP}", 2))
    expect(page.get_by_role("heading", level=1)).to_have_text("Hand 2 of 2")
    (file,) = games.glob("[!.]*")
    expect(page.locator(".chance").last).to_have_text(f"{ct.score(file).chances['Ann']:.0%}")
    assert_fits_a_phone(page)

    page.get_by_role("link", name="Advice").click()
    page.get_by_label("Advice for").select_option(MARKUP)
    page.get_by_role("button", name="hearts", exact=True).click()
    assert_fits_a_phone(page)
    page.get_by_role("button", name="ace of hearts").click()
    expect(page.locator(".verdict")).to_have_text("Bid 1")
    page.get_by_text("Why?").click()
    expect(page.locator("details .report")).to_contain_text(f"seat 1 is {MARKUP}")
    page.get_by_role("link", name="Pad").click()
    tap(page, ("Bid for <", 1), ("Bid for Ann", 1), ("Tricks for <", 1), ("Tricks for Ann", 0))
    expect(page.get_by_role("status")).to_contain_text("tie with 11 points")

    page.get_by_role("link", name="Scores").click()
    assert_fits_a_phone(page)
    page.get_by_role("link", name="Correct hand 1").click()
    cell(page, "Bid for Ann").click()
    tap(page, ("Bid for Ann", 0))
    expect(cell(page, "Bid for Ann: 0")).to_be_visible()
    page.get_by_role("link", name="Players").click()
    expect(page.locator(".side")).to_contain_text(f"{MARKUP} shows no clear habit")
    assert page.locator("main img").count() == 0
    assert list(games.glob("[!.]*")) == [file]
    assert ct.score(file).totals == {"Ann": 0, MARKUP: 11}


@pytest.mark.slow
def test_the_keyboard_alone_and_a_second_tab(page, server):
    game = new_sheet(server, jokers="2")  # which spares the chances
    other = page.context.new_page()
    other.route("**/api/games/version*", lambda route: route.abort())  # it stays out of date
    for each in other, page:
        each.goto(f"/table?game={game}")
        expect(key(each, 0)).to_be_visible()
    stops = 0
    while not key(page, 0).evaluate("it => it === document.activeElement"):
        page.keyboard.press("Tab")
        assert (stops := stops + 1) <= 8  # the bar's six, the cells, and the keys
    for name in "ArrowRight", "ArrowRight", "Enter":
        page.keyboard.press(name)
    expect(cell(page, "Bid for Ann: 2")).to_be_visible()
    page.keyboard.press("1")
    expect(cell(page, "Bid for Bob: 1")).to_be_visible()

    key(other, 0).click()
    expect(other.get_by_role("alert")).to_contain_text("Another tab or device changed")
    tap(other, ("Bid for Cy", 2))
    expect(cell(page, "Bid for Cy: 2")).to_be_visible()
    expect(cell(page, "Bid for Ann: 2")).to_be_visible()
