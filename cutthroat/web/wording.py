"""Messages are written for the commands. A page has no flags or keys, so it ends them otherwise."""

import re

_ENDINGS = {
    r"(?<=If your table allows that, )[^.]+": "change the house rules",
    r"(?:Say which|Give it), as in (?:--)?(?:turned|trump) [^.]+": "Enter it under Setup",
    r"Only cutthroat score takes such a game, to keep its score": "Only its score can be kept",
    r", as in (?:--hand |players=)[^.]+": "",
    r" such as --ranks \d+": "",
    r" (?:Give --bots|Or solve with --cluster[^.]+)\.": "",
    r" Other forms: .*": "",  # of habit, most of which are files
}


def for_a_page(message: str) -> str:
    for ending, words in _ENDINGS.items():
        message = re.sub(ending, words, message)
    return message
