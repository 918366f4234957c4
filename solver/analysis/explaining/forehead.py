"""What stands behind advice in a forehead hand."""

from solver.core.solution import Solution
from solver.engine.adviser import Consultation
from solver.forehead.bidders import Bidders
from solver.forehead.estimate import ForeheadModel


def bidders_of(asked: Consultation) -> Bidders:
    if isinstance(asked.source, ForeheadModel):
        return asked.source.bidders
    assert isinstance(asked.source, Solution) and isinstance(asked.source.strategy, Bidders)
    return asked.source.strategy
