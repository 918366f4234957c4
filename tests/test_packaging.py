"""The source archive, and the wheel that pip builds from it."""

import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

PACKAGES = "cutthroat", "reports", "solver", "gametree"
NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")


def files_in(root, *folders):
    found = (path for folder in folders for path in (root / folder).rglob("*"))
    return {path.relative_to(root).as_posix() for path in found if path.is_file()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return shutil.copytree(ROOT, tmp_path_factory.mktemp("packing") / "source", ignore=NOT_SOURCE)


@pytest.fixture(scope="module")
def archive(source):
    build = "from setuptools.build_meta import build_sdist; build_sdist('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    (built,) = (source / "dist").iterdir()
    return built


def test_the_source_archive_holds_all_that_the_tests_read(source, archive):
    with tarfile.open(archive) as packed:
        names = {name.partition("/")[2] for name in packed.getnames()}
    needed = files_in(
        source, "tests", "benchmarks", "docs", "examples", "reports/generated/figures"
    )
    assert (needed | {"Makefile", "reports/generated/README.md"}) - names == set()


def test_a_wheel_runs_outside_the_checkout(source, archive, tmp_path):
    flags = "--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--no-cache-dir"
    pip = [sys.executable, "-m", "pip", "install", *flags]
    subprocess.run([*pip, "--target", tmp_path, archive], check=True, capture_output=True)
    needed = files_in(source, *PACKAGES) - files_in(source, "reports/generated")
    assert files_in(tmp_path, *PACKAGES) == {name for name in needed if "__pycache__" not in name}
    ran = subprocess.run(
        [sys.executable, "-m", "cutthroat", "solve", "-n", "2"], cwd=tmp_path, capture_output=True
    )
    assert b"141/34" in ran.stdout
