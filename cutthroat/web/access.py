"""Who may use the server. Every request passes these checks before anything reads it."""

import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cutthroat.web.refusals import refusal

MAX_REQUEST_BYTES = 32_000

_TOKEN = "token"
_COOKIE_SECONDS = 7 * 24 * 3600  # a phone may close its browser in the middle of an evening
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """With no token, only this machine is served. `names` are its names on the network."""

    token: str | None = None
    names: frozenset[str] = frozenset()

    def knows_host(self, header: str) -> bool:
        """Another site can point its own name at this machine, but cannot pose as an address."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
            if name == "localhost" or name in self.names:
                return True
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        except ValueError:
            return False

    def accepts(self, token: str) -> bool:
        return self.token is None or secrets.compare_digest(token.encode(), self.token.encode())


def _is_from_another_site(request: Request) -> bool:
    """Another site may link to a page, but may not call the API."""
    host, origin = request.headers["host"], request.headers.get("origin")
    if origin is not None and origin.partition("://")[2] != host:
        return True
    site = request.headers.get("sec-fetch-site", "none")
    return request.url.path.startswith("/api/") and site not in ("none", "same-origin")


def _token_check(request: Request, access: Access) -> Response | None:
    """The token moves from the link to a cookie, so that it stays out of shared addresses."""
    cookie = f"cutthroat-{request.url.port}"  # a browser sends its cookies to every port
    if access.token and access.accepts(request.query_params.get(_TOKEN, "")):
        onward = RedirectResponse(request.url.remove_query_params(_TOKEN), 303)
        onward.set_cookie(cookie, access.token, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return onward
    if access.accepts(request.cookies.get(cookie, "")):
        return None
    advice = "Open the link that cutthroat serve printed, or scan its QR code."
    return refusal(request, 403, f"{advice} The link changes each time that the server starts.")


def _size_check(request: Request) -> Response | None:
    if "transfer-encoding" in request.headers:
        return refusal(request, 411, "A request must state its length.")
    size = int(request.headers.get("content-length", 0)) + len(request.scope["query_string"])
    if size > MAX_REQUEST_BYTES:
        limit = f"the limit is {MAX_REQUEST_BYTES:,} bytes"
        return refusal(request, 413, f"The request is too large: {limit}.")
    return None


def _objection(request: Request, access: Access) -> Response | None:
    if not access.knows_host(request.headers.get("host", "")):
        return Response("Use the address that cutthroat serve printed.", 403, None, "text/plain")
    if _is_from_another_site(request):
        return refusal(request, 403, "Requests from other sites are refused.")
    return _token_check(request, access) or _size_check(request)


class Gate:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = (
            None if scope["type"] == "lifespan" else _objection(Request(scope), self._access)
        )
        await (objection or self._app)(scope, receive, send_with_headers)
