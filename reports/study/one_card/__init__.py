"""The study of the one-card hand: five chapters, and a cheat sheet for each table size."""

from reports.study.content import Chapter
from reports.study.one_card import dealer, habits, later_seats, more, seat_one
from reports.study.one_card.cheat_sheets import sheet
from reports.study.one_card.games import TABLE_SIZES
from reports.study.sources import Sources


def chapters(sources: Sources) -> list[Chapter]:
    written = [module.chapter(sources) for module in (seat_one, later_seats, dealer, habits, more)]
    return written + [sheet(sources, players) for players in TABLE_SIZES]
