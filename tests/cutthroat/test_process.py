"""The command as a process: closed pipes, full disks, signals, and a user's files on the path."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
import time
import tomllib
from contextlib import redirect_stdout
from pathlib import Path

import pytest

import cutthroat as ct
from cutthroat import cli
from tests.support.paths import ROOT
from tests.support.platforms import on_posix

COMMAND = [sys.executable, "-m", "cutthroat"]
EXPORT = "export -n 2 --suits 1 --as efg"
with_full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.fixture
def unread_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def run(arguments, **streams):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(arguments, text=True, timeout=120, **pipes | streams)


def in_shell(line):
    return run(["sh", "-c", f'exec "$@" {line}', "sh", *COMMAND])


class Failing(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, text):
        raise OSError(self.code, os.strerror(self.code))


def full_disk(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.slow
def test_a_closed_pipe_loses_no_file(unread_pipe):
    line = "solve -n 4 --format json --save p.sol"
    done = run([*COMMAND, *line.split()], stdout=unread_pipe)
    assert (done.returncode, done.stderr) == (0, "Saved the solution to p.sol.\n")
    assert ct.load("p.sol").values == ct.solve(ct.Rules(4)).values


@pytest.mark.slow
@pytest.mark.parametrize("line", ["--version", EXPORT])
def test_a_closed_pipe_ends_quietly(unread_pipe, line):
    """A short output fails only when it is flushed, and a long one in mid-command."""
    done = run([*COMMAND, *line.split()], stdout=unread_pipe)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "bridge",
        "cache",
        EXPORT,
        "play -n 3",
        *(f"solve -n 2 --format {format}" for format in ("table", "json", "csv", "latex")),
    ],
)
def test_every_kind_of_output_meets_a_failure_alike(line, capsys):
    with redirect_stdout(Failing(errno.EPIPE)):
        assert (cli.run(line.split()), capsys.readouterr().err) == (0, "")
    with redirect_stdout(Failing(errno.ENOSPC)):
        assert cli.run(line.split()) == 2
    assert capsys.readouterr().err == "Error: Cannot write the output: No space left on device.\n"


def test_a_closed_pipe_does_not_hide_a_solve_that_fell_short(capsys):
    line = "solve -n 3 --method cfr --target 1e-6 --max-time 1e-9"
    with redirect_stdout(Failing(errno.EPIPE)):
        status = cli.run(line.split())
    assert status == 3 and "ran out of time" in capsys.readouterr().err


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize("stderr", ["2>&-", pytest.param("2>/dev/full", marks=with_full_disk)])
def test_a_lost_stderr_costs_only_the_notes(stderr):
    done = in_shell(f"solve -n 2 --format json --save p.sol {stderr}")
    assert done.returncode == 0
    assert json.loads(done.stdout)["values"] == list(map(float, ct.load("p.sol").values))


@pytest.mark.slow
def test_bad_input_keeps_its_status_when_nobody_reads_the_message(unread_pipe):
    done = run([*COMMAND, "solve", "-n", "1"], stderr=unread_pipe)
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.slow
@on_posix
def test_a_solve_needs_no_stream_at_all():
    assert in_shell("solve -n 2 --save p.sol <&- >&- 2>&-").returncode == 0
    assert ct.load("p.sol").nash_conv == 0


@pytest.mark.slow
@with_full_disk
def test_output_to_a_full_disk_gets_one_message_and_loses_no_file():
    done = in_shell("solve -n 2 --save p.sol >/dev/full")
    assert done.returncode == 2 and ct.load("p.sol").nash_conv == 0
    assert done.stderr.splitlines() == [
        "Saved the solution to p.sol.",
        "Error: Cannot write the output: No space left on device.",
    ]


def test_a_failed_save_still_prints_the_answer(command, monkeypatch):
    whole = command("solve -n 2").out
    monkeypatch.setattr(os, "fsync", full_disk)
    message = "Error: Cannot save to p.sol: No space left on device.\n"
    assert command("solve -n 2 --save p.sol") == (2, whole, message)
    assert not os.listdir()


def test_a_full_disk_anywhere_else_gets_one_message(command, monkeypatch):
    monkeypatch.setattr("cutthroat.api.solve", full_disk)
    assert command("solve -n 2") == (2, "", "Error: No space left on device.\n")


def test_the_longest_name_can_be_saved(command):
    name = "\N{BLACK SPADE SUIT}" * 85  # 255 bytes
    assert command("solve -n 2 --save", name).status == 0 and os.listdir() == [name]


# A test run in the background starts with SIGINT ignored, and one under nohup with SIGHUP.
SIGNALLED = """
import pkgutil, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
{}
sys.argv[1:] = {!r}.split()
pkgutil.resolve_name({!r})()
"""
AT_ITERATION_FOUR = """
from solver.cfr import training

def before(name, action):
    method = getattr(training._Run, name)
    setattr(training._Run, name, lambda run: action(run) or method(run))

