"""Reads what the forms send. Nothing that passes here can name a file or a program."""

import re
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict

from gametree.errors import MAX_TEXT, InputError, quoted, short_text
from gametree.files.rules import (
    PRESETS,
    Settings,
    as_dealt,
    combined_settings,
    no_players,
    with_stand_in,
    written_settings,
)
from gametree.rules import Rules
from gametree.scoring import SCHEMES
from reports.game.scorecard import spell_sizes
from solver.habits.named import BID_STYLES, PLAY_STYLES, SHIFT_NAMES
from solver.storage.solutions import names_solution

RuleForm = dict[str, str]  # the keys of a rules file, with their values as typed

# Every file that a habit or a bot may name has a full stop, but for a saved solution.
_BUILT_IN = re.compile(r"[a-z0-9 %:+,_-]+", re.IGNORECASE | re.ASCII)


class Form(BaseModel):
    """The body of a request."""

    model_config = ConfigDict(extra="forbid", str_max_length=MAX_TEXT)


def form_settings(form: RuleForm) -> Settings:
    """A blank field keeps the default."""
    return written_settings({key: short_text(text) for key, text in form.items() if text.strip()})


def settings_form(settings: Settings) -> RuleForm:
    """The other way round. It leaves out defaults, and a table of scores, which has no field."""
    form = {}
    for key, value in settings.items():
        if key == "hand_sizes":
            form[key] = spell_sizes(value)
        elif key == "trumps":
            form[key] = ", ".join(value)
        elif isinstance(value, str | int) and (
            key == "trump" or value != getattr(Rules, key, None)
        ):
            form[key] = str(value).lower() if isinstance(value, bool) else str(value)
    return form


def form_rules(form: RuleForm) -> Rules:
    """Those of one hand."""
    settings = combined_settings(None, form_settings(form))
    if "players" not in settings:
        raise no_players()
    return Rules(**with_stand_in(as_dealt(settings)))


def built_in(text: str) -> str:
    """A habit or a bot, for the solver to read. Every one from a request or a file comes here."""
    if not _BUILT_IN.fullmatch(short_text(text)) or names_solution(text):
        raise InputError(
            f"The app takes only built-in habits and bots, such as trump+greedy, not "
            f"{quoted(text)}. For one in a file, use the cutthroat command."
        )
    return text


router = APIRouter(prefix="/api")


@router.get("/choices")
def choices() -> dict[str, Any]:
    return {
        "presets": PRESETS,
        "scorings": SCHEMES,
        "bid_habits": [*BID_STYLES, *SHIFT_NAMES],
        "play_habits": [*PLAY_STYLES],
    }
