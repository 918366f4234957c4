"""Opens the port, works out the links to print, and runs the server."""

import errno
import io
import ipaddress
import secrets
import socket

import psutil
import segno
import uvicorn
from fastapi import FastAPI

from cutthroat.web.access import Access
from gametree.errors import InputError, quoted

LOOPBACK = "127.0.0.1"


def access_for(host: str | None) -> Access:
    """Any host that is asked for gets a token, since even loopback may lie behind a tunnel."""
    if host is None:
        return Access()
    own = socket.gethostname().lower()
    return Access(secrets.token_urlsafe(16), frozenset({host.lower(), own, f"{own}.local"}))


def listen(host: str | None, port: int) -> socket.socket:
    host = LOOPBACK if host is None else host
    if not host.strip():
        raise InputError("The host is blank. To serve the home network, give --host 0.0.0.0.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another with --port.") from None
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"Cannot listen on {quoted(host)}, port {port}: {reason}.") from None


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    """The likeliest for a phone come first: home routers mostly give out 192.168.x.x."""
    cards = psutil.net_if_addrs().values()
    found = (
        ipaddress.ip_address(it.address) for card in cards for it in card if it.family == family
    )
    usable = [it for it in found if not it.is_link_local]
    usable.sort(key=lambda it: (it.is_loopback, not str(it).startswith("192.168.")))
    return list(map(str, usable))


def links(address: str, port: int, access: Access) -> list[str]:
    """For a server that is bound to this IP address."""
    bound, hosts = ipaddress.ip_address(address), [address]
    if bound.is_unspecified:
        hosts = _own_addresses(socket.AF_INET if bound.version == 4 else socket.AF_INET6) or hosts
    query = f"?token={access.token}" if access.token else ""
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}" for host in hosts]


def qr_code(link: str, encoding: str) -> str:
    """For a terminal. Without block characters, it is drawn in reversed spaces."""
    text, has_blocks = io.StringIO(), "\N{UPPER HALF BLOCK}".encode(encoding, "ignore")
    segno.make(link, micro=False).terminal(text, border=2, compact=bool(has_blocks))
    return text.getvalue()


def server_for(app: FastAPI) -> uvicorn.Server:
    """It keeps no log of requests, which would hold the token."""
    config = uvicorn.Config(
        app, http="h11", ws="none", log_level="warning", access_log=False, proxy_headers=False,
        server_header=False, timeout_graceful_shutdown=3,
    )  # fmt: skip
    return uvicorn.Server(config)
