"""Everything that a release offered is still there. Never regenerate the lists: add new ones."""

import inspect

import pytest

import cutthroat as ct
from tests.support import interface
from tests.support.paths import DATA, ROOT

RELEASES = sorted(DATA.glob("interface-*.txt"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_is_gone(release, monkeypatch):
    monkeypatch.chdir(ROOT)
    offered = {*interface.python_names(), *interface.flags(), *interface.json_keys()}
    # A flag that was required may become optional, as every released command line still works.
    offered |= {line.replace(": default None", ": required") for line in offered}
    assert [line for line in release.read_text().splitlines() if line not in offered] == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_no_released_call_needs_a_new_argument(release):
    released = release.read_text()
    for module in ct, ct.bridge:
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            for each in (
                inspect.signature(thing).parameters.values() if f"{name}(" in released else ()
            ):
                is_optional = each.default is not each.empty or each.kind is each.VAR_KEYWORD
                assert is_optional or f"{name}({each.name})" in released


def test_there_is_a_list_of_this_version():
    assert DATA / f"interface-{ct.__version__}.txt" in RELEASES
