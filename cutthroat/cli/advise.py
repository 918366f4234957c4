"""`cutthroat advise`"""

from cutthroat.cli.asking import about_a_situation
from reports.document import Document
from reports.estimated_advice import any_advice_document
from solver.engine.adviser import Consultation


@about_a_situation
def advise(asked: Consultation) -> Document:
    """Find the best bid or card in one situation.

    This works for any number of players and any size of hand.
    """
    return any_advice_document(asked)
