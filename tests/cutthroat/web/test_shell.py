"""What every screen shares, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.web import assert_fits_a_phone

pytestmark = pytest.mark.slow


def test_the_address_names_the_screen(page):
    page.goto("/")
    expect(page.get_by_role("img", name="ace of spades", include_hidden=True)).to_be_visible()
    assert_fits_a_phone(page)
    page.get_by_role("navigation").get_by_role("link", name="Table").click()
    expect(page).to_have_url("/table")
    page.reload()
    expect(page).to_have_title("Table · Cutthroat")
    page.go_back()
    expect(page).to_have_title("Cutthroat")


def test_the_theme_is_kept(page):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto("/")
    light = background()
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    assert background() != light
