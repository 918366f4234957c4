"""Every way in which a command can end, as an exit status and at most one message."""

import sys
from collections.abc import Callable

import typer

from cutthroat.cli.output import BAD_INPUT, INTERRUPTED, note
from cutthroat.process.signals import Stops
from cutthroat.process.streams import OutputLost, ReaderGone, guarded_streams
from gametree.errors import InputError


def exit_status(command: Callable[[], int]) -> int:
    stops = Stops()
    with guarded_streams():
        try:
            with stops.interrupting():
                status = _explaining_errors(command)
        except (KeyboardInterrupt, typer.Abort):
            status = INTERRUPTED
        except Exception:
            if not stops.were_heard:  # numpy and numba can turn an interrupt into another error
                raise
            status = INTERRUPTED
        if status != INTERRUPTED and not stops.were_heard:
            return status
        note("Stopped.")
        return stops.status


def _explaining_errors(command: Callable[[], int]) -> int:
    try:
        status = command()
        sys.stdout.flush()
        return status
    except ReaderGone:
        return 0
    except OutputLost as error:
        message = f"Cannot write the output: {error}."
    except InputError as error:
        message = str(error)
    except typer.TyperException as error:
        cause = error.format_message().rstrip(".")
        message = f"{cause}{'' if cause.endswith('?') else '.'} See --help."
    except MemoryError:
        message = "this machine ran out of memory. Try fewer players, or a smaller deck."
    except OSError as error:  # such as a temporary file on a full disk
        place = f"Cannot use {error.filename}: " if error.filename else ""
        message = f"{place}{str(error.strerror or error).rstrip('.')}."
    note(f"Error: {message}")
    return BAD_INPUT
