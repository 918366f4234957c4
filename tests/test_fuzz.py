"""Seeded random input for each parser: it is read as written, or refused in one short line."""

import csv
import io
import json
import tomllib
import unicodedata
from contextlib import contextmanager
from fractions import Fraction
from random import Random

import pytest

import cutthroat as ct
from gametree.cards import spell
from gametree.files.names import name_key
from gametree.files.toml_limits import MAX_KEY_PARTS, check_toml_size
from gametree.game.files import read_game
from gametree.game.players import read_names
from gametree.parsing import parse_bids, parse_cards, parse_trump
from gametree.schedule import parse_hand_sizes, parse_trumps
from gametree.winning import parse_totals
from solver.habits.habit import Reading
from solver.habits.observations import read_all_hands, read_sample
from solver.habits.reading import parse_habit_flags, read_habit
from solver.play.lineup import split_bots
from solver.search.kernel.data import ABSENT, FACTS
from tests.support.paths import DATA, ROOT

pytestmark = pytest.mark.slow

SEED, ROUNDS = 0, 300  # change these to search further
RULES, EXAMPLES = ct.Rules(3, 2), ROOT / "examples"
SCRAPS = [
    *"\"'[]{}(),;:.=#%+-*/^\\|& \t\n\r\0\x1b0129eAKSHé²’♠🂡\u0301\u0663\ufeff\u2028",
    *('"""', "..", "**", "99", "1e999", "nan", "true", " and ", "bid", "9" * 5000, "a." * 50),
]
VALUES = [
    *(0, 1, 3, -1, 99, 2**70, 0.5, 2.0, float("nan"), float("inf"), True, False),
    *("", " ", "1", "AS", "H", "Ann", "1-99", "60+", "3..1", "1,0", "none", "coin", "a\0b"),
    *([], {}, [1, 0], [[1, 2], [3, 4]], ["AS", 1], {"1": 0}, {"Ann": {"AS": 1}}, [{}], [[]]),
]


@contextmanager
def read_or_refused(given):
    try:
        yield
    except ct.InputError as error:
        assert "\n" not in str(error) and len(str(error)) < 1000, (given, error)
    except Exception as error:
        error.add_note(f"The input was {given!r}.")
        raise


def damaged(text, draw):
    for _ in range(draw.randint(1, 3)):
        start = draw.randint(0, len(text))
        end = start + draw.choice([0, 0, 1, 1, 2, 8])
        text = text[:start] + draw.choice([*SCRAPS, "", text[start:end] * 2]) + text[end:]
    return text


def habit(given):
    """Also checks that its conditions fit the masks of the compiled search."""
    policy = read_habit(given, Reading(RULES, lambda *file: read_sample(*file)))
    for clause in (c for part in policy.bidding + policy.playing for c in part.clauses):
        for key, condition in clause.conditions.items():
            assert key not in FACTS or all(
                isinstance(v, str) or v < ABSENT for v in condition.allowed
            )


TEXTS = {
    "AS 10h, queen of clubs 7..6.J6": parse_cards,
    "1, 0-2": parse_bids,
    "no trump": parse_trump,
    "7..1..7, 3 to 5": parse_hand_sizes,
    "hearts, no trump, AT": parse_trumps,
    "40, -4.5, 44": parse_totals,
    "Ann Lee, Bob and Cy": read_names,
    "10 + (bid + 1)^2; -miss / 2": lambda text: ct.Rules(2, 3, scoring=text),
    "80%from:trump-9, otherwise coin+greedy": habit,
    "2,dealer=coin": lambda text: parse_habit_flags([text], 4),
    '80%trump,zero,a.csv:"Bo, Jr"': lambda text: split_bots([text]),
}
FILES = {
    EXAMPLES / "rules" / "kitchen-table.toml": lambda path: ct.GameRules(source=path, hands=2),
    EXAMPLES / "rules" / "score-table.toml": ct.load_rules,
    EXAMPLES / "games" / "evening.toml": read_game,
    DATA / "v1-game.toml": read_game,
    DATA / "v2-game.toml": lambda path: ct.score(path, chances=False),
    EXAMPLES / "games" / "friday.csv": lambda path: ct.score(path, chances=False),
    EXAMPLES / "habits" / "cautious.toml": habit,
    EXAMPLES / "habits" / "ducker.toml": habit,
    EXAMPLES / "habits" / "made_up_hands.csv": lambda path: read_all_hands(path, "Ann", RULES),
}


@pytest.mark.parametrize("sample", TEXTS)
def test_damaged_text(sample):
    draw, parse = Random(SEED), TEXTS[sample]
    parse(sample)
    for _ in range(ROUNDS):
        with read_or_refused(text := damaged(sample, draw)):
            parse(text)


