"""The limits on TOML, which are checked before it is parsed."""

import pytest

from gametree.errors import TooLargeError
from gametree.files.toml_limits import check_toml_size
from tests.support.paths import DATA

# Each makes a text of a given size, with its limit and the words that name it.
KINDS = [
    (lambda n: ".".join("a" * n) + " = 1", 10, "Line 1 has a key of more than 10"),
    (lambda n: "\n[" + " . ".join(['"a#"'] * n) + "]", 10, "Line 2 has a key"),
    (lambda n: "a = '''\n'''\nb = {" + ".".join(["'.'"] * n) + " = 1}", 10, "Line 3 has a key"),
    (lambda n: "a = " + "9" * n, 1000, "a number or a key of more than 1,000"),
    (lambda n: "a = 0x" + "f" * (n - 2), 1000, "a number"),
    (lambda n: "a = " + "[\n" * n + "]" * n, 50, "Line 51 has more than 50 brackets"),
    (lambda n: "a = " + "{a=" * n + "1" + "}" * n, 50, "brackets"),
    (lambda n: 'a = "' + "x" * (n - 2) + '"', 5000, "does not close within 5,000"),
    (lambda n: "a = [" + "1," * (n - 2) + "]", 100_000, "more than 100,000 keys and values"),
]


@pytest.mark.parametrize(("text", "limit", "cause"), KINDS, ids=[kind[2] for kind in KINDS])
def test_each_limit_is_where_the_manual_says(text, limit, cause):
    check_toml_size(text(limit))
    with pytest.raises(TooLargeError, match=cause):
        check_toml_size(text(limit + 1))


@pytest.mark.parametrize("form", ["# {}", 'a = "\\"{}"', "a = '{}'", 'a = """"\n{}"""""'])
def test_comments_and_strings_do_not_count(form):
    check_toml_size(form.format("a." * 20 + "[" * 60 + "9" * 1001))


@pytest.mark.parametrize("name", ["deep-key.toml", "long-number.toml"])
@pytest.mark.parametrize("line", ["solve -n 3 --rules ", "solve -n 3 --habit 1=", "review "])
def test_every_kind_of_file_is_refused_in_one_line(command, line, name):
    *words, last = line.split(" ")
    status, _, err = command(" ".join(words), f"{last}{DATA / 'typed' / name}")
    assert status == 2 and err.count("\n") == 1
    assert f"{name}': Line 1 has a" in err and "the limit" in err
