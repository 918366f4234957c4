"""Times Cutthroat and its peers to a certified target, and prints Markdown tables."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks import peers, revisions
from benchmarks.cases import Case, all_cases, select
from benchmarks.games import FULL_DECK_RANKS
from benchmarks.machine import describe_machine, installed_version
from benchmarks.measurement import Failure, Measurement
from benchmarks.ours import Ours
from benchmarks.plot import write_plot
from benchmarks.processes import ROOT
from benchmarks.table import Outcome, Table, certificate_lines
from benchmarks.targets import Results


def _parser() -> argparse.ArgumentParser:
    names = ", ".join(case.name for case in all_cases(peer_cap=0))
    parser = argparse.ArgumentParser("benchmarks", description=__doc__, epilog=f"Rows: {names}.")
    add = parser.add_argument
    add("--only", nargs="+", default=[], metavar="NAME", help="rows, or patterns such as 'solve-*'")
    add("--quick", action="store_true", help="leave out the peers and four players' full deck")
    add("--baseline", metavar="REV", help="also time this git revision")
    add("--plot", type=Path, metavar="FILE", help="write the convergence plot, as SVG")
    add("--peer-cap", type=float, default=120, metavar="SECONDS", help="a peer's most solve time")
    add(
        "--ranks", type=int, choices=range(3, FULL_DECK_RANKS + 1), default=FULL_DECK_RANKS,
        metavar="N", help="shrink the full deck, to try every row quickly",
    )  # fmt: skip
    add("--install-peers", action="store_true", help="pip install any peer that the rows need")
    return parser


def _attempt(case: Case, ours: Ours) -> Outcome:
    try:
        return case.measure(ours)
    except Failure as failure:
        return failure


def measure_and_print(cases: Sequence[Case], ours: Ours, baseline: Ours | None) -> Results:
    table = Table(has_baseline=baseline is not None)
    print(table.heading(), flush=True)
    results: dict[str, Measurement] = {}
    for case in cases:
        outcome = _attempt(case, ours)
        # Straight afterwards, so that both meet the machine in much the same state.
        before = _attempt(case, baseline) if baseline and not case.peer else None
        print(table.row(case, outcome, results, before), flush=True)
        if isinstance(outcome, Measurement):
            results[case.name] = outcome
    return results


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 1 if a row of ours failed or is faulty. Being slow is only reported."""
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        cases = select(all_cases(options.peer_cap, options.ranks), options.only, options.quick)
    except ValueError as error:
        parser.error(str(error))
    if not cases:
        parser.error("--quick leaves out every row that --only names")
    if not options.peer_cap > 0:
        parser.error("--peer-cap must be positive")
    if options.plot and not (options.plot.parent.is_dir() and installed_version("matplotlib")):
        parser.error("--plot needs matplotlib, and a folder that exists")

    with tempfile.TemporaryDirectory(prefix="cutthroat-bench-") as folder:
        scratch = Path(folder)
        baseline, versions = None, f"Cutthroat {revisions.current_revision()}"
        if options.baseline:
            try:
                commit = revisions.extract(options.baseline, scratch / "baseline")
            except Failure as failure:
                parser.error(f"cannot extract {options.baseline}: {failure}")
            baseline = Ours(scratch / "baseline", scratch)
            versions += f", baseline {commit}"
        if options.install_peers:
            for peer in dict.fromkeys(case.peer for case in cases if case.peer):
                peers.install(peer)
        print(f"{describe_machine()} {versions}.\n")
        results = measure_and_print(cases, Ours(ROOT, scratch), baseline)

    print("", *certificate_lines(results), sep="\n")
    if options.plot and not write_plot(results, options.ranks, options.plot):
        print("None of these rows has a curve to plot.", file=sys.stderr)
    own_rows = [results.get(case.name) for case in cases if not case.peer]
    return 0 if all(row and not row.fault for row in own_rows) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