@pytest.mark.parametrize("sample", FILES, ids=lambda path: path.name)
def test_damaged_files(sample, tmp_path):
    draw, read, path = Random(SEED), FILES[sample], tmp_path / sample.name
    lines = sample.read_text(encoding="utf-8").splitlines(keepends=True)
    clean = "".join(line for line in lines[:45] if not line.startswith("#"))
    read(sample)
    for _ in range(ROUNDS):
        path.write_text(text := damaged(clean, draw), encoding="utf-8")
        with read_or_refused(text):
            read(path)


def slots(value):
    """Each container in a document, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.parametrize(
    "sample", [path for path in FILES if path.suffix == ".toml"], ids=lambda path: path.name
)
def test_values_of_the_wrong_kind(sample, tmp_path):
    draw, path = Random(SEED), tmp_path / sample.name
    for _ in range(ROUNDS // 2):
        document = tomllib.loads(sample.read_text(encoding="utf-8"))
        container, key = draw.choice(list(slots(document)))
        container[key] = draw.choice(VALUES)
        path.write_text(text := as_toml(document), encoding="utf-8")
        with read_or_refused(text):
            FILES[sample](path)


def as_toml(document):
    def inline(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f'"{key}" = {inline(it)}' for key, it in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(inline, value)) + "]"
        return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)

    return "".join(f'"{key}" = {inline(value)}\n' for key, value in document.items())


def test_a_deep_key_is_found_whatever_strings_come_before_it():
    """tomllib is the judge of where each string ends."""
    draw, checked = Random(SEED), 0
    for _ in range(10 * ROUNDS):
        quote = draw.choice(['"', "'", '"""', "'''"])
        inside = "".join(draw.choices(['"', "'", "\\", "#", "\n", "a", "b.c." * 6], k=4))
        parts = draw.choice([MAX_KEY_PARTS, MAX_KEY_PARTS + 1])
        text = f"t = {{s = {quote}{inside}{quote}, {'.'.join('k' * parts)} = 1}}"
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            continue
        checked += 1
        if parts > MAX_KEY_PARTS:
            with pytest.raises(ct.TooLargeError, match="dotted parts"):
                check_toml_size(text)
        else:
            check_toml_size(text)
    assert checked > ROUNDS


def formula(draw, depth):
    """Its text, and its value when the bid is 2."""
    if not depth:
        return draw.choice([("bid", Fraction(2)), ("3", Fraction(3)), ("0.5", Fraction(1, 2))])
    (left, one), (right, other) = (formula(draw, draw.randrange(depth)) for _ in range(2))
    results = {"+": one + other, "-": one - other, "*": one * other}
    choices = [(f"({left} {sign} {right})", value) for sign, value in results.items()]
    return draw.choice([*choices, (f"({left}^2)", one**2), (f"({left}/4)", one / 4)])


def test_a_formula_has_its_value():
    draw = Random(SEED)
    for _ in range(ROUNDS):
        text, value = formula(draw, 3)
        assert ct.Rules(2, 2, scoring=text).scores[2][2] == value, text


def test_a_sheet_is_read_as_the_csv_module_wrote_it(tmp_path):
    draw, path = Random(SEED), tmp_path / "hands.csv"
    for _ in range(ROUNDS // 3):
        headings = ["player", "seat", "cards", "earlier\nbids", "bid", "Trump suit", "notes"]
        order, rows = draw.sample(range(7), 7), []
        for _ in range(draw.randint(1, 4)):
            name = unicodedata.normalize(draw.choice(["NFC", "NFD"]), draw.choice(["Zoë", "ZOË"]))
            note = "".join(draw.choices([",", ";", "\t", "|", '"', "\n", "late ", "AS "], k=9))
            cards = spell(draw.sample(RULES.deck, 2))
            rows.append([name, 2, cards, draw.randint(0, 2), draw.randint(0, 2), "H", note])
        text = io.StringIO()
        quoting = draw.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        writer = csv.writer(text, delimiter=draw.choice(",;\t|"), quoting=quoting)
        writer.writerows([row[place] for place in order] for row in [headings, *rows])
        path.write_bytes(text.getvalue().encode())
        _, found, _ = read_all_hands(path, "zoë", RULES)
        assert [
            [spell(seen.hand), *seen.earlier, seen.bid, table.trump] for table, seen in found
        ] == [row[2:6] for row in rows]


def test_every_unicode_form_of_a_name_is_one_name():
    draw = Random(SEED)
    letters = [chr(code) for code in (*range(0x41, 0x3FF), *range(0x1E00, 0x1F00), 0xFB01, 0xAC01)]
    for _ in range(ROUNDS):
        name = "".join(
            draw.choices([it for it in letters[:: draw.randint(1, 9)] if it.isalpha()], k=5)
        )
        forms = (unicodedata.normalize(form, name) for form in ("NFC", "NFD", "NFKC", "NFKD"))
        assert set(map(name_key, forms)) == {name_key(name)}, ascii(name)
