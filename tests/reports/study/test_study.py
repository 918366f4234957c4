"""Publishing the study: its files, its folder, its cache, and the committed copy."""

import csv
import html
import io
import math
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import cutthroat as ct
from gametree.errors import InputError
from reports.document import Heading, Table
from reports.formats.markdown import paragraph
from reports.study import build, method, one_card
from reports.study.content import (
    Bullets,
    Chapter,
    Figure,
    Formula,
    NamedTable,
    Statement,
    checked,
    proved,
)
from reports.study.explorer import explorer_data
from reports.study.files import chapter_files, study_files
from reports.study.folder import replace_study, usable_folder
from reports.study.markdown import chapter_markdown
from reports.study.sources import Sources
from solver.methods.one_card.method import OneCardCfr
from solver.methods.two_card.method import TwoCardCfr
from solver.runtime.scope import Scope, within
from solver.storage import cache, listing
from solver.storage.cache import usual_folder
from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

COMMITTED = ROOT / "reports" / "generated"
SMALL = ct.Rules(2, cards=2, ranks=4)
DECIMAL = re.compile(r"([+−-]?\d+\.\d+(?:e-\d+)?)")
TICK = re.compile(r'<g id="[^"]*[xy]tick_\d+">.*?</text>', re.DOTALL)


