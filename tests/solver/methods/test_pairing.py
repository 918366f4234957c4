"""Two blocks walked at once, against the same blocks walked one by one."""

import pytest

import cutthroat as ct
from gametree.objective import POINTS
from solver.core.job import Job
from solver.methods.two_card import tuning, walker
from solver.methods.two_card.comparing import compare
from solver.methods.two_card.trainer import TwoCardTrainer


def learned(monkeypatch, in_pairs):
    """Any processor can run either kernel, although one of them is slower."""
    monkeypatch.setattr(walker, "has_room_for_pairs", lambda: in_pairs)
    job = Job(ct.Rules(4, 2, ranks=6), POINTS, "cfr", 0.003)
    assert walker.Walker(job.rules, POINTS, tuning.tuning(job).dtype).walks_pairs == in_pairs
    trainer, other = TwoCardTrainer(job), TwoCardTrainer(job)
    steps = [trainer.step(iteration) for iteration in range(1, 7)]
    values, styles = compare(job, other.profile, trainer.profile, matters=0.05)
    state = {name: array.tobytes() for name, array in trainer.state().items()}
    return steps, values, styles.tolist(), state


@pytest.mark.slow
def test_the_width_of_the_processor_changes_no_bit(monkeypatch):
    monkeypatch.setattr(tuning, "stores_dealer", lambda rules: False)
    assert learned(monkeypatch, in_pairs=True) == learned(monkeypatch, in_pairs=False)
