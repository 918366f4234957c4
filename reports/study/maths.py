r"""Mathematics is written once, in a small part of LaTeX, and shown elsewhere as plain Unicode.

Inside a paragraph it stands between dollar signs. Groups in braces may nest, and the commands are
\frac, \binom, \text and those in `_SYMBOLS`. Plain text keeps the source's spaces.
"""

import re

_INLINE = re.compile(r"\$([^$]+)\$")
_SYMBOLS = {
    r"\cdots": "⋯",
    r"\dots": "…",
    r"\ge": "≥",
    r"\le": "≤",
    r"\max": "max",
    r"\quad": " ",
    r"\times": "×",
    r"\,": "",
}
_LOWERED = str.maketrans("0123456789−+ijkmnx", "₀₁₂₃₄₅₆₇₈₉₋₊ᵢⱼₖₘₙₓ")
_GROUP = r"\{([^{}]*)\}"
_INNERMOST = re.compile(
    rf"\\frac{_GROUP}{_GROUP}|\\binom{_GROUP}{_GROUP}|\\text{_GROUP}|_{_GROUP}|_(\w)"
)
_ALIGNMENT = re.compile(r"^& |&+", re.MULTILINE)
_ARITHMETIC = re.compile(r"\d(?:[,/]?\d)*(?: [-+×=] \d(?:[,/]?\d)*)+")
_OPERATOR = re.compile("[ −+]")
_BRACKETED = re.compile(r"\([^()]*\)")


def _term(text: str) -> str:
    """In brackets, if a slash beside it would otherwise bind to a part."""
    return f"({text})" if _OPERATOR.search(_BRACKETED.sub("", text)) else text


def _flattened(found: re.Match[str]) -> str:
    above, below, pile, chosen, words, subscript, letter = found.groups()
    if above:
        slash = "/" if (above + below).isalnum() else " / "
        return _term(above) + slash + _term(below)
    if pile:
        return f"C({pile}, {chosen})"
    return words or (subscript or letter).translate(_LOWERED)


def plain_maths(source: str) -> str:
    text = _ALIGNMENT.sub("", source).replace("-", "−").replace("{,}", ",")
    text = re.sub(r"\\(?:[a-z]+|\W)", lambda found: _SYMBOLS.get(found[0], found[0]), text)
    changes = 1
    while changes:
        text, changes = _INNERMOST.subn(_flattened, text)
    return text


def with_arithmetic(text: str) -> str:
    """Marks each sum on whole numbers, like 6 × 45 = 270, as mathematics."""

    def marked(found: re.Match[str]) -> str:
        return "$" + found[0].replace("×", r"\times").replace(",", "{,}") + "$"

    return _ARITHMETIC.sub(marked, text)


def prose_and_maths(paragraph: str) -> list[str]:
    """Prose at the even places, and mathematics at the odd ones."""
    return _INLINE.split(paragraph)


def plain_paragraph(paragraph: str) -> str:
    return _INLINE.sub(lambda found: plain_maths(found[1]), paragraph)