@pytest.fixture(scope="module")
def one_card_chapters(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUTTHROAT_CACHE", str(tmp_path_factory.mktemp("cache")))
        sources = Sources(quick=False, cache=usual_folder())
        return one_card.chapters(sources)


def wording(name, text):
    """Of a figure, only its labels: the shapes and ticks vary with matplotlib's version."""
    if name.endswith(".svg"):
        labels = re.findall(r"<text[^>]*>(.*?)</text>", TICK.sub("", text), re.DOTALL)
        return list(map(html.unescape, labels))
    return text.splitlines()


def reads_the_same(line, other):
    """Another CPU may round a decimal's last digit the other way."""
    pieces, others = DECIMAL.split(line), DECIMAL.split(other)
    if pieces[::2] != others[::2]:
        return False
    for pair in zip(pieces[1::2], others[1::2], strict=True):
        last_digit = 10.0 ** -len(pair[0].partition(".")[2])
        numbers = (float(number.replace("−", "-")) for number in pair)
        if not math.isclose(*numbers, abs_tol=1.5 * last_digit):
            return False
    return True


def test_the_comparison_forgives_only_a_last_digit():
    assert reads_the_same("gains 0.125 with 9", "gains 0.126 with 9")
    assert not reads_the_same("gains 0.125 with 9", "gains 0.127 with 9")
    assert not reads_the_same("gains 0.125 with 9", "gains 0.125 with 8")


def test_the_committed_one_card_results_are_current(one_card_chapters):
    files = dict(file for chapter in one_card_chapters for file in chapter_files(chapter))
    for name in (name for name in files if name.endswith((".md", ".svg"))):
        advice = f"reports/generated/{name} is stale: run make reports"
        assert (COMMITTED / name).is_file(), advice
        old = wording(name, (COMMITTED / name).read_text(encoding="utf-8"))
        new = wording(name, files[name])
        assert len(old) == len(new), advice
        assert not [p for p in zip(old, new, strict=True) if not reads_the_same(*p)], advice
    opening = (COMMITTED / "README.md").read_text(encoding="utf-8")
    for chapter in one_card_chapters:
        for answer in map(paragraph, chapter.answers.values()):
            pattern = DECIMAL.pattern.join(map(re.escape, DECIMAL.split(answer)[::2]))
            found = re.search(pattern, opening)
            assert found and reads_the_same(found[0], answer), f"README.md lacks: {answer}"


def test_every_result_that_is_cited_is_stated_once_and_in_order(one_card_chapters):
    labels = []
    for question, chapter in enumerate(one_card_chapters[:5], 1):
        stated = [part for part in chapter.all_parts if isinstance(part, Statement)]
        assert [it.number for it in stated] == [f"{question}.{n + 1}" for n in range(len(stated))]
        assert all(bool(it.proof) == (it.status == "proved") for it in stated)
        labels += [f"{it.kind} {it.number}" for it in stated]
    text = study_files(one_card_chapters, {}, quick=False)["paper.tex"]
    assert set(re.findall(r"(?:Theorem|Lemma|Corollary|Fact) \d\.\d", text)) == set(labels)


def test_no_latex_shows_outside_the_paper(one_card_chapters):
    for chapter in [*one_card_chapters, method.chapter(Sources(quick=True, cache=None))]:
        assert not re.search(r"[$&{}_^](?!gt;|lt;)|\\[a-z,]", chapter_markdown(chapter))


def assert_well_set(log):
    assert "Output written on" in log
    assert not re.findall(r"Overfull.*|.*Warning.*|Missing character.*", log)


def test_a_fresh_paper_compiles_and_fits_its_pages(one_card_chapters, pdflatex, tmp_path):
    replace_study(tmp_path, study_files(one_card_chapters, {}, quick=True))
    assert_well_set(pdflatex(tmp_path / "paper.tex"))


def test_the_committed_paper_compiles_and_fits_its_pages(pdflatex, tmp_path):
    shutil.copy(COMMITTED / "paper.tex", tmp_path)
    shutil.copytree(COMMITTED / "figures", tmp_path / "figures")
    assert_well_set(pdflatex(tmp_path / "paper.tex"))


def test_links_lead_to_committed_kinds_of_file_and_the_page_needs_none(one_card_chapters):
    files = study_files(one_card_chapters, {}, quick=False)
    markdown = "".join(text for name, text in files.items() if name.endswith(".md"))
    links = set(re.findall(r"(?<!\\)\]\((.*?)\)", markdown))
    assert links == {name for name in files if name.endswith((".md", ".svg", "paper.tex"))}
    page = files["index.html"]
    addresses = set(re.findall(r'(?:href|src)="(?!data:)(.*?)"', page))
    assert addresses and addresses <= {f"#{name}" for name in re.findall(r' id="(.*?)"', page)}


def test_text_stays_text_in_every_format():
    text = "=<b>&[x](y)|_%"
    table = NamedTable("table", Table(text, [text], [[text]], note=text))
    parts = [text, Heading(text), Bullets([text]), table, Figure("figure", text, "<svg/>", b"")]
    parts += [proved("Theorem 1.1", [text], [text]), checked("1.2", text, text, True)]
    chapters = [
        Chapter("words", text, parts, {1: text}),
        Chapter("formula", "", [Formula("```\n<b>")]),
    ]
    files = study_files(chapters, {"text": text}, quick=False)
    for name in ("index.html", "README.md", "words.md"):
        assert "<b>" not in files[name]
    assert html.escape(text) in files["index.html"]
    assert "[x](y)" not in files["README.md"] + files["words.md"]
    assert "````text\n```\n<b>\n````" in files["formula.md"]
    assert list(csv.reader(io.StringIO(files["tables/table.csv"]))) == [[f"'{text}"]] * 2
    assert r"\_\%" in files["tables/table.tex"]
    assert text not in files["paper.tex"] and r"\_\%" in files["paper.tex"]
    assert "documentclass" not in files["tables/table.tex"]


def small_study(sources, listener=None):
    sources.solve(ct.Rules(3))
    sources.solve(ct.Rules(3, ranks=4), "margin")
    answer = sources.respond(SMALL, {1: "coin"})
    explorer = explorer_data([answer.equilibrium, answer.solution])
    digits = repr([float(x) for x in (*answer.solution.values, *answer.cost_if_wrong.values())])
    chapters = [Chapter("digits", "Digits", [digits]), method.chapter(sources)]
    return study_files(chapters, explorer, sources.quick)


def test_the_bytes_do_not_depend_on_the_cache(monkeypatch):
    fresh = small_study(Sources(quick=True, cache=usual_folder()))
    assert {entry.kind for entry in listing.clear(usual_folder())} == {"solution", "comparison"}
    ct.solve(SMALL, target=1e-5)
    Sources(quick=True, cache=usual_folder()).solve(SMALL)  # as an interrupted run leaves it
    assert small_study(Sources(quick=True, cache=usual_folder())) == fresh
    for each in OneCardCfr, TwoCardCfr:
        monkeypatch.setattr(each, "solve", None)
    assert small_study(Sources(quick=True, cache=usual_folder())) == fresh


def test_variants_are_cached_apart_from_each_other_and_the_usual_solution():
    usual = Sources(quick=True, cache=usual_folder()).solve(SMALL)
    for count, name in enumerate(["first", "second"]):
        Sources(quick=True, cache=usual_folder()).variant(
            name, usual, lambda count=count: replace(usual, iterations=count)
        )
    assert Sources(quick=True, cache=usual_folder()).variant("first", usual, None).iterations == 0
    assert Sources(quick=True, cache=usual_folder()).variant("second", usual, None).iterations == 1
    assert Sources(quick=True, cache=usual_folder()).solve(SMALL).iterations == usual.iterations


def test_changed_code_solves_again(monkeypatch):
    Sources(quick=True, cache=usual_folder()).solve(SMALL)
    monkeypatch.setattr(cache, "code_digest", lambda: "edited")
    Sources(quick=True, cache=usual_folder()).solve(SMALL)
    assert len(listing.entries(usual_folder())) == 2


def test_an_interrupted_solve_leaves_nothing_to_resume():
    def interrupt(event):
        if getattr(event, "gap", None) is not None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), within(Scope(interrupt)):
        Sources(True, usual_folder()).solve(SMALL)
    assert not listing.entries(usual_folder())


