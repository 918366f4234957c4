"""Weaker bots: the solver's own choices, with a share of slips such as a person makes."""

from collections import defaultdict
from dataclasses import dataclass

from gametree.game.rules import derived_seed
from gametree.hand import Action, InfoSet
from solver.core.policy import Policy

SLIP_CHANCES = {"easy": 0.5, "medium": 0.2}  # by bot, at each decision


def _slips(turn: InfoSet, meant: Action) -> list[Action]:
    """A bid that is one out, or any legal card."""
    if not isinstance(meant, int):
        return list(turn.legal_actions)
    return [bid for bid in (meant - 1, meant + 1) if bid in turn.legal_actions] or [meant]


@dataclass(frozen=True)
class Slipping(Policy):
    policy: Policy
    slip_chance: float

    @property
    def samples(self) -> bool:
        return self.policy.samples

    def chances(self, turn: InfoSet, seed: int = 0) -> dict[Action, float]:
        chances: dict[Action, float] = defaultdict(float)
        for meant, chance in self.policy.chances(turn, derived_seed(seed, "meant")).items():
            chances[meant] += (1 - self.slip_chance) * float(chance)
            for slip in (slips := _slips(turn, meant)):
                chances[slip] += self.slip_chance * float(chance) / len(slips)
        return dict(chances)
