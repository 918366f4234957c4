"""`cutthroat advise`"""

from cutthroat.cli.asking import about_a_situation
from reports.document import Document
from reports.estimated_advice import any_advice_document
from solver.engine.adviser import Consultation


@about_a_situation
def advise(asked: Consultation) -> Document:
    """The best bid or card in one situation, for any table and hand size."""
    return any_advice_document(asked)
