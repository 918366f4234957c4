"""Reads a habit from text.

habit   = mixture ["+" mixture]
mixture = term | percent term {"," percent term} ["," ["otherwise"] term]
term    = name | "from:" cut-off | path ".toml" | path ".csv" [":" player]
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, reduce
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gametree.errors import InputError, quoted, unknown
from gametree.rules import Rules
from solver.habits.bid_tables import BidTable, obeying_hook, tabulate_bids
from solver.habits.chances import evenly, percent, read_chance
from solver.habits.clauses import Clause, Part
from solver.habits.drafts import Draft, Setting, joined, mixed
from solver.habits.learning import learned_habit
from solver.habits.named import BID_STYLES, PLAY_STYLES, PlayStyle, cut_off
from solver.habits.play_tables import PlayTable, PlayTabulator
from solver.habits.rule_files import read_rule_file

NAMES = tuple(BID_STYLES | PLAY_STYLES)

_MAX_TEXT = 2000  # characters
_MAX_TERMS = 12
_SHEET_SUFFIXES = (".csv", ".tsv", ".txt")
_SHEET = "|".join(map(re.escape, _SHEET_SUFFIXES))
_TERM = re.compile(
    rf"""
    \s*+ (?: (?P<share>[\d./]+\s*%) [\s:]*+ | (?:otherwise|else) [\s:]++ )?
    (?: (?P<word>[\w\s:-]*?)  # first, so that a path cannot swallow the terms before it
      | (?P<rules>(?:(?!{_SHEET}).)*?\.toml)
      | (?P<sheet>.*?(?:{_SHEET})) (?: : (?: "(?P<quoted>.*?)" | (?P<player>[^+,]*?) ) )?
      | (?P<other>[^+,]*?)
    ) \s* (?P<next>[+,]|\Z)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_EXAMPLES = "coin, trump+greedy, from:trump-9, 80%trump,coin, ann.toml or hands.csv:Ann"


class _Term(NamedTuple):
    share: Fraction | None
    draft: Draft


@lru_cache(maxsize=2)
def _play_table(rules: Rules, style: PlayStyle) -> PlayTable:
    """Shared by all seats, which a built-in style does not tell apart."""
    return PlayTabulator(rules, seat=0).symmetric(lambda turn: evenly(style(turn)))


def _built_in(text: str, setting: Setting) -> Draft:
    rules, seat, _ = setting
    name, bid_style = cut_off(rules, text) or (text.lower(), BID_STYLES.get(text.lower()))
    play_style = PLAY_STYLES.get(name)
    if not (bid_style or play_style):
        raise InputError(f"{unknown('habit', text, NAMES)} Other forms: {_EXAMPLES}.")

    def bids() -> BidTable:
        assert bid_style
        return tabulate_bids(rules, seat, lambda turn: obeying_hook(turn, evenly(bid_style(turn))))

    def play() -> PlayTable:
        assert play_style
        return _play_table(rules, play_style)

    has_nothing_to_count = not rules.has_trump_suit and "trump" in name
    notes = (f"Without trump, {name} finds no trick to bid.",) if has_nothing_to_count else ()
    parts = (Part((Clause({name: Fraction(1)}),)),)
    draft = Draft(name, bids, play, notes, parts, parts)
    return draft.without_play() if not play_style else draft if bid_style else draft.without_bids()


def read_file(path: str | PathLike[str], setting: Setting) -> Draft:
    suffix = Path(path).suffix.lower()
    if suffix in _SHEET_SUFFIXES:
        return learned_habit(path, None, setting)
    if suffix != ".toml":
        raise InputError(
            f"{quoted(os.fspath(path))} is not a habit. A habit's file ends in .toml (rules) or "
            ".csv (hands seen); from a spreadsheet, save as CSV."
        )
    return read_rule_file(path, setting)


def _read_term(match: re.Match[str], setting: Setting) -> _Term:
    share = read_chance(match["share"]) if match["share"] else None
    if match["sheet"]:
        player = (match["quoted"] or match["player"] or "").strip() or None
        return _Term(share, learned_habit(match["sheet"], player, setting))
    if match["rules"] or "." in (match["other"] or ""):
        return _Term(share, read_file(match["rules"] or match["other"], setting))
    if not (word := (match["word"] or match["other"] or "").strip()):
        raise InputError(f"A habit is missing from {quoted(match.string)}. Try {_EXAMPLES}.")
    return _Term(share, _built_in(word, setting))


def _mixture(terms: Sequence[_Term], setting: Setting) -> Draft:
    """What the percentages leave goes to a last term without one, or else to random choices."""
    shares = [term.share for term in terms if term.share is not None]
    if len(terms) == 1 and not shares:
        return terms[0].draft
    if any(term.share is None for term in terms[:-1]):
        raise InputError(
            "In a mixture every habit but the last needs a percentage, as in 80%trump,coin. "
            "Join bids to play with +, as in trump+greedy."
        )
    drafts, total = [term.draft for term in terms], sum(shares, Fraction(0))
    if total > 1 or (total < 1 and len(shares) == len(terms) > 1):
        raise InputError(f"The percentages of the mixture add up to {percent(total)}, not 100%.")
    if len(shares) == len(terms) and total < 1:
        drafts.append(_built_in("random" if drafts[0].play else "coin", setting))
    names = [f"{percent(share)} {d.name}" for share, d in zip(shares, drafts, strict=False)]
    names += [f"otherwise {draft.name}" for draft in drafts[len(shares) :]]
    blend, so_far = drafts[0], shares[0]
    for draft, share in zip(drafts[1:], [*shares[1:], 1 - total], strict=False):
        blend = mixed(blend, draft, so_far / (so_far + share) if so_far else Fraction(0))
        so_far += share
    return replace(blend, name=", ".join(names))


def _yielding(draft: Draft, others: Sequence[Draft]) -> Draft:
    """In `trump+random`, random takes only the part that is left."""
    rivals = [other for other in others if other is not draft]
    if draft.name != "random" or any(rival.bids and rival.play for rival in rivals):
        return draft
    if any(rival.bids for rival in rivals):
        return draft.without_bids()
    return draft.without_play() if rivals else draft


def read_text_habit(text: str, setting: Setting) -> Draft:
    if len(text) > _MAX_TEXT:
        raise InputError(f"{quoted(text)} is too long: the limit is {_MAX_TEXT:,} characters.")
    if Path(text).suffix and os.path.isfile(text):  # whatever signs its path holds
        return read_file(text, setting)
    groups: list[list[_Term]] = [[]]
    position = 0
    for _ in range(_MAX_TERMS):
        match = _TERM.match(text, position)
        assert match, "the last alternative takes any text"
        groups[-1].append(_read_term(match, setting))
        if not match["next"]:
            drafts = [_mixture(terms, setting) for terms in groups]
            return reduce(joined, (_yielding(draft, drafts) for draft in drafts))
        if match["next"] == "+":
            groups.append([])
        position = match.end()
    raise InputError(f"A habit may combine at most {_MAX_TERMS} others.")
