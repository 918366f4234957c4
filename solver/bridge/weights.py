"""The weights that order the search's cards, as fitted by `python -m benchmarks.bridge_weights`."""

from gametree.bridge.strains import Strain
from solver.bridge.kernel.ordering import Feature

COLUMNS = ("NT", "S", "AT3", "AT1", "AT2")  # S stands for every suit
_WEIGHTS = {
    Feature.OWN_LENGTH: (0, 0, 0, 0, 0),
    Feature.LEFT_LENGTH: (-8, -8, -8, -4, -4),
    Feature.PARTNER_LENGTH: (0, 0, 0, 0, 0),
    Feature.RIGHT_LENGTH: (-8, -8, -8, -4, -4),
    Feature.LEFT_DISCARDS: (-40, -40, -40, 0, 0),
    Feature.RIGHT_DISCARDS: (-40, -40, -40, 0, 0),
    Feature.LEFT_RUFFS: (0, -60, -60, -40, -40),
    Feature.RIGHT_RUFFS: (0, -60, -60, -70, -70),
    Feature.PARTNER_RUFFS: (0, 60, 60, 50, 50),
    Feature.TRUMP_LEAD: (0, 0, 0, 0, 0),
    Feature.SINGLETON_WITH_TRUMPS: (0, 15, 15, 15, 15),
    Feature.THROUGH_STRENGTH: (25, 25, 25, 10, 10),
    Feature.INTO_STRENGTH: (-20, -20, -15, -10, -10),
    Feature.TOP_TWO_OURS: (15, 15, 15, 15, 15),
    Feature.KILLER_SUIT: (10, 10, 10, 10, 10),
    Feature.MASTER: (40, 40, 40, 40, 40),
    Feature.LOW_TO_MASTER: (30, 30, 30, 30, 30),
    Feature.LOWEST: (5, 5, 5, 5, 5),
    Feature.TOP_OF_SEQUENCE: (12, 12, 12, 5, 5),
    Feature.KILLER: (20, 20, 20, 20, 20),
    Feature.HINT: (30, 30, 30, 30, 30),
    Feature.SURE_SECOND: (30, 30, 30, 30, 30),
    Feature.SURE_LATER: (40, 40, 40, 40, 40),
    Feature.COVER_SECOND: (0, 0, 0, 0, 0),
    Feature.COVER_THIRD: (14, 14, 10, 5, 5),
    Feature.OVERTAKE: (0, 0, 0, 0, 0),
    Feature.SURE_RUFF: (0, 80, 80, 40, 40),
    Feature.RISKY_RUFF: (0, 10, 10, 10, 10),
    Feature.NEEDLESS_RUFF: (0, -20, -10, 0, 0),
    Feature.UNDER_RUFF: (0, -40, -10, 0, 0),
    Feature.DISCARD_LENGTH: (3, 3, 0, -3, -3),
    Feature.DISCARD_MASTER: (-8, -8, -8, -8, -8),
    Feature.DISCARD_GUARD: (-10, -10, -5, 0, 0),
    Feature.DISCARD_LOWEST: (8, 8, 8, 8, 8),
    Feature.DISCARD_TO_RUFF: (0, 5, 5, 5, 5),
    Feature.DISCARD_KILLER_SUIT: (8, 8, 8, 8, 8),
}


def ordering_weights(strain: Strain) -> list[int]:
    column = COLUMNS.index(strain.name if strain.name in COLUMNS else "S")
    return [_WEIGHTS[feature][column] for feature in Feature]
