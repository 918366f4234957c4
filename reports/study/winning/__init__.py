"""The study's chapter on playing to win the game."""

from reports.study.content import Chapter, Part
from reports.study.sources import Sources
from reports.study.winning import last_hand, timing


def chapter(sources: Sources) -> Chapter:
    parts: list[Part] = [
        f"{last_hand.summary(sources)} {timing.summary(sources)}",
        "Points are only a means: a player wants to finish the game first. In this chapter each "
        "seat is paid its chance of doing so, and seats that tie for first share the win. Where "
        "both bids give the same chance, the seat makes the one that scores more.",
        *last_hand.lead_section(sources),
        *last_hand.hook_section(sources),
        *timing.timing_section(sources),
        *timing.model_section(sources),
    ]
    return Chapter("winning", "Playing to win the game", parts)
