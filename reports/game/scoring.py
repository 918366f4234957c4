"""How a hand is scored, as one player would tell another."""

import re

from gametree.rules import Rules
from gametree.scoring import SCHEMES
from reports.words import listed, score

_MEANINGS = {
    "bid": "your bid",
    "tricks": "the number of tricks that you take",
    "miss": "the number of tricks by which you miss",
    "cards": "the number of cards in a hand",
}
_SIGNS = {"+": "plus", "-": "minus"}


def _is_a_sum(formula: str) -> bool:
    return bool(re.fullmatch(r"[\w\s.+-]+", formula))


def _amount(formula: str) -> str:
    """A sum goes into words. Anything harder is clearer as the formula that it is."""
    if formula in ("", "0"):
        return "nothing"
    if not _is_a_sum(formula):
        return formula
    return " ".join((_MEANINGS | _SIGNS).get(t, t) for t in re.findall(r"[\w.]+|[+-]", formula))


def scoring_in_words(rules: Rules) -> str:
    if not isinstance(rules.scoring, str):
        tricks = listed(list(map(str, range(rules.cards + 1))), "or")
        rows = (
            f"a bid of {bid} scores {listed(list(map(score, row)), 'or')}"
            for bid, row in enumerate(rules.scores)
        )
        return f"If you take {tricks} tricks, {'; '.join(rows)}."
    text = rules.scoring.strip().lower()
    made, _, missed = map(str.strip, SCHEMES.get(text, text).partition(";"))
    formulas = " ".join(formula for formula in (made, missed) if not _is_a_sum(formula))
    terms = [f'"{name}" is {meaning}' for name, meaning in _MEANINGS.items() if name in formulas]
    return (
        f"If you take exactly your bid, you score {_amount(made)}. Otherwise you score "
        f"{_amount(missed)}." + f" Here {listed(terms)}." * bool(terms)
    )
