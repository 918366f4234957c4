"""A live server on loopback, and what to ask of its pages."""

import threading
from contextlib import contextmanager

import httpx

from cutthroat.web import serving

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}

_TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((it) => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
  .map((it) => it.outerHTML.slice(0, 120))"""


class Client(httpx.Client):
    @property
    def url(self):
        return str(self.base_url).rstrip("/")

    def ask(self, path, body=None):
        """As `ask` in api.js does, it follows a job to its end. It returns the last response."""
        path = f"/api/{path}"
        response = self.get(path) if body is None else self.post(path, json=body)
        while response.status_code == 202:
            response = self.get(f"/api/jobs/{response.json()['job']}")
        return response

    def answer(self, path, body=None):
        response = self.ask(path, body)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, path, body=None, status=400):
        response = self.ask(path, body)
        assert response.status_code == status, response.text
        return response.json()["error"]


def client_for(url):
    return Client(base_url=url, trust_env=False, timeout=120, verify=False)


@contextmanager
def running(app):
    server = serving.server_for(app)
    with serving.listen(None, 0) as listener:
        url = f"http://{serving.LOOPBACK}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            with client_for(url) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def assert_fits_a_phone(page):
    """Nothing scrolls sideways, and whatever can be tapped is at least 44 px each way."""
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate(_TOO_SMALL) == []
