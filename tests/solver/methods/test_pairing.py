"""Two blocks walked at once, against the same blocks walked one by one."""

import numpy as np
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
    gaps = [trainer.step(iteration).gap for iteration in range(1, 6)]
    values, styles = compare(job, other.profile, trainer.profile, matters=0.05)
    tables = [trainer.state()[name] for name in ("play", "play_average", "play_regrets", "bids")]
    return [*map(np.array, (gaps, values)), styles, *tables]


@pytest.mark.slow
def test_the_width_of_the_processor_changes_only_rounding(monkeypatch):
    """The compiler may fuse other multiplications, and a near tie can then fall the other way."""
    monkeypatch.setattr(tuning, "stores_dealer", lambda rules: False)
    paired, single = (learned(monkeypatch, in_pairs) for in_pairs in (True, False))
    for found, wanted in zip(paired, single, strict=True):
        assert abs(found - wanted).sum() < 1e-3 * abs(wanted).sum()
