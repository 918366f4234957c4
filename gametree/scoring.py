"""Scoring schemes as tables."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from numbers import Real

from gametree.errors import InputError, TooLargeError, quoted, unknown

ScoreTable = tuple[tuple[Fraction, ...], ...]  # [bid][tricks]
Scoring = str | Sequence[Sequence[float | Fraction]] | Callable[[int, int], float | Fraction]

# A formula reads "score when the bid is made; score when it is missed".
SCHEMES = {
    "cutthroat": "5 + bid; 0",
    "tricks-plus-10": "10 + tricks; tricks",
    "ten-plus-bid": "10 + bid; 0",
    "miss-penalty": "10 + bid; -miss",
    "wizard": "20 + 10 * bid; -10 * miss",
    "contract-whist": "10 + tricks; tricks",
}
MAX_SCORE = 10_000  # keeps the float32 training pass far from overflow

_RANGE = f"Scores must lie between -{MAX_SCORE:,} and {MAX_SCORE:,}."
_MAX_FORMULA = 200  # characters
_MAX_POWER_BITS = 400  # of a power's numerator or denominator, since towers of powers explode
_WORDS = ("bid", "tricks", "miss", "over", "under", "cards")
_KEYWORDS = ("if", "else", "and", "or", "not")
# Python's parser prints a warning of its own for a number run into a word, or for a bad escape.
_WARNED_OF = re.compile(r"[0-9.](?!e[-+0-9]|x[0-9a-f]|[ob][0-9])[a-z]|\\(?!\n)")
_SIGNS = str.maketrans(
    {"^": "**", "²": "**2", "³": "**3", "×": "*", "÷": "/", "\u2212": "-", "\u2013": "-"}
    | {"≤": "<=", "≥": ">=", "≠": "!="}
)
_LONE_EQUALS = re.compile(r"(?<![<>!=])=(?!=)")  # a formula assigns nothing, so it compares


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise InputError("A power in a scoring must be a whole number, as in bid^2.")
    size = max(abs(base.numerator), base.denominator)
    if size > 1 and size.bit_length() * abs(exponent) > _MAX_POWER_BITS:
        raise TooLargeError(f"A power in the scoring is too large. {_RANGE}")
    return base**exponent.numerator


_OPERATORS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
_COMPARISONS: dict[type, Callable[[Fraction, Fraction], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_PARTS = (
    *(ast.Constant, ast.Name, ast.Load, ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, ast.BinOp),
    *(ast.IfExp, ast.Compare, ast.BoolOp, ast.And, ast.Or, *_OPERATORS, *_COMPARISONS),
)


def as_fraction(number: object) -> Fraction:
    """The number as it was written: 0.1 is one tenth, not its nearest float."""
    if isinstance(number, bool) or not isinstance(number, Real):
        raise InputError(f"{quoted(number)} is not a number.")
    try:
        return Fraction(str(number))
    except ValueError:
        raise InputError(f"{quoted(number)} is not a finite number.") from None


def _parsed(formula: str) -> ast.expr:
    """Checked whole, as a hand of this size may never reach one side of a condition."""
    if _WARNED_OF.search(formula.partition("#")[0]):
        raise SyntaxError
    tree = ast.parse(_LONE_EQUALS.sub("==", formula), mode="eval").body
    for node in ast.walk(tree):
        if not isinstance(node, _PARTS):
            raise SyntaxError
        if isinstance(node, ast.Name) and node.id not in _WORDS:
            raise unknown("word in the scoring formula:", node.id, _WORDS)
        if isinstance(node, ast.Constant):
            as_fraction(node.value)
    return tree


def _evaluate(formula: ast.expr, names: dict[str, int]) -> Fraction:
    """A test is worth 1 if it holds and 0 if not, and any number but 0 holds."""

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(number):
                return as_fraction(number)
            case ast.Name(name):
                return Fraction(names[name])
            case ast.UnaryOp(ast.Not(), operand):
                return Fraction(not value(operand))
            case ast.UnaryOp(sign, operand):
                return value(operand) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.BinOp(left, op, right):
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.IfExp(test, then, otherwise):
                return value(then if value(test) else otherwise)
            case ast.BoolOp(op, tests):
                return Fraction((all if isinstance(op, ast.And) else any)(map(value, tests)))
            case ast.Compare(first, ops, others):
                steps = zip(ops, pairwise(map(value, [first, *others])), strict=True)
                return Fraction(all(_COMPARISONS[type(op)](*pair) for op, pair in steps))
        raise SyntaxError

    return value(formula)


def _from_formula(text: str, cards: int) -> Callable[[int, int], Fraction]:
    if len(text) > _MAX_FORMULA:
        raise TooLargeError(
            f"The scoring {quoted(text)} is too long: the limit is {_MAX_FORMULA} characters."
        )
    is_name = re.fullmatch(r"[a-z][a-z0-9_ -]*", text)
    if is_name and not set(re.findall("[a-z]+", text)) <= {*_WORDS, *_KEYWORDS}:
        raise unknown("scoring", text, SCHEMES)
    made, _, missed = text.translate(_SIGNS).partition(";")

    def score(bid: int, tricks: int) -> Fraction:
        over, under = max(tricks - bid, 0), max(bid - tricks, 0)
        names = dict(zip(_WORDS, (bid, tricks, over + under, over, under, cards), strict=True))
        formula = made.strip() if bid == tricks else missed.strip() or "0"
        try:
            return _evaluate(_parsed(formula), names)
        except InputError:
            raise
        except ZeroDivisionError:
            raise InputError(f"The scoring {quoted(text)} divides by zero.") from None
        except (SyntaxError, ValueError):
            raise InputError(
                f"Cannot read the scoring {quoted(text)}. Give a name ({', '.join(SCHEMES)}) or "
                "a formula 'made; missed' in bid, tricks and miss, such as '10 + bid; -miss' or "
                "'5 if bid == 0 else 10 + bid; 0'."
            ) from None

    return score


def _from_table(table: object, cards: int) -> Callable[[int, int], object]:
    def is_long_enough(row: object) -> bool:
        return isinstance(row, Sequence) and not isinstance(row, str | bytes) and len(row) > cards

    rows = table.tolist() if hasattr(table, "tolist") else table
    if not (isinstance(rows, Sequence) and is_long_enough(rows) and all(map(is_long_enough, rows))):
        raise InputError(
            f"A scoring table needs a row for each bid from 0 to {cards}, each with a score for "
            f"0 to {cards} tricks; got {quoted(table)}."
        )
    return lambda bid, tricks: rows[bid][tricks]


def _tabulated(score: Callable[[int, int], object], cards: int) -> ScoreTable:
    span = range(cards + 1)
    table = tuple(tuple(as_fraction(score(bid, tricks)) for tricks in span) for bid in span)
    if any(abs(entry) > MAX_SCORE for row in table for entry in row):
        raise InputError(_RANGE)
    return table


@lru_cache(maxsize=256)  # each hand of a game asks again
def _formula_table(text: str, cards: int) -> ScoreTable:
    return _tabulated(_from_formula(SCHEMES.get(text, text), cards), cards)


def score_table(scoring: Scoring, cards: int) -> ScoreTable:
    """`score[bid][tricks]` for a scheme's name, a formula, a table or a function."""
    if isinstance(scoring, str):
        return _formula_table(scoring.strip().lower(), cards)
    return _tabulated(scoring if callable(scoring) else _from_table(scoring, cards), cards)
