"""The weights that order the search's cards, as fitted by `python -m benchmarks.bridge_weights`."""

from gametree.bridge.strains import Strain
from solver.bridge.kernel.ordering import Feature

COLUMNS = ("NT", "S", "AT3", "AT1", "AT2")  # S stands for every suit
_WEIGHTS = {
    Feature.OWN_LENGTH: (5, 1, 0, -4, -7),
    Feature.LEFT_LENGTH: (-6, -7, -4, -1, -6),
    Feature.PARTNER_LENGTH: (5, -6, -7, -11, -3),
    Feature.RIGHT_LENGTH: (-9, -9, -2, -4, -10),
    Feature.LEFT_DISCARDS: (-42, -111, -64, 0, 0),
    Feature.RIGHT_DISCARDS: (-70, -76, -51, 0, 0),
    Feature.LEFT_RUFFS: (0, -68, -72, -85, -65),
    Feature.RIGHT_RUFFS: (0, -79, -83, -74, -81),
    Feature.PARTNER_RUFFS: (0, 51, 80, 46, 51),
    Feature.TRUMP_LEAD: (0, -15, 0, 0, 0),
    Feature.SINGLETON_WITH_TRUMPS: (0, 22, 30, 23, -2),
    Feature.THROUGH_STRENGTH: (44, 45, 8, 13, -7),
    Feature.INTO_STRENGTH: (-25, -16, -12, -3, -8),
    Feature.TOP_TWO_OURS: (18, 19, 6, 16, -11),
    Feature.KILLER_SUIT: (20, 4, 3, 6, 8),
    Feature.MASTER: (16, 53, 45, 43, 47),
    Feature.LOW_TO_MASTER: (54, 66, 93, 47, 47),
    Feature.LOWEST: (-16, -10, 12, 11, 9),
    Feature.TOP_OF_SEQUENCE: (15, 19, 29, 14, -3),
    Feature.KILLER: (34, 35, 38, 5, 31),
    Feature.HINT: (7, -16, 33, 46, 28),
    Feature.SURE_SECOND: (23, 39, 60, 20, 75),
    Feature.SURE_LATER: (52, 41, 49, 52, 38),
    Feature.COVER_SECOND: (-38, 15, 32, -17, -17),
    Feature.COVER_THIRD: (13, 15, 15, 18, 8),
    Feature.OVERTAKE: (-3, -3, -6, -4, -7),
    Feature.SURE_RUFF: (0, 101, 57, 78, 68),
    Feature.RISKY_RUFF: (0, 16, 16, 11, -4),
    Feature.NEEDLESS_RUFF: (0, 3, 31, -53, -38),
    Feature.UNDER_RUFF: (0, -41, 29, -13, -28),
    Feature.DISCARD_LENGTH: (15, 8, -4, -15, -19),
    Feature.DISCARD_MASTER: (-34, -10, -49, -15, -7),
    Feature.DISCARD_GUARD: (-26, -40, -18, 31, 28),
    Feature.DISCARD_LOWEST: (32, 24, 6, -3, -33),
    Feature.DISCARD_TO_RUFF: (0, -28, -30, -4, 19),
    Feature.DISCARD_KILLER_SUIT: (3, 2, -3, 3, 14),
}


def ordering_weights(strain: Strain) -> list[int]:
    column = COLUMNS.index(strain.name if strain.name in COLUMNS else "S")
    return [_WEIGHTS[feature][column] for feature in Feature]
