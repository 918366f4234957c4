"""`cutthroat report`"""

from typing import Annotated

from typer import Option

from cutthroat.cli.output import SHORT_OF_TARGET, note, terminal_work
from reports.certificate import title, verdict


def report(
    out: Annotated[str, Option(metavar="DIR", help="The folder to write.")] = "reports/generated",
    quick: Annotated[
        bool, Option("--quick", help="Write a preview, without the long solves.")
    ] = False,
) -> int:
    """Write the study, with its proofs and cheat sheets."""
    # The study loads matplotlib and jinja2, for which no other command should wait.
    from reports.study.build import build_study
    from reports.study.folder import OPENING, PAGE, PAPER, replace_study, usable_folder
    from reports.study.opening import QUICK_NOTICE
    from reports.study.sources import Sources

    folder = usable_folder(out)
    with terminal_work() as runner:
        sources = Sources(quick, runner.cache)
        files = build_study(sources)
    replace_study(folder, files)
    if quick:
        note(QUICK_NOTICE)
    note(
        f"Wrote {'a preview of ' * quick}the study to {folder}. Start at {OPENING}, open {PAGE} in "
        f"a browser, or compile {PAPER} with pdflatex."
    )
    short = [solution for solution in sources.used.values() if not solution.reached_target]
    for solution in short:
        note(f"{title(solution)}. {verdict(solution)}")
    return SHORT_OF_TARGET if short else 0