def test_the_method_chapter_accounts_for_every_solution():
    sources = Sources(quick=False, cache=usual_folder())
    for players in (2, 3, 5):
        sources.solve(ct.Rules(players))
    sources.used["a restart"] = replace(sources.solve(SMALL), stopped="stalled")
    exact, rest = (p.table for p in method.chapter(sources).appendix if isinstance(p, NamedTable))
    assert exact.rows == [["spades trump", "none", "2–3, 5", "3", "0", "0"]]
    losses = [float(row[rest.columns.index("Worst loss")]) for row in rest.rows]
    assert losses == pytest.approx([sources.solve(SMALL).worst_loss] * 2, abs=5e-4)
    assert [(row[2], row[-1]) for row in rest.rows] == [
        ("spades trump, 4 x 4 deck", "0.001"),
        ("a restart", "0.001 (missed)"),
    ]


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_text("latin-1") for file in files}


def test_a_new_run_removes_only_its_own_stale_files(tmp_path):
    replace_study(tmp_path, {"README.md": "old", "old.md": "", "figures/old.pdf": b"%"})
    for name in ("notes.md", "figures/mine.svg"):
        (tmp_path / name).write_text("mine")
    replace_study(tmp_path, {"README.md": "new", "new.md": ""})
    before = contents(tmp_path)
    assert set(before) == {"README.md", "manifest.txt", "new.md", "notes.md", "figures/mine.svg"}
    assert before["README.md"] == "new"
    with pytest.raises(InputError, match="notes.md, which it did not write"):
        replace_study(tmp_path, {"README.md": "newer", "notes.md": ""})
    assert contents(tmp_path) == before


def test_a_folder_from_the_first_release_is_replaced_safely(tmp_path):
    listing = "Written by cutthroat report, which replaces these files and no others:"
    (tmp_path / "README.md").write_text(f"old\n\n<!-- {listing}\nREADME.md\nold.md\n-->\nnotes.md")
    for name in ("old.md", "notes.md"):
        (tmp_path / name).write_text("text")
    replace_study(usable_folder(str(tmp_path)), {"README.md": "new"})
    assert set(contents(tmp_path)) == {"README.md", "manifest.txt", "notes.md"}


@pytest.mark.parametrize("name", ["manifest.txt", "paper.tex"])
def test_someone_elses_manifest_or_paper_is_kept(tmp_path, name):
    (tmp_path / name).write_text("README.md\nmanifest.txt\npaper.tex")
    with pytest.raises(InputError, match=f"{name}, which it did not write"):
        usable_folder(str(tmp_path))


def test_an_edited_list_cannot_reach_outside_the_folder(tmp_path):
    folder, outside = tmp_path / "out", tmp_path / "outside.md"
    outside.write_text("mine")
    replace_study(folder, {"README.md": "", "old.md": ""})
    manifest = folder / "manifest.txt"
    manifest.write_text(manifest.read_text().replace("old.md", f"../outside.md {outside}"))
    replace_study(folder, {"README.md": ""})
    assert outside.exists()


@pytest.mark.parametrize(
    ("out", "message"),
    [("", "not the name"), (".", "did not write"), ("README.md/below", "is not a folder")],
)
def test_a_bad_folder_is_refused_before_solving(command, monkeypatch, tmp_path, out, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(build, "build_study", None)
    Path("README.md").write_text("mine")
    outcome = command("report --out", out)
    assert outcome.status == 2 and message in outcome.err
    assert contents(tmp_path) == {"README.md": "mine"}


def test_only_a_quick_run_says_that_it_is_a_preview(command, monkeypatch, tmp_path):
    monkeypatch.setattr(build, "build_study", small_study)
    for flag in ("--quick", ""):
        outcome = command(f"report {flag} --out", tmp_path / "study")
        assert (outcome.status, outcome.out) == (0, "")
        files = contents(tmp_path / "study")
        for text in (outcome.err, files["README.md"], files["index.html"], files["paper.tex"]):
            assert ("This is a preview" in text) == bool(flag)


def test_other_commands_do_not_load_the_publishing_libraries():
    script = (
        "import sys; from cutthroat import cli; cli.run(['--help']); cli.run(['solve', '-n', '4']);"
        "sys.exit(bool({'matplotlib', 'jinja2'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_the_readme_repeats_the_studys_table():
    root = ROOT
    table = re.search(r"^\| Players \|.*?\n\n", (root / "README.md").read_text(), re.S | re.M)[0]
    assert table in (root / "reports/generated/seat-1.md").read_text()
