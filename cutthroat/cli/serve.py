"""`cutthroat serve`"""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from cutthroat.cli import collector
from cutthroat.cli.output import note
from gametree.errors import InputError, quoted, whole_number

_USUAL_FOLDER = "cutthroat-games"
_LIBRARIES = ("fastapi", "locket", "pydantic", "segno", "starlette", "uvicorn")


def _games_folder(given: str) -> Path:
    """It is made when the first game is saved."""
    folder = Path(os.path.abspath(os.path.expanduser(given)))
    if os.path.exists(folder) and not os.path.isdir(folder):
        raise InputError(f"{quoted(given)} is a file. Give --games the folder that holds it.")
    return folder


def serve(
    port: Annotated[
        int, Option(metavar="N", help="The port to listen on. With 0, any free one is taken.")
    ] = 8000,
    host: Annotated[
        str | None,
        Option(
            metavar="ADDRESS",
            help="Serve other devices too, behind a token in the link. For a phone on the home "
            "network, give 0.0.0.0.",
        ),
    ] = None,
    games: Annotated[
        str, Option(metavar="DIR", help="The folder in which games are kept.")
    ] = _USUAL_FOLDER,
) -> int:
    """Open the solver, a score pad and a game against the bots in a browser.

    It needs no internet. Without --host, only this machine can reach it.
    """
    port, folder = whole_number("The port", port, 0, 65_535), _games_folder(games)
    try:
        from cutthroat.web import app, serving
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in _LIBRARIES:
            raise
        raise InputError(
            "The web app needs more libraries. Run make serve, or in the project's folder: "
            "pip install '.[web]'"
        ) from None
    collector.release()
    access = serving.access_for(host)
    with serving.listen(host, port) as listener:
        address, port, *_ = listener.getsockname()
        first, *others = serving.links(address, port, access)
        print(first, flush=True)
        if access.token:
            print(serving.qr_code(first, sys.stdout.encoding or "ascii"), end="", flush=True)
            note("Scan the code with a phone on the same network. Anyone with the link can get in.")
        for link in others:
            note(f"This machine is also at {link}")
        note(f"Open the link in a browser. Games are saved in {folder}. Press Ctrl-C to stop.")
        serving.server_for(app.create_app(folder, access)).run([listener])
    return 0