before("_step", lambda run: run._schedule.iteration == 3 and signal.raise_signal(signal.{0}))
before("save", lambda run: signal.raise_signal(signal.SIGTERM))  # as `timeout` repeats it
"""
SOLVE = "solve -n 3 --objective margin --method cfr --format json"


def signalled(setup, line="solve -n 2"):
    """Starts where the installed command does."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    entry = project["scripts"]["cutthroat"]
    return run([sys.executable, "-c", SIGNALLED.format(setup, line, entry)])


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_request_to_stop_writes_a_checkpoint(command, name, status):
    whole = command(f"{SOLVE} --no-cache").json
    done = signalled(AT_ITERATION_FOUR.format(name), SOLVE)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", "Stopped.\n")
    resumed = command(SOLVE)
    assert "Resuming from iteration 3" in resumed.err and resumed.json == whole


@pytest.mark.slow
@on_posix
def test_nohup_is_obeyed():
    setup = "signal.signal(signal.SIGHUP, signal.SIG_IGN)" + AT_ITERATION_FOUR.format("SIGHUP")
    done = signalled(setup, SOLVE)
    assert done.returncode == 0 and json.loads(done.stdout)["certified"]


AT_THE_FIRST_SLOW_IMPORT = """
def press_ctrl_c(event, arguments):
    if event == "import" and arguments[0].partition(".")[0] in ("gametree", "numpy", "typer"):
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(press_ctrl_c)
"""
AT_EXIT = "import atexit; atexit.register(signal.raise_signal, signal.SIGINT)"


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize("setup", [AT_THE_FIRST_SLOW_IMPORT, AT_EXIT], ids=["start", "exit"])
def test_ctrl_c_outside_the_work_gives_no_traceback(setup):
    done = signalled(setup)
    assert (done.returncode, done.stderr) == (130, "")


def interrupted_in_a_finaliser(*_, **__):
    class Garbage:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    Garbage()
    for _ in range(3000):
        time.sleep(0.01)
    pytest.fail("The signal was lost.")


def interrupted_in_a_library(*_, **__):
    try:
        signal.raise_signal(signal.SIGTERM)
    except KeyboardInterrupt:
        raise ImportError("numpy's C extensions failed to load") from None


@pytest.mark.parametrize("solve", [interrupted_in_a_finaliser, interrupted_in_a_library])
def test_a_signal_stops_the_command_wherever_it_lands(command, monkeypatch, solve):
    usual = signal.getsignal(signal.SIGTERM), sys.unraisablehook
    monkeypatch.setattr("cutthroat.api.solve", solve)
    assert command("solve -n 2") == (143, "", "Stopped.\n")
    assert (signal.getsignal(signal.SIGTERM), sys.unraisablehook) == usual


def test_a_fault_of_ours_is_not_taken_for_a_signal(command, monkeypatch):
    monkeypatch.setattr("cutthroat.api.solve", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        command("solve -n 2")


def script(text, *own_files):
    for file in map(Path, own_files):
        file.parent.mkdir(exist_ok=True)
        file.write_text("print('mine')")
    Path("script.py").write_text(text)
    return run([sys.executable, "script.py"])


@pytest.mark.parametrize("file", ["solver.py", "gametree.py", "solver/__init__.py"])
def test_a_users_file_that_hides_ours_is_named_and_not_run(file):
    done = script("import cutthroat", file)
    culprit = Path(file.removesuffix("/__init__.py")).resolve()
    assert done.stdout == "" and f"Python finds {culprit} first. Rename" in done.stderr


@pytest.mark.parametrize("file", ["solver.py", "reports.py"])
def test_the_command_names_it_in_one_line(file):
    Path(file).touch()
    done = run([*COMMAND, "solve", "-n", "2"])
    assert done.returncode and done.stderr.count("\n") == 1 and f"{file} first" in done.stderr


@pytest.mark.slow
def test_a_users_reports_matter_only_to_what_needs_ours():
    text = "import cutthroat as ct\nprint(ct.solve(ct.Rules(2)).nash_conv)\nct.explain"
    done = script(text, "reports.py")
    assert done.stdout.startswith("0\n") and "reports.py first" in done.stderr.splitlines()[-1]


# An editable install is asked only after the path, on which even a plain folder is a package.
EDITABLE = f"""
import sys
from importlib.machinery import PathFinder

class Editable:
    def find_spec(name, path, target=None):
        return PathFinder.find_spec(name, [{str(ROOT)!r}]) if not path else None

sys.path[:] = [place for place in sys.path if place != {str(ROOT)!r}]
sys.meta_path.insert(sys.meta_path.index(PathFinder) + 1, Editable)
import cutthroat
"""


@pytest.mark.parametrize(("file", "hides"), [("solver/mine.py", False), ("solver/core.py", True)])
def test_a_plain_folder_hides_only_the_names_that_it_shares(file, hides):
    done = script(EDITABLE, file)
    assert (done.returncode, "core.py first" in done.stderr) == (hides, hides)
