"""`cutthroat explain`"""

from cutthroat.cli.asking import about_a_situation
from reports.document import Document
from reports.explanation.explaining import explanation_document, explanation_of
from solver.engine.adviser import Consultation


@about_a_situation
def explain(asked: Consultation) -> Document:
    """Why the best bid or card is best, in steps that you can check."""
    return explanation_document(explanation_of(asked))
