"""Every way in which a request can fail, as a status and one message."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from gametree.errors import InputError, TooLargeError, on_page, quoted
from reports.formats.text import printable
from solver.runtime.scope import Cancelled

FORESEEN = (InputError, HTTPException, RequestValidationError, Cancelled, MemoryError, OSError)


def refusal(request: Request, status: int, message: str) -> Response:
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": printable(message)}, status)
    return PlainTextResponse(printable(message), status)


def explained(error: Exception) -> tuple[int, str]:
    match error:
        case InputError():
            return 413 if isinstance(error, TooLargeError) else 400, on_page(error.message)
        case HTTPException():
            return error.status_code, f"{error.detail.rstrip('.')}."
        case RequestValidationError():
            first = error.errors()[0]
            field = next((it for it in first["loc"][1:] if isinstance(it, str)), "body")
            return 400, f"The request's {quoted(field)} is wrong: {first['msg']}."
        case Cancelled():
            return 410, str(error)
        case MemoryError():
            return 413, "This machine ran out of memory. Try fewer players, or a smaller deck."
        case OSError():
            return 500, f"The server cannot use a file: {error.strerror or error}."
    return 500, "The server met a fault of its own. Its terminal shows the details."


def refuse(request: Request, error: Exception) -> Response:
    return refusal(request, *explained(error))
