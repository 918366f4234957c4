"""Computes the study, in reading order."""

from reports.study import bridge, game, method, one_card, two_card, winning
from reports.study.explorer import explorer_data, explorer_solutions
from reports.study.files import study_files
from reports.study.folder import Content
from reports.study.sources import Sources
from solver.runtime.events import Note
from solver.runtime.scope import report


def build_study(sources: Sources) -> dict[str, Content]:
    """Every file, by its path within the study's folder."""
    report(Note("Working out the one-card chapters and cheat sheets."))
    chapters = one_card.chapters(sources)
    report(Note("Working out the two-card chapter and cheat sheets."))
    chapters += two_card.chapters(sources)
    report(Note("Sampling larger hands and whole games."))
    chapters += game.chapters(sources)
    report(Note("Working out how to play for the win."))
    chapters.append(winning.chapter(sources))
    report(Note("Testing the claims about bridge."))
    chapters += bridge.chapters(sources)
    report(Note("Filling the explorer."))
    explorer = explorer_data(explorer_solutions(sources))
    chapters.append(method.chapter(sources))  # last, as it certifies all that the rest used
    return study_files(chapters, explorer, sources.quick)
