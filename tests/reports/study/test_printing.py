"""The longest cheat sheets of each kind fit one printed page."""

import re

import pytest

import cutthroat as ct
from reports.study.game import guide_page
from reports.study.game.evidence import FULL
from reports.study.one_card.cheat_sheets import sheet
from reports.study.page import page_html
from reports.study.sources import Sources
from reports.study.two_card import sheet_page
from solver.analysis.sheets.fitting import find_sheet
from solver.play import experiments


def one_card():
    return sheet(Sources(quick=True, cache=None), 9)


def two_cards():
    """A small deck has as many rows, and more exceptions."""
    games = (ct.Rules(4, 2, trump, suits=3, ranks=4) for trump in ("S", "NT"))
    return sheet_page.page([find_sheet(ct.solve(rules)) for rules in games])


def larger_hands():
    """With as many sizes of hand as are put on one page."""
    kinds = [ct.Rules(4, cards) for cards in range(3, 14)]
    found = zip(*experiments.guides(kinds, FULL.guide_deals), strict=True)
    guides, prices = (dict(zip(kinds, each, strict=True)) for each in found)
    while len(pages := guide_page.pages(guides, prices)) > 1:
        del guides[next(iter(guides))]
    return pages[0]


@pytest.mark.slow
@pytest.mark.parametrize("make", [one_card, two_cards, larger_hands])
def test_a_sheet_prints_on_one_page(chromium, tmp_path, make):
    file, pdf = tmp_path / "index.html", tmp_path / "sheet.pdf"
    text = page_html([make()], {}, quick=False).replace('class="sheet"', 'class="sheet printing"')
    file.write_text(text, encoding="utf-8")
    chromium(file, f"--print-to-pdf={pdf}")  # on US Letter
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) == 1
