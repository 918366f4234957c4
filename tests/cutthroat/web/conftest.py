import pytest
from playwright.sync_api import expect, sync_playwright

from cutthroat.web.access import Access
from cutthroat.web.app import create_app
from tests.support.programs import OFFLINE_CHROMIUM, chromium_path
from tests.support.web import PHONE, running

WAIT = 180_000  # milliseconds, as a first run compiles kernels


@pytest.fixture
def games(tmp_path):
    (folder := tmp_path / "games").mkdir()
    return folder


@pytest.fixture
def server(games, cache_folder):
    """A client of a live server, with `url`, `ask`, `answer` and `refusal`."""
    with running(create_app(games, Access(), cache_folder)) as client:
        yield client


@pytest.fixture(scope="package")
def browser():
    path = chromium_path()
    expect.set_options(timeout=WAIT)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE_CHROMIUM)


@pytest.fixture
def page(browser, server):
    """A phone's. The test fails if a script throws or is blocked, or asks for another site."""
    faults = []

    def hear(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    with browser.new_context(base_url=server.url, viewport=PHONE) as context:
        context.set_default_timeout(WAIT)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", hear)
        yield context.new_page()
    assert faults == []
