"""Lists what a program may rely on: names, arguments, flags and JSON keys.

`python -m tests.support.interface`, run in a release's folder, prints that release's list. It
uses nothing but the public package, so that it runs in any release.
"""

import inspect
import io
import json
import re
import shlex
from contextlib import redirect_stdout
from itertools import chain

import typer

import cutthroat as ct
from cutthroat import cli

_SMALL, _DEAL = "--cards 2 --ranks 3", "'N:A.2.3. K.A..2 .K.A.3 2..K.A'"
COMMANDS = [
    "solve -n 3 --habit 1=coin",
    f"solve -n 3 {_SMALL}",
    f"solve -n 3 {_SMALL} --bids 1,0,0",
    f"solve -n 3 {_SMALL} --bids 1,0,0 --seat 2",
    f"solve -n 5 {_SMALL} --effort 0.0001",
    f"solve -n 5 {_SMALL} --effort 0.0001 --bids 0,0,0,0,0",
    "respond -n 3 --habit 1=coin",
    "advise -n 3 --hand 9S --bids 1",
    "advise -n 3 --hand 'AS 9S 2H' --effort 0.001",
    "match -n 3 --bots solver,coin,trump --cards 1 --games 6",
    "review examples/games/evening.toml --effort 0.05",
    "normal-form -n 2 --suits 1 --ranks 3",
    "show tests/data/v1-one-card-exact.solution",
    "cache",
    f"bridge solve {_DEAL} --strain AT --leader N --table",
    f"bridge defend {_DEAL} --strain S --leader E",
    "bridge solve tests/data/bridge-board.lin",
]


def _arguments(name, function):
    """An argument that may be given by position is listed with its place."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if each.kind is each.KEYWORD_ONLY else f"place {place}"
        yield f"{name}({each.name}) at {where}"
        if each.default is not each.empty:
            yield f"{name}({each.name}={each.default!r})"


def _members(name, cls):
    fields = getattr(cls, "__dataclass_fields__", ())
    inherited = chain(dir(tuple), dir(ValueError))
    for member in sorted({*fields, *dir(cls)} - {*inherited}):
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if callable(function := getattr(cls, member, None)):
                yield from _arguments(f"{name}.{member}", function)


def python_names(module=ct):
    for short in module.__all__:
        name, thing = f"{module.__name__}.{short}", getattr(module, short)
        yield name
        if short == "bridge":
            yield from python_names(thing)
        elif inspect.isclass(thing):
            yield from _members(name, thing)
        if callable(thing) and not (inspect.isclass(thing) and issubclass(thing, Exception)):
            yield from _arguments(name, thing)


def flags(command=None, name="cutthroat"):
    command = command or typer.main.get_command(cli.app)
    for each in command.params:
        need = "required" if each.required else f"default {each.default!r}"
        yield from (f"{name} {flag}: {need}" for flag in (*each.opts, *each.secondary_opts))
    for word, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{name} {word}")


def _paths(value, path):
    """Keys that are data, such as seats, bids and cards, count as one."""
    if isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{key if re.fullmatch('[a-z][a-z0-9_]*', key) else '*'}"
            yield inner
            yield from _paths(item, inner)
    for item in value if isinstance(value, list) else ():
        yield from _paths(item, f"{path}[]")


def json_keys():
    for line in COMMANDS:
        with redirect_stdout(io.StringIO()) as out:
            assert cli.run([*shlex.split(line), "--format", "json"]) == 0
        yield from _paths(json.loads(out.getvalue()), f"{line}: ")


if __name__ == "__main__":
    print(*dict.fromkeys(chain(python_names(), flags(), json_keys())), sep="\n")
