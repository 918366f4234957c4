from xml.etree.ElementTree import fromstring

from reports.document import Cell, Document, Heading, Table
from reports.formats.html import document_html

MARKUP = "<script>alert('&amp;\")</script>"


def test_text_stays_text_wherever_it_stands():
    table = Table(MARKUP, [MARKUP, "n"], [[Cell(MARKUP, tone=1), "2"]], "lr", MARKUP)
    document = Document(MARKUP, lambda: [Heading(MARKUP), MARKUP, table], list, dict)
    page = fromstring(f"<main>{document_html(document)}</main>")
    holders = [it.tag for it in page.iter() if it.text == MARKUP]
    assert holders == ["h2", "h3", "p", "figcaption", "th", "td", "p"]
    assert [it.get("class") for it in page.iter("td")] == ["tone-1", "right"]
